package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/input/baseline"
)

func newBaselineFreezeCommand() *cobra.Command {
	var options baseline.FreezeOptions
	command := &cobra.Command{
		Use:   "freeze FILE",
		Short: "Validate a baseline and record its digest",
		Long: `Validates a baseline and writes its digest in the front matter; the rest of the
file stays as you wrote it. Freezing accepts every proposed check.

After an edit, freeze again: the earlier digest is kept, and the ids that you
dropped are retired. Freezing an unchanged baseline does nothing.`,
		Example: `  specjudge baseline freeze evaluations/_ac-baseline.md
  specjudge baseline freeze evaluations/_ac-baseline.md --source prd.md
  specjudge baseline freeze --convert their-baseline.md`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			file, err := baseline.FreezeWith(args[0], options)
			if err != nil {
				return err
			}
			if file.Backup != "" {
				warn(command, "converted; the original is kept as %s", file.Backup)
			}
			printLine(command, "%s: frozen, %s\ndigest %s", file.Path, baselineSize(file.Baseline), file.Baseline.Digest())
			return nil
		},
	}
	command.Flags().BoolVar(&options.Convert, "convert", false,
		"rewrite a baseline of another layout in ours, and keep the original as FILE.orig")
	command.Flags().StringVar(&options.Source, "source", "", "record this `SPEC`, as it is now, as the baseline's source")
	return command
}
