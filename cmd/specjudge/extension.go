package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/render"
)

func init() { register(gating, newExtensionCommand) }

func newExtensionCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "extension",
		Short: "Look after the extension verifiers of spec verify",
		Long: `An extension verifier is a program that judges a spec's changes. It is listed
under specjudge.verifiers in .specbridge/config.json, and a policy calls for it.`,
		Example: "  specjudge extension doctor licences",
	}
	dir := addFolderFlag(command)
	command.AddCommand(&cobra.Command{
		Use:   "doctor ID",
		Short: "Try a verifier, and say what is wrong with it",
		Long: `Runs the verifier on the working tree, for each spec whose policy lists it, and
says whether it is healthy. If it is not, the cause and the cure are given, and
the exit code is 1. A program that is disabled, or has changed since it was
granted, is not run.`,
		Example: "  specjudge extension doctor licences",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			results, err := verify.Doctor(command.Context(), verify.Options{Dir: *dir, Version: buildVersion()}, args[0])
			if err != nil {
				return err
			}
			for _, result := range results {
				printLine(command, "%s", render.Diagnosis(result))
				if result.Condition != verify.Healthy {
					err = exitError{code: exitFallsShort}
				}
			}
			return err
		},
	})
	return command
}
