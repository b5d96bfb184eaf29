package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

func init() { register(judging, newNewCommand) }

func newNewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "new BASELINE",
		Short: "Start an evaluation of a frozen baseline",
		Long: `Start an evaluation with every check open, and print its path. It is tied to the
commits that --base and --head name now, wherever the branches go later. A file
that exists is never overwritten.`,
		Example: `  specjudge new specs/trial/evaluations/_ac-baseline.md
  specjudge new _ac-baseline.md --base main --head feature --derived specs/trial/design.md
  specjudge new _ac-baseline.md --worktree --story S1 -o draft.eval.json`,
		Args: cobra.ExactArgs(1),
	}
	request := addSubjectFlags(command)
	command.Flags().StringVarP(&request.Output, "output", "o", "", "write the evaluation to `EVAL`")
	command.RunE = func(command *cobra.Command, args []string) error {
		frozen, err := baseline.ReadFrozen(args[0])
		if err != nil {
			return err
		}
		w, err := workspace.Prepare(command.Context(), frozen, args[0], *request)
		if err != nil {
			return err
		}
		defer w.Close()
		if err := evalfile.Create(w.Path, w.Evaluation); err != nil {
			return err
		}
		judged := w.Evaluation.Subject
		warn(command, "%s judges %s: %s changed.", w.Evaluation.Judge, judged.Range(),
			text.Count(len(judged.Surface), "file"))
		for _, notice := range workspace.StartNotices(w.Subject, judged) {
			warn(command, "%s", notice)
		}
		printLine(command, "%s", w.Path)
		return nil
	}
	return command
}
