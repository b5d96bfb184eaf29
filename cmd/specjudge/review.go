package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/reports/importer"
)

func init() { register(comparing, newReviewCommand) }

func newReviewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "review FILE",
		Short: "Start your own evaluation from another judge's, or spot-check it",
		Long: `Start or resume your own evaluation from another judge's evaluation or report,
which stays as it is. Their verdicts are claims, and count once you confirm
them. Those that are doubted come first.

With --sample, you judge that many checks blind, drawn by lot. From them come an
estimate of Final with its 95% interval, and the other's false METs and UNMETs.
The same command with a larger --sample adds to the sample.

With no terminal, it prints the path of your evaluation.`,
		Example: `  specjudge review evaluations/model-x-8be04d7.eval.json
  specjudge review evaluations/model-x-8be04d7.eval.json --sample 20
  specjudge review report.md --head feature --sample 40 --seed 7 -o mine.eval.json`,
		Args: cobra.ExactArgs(1),
	}
	subjectRequest := addSubjectFlags(command)
	var request importer.ReviewRequest
	flags := command.Flags()
	flags.Lookup("dir").Usage = "put your evaluation in `DIR` (default: with the other evaluations)"
	flags.StringVarP(&subjectRequest.Output, "output", "o", "", "write your evaluation to `EVAL`")
	flags.StringVar(&request.Baseline, "baseline", "", "match a report's rows to the baseline in `FILE`")
	flags.IntVar(&request.Sample, "sample", 0, "draw `N` checks to judge blind")
	seed := flags.Uint64("seed", 0, "draw the sample with the seed `N` (default: one at random)")
	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case flags.Changed("sample") && request.Sample < 1:
			return usageError(command, errors.New("--sample needs at least one check; 20 gives a first estimate"))
		case flags.Changed("seed") && request.Sample == 0:
			return usageError(command, errors.New("--seed draws a sample, so give its size with --sample"))
		case flags.Changed("seed"):
			request.Seed = seed
		}
		request.Request.Request = *subjectRequest
		opened, err := launch.Review(command.Context(), args[0], request)
		if err != nil {
			return err
		}
		for _, notice := range opened.Notices {
			warn(command, "%s", notice)
		}
		printLine(command, "%s", opened.Path)
		if interactive(command) {
			return openEvaluation(command, opened.Path, subjectRequest.Repo)
		}
		return nil
	}
	return command
}
