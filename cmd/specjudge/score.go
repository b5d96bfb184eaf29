package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/baseline"
	"github.com/specjudge/specjudge/internal/store"
	"github.com/specjudge/specjudge/internal/workspace"
	"github.com/specjudge/specjudge/tui"
)

func init() { register(judging, newScoreCommand) }

func newScoreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "score FILE",
		Short: "Judge in the terminal app",
		Long:  `Open the app on a baseline or an evaluation.`,
		Args:  cobra.ExactArgs(1),
	}
	request := addSubjectFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if strings.HasSuffix(strings.ToLower(args[0]), ".json") {
			return openEvaluation(command, args[0], request.Repo)
		}
		frozen, err := baseline.ReadFrozen(args[0])
		if err != nil {
			return err
		}
		w, err := workspace.Prepare(command.Context(), frozen, args[0], *request)
		if err != nil {
			return err
		}
		w.Close()
		if err := store.Create(w.Path, w.Evaluation); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		return openEvaluation(command, w.Path, request.Repo)
	}
	return command
}

func openEvaluation(command *cobra.Command, path, repo string) error {
	if !interactive(command) {
		if _, err := store.Load(path); err != nil {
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
