package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/mutate"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func init() { register(judging, newMutateCommand) }

type mutateFlags struct {
	gateFlags
	test, line, change string
	asJSON             bool
}

func newMutateCommand() *cobra.Command {
	var flags mutateFlags
	command := &cobra.Command{
		Use:   "mutate EVAL [CHECK...]",
		Short: "Break the cited code, and see whether the cited tests notice",
		Long: `For each T-check that cites a test, a near miss too, run that test in a
disposable copy, make a few one-line changes to the code that the criterion's
I-checks cite, and run the test on each. A check is caught, missed or unknown.
Name a T-check that cites nothing to find the tests that notice.

It runs Go, Vitest, Jest, node --test, pytest, unittest, Cargo and Maven, and
anything else through --test. Commands are approved as the gates' are. Results
are stored, and change no verdict. Exit 1 when a MET is missed, and 4 when the
setup failed.`,
		Example: `  specjudge mutate ana.eval.json
  specjudge mutate ana.eval.json AC2.T1 --line lending/service.go:13 --change 'defaultDays = 6'
  specjudge mutate ana.eval.json --setup 'bundle install' --test 'rspec "$SPECJUDGE_TEST_FILE"' --yes --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: flags.run,
	}
	flags.addRepo(command)
	flags.addTimeout(command)
	flags.addRunning(command)
	command.Flags().Lookup("quiet").Usage = "do not show the setup's output"
	command.Flags().StringVar(&flags.setup, "setup", "",
		"the `COMMAND` that runs first (default: the gates'); '' for none")
	command.Flags().StringVar(&flags.test, "test", "",
		"the `COMMAND` that runs the test, and exits with 0 if it passes")
	command.Flags().StringVar(&flags.line, "line", "", "break the line at `PATH:LINE`, for one check")
	command.Flags().StringVar(&flags.change, "change", "", "the `TEXT` that replaces that line; '' drops it")
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print JSON")
	return command
}

func (f *mutateFlags) request(command *cobra.Command, e *scoring.Evaluation, names []string) (mutate.Request, error) {
	limit, err := f.limit()
	request := mutate.Request{Test: f.test, Timeout: limit}
	if err != nil {
		return request, err
	}
	if command.Flags().Changed("setup") {
		request.Setup = &f.setup
	}
	for _, name := range names {
		ref, err := e.FindCheck(name)
		if err != nil {
			return request, err
		}
		request.Checks = append(request.Checks, ref)
	}
	typed := command.Flags().Changed("change")
	switch {
	case f.line == "" && typed:
		return request, errors.New("--change needs the line that it replaces; add --line PATH:LINE")
	case f.line == "":
		return request, nil
	}
	span, err := scoring.ParseSpan(f.line)
	request.Choice = &mutate.Choice{Span: span}
	if typed {
		request.Choice.After = &f.change
	}
	return request, err
}

func (f *mutateFlags) run(command *cobra.Command, args []string) error {
	w, err := workspace.Open(command.Context(), args[0], f.repo)
	if err != nil {
		return err
	}
	defer w.Close()
	request, err := f.request(command, w.Evaluation, args[1:])
	if err != nil {
		return err
	}
	plan, err := mutate.NewPlan(command.Context(), w, request)
	if err != nil {
		return err
	}
	if len(plan.Checks()) == 0 {
		warn(command, "No T-check cites a test yet. Cite one, or name a T-check to find the tests that notice.")
	}
	if err := f.approve(command, plan.Plan, "--setup COMMAND and --test COMMAND"); err != nil {
		return err
	}
	return f.tryChecks(command, w.Path, plan)
}

func (f *mutateFlags) tryChecks(command *cobra.Command, evaluationPath string, plan *mutate.Plan) error {
	var bench mutate.Bench
	ctx, release := bench.Guard(command.Context())
	defer release()
	checks := []mutatedCheck{}
	printer := gatePrinter{command: command, quiet: f.quiet}
	err := bench.Run(ctx, plan, mutate.Listener{
		Setup: printer.print,
		Ended: func(result scoring.SetMutation) error {
			e, err := evalfile.Update(evaluationPath, func(e *scoring.Evaluation) error {
				_, err := e.Apply(result)
				return err
			})
			if err != nil {
				return err
			}
			check := newMutatedCheck(result, e.Checks[result.Ref].Verdict)
			checks = append(checks, check)
			if !f.asJSON {
				check.print(command)
			}
			return nil
		},
	})
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("the run was cancelled; the checks that had ended are stored")
	case err == nil && f.asJSON:
		err = printJSON(command, map[string][]mutatedCheck{"checks": checks})
	}
	if err != nil {
		return err
	}
	if bench.SetupFailed() {
		return exitError{exitCouldNotStart, errors.New("the setup failed; give another with --setup, or '' for none")}
	}
	return summarizeMutations(command, checks)
}

// A mutatedCheck is a check's result, as --json prints it.
type mutatedCheck struct {
	ID      scoring.CheckRef        `json:"id"`
	Verdict string                  `json:"verdict"`
	Outcome scoring.MutationOutcome `json:"outcome"`
	Reason  string                  `json:"reason,omitempty"`
	Mutants []triedMutant           `json:"mutants"`
}

type triedMutant struct {
	scoring.Mutant
	Change string `json:"change"`
	Caught bool   `json:"caught"`
}

func newMutatedCheck(result scoring.SetMutation, verdict scoring.Verdict) mutatedCheck {
	m := result.Mutation
	check := mutatedCheck{result.Ref, verdict.String(), m.Outcome, m.Reason, []triedMutant{}}
	for _, mutant := range m.Mutants {
		caught := mutant.Outcome == scoring.MutationCaught
		check.Mutants = append(check.Mutants, triedMutant{mutant, mutant.Change(), caught})
	}
	return check
}

func (c mutatedCheck) print(command *cobra.Command) {
	heading := fmt.Sprintf("%s (%s) %s: %s", c.ID, c.Verdict, c.Outcome, c.Reason)
	printLine(command, "%s", strings.TrimSuffix(heading, ": "))
	for _, m := range c.Mutants {
		printLine(command, "  %-7s  %s  %s", m.Outcome, text.Name(m.Span().String()), text.Line(m.Change))
		if m.Reason != "" {
			printLine(command, "           %s", m.Reason)
		}
		for _, failure := range m.Failures {
			printLine(command, "           %s", text.Line(failure.String()))
		}
	}
}

// summarizeMutations counts the outcomes, and gives the exit code.
func summarizeMutations(command *cobra.Command, checks []mutatedCheck) error {
	counts := map[scoring.MutationOutcome]int{}
	var missedMets []string
	for _, c := range checks {
		counts[c.Outcome]++
		if c.Outcome == scoring.MutationMissed && c.Verdict == string(scoring.Met) {
			missedMets = append(missedMets, string(c.ID))
		}
	}
	if len(checks) > 1 {
		warn(command, "%d caught, %d missed, %d unknown.",
			counts[scoring.MutationCaught], counts[scoring.MutationMissed], counts[scoring.MutationUnknown])
	}
	if len(missedMets) == 0 {
		return nil
	}
	warn(command, "MET, but missed: %s. Look again; no verdict was changed.", text.ListFew(missedMets))
	return exitError{code: exitFallsShort}
}
