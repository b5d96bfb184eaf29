package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func newGatesNoteCommand() *cobra.Command {
	var routeTo string
	command := &cobra.Command{
		Use:   "note EVAL GATE [TEXT]",
		Short: "Write a note on a gate, or say who takes it on",
		Long: "A note tells of, say, a failure that was there before the change. It never\n" +
			"changes the gate's state. An empty note removes it.",
		Example: "  specjudge gates note ana-8be04d7.eval.json lint 'legacy/ failed before this change'\n" +
			"  specjudge gates note ana-8be04d7.eval.json e2e --route-to QA",
		Args: cobra.RangeArgs(2, 3),
		RunE: func(command *cobra.Command, args []string) error {
			name, err := scoring.ParseGateName(args[1])
			if err != nil {
				return err
			}
			hasNote, hasRoute := len(args) == 3, command.Flags().Changed("route-to")
			if !hasNote && !hasRoute {
				return usageError(command, errors.New("there is nothing to record; give the note's text, or --route-to"))
			}
			_, err = gates.Update(args[0], name, func(gate *scoring.Gate) {
				if hasNote {
					gate.Note = strings.TrimSpace(args[2])
				}
				if hasRoute {
					gate.RouteTo = strings.TrimSpace(routeTo)
				}
			})
			return err
		},
	}
	command.Flags().StringVar(&routeTo, "route-to", "", "`WHO` takes the gate on while it is not run (default CI)")
	return command
}

func newGatesLogCommand() *cobra.Command {
	var atBase bool
	command := &cobra.Command{
		Use:     "log EVAL GATE",
		Short:   "Print a gate's recorded output",
		Long:    "Print the first and last 64 KiB of what the gate's command, or its probe, printed.",
		Example: "  specjudge gates log ana-8be04d7.eval.json unit | less",
		Args:    cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			name, err := scoring.ParseGateName(args[1])
			if err != nil {
				return err
			}
			evaluation, err := evalfile.Load(args[0])
			if err != nil {
				return err
			}
			gate := evaluation.Gates[name]
			attempt, subcommand, describe := cmp.Or(gate.Run, gate.Probe), "run", describeGate
			if atBase {
				attempt, subcommand, describe = gate.AtBase, "base", describeAtBase
			}
			if attempt == nil {
				return fmt.Errorf("the %s gate has no recorded attempt; run it with `specjudge gates %s`",
					name, subcommand)
			}
			warn(command, "%s", describe(gate))
			fmt.Fprint(command.OutOrStdout(), text.Visible(attempt.Output))
			return nil
		},
	}
	command.Flags().BoolVar(&atBase, "at-base", false, "print the output of the run at the base")
	return command
}

func newGatesReopenCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "reopen EVAL GATE",
		Short:   "Drop a gate's recorded attempt",
		Long:    "Make a gate open again, after a run of the wrong command say. Its note stays.",
		Example: "  specjudge gates reopen ana-8be04d7.eval.json e2e",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			name, err := scoring.ParseGateName(args[1])
			if err == nil {
				_, err = gates.Update(args[0], name, gates.Reopen)
			}
			return err
		},
	}
}

func newGatesForgetCommand() *cobra.Command {
	var repo string
	command := &cobra.Command{
		Use:     "forget",
		Short:   "Withdraw your approvals for a repository",
		Long:    "Forget every command that you approved for the repository, so that each is asked about again.",
		Example: "  specjudge gates forget --repo ~/src/shop",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			root, err := subject.Root(repo)
			if err != nil {
				return err
			}
			count, err := gates.ForgetApprovals(root)
			if err == nil {
				printLine(command, "Forgot %s for %s", text.Count(count, "approval"), text.Name(root))
			}
			return err
		},
	}
	command.Flags().StringVar(&repo, "repo", ".", "a `DIR` of the repository")
	return command
}
