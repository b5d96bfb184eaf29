package main

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/changes"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

func init() { register(starting, newChangesCommand) }

func newChangesCommand() *cobra.Command {
	var (
		repo   string
		asJSON bool
	)
	command := &cobra.Command{
		Use:   "changes SPEC",
		Short: "Find the commits that likely implemented a spec",
		Long: `Lists the ranges of commits that likely implemented a spec, best first, each with
its reason. It goes by the history of the spec and its tasks, the spec's name in commit
messages, and the files and words that the spec mentions. These are guesses: look at
one before you give it to score or new as --base and --head.`,
		Example: `  specjudge changes .kiro/specs/login/requirements.md
  specjudge changes docs/prd.md --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if _, err := text.ReadFile(args[0], text.MaxDocument); err != nil {
				return err
			}
			root, err := subject.Root(cmp.Or(repo, filepath.Dir(args[0])))
			if err != nil {
				return err
			}
			found, err := changes.Find(command.Context(), root, args[0])
			if err != nil {
				return err
			}
			if len(found) == 0 {
				warn(command, "no commit with code is tied to this spec; pick --base and --head from git log")
			}
			if asJSON {
				return printJSON(command, map[string][]changes.Change{"changes": found})
			}
			for _, change := range found {
				printLine(command, "--base %s --head %s  %s\n    %s; %s", change.Base.Short(), change.Head.Short(),
					text.Line(change.Title), change.Why, text.Count(change.Files, "code file"))
			}
			return nil
		},
	}
	command.Flags().StringVar(&repo, "repo", "", "the repository in `DIR` (default: the spec's)")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
