package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/brief"
	"github.com/specjudge/specjudge/internal/judging/workspace"
)

func init() {
	register(judging, newBriefCommand)
	register(judging, newSkillCommand)
}

func newBriefCommand() *cobra.Command {
	var (
		repo   string
		limit  int
		asJSON bool
	)
	command := &cobra.Command{
		Use:   "brief EVAL",
		Short: "Give a judge with no screen all that it needs",
		Long: `Prints the rules, the anchors that apply, each open check with its criterion, the
likely evidence with its code, and the rows to answer with through mark --from.
It changes nothing, and shows no other judge's verdict.`,
		Example: `  specjudge brief model.eval.json > brief.md
  specjudge brief model.eval.json --json --limit 3`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if limit < 0 {
				return fmt.Errorf("--limit is %d; give 0 or more", limit)
			}
			w, err := workspace.Open(command.Context(), args[0], repo)
			if err != nil {
				return err
			}
			defer w.Close()
			b, err := brief.New(command.Context(), w, limit)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(command, b)
			}
			_, err = fmt.Fprint(command.OutOrStdout(), b.Markdown())
			return err
		},
	}
	command.Flags().StringVar(&repo, "repo", "", "the repository in `DIR` (default: found from the evaluation)")
	command.Flags().IntVar(&limit, "limit", 5, "give each item at most `N` suggestions")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func newSkillCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "skill",
		Short: "Print the skill that lets a coding agent judge",
		Long: `Prints a SKILL.md in the Agent Skills format, which takes a coding agent from a
baseline to a finished evaluation. Save it in a folder named specjudge among your
agent's skills.`,
		Example: "  specjudge skill > skills/specjudge/SKILL.md",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(command.OutOrStdout(), brief.Skill)
			return err
		},
	}
}
