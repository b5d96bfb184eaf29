package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/panel/align"
)

func newBaselineApplyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "apply FILE [EVAL...]",
		Short: "Move evaluations to a baseline's latest revision",
		Long: `Moves evaluations to the revision that is frozen in FILE, so that they can be
compared again. Only the checks whose wording changed are reopened, and each keeps
its evidence and its earlier verdict for the judge to confirm.

With no EVAL, it moves every evaluation of this baseline in the baseline's folder.`,
		Example: `  specjudge baseline apply evaluations/_ac-baseline.md
  specjudge baseline apply evaluations/_ac-baseline.md runs/*/*.eval.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			moves, err := draft.ApplyRevision(args[0], args[1:])
			for _, move := range moves {
				printLine(command, "%s: kept %d, reopened %s", move.Path, move.Kept, align.CountAndList(move.Reopened))
				if len(move.Added)+len(move.Dropped) > 0 {
					printLine(command, "  added %s; dropped %s", align.CountAndList(move.Added),
						align.CountAndList(move.Dropped))
				}
			}
			if err == nil && len(moves) == 0 {
				warn(command, "no evaluation is on an earlier revision; name any that lie in another folder")
			}
			return err
		},
	}
}
