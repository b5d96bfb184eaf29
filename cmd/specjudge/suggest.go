package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
)

func init() { register(judging, newSuggestCommand) }

func newSuggestCommand() *cobra.Command {
	var (
		repo   string
		limit  int
		asJSON bool
	)
	command := &cobra.Command{
		Use:   "suggest EVAL CHECK",
		Short: "List the likely evidence for a check",
		Long: `List the lines that are likely to be evidence for a check, best first: code
for an I-check, tests for a T-check, and the derived spec for a category of the
rubric (E.1 to E.10). It works offline, learns from what the evaluation cites
for other checks, and changes nothing. With --json, each suggestion has a focus:
its deciding lines, 8 at most.`,
		Example: `  specjudge suggest ana.eval.json S1.AC2.I1
  specjudge suggest ana.eval.json AC2.T1 --json
  specjudge suggest ana.eval.json E.5 --limit 3`,
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			if limit < 1 {
				return fmt.Errorf("--limit is %d; give 1 or more", limit)
			}
			w, err := workspace.Open(command.Context(), args[0], repo)
			if err != nil {
				return err
			}
			defer func() { _ = w.Subject.Close() }()
			hints, err := suggest.ForItem(command.Context(), w.Subject, w.Evaluation, args[1], limit)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(command, map[string][]suggest.Hint{"suggestions": hints})
			}
			printHints(command, hints)
			return nil
		},
	}
	command.Flags().StringVar(&repo, "repo", "", "the repository in `DIR` (default: found from the evaluation)")
	command.Flags().IntVar(&limit, "limit", 10, "list at most `N` suggestions")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func printHints(command *cobra.Command, hints []suggest.Hint) {
	if len(hints) == 0 {
		warn(command, "nothing resembles it; search the subject in your own words")
	}
	width := 0
	for _, hint := range hints {
		width = max(width, len(hint.String()))
	}
	for _, hint := range hints {
		if hint.Name == "" {
			printLine(command, "%s", text.Name(hint.String()))
		} else {
			printLine(command, "%-*s  %s", width, text.Name(hint.String()), text.Line(hint.Name))
		}
	}
}
