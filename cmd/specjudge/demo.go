package main

import (
	"path/filepath"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/app/demo"
	"github.com/specjudge/specjudge/tui"
)

func init() { register(starting, newDemoCommand) }

func newDemoCommand() *cobra.Command {
	var options demo.Options
	var noTUI bool
	command := &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Write a sample repository and judge it",
		Long: `Writes a small sample service, with its history, PRD, derived spec, tests and a
frozen baseline, and opens an evaluation of it. Its gaps are there to be found.
With --finished, press T on AC2.T2 of the Tests tab to see a test miss a change.

DIR must be empty or new, and is a temporary folder by default. Naming an earlier
demo resumes it. With no terminal, the evaluation's path is printed instead.`,
		Example: `  specjudge demo
  specjudge demo toolshed --finished
  specjudge calibrate $(specjudge demo --calibration --no-tui)
  specjudge demo --campaign`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 {
				options.Dir = args[0]
			}
			sample, err := demo.Write(command.Context(), options)
			if err != nil {
				return err
			}
			if sample.Resumed {
				warn(command, "resuming the demo in %s", sample.Dir)
			}
			if noTUI || !interactive(command) {
				printDemo(command, sample)
				return nil
			}
			if options.Campaign {
				return openSampleCampaign(command, sample)
			}
			return openDemo(command, sample)
		},
	}
	command.Flags().BoolVar(&options.Finished, "finished", false, "already judged, all but the gates")
	command.Flags().BoolVar(&options.Calibration, "calibration", false, "judged by three sample judges who disagree")
	command.Flags().BoolVar(&options.Campaign, "campaign", false, "invented runs of three sample frameworks, compared")
	command.MarkFlagsMutuallyExclusive("campaign", "finished")
	command.MarkFlagsMutuallyExclusive("campaign", "calibration")
	command.Flags().BoolVar(&noTUI, "no-tui", false, "print each evaluation's path instead of opening it")
	return command
}

func openSampleCampaign(command *cobra.Command, sample demo.Demo) error {
	defer warn(command, "The runs and their verdicts are sample data. To go on, in %s:\n"+
		"  specjudge compare *.eval.json --by author --reference %s", filepath.Dir(sample.Judges[0]), demo.Person)
	return tui.CompareFrameworks(command.Context(), sample.Judges, []string{demo.Person}, appOptions(command, ""))
}

func openDemo(command *cobra.Command, sample demo.Demo) error {
	if len(sample.Judges) > 0 {
		defer warn(command, "The judges are sample data. To go on: specjudge calibrate %s",
			shellquote.Join(sample.Judges...))
		return (&calibrateFlags{}).run(command, sample.Judges)
	}
	defer warn(command, "To come back to the demo: specjudge score %s", shellquote.Join(sample.Evaluation))
	return openEvaluation(command, sample.Evaluation, "")
}

func printDemo(command *cobra.Command, sample demo.Demo) {
	if sample.Evaluation != "" {
		printLine(command, "%s", sample.Evaluation)
	}
	for _, path := range sample.Judges {
		printLine(command, "%s", path)
	}
}
