package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/render"
)

func init() { register(gating, newVerifyCommand) }

func newVerifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "verify",
		Short:   "List and explain the rules of spec verify",
		Long:    `These commands need no workspace. To check a change, use "specjudge spec verify".`,
		Example: "  specjudge verify explain SBV011",
	}
	addFolderFlag(command)
	asJSON := command.PersistentFlags().Bool("json", false, "print JSON")
	command.AddCommand(&cobra.Command{
		Use:     "rules",
		Short:   "List the rules",
		Long:    "Lists each rule's id, default severity, category and title.",
		Example: "  specjudge verify rules --json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if *asJSON {
				return printJSON(command, render.RulesJSON(buildVersion()))
			}
			printLine(command, "%s", render.Rules())
			return nil
		},
	}, &cobra.Command{
		Use:     "explain ID",
		Short:   "Say when a rule fires, and what to do",
		Long:    "Describes one rule. Its id may be in any letter case.",
		Example: "  specjudge verify explain sbv005",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			rule, err := verify.FindRule(args[0])
			if err != nil {
				return err
			}
			if *asJSON {
				return printJSON(command, render.ExplainJSON(rule, buildVersion()))
			}
			printLine(command, "%s", render.Explain(rule))
			return nil
		},
	})
	return command
}
