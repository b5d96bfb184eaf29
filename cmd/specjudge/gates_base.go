package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
)

func newGatesBaseCommand() *cobra.Command {
	flags := gateFlags{atBase: true}
	command := &cobra.Command{
		Use:   "base EVAL [GATE...]",
		Short: "Run red gates at the base, and record whether they were red before",
		Long: `Run the red gates that you name, or else all of them, in a disposable copy of the
base. The answer is recorded beside each gate, whose state stays as it is.

Exit 0 when each gave an answer; else 4 when one could not start, and 5 when one
timed out.`,
		Example: "  specjudge gates base ana-8be04d7.eval.json lint",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.withPlan(command, args, func(w *workspace.Workspace, plan *gates.Plan) error {
				recorded, err := flags.run(command, w, plan)
				if err != nil {
					return err
				}
				var unanswered []gates.Recorded
				for _, r := range recorded {
					if r.Gate.AtBase.State() == scoring.GateNotRun {
						unanswered = append(unanswered, gates.Recorded{Gate: scoring.Gate{Run: r.Gate.AtBase}})
					}
				}
				return gatesExit(unanswered)
			})
		},
	}
	flags.addRepo(command)
	flags.addTimeout(command)
	flags.addRunning(command)
	command.Flags().StringVar(&flags.setup, "setup", "", "the `COMMAND` that runs before the gates; '' for none")
	return command
}

func describeAtBase(gate scoring.Gate) string {
	return gate.BeforeTheChange() + ": " + describeAttempt(*gate.AtBase)
}
