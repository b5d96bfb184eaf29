package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/reports/importer"
)

func init() { register(comparing, newImportCommand) }

func newImportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "import REPORT",
		Short: "Turn a markdown report into an evaluation for a person to review",
		Long: `Turn a markdown report into an evaluation under its writer's name, and print the
evaluation's path. A file that exists is never overwritten.

Each row is kept as a claim. A MET whose citation resolves and an UNMET with an
account become verdicts; a MET with no evidence stays open. With no repository
no citation resolves.

The rows are matched to --baseline, or to an _ac-baseline.md beside the report
that fits them. Otherwise a baseline is derived from the rows.

` + "`specjudge review REPORT`" + ` starts your own evaluation of it, and needs no import.`,
		Example: `  specjudge import evaluations/p0-start-a-trial-20260101T120000Z.md
  specjudge import report.md --base main --head feature --baseline _ac-baseline.md
  specjudge import report.md --judge "model x" -o model-x.eval.json`,
		Args: cobra.ExactArgs(1),
	}
	request := addSubjectFlags(command)
	flags := command.Flags()
	flags.Lookup("judge").Usage = "the `NAME` of who or what wrote the report (default: the one that it gives)"
	flags.Lookup("dir").Usage = "put the evaluation in `DIR` (default: evaluations/ beside the report)"
	flags.StringVarP(&request.Output, "output", "o", "", "write the evaluation to `EVAL`")
	baseline := flags.String("baseline", "", "match the rows to the baseline in `FILE`")
	command.RunE = func(command *cobra.Command, args []string) error {
		imported, err := importer.Prepare(command.Context(), args[0],
			importer.Request{Request: *request, Baseline: *baseline})
		if err != nil {
			return err
		}
		if err := imported.Save(); err != nil {
			return err
		}
		for _, notice := range append(imported.Notices, imported.Summary()) {
			warn(command, "%s", notice)
		}
		printLine(command, "%s", imported.Path)
		return nil
	}
	return command
}
