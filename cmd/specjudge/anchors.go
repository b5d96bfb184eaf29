package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/tui"
)

func init() { register(comparing, newAnchorsCommand) }

func newAnchorsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "anchors [FILE]",
		Short: "Practise on reference verdicts",
		Long: `Shows a check and its code, takes your verdict, and then shows the reference with
its reason. The round ends with your agreement and what you got wrong.

It covers the built-in anchors and your team's: every _anchors.md in the current
repository, or those of FILE, which is a file of anchors, a baseline, an evaluation
or a folder. With no terminal, the anchors are printed as markdown.`,
		Example: `  specjudge anchors
  specjudge anchors evaluations/_ac-baseline.md
  specjudge anchors > anchors.md`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			named := ""
			if len(args) > 0 {
				named = args[0]
			}
			if interactive(command) {
				return tui.Practise(command.Context(), named, appOptions(command, ""))
			}
			all, err := anchors.Find(command.Context(), named)
			if err == nil {
				printLine(command, "%s", anchors.Format(all))
			}
			return err
		},
	}
}
