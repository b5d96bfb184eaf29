package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/repocheck/contract"
)

func newContractBaselineCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "baseline FILE",
		Short: "Draft a baseline from a contract's criteria",
		Long: `Prints a baseline with a story for each dimension and an AC for each criterion:
its description is the I-check, and its pass threshold the T-check. It can be
frozen as it is, but read it first.`,
		Example: "  specjudge contract baseline .vcsdd/features/loans/contracts/sprint-1.md -o docs/evaluations/_ac-baseline.md",
		Args:    cobra.ExactArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, "print JSON instead of markdown")
	output := command.Flags().StringP("output", "o", "",
		"write to `FILE`, never over a frozen baseline, and print its path")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *output == "-" {
			*output = ""
		}
		content, err := contract.DraftBaseline(args[0], filepath.Dir(*output))
		if err != nil {
			return err
		}
		if err := writeBaselineDraft(command, &spec.Spec{Path: args[0]}, content, *asJSON, *output); err != nil {
			return err
		}
		warn(command, "%s: contract, %s", args[0], baselineSize(content.Baseline))
		return nil
	}
	return command
}
