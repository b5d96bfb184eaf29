package main

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/merge"
)

func init() { register(judging, newMergeCommand) }

func newMergeCommand() *cobra.Command {
	var request merge.Request
	command := &cobra.Command{
		Use:   "merge EVAL [OTHER]",
		Short: "Merge two versions of one judge's evaluation",
		Long: `Merge OTHER into EVAL, keeping the work of both. With no OTHER, EVAL is a file
that git left in conflict, and its two sides are merged.

A check with two different verdicts is reopened, with the evidence of both.
Exits with 1 if such an item needs your decision; the file is saved either way.

To let git do this, put "*.eval.json merge=specjudge" in .gitattributes and run
  git config merge.specjudge.driver "specjudge merge %A %B --ancestor %O"`,
		Example: "  specjudge merge evaluations/ana-8be04d7.eval.json\n" +
			"  specjudge merge ana-8be04d7.eval.json from-laptop.eval.json",
		Args: cobra.RangeArgs(1, 2),
	}
	command.Flags().StringVar(&request.Ancestor, "ancestor", "",
		"the `FILE` from which both began, so that what one side removed stays removed")
	command.RunE = func(command *cobra.Command, args []string) error {
		request.Path = args[0]
		if len(args) > 1 {
			request.Other = args[1]
		}
		result, err := merge.Run(command.Context(), request)
		if err != nil {
			return err
		}
		printMerge(command, result)
		if request.Other == "" {
			warn(command, "Use git add to mark the conflict as resolved. The file as it was is in %s", result.OurCopy)
		}
		if len(result.Disputes) > 0 {
			return exitError{code: exitFallsShort}
		}
		return nil
	}
	return command
}

func printMerge(command *cobra.Command, result merge.Result) {
	checks := result.Result().Checks
	printLine(command, "merged %s's evaluation: %d of %d checks judged", result.Judge, checks.Judged(), checks.Total)
	for _, id := range slices.Sorted(maps.Keys(result.Renumbered)) {
		printLine(command, "  their %s is now %s", id, result.Renumbered[id])
	}
	for _, dispute := range result.Disputes {
		printLine(command, "  %s: %s", dispute.Item, dispute.Outcome)
	}
	if len(result.Disputes) > 0 {
		warn(command, "Decide those again. The two versions are kept as %s and %s", result.OurCopy, result.TheirCopy)
	}
}
