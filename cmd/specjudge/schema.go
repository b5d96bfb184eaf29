package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/templates"
)

func init() { register(other, newSchemaCommand) }

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of the evaluation file",
		Long:    "Print the JSON Schema (draft 2020-12) of the *.eval.json files that this release writes.",
		Example: "  specjudge schema > evaluation.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(command.OutOrStdout(), templates.EvaluationSchema())
			return err
		},
	}
}
