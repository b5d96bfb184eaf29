package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/app/discover"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/tui"
)

// runHome is bare specjudge.
func runHome(command *cobra.Command, _ []string) error {
	const demo = "To try it on a sample, run `specjudge demo`; `specjudge --help` lists the commands."
	ctx := command.Context()
	if interactive(command) {
		return tui.Start(ctx, "", tui.Request{}, appOptions(command, ""))
	}
	survey, err := discover.NewSurvey(ctx, "")
	if errors.Is(err, subject.ErrUnavailable) {
		printLine(command, "This folder is in no git repository, so there is nothing to judge.\n%s", demo)
		return nil
	} else if err != nil {
		return err
	}
	evaluations, beginnings := survey.Evaluations(ctx), survey.Candidates(ctx, func([]discover.Entry) {})
	if len(evaluations)+len(beginnings) == 0 {
		printLine(command, "No evaluation, baseline or spec was found in this repository.\n%s", demo)
		return nil
	}
	printEntries(command, "Evaluations to resume:", evaluations)
	printEntries(command, "Baselines and specs to start from:", beginnings)
	warn(command, "On a terminal, `specjudge score FILE` opens one; `specjudge --help` lists the commands for scripts.")
	return nil
}

func printEntries(command *cobra.Command, heading string, entries []discover.Entry) {
	if len(entries) > 0 {
		printLine(command, "%s", heading)
	}
	for _, entry := range entries {
		about := entry.Title + " · " + entry.Description + " · " + entry.Status
		if entry.Problem != nil {
			about = entry.Problem.Error()
		} else if entry.Touched() {
			about += " · touched by the latest change"
		}
		printLine(command, "  %s\n      %s", text.Name(fsutil.Nearby(entry.Path)), text.Line(about))
	}
}
