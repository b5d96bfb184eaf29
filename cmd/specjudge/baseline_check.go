package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/text"
)

type baselineHintJSON struct {
	Name    string        `json:"name"`
	Line    int           `json:"line"`
	Rule    baseline.Rule `json:"rule"`
	Message string        `json:"message"`
}

type baselineCheckJSON struct {
	baseline.Outline
	Status  baseline.State       `json:"status"`
	Foreign bool                 `json:"foreign"`
	Source  baseline.SourceState `json:"source"`
	Hints   []baselineHintJSON   `json:"hints"`
}

func newBaselineCheckCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "check FILE",
		Short: "Read any baseline, lint it and verify its digest",
		Long: `Reads a baseline in our layout or another, and changes nothing. It prints the
counts, hints on wording, and whether the spec has changed since the freeze.

Exit 0: it is sound, hints or not. Exit 1: it was edited after its freeze.
Exit 2: it has faults, which are all listed.`,
		Example: `  specjudge baseline check evaluations/_ac-baseline.md
  specjudge baseline check their-baseline.md --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			file, err := baseline.Read(args[0])
			if err != nil {
				return err
			}
			source, _ := file.CheckSource()
			result := baselineCheckJSON{file.Outline(), file.State, file.Foreign, source, []baselineHintJSON{}}
			for _, hint := range baseline.Lint(file.Baseline) {
				result.Hints = append(result.Hints,
					baselineHintJSON{hint.Name, file.Lines[hint.Name], hint.Rule, hint.Message})
			}
			if asJSON {
				err = printJSON(command, result)
			} else {
				sayBaselineCheck(command, file, result)
			}
			warnOfSource(command, file, source)
			if err == nil && file.State == baseline.Edited {
				return exitError{exitFallsShort, file.NotFrozen()}
			}
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func sayBaselineCheck(command *cobra.Command, file *baseline.File, result baselineCheckJSON) {
	for _, hint := range result.Hints {
		if hint.Name == "" {
			printLine(command, "%s: hint: %s", file.Path, hint.Message)
		} else {
			printLine(command, "%s:%d: hint: %s: %s", file.Path, hint.Line, hint.Name, hint.Message)
		}
	}
	state := string(file.State)
	if file.Foreign {
		state = "another layout (baseline freeze --convert adopts it)"
	}
	printLine(command, "%s: %s, %s, %s\ndigest %s", file.Path, state, baselineSize(file.Baseline),
		text.Count(len(result.Hints), "hint"), result.Digest)
}

func warnOfSource(command *cobra.Command, file *baseline.File, state baseline.SourceState) {
	switch path := file.Baseline.Source.Path; {
	case state == baseline.SourceChanged:
		warn(command, "the spec %s has changed since this baseline was made; "+
			"revise the baseline, or accept the change with baseline freeze --source", path)
	case state == baseline.SourceMissing && !file.Foreign:
		warn(command, "the spec %s is missing; if it has moved, name it with baseline freeze --source", path)
	}
}
