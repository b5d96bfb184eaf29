package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/propose"
	"github.com/specjudge/specjudge/internal/lib/text"
)

func newBaselineDraftCommand() *cobra.Command {
	var asJSON bool
	var output string
	command := &cobra.Command{
		Use:   "draft SPEC",
		Short: "Read a spec's stories and ACs, and propose checks",
		Long: `Reads a tlc, Kiro, Spec Kit, OpenSpec, BMAD or Gherkin spec, a task file or a
free-form PRD, and prints a baseline with checks proposed by rule. It can be
frozen as it is, but read it first.

What was skipped, and how priorities were mapped, goes to stderr.`,
		Example: `  specjudge baseline draft docs/prd.md
  specjudge baseline draft docs/prd.md -o docs/evaluations/_ac-baseline.md
  specjudge baseline draft features/checkout.feature --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if output == "-" {
				output = ""
			}
			s, err := spec.Read(args[0])
			if s != nil && s.Format == spec.PRD &&
				detect.KindOf(s.Path, strings.Join(s.Lines, "\n"), nil) == detect.Baseline {
				return text.Errorf(s.Path, 0,
					"this is a baseline already; run specjudge baseline check on it, or give draft the spec")
			} else if err != nil {
				return err
			}
			mapping := s.Mapping()
			content := propose.Draft(s, mapping, filepath.Dir(output))
			if faults := content.Faults(); len(faults) > 0 {
				return &text.Error{Path: s.Path, Err: faults[0]}
			}
			s.Notes = append(s.Notes, propose.Chores(content)...)
			if err := writeBaselineDraft(command, s, content, asJSON, output); err != nil {
				return err
			}
			explainDraft(command, s, mapping)
			warn(command, "%s: %s, %s", s.Path, s.Format, baselineSize(content.Baseline))
			return nil
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON instead of markdown")
	command.Flags().StringVarP(&output, "output", "o", "",
		"write to `FILE`, never over a frozen baseline, and print its path")
	return command
}

type draftNoteJSON struct {
	Line int    `json:"line"`
	Text string `json:"text"`
	// LeftOut are the lines of the spec that the note offers as ACs.
	LeftOut []draftNoteJSON `json:"left_out,omitempty"`
}

func writeBaselineDraft(command *cobra.Command, s *spec.Spec, content baseline.Content, asJSON bool, output string) error {
	var draft bytes.Buffer
	if asJSON {
		notes := make([]draftNoteJSON, len(s.Notes))
		for i, note := range s.Notes {
			notes[i] = draftNoteJSON{Line: note.Line, Text: note.Text}
			for _, ac := range note.LeftOut() {
				notes[i].LeftOut = append(notes[i].LeftOut, draftNoteJSON{Line: ac.Line, Text: ac.Text})
			}
		}
		printer := &cobra.Command{}
		printer.SetOut(&draft)
		if err := printJSON(printer, struct {
			baseline.Outline
			Notes []draftNoteJSON `json:"notes"`
		}{content.Outline(), notes}); err != nil {
			return err
		}
	} else if formatted := content.Format(); len(formatted) <= text.MaxDocument {
		draft.WriteString(formatted)
	} else {
		return text.Errorf(s.Path, 0, "its baseline would be over the limit of %d MiB; split the spec",
			text.MaxDocument/text.MiB)
	}
	if output == "" {
		printed := draft.String()
		if isTerminal(command.OutOrStdout()) {
			printed = text.Visible(printed)
		}
		_, err := fmt.Fprint(command.OutOrStdout(), printed)
		return err
	}
	backup, err := baseline.WriteDraft(output, draft.Bytes())
	if err != nil {
		return err
	}
	if backup != "" {
		warn(command, "the earlier draft is kept as %s", backup)
	}
	printLine(command, "%s", output)
	return nil
}

func explainDraft(command *cobra.Command, s *spec.Spec, mapping spec.Mapping) {
	for _, note := range s.Notes {
		warn(command, "%s:%d: note: %s", s.Path, note.Line, note.Text)
		for _, ac := range note.LeftOut() {
			warn(command, "%s:%d:   %s", s.Path, ac.Line, ac.Opening())
		}
	}
	for _, mapped := range mapping {
		if !mapped.Assumed() && mapped.Counts() {
			continue
		}
		label, effect := "priority "+strconv.Quote(mapped.Label), ""
		if mapped.Label == "" {
			label = "no priority"
		}
		if mapped.Assumed() {
			effect = ", assumed"
		}
		if !mapped.Counts() {
			effect += ", which does not count in Final"
		}
		warn(command, "%s with %s: %s%s", text.Count(mapped.Stories, "story"), label, mapped.Priority, effect)
	}
}
