package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/rejudge"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

func init() { register(judging, newRejudgeCommand) }

func newRejudgeCommand() *cobra.Command {
	var request rejudge.Request
	command := &cobra.Command{
		Use:   "rejudge EVAL",
		Short: "Carry an evaluation to a later commit, as its next round",
		Long: `Follow each citation to a later commit, write the next round's evaluation and
print its path. The earlier evaluation stays as it is.

A MET whose cited text is all intact is carried, with its new lines. Any other
MET, every UNMET and the gates are reopened for you to judge again, but a red
gate stays red until it is run. If only evaluations have changed, everything holds.`,
		Example: "  specjudge rejudge ana-8be04d7.eval.json --head feature\n" +
			"  specjudge rejudge ana-8be04d7.eval.json --worktree -o next.eval.json",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			earlier, err := evalfile.Load(args[0])
			if err != nil {
				return err
			}
			round, err := rejudge.Prepare(command.Context(), args[0], earlier, request)
			if err != nil {
				return err
			}
			defer round.Close()
			if err := evalfile.Create(round.Path, round.Evaluation); err != nil {
				return err
			}
			printRound(command, round)
			printLine(command, "%s", round.Path)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&request.Head, "head", "", "the later commit's `REF` (default HEAD)")
	flags.BoolVar(&request.Worktree, "worktree", false, "judge the files on disk")
	flags.StringVar(&request.Base, "base", "", "another base `REF`, after a rebase (default: the earlier round's)")
	flags.StringVar(&request.Repo, "repo", "", "the repository's `DIR`, if the evaluation cannot find it")
	flags.StringVar(&request.Judge, "judge", "", "the judge's `NAME` (default: the earlier round's)")
	flags.StringVarP(&request.Output, "output", "o", "", "the new `EVAL` file (default: beside the earlier one)")
	return command
}

func printRound(command *cobra.Command, round *rejudge.Round) {
	e := round.Evaluation
	gates := "the gates need a new run"
	if round.GatesHold {
		gates = "the gates stand as they did"
	}
	warn(command, "Round %d, %s: %s carried, %d reopened; %s.",
		e.Origin.Round.Number, e.Subject.Range(), text.Count(len(round.Carried), "check"), len(round.Reopened), gates)
	const shown = 40
	for _, ref := range round.Reopened[:min(len(round.Reopened), shown)] {
		warn(command, "  %s  %s", ref, text.Line(e.Checks[ref].Claim.Doubt))
	}
	if more := len(round.Reopened) - shown; more > 0 {
		warn(command, "  and %d more", more)
	}
	for _, warning := range round.Warnings {
		warn(command, "warning: %s", warning)
	}
}
