package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/tui"
)

func init() { register(comparing, newCalibrateCommand) }

type calibrateFlags struct {
	formatFlags
	calibration.Request
	output, reference string
	full              bool
}

func newCalibrateCommand() *cobra.Command {
	var flags calibrateFlags
	command := &cobra.Command{
		Use:   "calibrate FILE...",
		Short: "Measure how far judges agree, and take their consensus",
		Long: `Compares evaluations or markdown reports of one baseline and one subject: where
the judges split, how far they agree beyond chance, and who is lenient.

On a terminal it opens the calibration screen, to read each judge's evidence and settle
the splits. With no terminal, or any flag but --reference, it prints the splits, one
figure of agreement and each judge's false METs; --full prints every figure.
It needs two files, or one and --reference.

The consensus takes each check's majority, and a tie stays open until it is settled.
What is settled goes in a *.calibration.json beside the evaluations, which every
later run on the same files follows. The judges' own files never change.`,
		Example: `  specjudge calibrate evaluations/*.eval.json
  specjudge calibrate ana.eval.json report.md --reference gold.eval.json --json
  specjudge calibrate *.eval.json --settle AC4.T2=unmet --reason "Asserts the key only" --anchor AC4.T2
  specjudge calibrate *.eval.json --sharpen "AC4.T2=available is asserted to be false" --revise
  specjudge calibrate *.eval.json --take ledger=ana -o consensus.eval.json --format md > calibration.md`,
		Args: cobra.MinimumNArgs(1),
		RunE: flags.run,
	}
	flags.add(command, textFormat, markdownFormat, jsonFormat)
	set := command.Flags()
	set.StringVarP(&flags.output, "output", "o", "", "write the consensus as the new evaluation `EVAL`")
	set.StringVar(&flags.reference, "reference", "", "count each judge's false METs and UNMETs against `FILE`")
	set.BoolVar(&flags.full, "full", false, "print every figure, not only the answer")
	set.StringArrayVar(&flags.Settle, "settle", nil,
		"adjudicate a check, or a category such as E.5: `ITEM=VERDICT` (open withdraws it)")
	set.StringVar(&flags.Reason, "reason", "", "the reason for --settle, as `TEXT`")
	set.StringVar(&flags.By, "by", "", "the `NAME` of who settled it")
	set.StringArrayVar(&flags.Anchor, "anchor", nil, "save a settled `CHECK` among the team's anchors")
	set.StringArrayVar(&flags.Take, "take", nil,
		"whose ledger, scope, inventory or gates (or all) the consensus takes: `PART=JUDGE`")
	set.StringArrayVar(&flags.Sharpen, "sharpen", nil, "note a sharper wording: `CHECK=TEXT`")
	set.BoolVar(&flags.Revise, "revise", false, "write the sharpened wordings into the baseline, and freeze it")
	return command
}

func (f *calibrateFlags) run(command *cobra.Command, paths []string) error {
	if err := f.check(); err != nil {
		return err
	}
	if len(f.Settle) == 0 && f.Reason+f.By != "" {
		return errors.New("--reason and --by belong to an adjudication; add --settle ITEM=VERDICT")
	}
	if command.Flags().Changed("output") && (f.output == "" || f.output == "-") {
		return errors.New("-o needs a file for the consensus, such as consensus.eval.json")
	}
	if interactive(command) && !asksForText(command) {
		repo, _ := command.Flags().GetString("repo")
		return tui.Calibrate(command.Context(), paths, f.reference, appOptions(command, repo))
	}
	session, err := calibration.Open(command.Context(), paths, f.reference)
	if err != nil {
		return err
	}
	session, done, err := session.Apply(f.Request)
	for _, line := range done {
		warn(command, "%s", line)
	}
	if err != nil {
		return err
	}
	analysis, err := session.Analyse(command.Context())
	if err != nil {
		return err
	}
	if f.output != "" {
		notes, err := session.WriteConsensus(f.output)
		if err != nil {
			return err
		}
		analysis.Warnings = append(analysis.Warnings, notes...)
		warn(command, "%s", strings.Join(append(notes, "wrote the consensus to "+f.output), "\n"))
	}
	if f.full {
		return f.print(command, analysis, analysis.RenderFull)
	}
	return f.print(command, analysis, analysis.Render)
}

// asksForText reports whether a flag was given that the screen has no use for.
func asksForText(command *cobra.Command) bool {
	headless := []string{"json", "format", "full", "output", "settle", "anchor", "take", "sharpen", "revise"}
	return slices.ContainsFunc(headless, command.Flags().Changed)
}
