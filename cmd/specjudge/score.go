package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/tui"
)

func init() { register(starting, newScoreCommand) }

func newScoreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "score FILE",
		Short: "Open the app to judge a spec, or to resume an evaluation",
		Long: `Open the app on a file, which is known by its content.

  spec        Setup, then its proposed checks to edit and freeze; or its draft,
              baseline or evaluation, if it has one
  baseline    your evaluation of the subject, resumed or new. One of an earlier
              commit is offered for a re-judge, and a draft for freezing
  evaluation  itself; flags that contradict it are refused. If it is another
              judge's, the screen says so and offers a review
  report      your review of it

With no terminal it writes nothing, and names the commands for a script.`,
		Example: `  specjudge score docs/prd.md
  specjudge score docs/evaluations/_ac-baseline.md --base main --head feature
  specjudge score docs/evaluations/ana-8be04d7.eval.json`,
		Args: cobra.ExactArgs(1),
	}
	r := addSubjectFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if args[0] == "" {
			return usageError(command, errors.New("the file's name is empty"))
		}
		if interactive(command) {
			request := tui.Request{
				Base: r.Base, Head: r.Head, Worktree: r.Worktree, Judge: r.Judge, Author: r.Author, Pass: r.Pass,
				Derived: r.Derived, Stories: r.Stories, Paths: r.Paths, Dir: r.Dir,
			}
			return tui.Start(command.Context(), args[0], request, appOptions(command, r.Repo))
		}
		target, err := launch.Route(command.Context(), args[0], *r, launch.NonInteractive)
		if err != nil {
			return err
		}
		return fmt.Errorf("%s needs a terminal; a script can use %s", command.CommandPath(),
			launch.ScriptAdvice(target.Kind, args[0]))
	}
	return command
}

func openEvaluation(command *cobra.Command, path, repo string) error {
	if !interactive(command) {
		if _, err := evalfile.Load(path); err != nil {
			return err
		}
		return fmt.Errorf("%s needs a terminal; a script can use new, mark, result and report", command.CommandPath())
	}
	return tui.Run(command.Context(), path, appOptions(command, repo))
}

// appOptions are those of any command that opens a screen.
func appOptions(command *cobra.Command, repo string) tui.Options {
	theme, _ := command.Flags().GetString("theme")
	return tui.Options{Repo: repo, Theme: theme}
}
