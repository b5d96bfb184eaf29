package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

func init() { register(judging, newBaselineCommand) }

func newBaselineCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "baseline",
		Short: "Draft, check and freeze the checklist of a spec",
		Long: `A baseline is the list of yes/no checks that every judge and every
implementation of a spec shares. It is markdown that you can edit by hand.`,
		Example: `  specjudge baseline draft docs/prd.md -o docs/evaluations/_ac-baseline.md
  specjudge baseline check docs/evaluations/_ac-baseline.md
  specjudge baseline freeze docs/evaluations/_ac-baseline.md`,
	}
	command.AddCommand(newBaselineDraftCommand(), newBaselineCheckCommand(), newBaselineFreezeCommand())
	command.AddCommand(newBaselineApplyCommand())
	return command
}

func baselineSize(b scoring.Baseline) string {
	acs, i, t := baseline.Count(b)
	return fmt.Sprintf("%s, %s, %s, %s", text.Count(len(b.Stories), "story"), text.Count(acs, "AC"),
		text.Count(i, "I-check"), text.Count(t, "T-check"))
}
