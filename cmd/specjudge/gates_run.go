package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func (f *gateFlags) addRunning(command *cobra.Command) {
	command.Flags().BoolVarP(&f.yes, "yes", "y", false, "approve the commands for this run, without being asked")
	command.Flags().BoolVarP(&f.quiet, "quiet", "q", false, "record the commands' output without showing it")
}

func newGatesRunCommand() *cobra.Command {
	var flags gateFlags
	command := &cobra.Command{
		Use:   "run EVAL [GATE...]",
		Short: "Run the gates in a copy of the judged version, and record them",
		Long: `Run the gates that you name or give with --gate, or else all that have a command.
They run through the shell, with your rights, in a disposable copy of the judged
version. Each is recorded as it ends.

A terminal asks before it runs a command that you have not approved; a script
needs --yes. Exit 1 when a gate is red; else 4 when one could not start or the
setup failed, and 5 when one timed out.`,
		Example: `  specjudge gates run ana-8be04d7.eval.json
  specjudge gates run ana-8be04d7.eval.json lint unit --timeout 90s
  specjudge gates run ana-8be04d7.eval.json --setup 'npm ci' --gate unit='npm test' --yes`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.withPlan(command, args, func(w *workspace.Workspace, plan *gates.Plan) error {
				for _, name := range plan.Excused {
					printLine(command, "%-5s  %-7s  (as you recorded; name it to run it)", name, scoring.GateNotRun)
				}
				if len(plan.Commands) == 0 && len(plan.Excused) > 0 {
					return exitError{code: exitCouldNotStart}
				}
				if len(plan.Commands) == 0 || len(args) > 1 && len(plan.Missing) > 0 {
					name := plan.Missing[0]
					return fmt.Errorf("the %s gate has no command; give --gate %s=COMMAND, or write one in %s", name,
						name, plan.PinsPath)
				}
				recorded, err := flags.run(command, w, plan)
				if err != nil {
					return err
				}
				for _, name := range plan.Missing {
					printLine(command, "%-5s  %-7s  (no command)", name, w.Evaluation.Gates[name].State())
					if offer, found := plan.Offers[gates.Name(name)]; found {
						warn(command, "note: for %s, `%s` is %s", name, text.Name(offer.Line), offer.Origin())
					}
				}
				warnOfRed(command, w.Path)
				return gatesExit(recorded)
			})
		},
	}
	flags.addOverrides(command)
	flags.addRunning(command)
	command.Flags().BoolVar(&flags.inPlace, "in-place", false, "run in the repository itself, and report what that changes")
	return command
}

func newGatesProbeCommand() *cobra.Command {
	var flags gateFlags
	var excuse gates.NotRunReason
	command := &cobra.Command{
		Use:   "probe EVAL GATE COMMAND --reason TEXT",
		Short: "Record a gate as not-run, with a command that shows why",
		Long: `A gate that cannot run here needs a reason and a recorded attempt. The command,
a look for the database say, is approved and run like a gate. Its output is
recorded with the reason, whatever it exits with.`,
		Example: "  specjudge gates probe ana-8be04d7.eval.json e2e 'pg_isready' --reason 'no database'",
		Args:    cobra.ExactArgs(3),
		RunE: func(command *cobra.Command, args []string) error {
			name, nameErr := scoring.ParseGateName(args[1])
			limit, limitErr := flags.limit()
			if err := errors.Join(nameErr, limitErr); err != nil {
				return err
			}
			w, err := workspace.Open(command.Context(), args[0], flags.repo)
			if err != nil {
				return err
			}
			defer w.Close()
			plan, err := gates.NewProbe(w, name, args[2], excuse, limit)
			if err != nil {
				return usageError(command, err)
			}
			_, err = flags.run(command, w, plan)
			return err
		},
	}
	flags.addRepo(command)
	flags.addTimeout(command)
	flags.addRunning(command)
	command.Flags().StringVar(&excuse.Reason, "reason", "", "why the gate cannot run here, in `TEXT`")
	command.Flags().StringVar(&excuse.RouteTo, "route-to", "", "`WHO` takes the gate on (default CI)")
	return command
}

func (f *gateFlags) run(command *cobra.Command, w *workspace.Workspace, plan *gates.Plan) ([]gates.Recorded, error) {
	for _, notice := range workspace.Notices(command.Context(), w.Evaluation, w.Subject) {
		warn(command, "note: %s", notice)
	}
	if err := f.approve(command, plan, "--gate NAME=COMMAND"); err != nil {
		return nil, err
	}
	if pinned, err := plan.PinProposed(); err != nil {
		warn(command, "warning: the commands are not pinned: %v", err)
	} else if pinned {
		warn(command, "Pinned in %s; commit it, so that every judge runs the same commands.", plan.PinsPath)
	}
	printer := gatePrinter{command: command, quiet: f.quiet, atBase: plan.AtBase}
	recorded, err := plan.Run(command.Context(), printer.print)
	if errors.Is(err, context.Canceled) {
		err = errors.New("the run was cancelled")
	}
	return recorded, err
}

// approve asks before the plan runs. A user who declines is told of ownFlags, which replace its commands.
func (f *gateFlags) approve(command *cobra.Command, plan *gates.Plan, ownFlags string) error {
	if f.yes {
		plan.ApproveOnce()
	}
	if !plan.NeedsApproval() {
		return nil
	}
	warn(command, "To run with your rights, %s, for at most %s each:\n", plan.Where(), gates.FormatDuration(plan.Timeout))
	for _, c := range plan.Commands {
		mark := ""
		if plan.Approved(c) {
			mark = ", approved before"
		}
		warn(command, "  %-5s  %s\n         (%s%s)", c.Name, text.Name(c.Line), c.Origin(), mark)
		for _, script := range c.ScriptLines() {
			warn(command, "         %s", script)
		}
	}
	warn(command, "")
	// The question goes to stderr, so that is where a person has to be looking.
	if input, _ := command.InOrStdin().(io.Writer); !isTerminal(input) || !isTerminal(command.ErrOrStderr()) {
		return fmt.Errorf("%w; read them, then add --yes or run this on a terminal", gates.ErrUnapproved)
	}
	fmt.Fprint(command.ErrOrStderr(), "Run them? [y/N] ")
	answer, _ := bufio.NewReader(command.InOrStdin()).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return fmt.Errorf("%w; give your own with %s", gates.ErrUnapproved, ownFlags)
	}
	if err := plan.Approve(); err != nil {
		warn(command, "warning: you will be asked again next time: %v", err)
	}
	return nil
}

// A gatePrinter sends the commands' output to stderr, and each gate's result to stdout.
type gatePrinter struct {
	command       *cobra.Command
	quiet, atBase bool
	midLine       bool
}

func (p *gatePrinter) print(event gates.Event) {
	switch event := event.(type) {
	case gates.Copying:
		warn(p.command, "Copying the judged version…")
	case gates.Started:
		warn(p.command, "── %s: %s", event.Command.Name, text.Name(event.Command.Line))
	case gates.Printed:
		if !p.quiet && event.Text != "" {
			fmt.Fprint(p.command.ErrOrStderr(), event.Text)
			p.midLine = !strings.HasSuffix(event.Text, "\n")
		}
	case gates.Ended:
		if p.midLine || event.Cancelled {
			warn(p.command, "")
			p.midLine = false
		}
		if changed := event.Attempt.Changed; len(changed) > 0 {
			warn(p.command, "warning: %s changed the subject: %s", event.Command.Name, gates.FormatFiles(changed))
		}
		if event.Cancelled {
			warn(p.command, "%s was cancelled, and is not recorded", event.Command.Name)
		}
	case gates.Recorded:
		told := describeGate(event.Gate)
		if p.atBase {
			told = describeAtBase(event.Gate)
		}
		printLine(p.command, "%-5s  %-7s  %s", event.Name, event.Gate.State(), told)
	case gates.Warning:
		warn(p.command, "warning: %s", event.Text)
	}
}

// warnOfRed reads the file again, since others may have saved verdicts during the run.
func warnOfRed(command *cobra.Command, evaluationPath string) {
	e, err := evalfile.Load(evaluationPath)
	if err != nil {
		return
	}
	if result := e.Result(); result.Adjusted.Known() {
		notRed := func(name scoring.GateName) bool { return result.Gates[name] != scoring.GateFail }
		red := slices.DeleteFunc(scoring.GateNames(), notRed)
		warn(command, "With %s red, Final %s is halved to Adjusted Final %s.", red[0], result.Final, result.Adjusted)
	}
}

// gatesExit gives the lowest code that applies, so that a red gate comes first.
func gatesExit(recorded []gates.Recorded) error {
	var worst exitCode
	for _, r := range recorded {
		code := exitCouldNotStart
		switch state := r.Gate.State(); {
		case state == scoring.GatePass:
			continue
		case state == scoring.GateFail:
			code = exitFallsShort
		case cmp.Or(r.Gate.Run, r.Gate.Probe).TimedOut:
			code = exitTimedOut
		}
		worst = min(cmp.Or(worst, code), code)
	}
	if worst == exitOK {
		return nil
	}
	return exitError{code: worst}
}
