package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/progress"
	"github.com/specjudge/specjudge/internal/repocheck/verify/render"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

func newSpecApproveCommand(dir *string) *cobra.Command {
	command := &cobra.Command{
		Use:   "approve NAME --stage STAGE",
		Short: "Approve one of a spec's documents, or revoke that",
		Long: `Records the document's exact bytes as approved, and never edits it. The stages
before it must be approved and unchanged, and it may hold no placeholder. Approving
a changed document clears the approvals that build on it.`,
		Example: `  specjudge spec approve loans --stage requirements
  specjudge spec approve loans --stage design --revoke`,
		Args: cobra.ExactArgs(1),
	}
	stage := command.Flags().String("stage", "", "the `stage`: requirements, bugfix, design or tasks")
	revoke := command.Flags().Bool("revoke", false, "clear this approval and those that build on it")
	_ = command.MarkFlagRequired("stage")
	command.RunE = func(command *cobra.Command, args []string) error {
		target := progress.Target{Dir: *dir, Spec: args[0]}
		change, done := target.Approve, "Approved"
		if *revoke {
			change, done = target.Revoke, "Revoked"
		}
		approval, err := change(sidecar.Stage(*stage), time.Now())
		if err != nil {
			return withRefusalCode(err)
		}
		if approval.Replaced != nil {
			warn(command, "warning: %v; a new state has replaced it", approval.Replaced)
		}
		printLine(command, "%s the %s stage of %s.", done, *stage, approval.Spec)
		for _, cleared := range approval.Cleared {
			printLine(command, "Cleared the %s stage, which builds on it.", cleared)
		}
		if approval.Next == "" {
			printLine(command, "Every stage is approved.")
		} else {
			printLine(command, "Next to approve: %s.", approval.Next)
		}
		return nil
	}
	return command
}

func newAcceptTaskCommand(dir *string) *cobra.Command {
	command := &cobra.Command{
		Use:   "accept-task NAME --task ID --reason TEXT",
		Short: "Tick a task on your word, and record why",
		Long: `Ticks one open leaf task and adds a manually-accepted record. It runs nothing,
and is refused while an approved document has unapproved edits.`,
		Example: `  specjudge spec accept-task loans --task 1.2 --reason "Tried a sixth loan at the desk"`,
		Args:    cobra.ExactArgs(1),
	}
	task := addTaskFlag(command)
	reason := command.Flags().String("reason", "", "`text` that says how you know that it is done")
	_ = command.MarkFlagRequired("reason")
	command.RunE = func(command *cobra.Command, args []string) error {
		record, err := progress.Target{Dir: *dir, Spec: args[0]}.Accept(command.Context(), *task, *reason, time.Now())
		return sayRecord(command, record, err)
	}
	return command
}

func newRecordTaskCommand(dir *string) *cobra.Command {
	command := &cobra.Command{
		Use:   "record-task NAME --task ID",
		Short: "Run the configured commands, and record a task's evidence",
		Long: `Runs every command in .specbridge/config.json and records the results with the
working tree's changes, so run it before you commit the work. Only a verified
record ticks the task and exits with 0.`,
		Example: "  specjudge spec record-task loans --task 1.1",
		Args:    cobra.ExactArgs(1),
	}
	task := addTaskFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		target := progress.Target{Dir: *dir, Spec: args[0]}
		record, err := target.Record(command.Context(), *task, time.Now, func(ran verify.CommandResult) {
			warn(command, "%s",
				strings.Join(append([]string{ran.Name + " " + ran.Describe()}, render.LastOutput(ran)...), "\n  | "))
		})
		return sayRecord(command, record, err)
	}
	return command
}

func addTaskFlag(command *cobra.Command) *specdoc.TaskID {
	task := command.Flags().String("task", "", "the task's `number`, or line:N if it has none")
	_ = command.MarkFlagRequired("task")
	return (*specdoc.TaskID)(task)
}

func sayRecord(command *cobra.Command, record *sidecar.Record, err error) error {
	if err != nil {
		return withRefusalCode(err)
	}
	printLine(command, "Task %s is %s: %s", record.TaskID, record.Status, record.Path)
	if !record.Accepted() {
		return exitError{exitFallsShort, errors.New(strings.Join(record.Warnings, "\n"))}
	}
	return nil
}

func withRefusalCode(err error) error {
	if errors.As(err, new(progress.Refusal)) {
		return exitError{exitFallsShort, err}
	}
	return err
}
