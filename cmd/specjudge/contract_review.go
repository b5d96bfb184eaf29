package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/config"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/tui"
)

func newContractReviewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "review FEATURE_DIR",
		Short: "Review a contract as its adversary, in the terminal app",
		Long: `Opens the five dimensions beside the contract, its specs, and the project's
tests/ and src/. For each, m cites a passage that passes it, and x files a
finding that fails it; w saves the findings and the computed verdict.

Exits with 0 after a saved PASS, and with 1 after a FAIL, a refusal, or a review
that was not saved. Unsaved work is kept as a draft, and comes back next time.`,
		Example: `  specjudge contract review .vcsdd/features/loans
  specjudge contract review .vcsdd/features/loans --sprint 2`,
		Args: cobra.ExactArgs(1),
	}
	findSprint := addSprintFlag(command)
	judge := command.Flags().String("judge", "",
		"the adversary's `NAME` (default: the settings' judge, else git's user.name)")
	command.RunE = func(command *cobra.Command, args []string) error {
		sprint, err := findSprint(args[0])
		if err != nil {
			return err
		}
		if _, refusal := sprint.Reviewable(); refusal != nil {
			return exitError{exitFallsShort, refusal}
		}
		if !interactive(command) {
			return fmt.Errorf("%s needs a terminal; a script can use contract gate", command.CommandPath())
		}
		request := tui.ContractReview{FeatureDir: sprint.Dir, Sprint: sprint.Number}
		request.Judge, err = adversaryName(command.Context(), *judge, sprint.Dir)
		if err != nil {
			return err
		}
		outcome, err := tui.ReviewContract(command.Context(), request, appOptions(command, ""))
		if errors.As(err, new(*contract.Refusal)) {
			return exitError{exitFallsShort, err}
		} else if err != nil {
			return err
		}
		return reportReview(command, sprint, contract.Outcome(outcome))
	}
	return command
}

// adversaryName also works for a folder that is in no repository.
func adversaryName(ctx context.Context, named, dir string) (string, error) {
	if settings, err := config.Load(); err == nil && strings.TrimSpace(named+settings.Judge) == "" {
		named = subject.UserNameAt(ctx, dir)
	}
	return workspace.Judge(named, nil)
}

func reportReview(command *cobra.Command, sprint contract.Sprint, outcome contract.Outcome) error {
	if outcome == contract.Open {
		warn(command, "No verdict was written.")
		return exitError{code: exitFallsShort}
	}
	verdict, err := contract.ReadVerdict(sprint.VerdictFile())
	if err != nil {
		return err
	}
	printLine(command, "%s: %s", verdict.Summary(), sprint.VerdictFile())
	warn(command, "%s", sprint.NextStep(verdict))
	if outcome == contract.Fail {
		return exitError{code: exitFallsShort}
	}
	return nil
}
