package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/contract"
)

func init() { register(gating, newContractCommand) }

func newContractCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "contract",
		Short: "Review a sprint contract, and gate on the review",
		Long: `A contract says in advance how a sprint's work is to be judged. To get through
the gate it must be approved, and unchanged since a review passed it. VCSDD and
specjudge read each other's files.`,
		Example: "  specjudge contract review .vcsdd/features/loans\n  specjudge contract gate .vcsdd/features/loans",
	}
	command.AddCommand(newContractReviewCommand(), newContractGateCommand(), newContractDigestCommand(),
		newContractBaselineCommand())
	return command
}

func newContractDigestCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "digest FILE",
		Short: "Print a contract's digest",
		Long: `Prints the SHA-256 that ties a review to a contract's text. Changing the status
keeps the digest, and any other edit changes it. The file is not validated.`,
		Example: "  specjudge contract digest .vcsdd/features/loans/contracts/sprint-1.md",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			digest, err := contract.DigestFile(args[0])
			if err == nil {
				printLine(command, "%s", digest)
			}
			return err
		},
	}
}

func newContractGateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "gate FEATURE_DIR",
		Short: "Pass only an approved contract whose text passed review",
		Long: `Prints PASS and exits with 0, or prints FAIL with the first reason and exits
with 1. It writes nothing.`,
		Example: "  specjudge contract gate .vcsdd/features/loans --sprint 2",
		Args:    cobra.ExactArgs(1),
	}
	findSprint := addSprintFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		sprint, err := findSprint(args[0])
		if err != nil {
			return err
		}
		if refusal := sprint.Gate(); refusal != nil {
			printLine(command, "FAIL %s", text.Line(strings.ReplaceAll(refusal.Error(), "\n", ". ")))
			return exitError{code: exitFallsShort}
		}
		printLine(command, "PASS")
		return nil
	}
	return command
}

// addSprintFlag adds --sprint, and returns what finds that sprint in a feature's folder.
func addSprintFlag(command *cobra.Command) func(dir string) (contract.Sprint, error) {
	number := command.Flags().Int("sprint", 0, "the sprint's `number` (default: sprintCount in state.json)")
	return func(dir string) (contract.Sprint, error) {
		if command.Flags().Changed("sprint") && *number < 1 {
			return contract.Sprint{}, usageError(command, errors.New("--sprint must be 1 or more"))
		}
		return contract.FindSprint(dir, *number)
	}
}
