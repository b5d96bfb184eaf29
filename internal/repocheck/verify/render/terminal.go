package render

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

const (
	shownChanges     = 10
	shownOutputLines = 10
	shownOutputWidth = 300
)

// A terminalWriter collects the report for a terminal.
type terminalWriter struct {
	bytes.Buffer
	Options
}

// line prints a line whose arguments are already safe for a terminal.
func (s *terminalWriter) line(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// word colours a result or a severity.
func (s *terminalWriter) word(word string) string {
	colours := map[string]ansi.BasicColor{
		"PASSED": ansi.Green, "FAILED": ansi.Red, "error": ansi.Red, "warning": ansi.Yellow, "info": ansi.Cyan,
	}
	if !s.Colour {
		return word
	}
	return ansi.Style{}.Bold().ForegroundColor(colours[word]).Styled(word)
}

func (s *terminalWriter) heading(title string) {
	title = text.Name(title)
	if s.Colour {
		title = ansi.Style{}.Bold().Styled(title)
	}
	s.line("\n%s", title)
}

func terminal(report *verify.Report, options Options) []byte {
	s := &terminalWriter{Options: options}
	s.line("Comparison: %s", text.Line(comparison(report.Comparison)))
	if notice := nothingSelected(report); notice != "" {
		s.line("%s", notice)
	}
	for _, spec := range report.Specs {
		s.heading(fmt.Sprintf("Spec %s (%s)", spec.Name, kind(spec)))
		s.line("  Policy:   %s", text.Name(policy(spec)))
		s.line("  Links:    %s", links(spec.Traceability))
		s.line("  Evidence: %s", evidence(spec.Evidence))
		s.changes(spec.ChangedFiles)
		s.diagnostics(spec.Diagnostics)
		s.line("  Result:   %s", s.word(strings.ToUpper(string(spec.Result))))
	}
	if len(report.Global) > 0 {
		s.heading("Whole change")
		s.diagnostics(report.Global)
	}
	s.commands(report)
	if len(report.Verifiers) > 0 {
		s.heading("Verifiers")
	}
	for _, v := range report.Verifiers {
		s.line("  %s", text.Line(fmt.Sprintf("%s, for %s, %s: %s", v.ID, v.Spec, v.Status.Describe(), v.Summary)))
		for _, n := range v.Diagnostics {
			s.line("    %s", text.Line(note(n)))
		}
	}
	s.line("\n%s: %s", s.word(result(report)), counts(report.Summary.Counts))
	return s.Bytes()
}

func (s *terminalWriter) changes(changes []verify.Change) {
	s.line("  Changes:  %s", text.Count(len(changes), "file"))
	for i, change := range changes {
		if i == shownChanges && !s.Verbose {
			s.line("    and %d more, which --verbose shows", len(changes)-i)
			break
		}
		about := change.Path
		if change.OldPath != nil {
			about = *change.OldPath + " -> " + about
		}
		if change.Insertions != nil {
			about += fmt.Sprintf(" (+%d -%d)", *change.Insertions, *change.Deletions)
		}
		s.line("    %-9s %s", change.Type, text.Name(about))
	}
}

// diagnostics gives a fix once, after the last diagnostic that shares it.
func (s *terminalWriter) diagnostics(all []verify.Diagnostic) {
	shown := all
	if !s.Verbose {
		shown = without(all, sidecar.Info)
	}
	for i, d := range shown {
		s.line("  %s", strings.TrimSpace(fmt.Sprintf("%s %s %s", s.word(string(d.Severity)), d.Rule, place(d))))
		s.line("    %s", text.Line(d.Message))
		lastOfRule := i == len(shown)-1 || shown[i+1].Rule != d.Rule || shown[i+1].Severity == sidecar.Info
		if d.Severity != sidecar.Info && lastOfRule {
			s.line("    Fix: %s", fix(d))
		}
	}
	if hidden := len(all) - len(shown); hidden > 0 {
		s.line("  %s, which --verbose shows", text.Count(hidden, "info diagnostic"))
	}
}

func (s *terminalWriter) commands(report *verify.Report) {
	if len(report.Commands) > 0 {
		s.heading("Commands")
	}
	for _, c := range report.Commands {
		s.line("  %s", text.Line(commandLine(c)))
		for _, line := range LastOutput(c) {
			s.line("    | %s", line)
		}
	}
	if report.Artifacts != "" {
		s.line("  Output: %s", report.Artifacts)
	}
}

func commandLine(c verify.CommandResult) string {
	if c.Required {
		return c.Name + " " + c.Describe()
	}
	return c.Name + " (optional) " + c.Describe()
}

// LastOutput is the end of each stream of a command that did not pass, safe for a terminal.
func LastOutput(c verify.CommandResult) (lines []string) {
	for _, stream := range []string{c.Stdout, c.Stderr} {
		stream = strings.TrimRight(stream, "\r\n")
		if stream == "" || c.Passed {
			continue
		}
		all := strings.Split(stream, "\n")
		for _, line := range all[max(0, len(all)-shownOutputLines):] {
			plain := text.Visible(ansi.Strip(strings.TrimSuffix(line, "\r")))
			lines = append(lines, ansi.Truncate(plain, shownOutputWidth, "…"))
		}
	}
	return lines
}
