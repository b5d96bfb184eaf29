package main

import "github.com/spf13/cobra"

func init() { register(gating, newSpecCommand) }

func newSpecCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "spec",
		Short: "Verify a change against its Kiro specs; record approvals and evidence",
		Long: `These commands work on the specs in .kiro/specs, and keep policies, approvals and
evidence in .specbridge. The files are those of SpecBridge, so either tool reads
what the other wrote.`,
		Example: "  specjudge spec verify --changed --diff origin/main...HEAD",
	}
	dir := addFolderFlag(command)
	command.AddCommand(newSpecVerifyCommand(dir), newSpecApproveCommand(dir), newAcceptTaskCommand(dir),
		newRecordTaskCommand(dir))
	return command
}

func addFolderFlag(command *cobra.Command) *string {
	return command.PersistentFlags().StringP("cwd", "C", ".", "run as if started in this `folder`")
}
