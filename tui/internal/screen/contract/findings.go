package contract

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

func (s section) fileFinding(then func()) {
	span, ok := s.browser.Span()
	if !ok {
		s.host.Refuse(fmt.Errorf("a finding needs a line to point at; open a file with %s", s.host.Key(keys.FindFile)))
		return
	}
	blank := contract.Finding{Span: span, Severity: scoring.Medium}
	s.askFinding("New finding", blank, func(finding contract.Finding) error {
		err := s.try(s.dimension, fmt.Sprint(s.dimension.Title(), " has a finding on ", span), func(j *contract.Judgement) {
			j.Findings = append(j.Findings, finding)
		})
		if err == nil {
			s.browser.Deselect()
			then()
		}
		return err
	})
}

func (s section) editAny() {
	var matches []dialog.Match
	for i, finding := range s.judgement().Findings {
		matches = append(matches, dialog.Match{Label: finding.String(), Detail: finding.Description, Pick: func() { s.editFinding(i) }})
	}
	s.choose("Edit a finding", matches, "has no finding to edit; "+s.host.Key(keys.No)+" files one")
}

// editFinding also moves the finding to the selection, if there is one.
func (s section) editFinding(i int) {
	finding := s.judgement().Findings[i]
	title := "Edit the finding on " + finding.String()
	if s.browser.Selecting() {
		finding.Span, _ = s.browser.Span()
	}
	s.askFinding(title, finding, func(edited contract.Finding) error {
		err := s.try(s.dimension, fmt.Sprint("edited the finding on ", edited.Span), func(j *contract.Judgement) { j.Findings[i] = edited })
		if err == nil {
			s.browser.Deselect()
		}
		return err
	})
}

func (s section) dropFinding(i int) {
	label := fmt.Sprint("dropped the finding on ", s.judgement().Findings[i].Span)
	if s.do(s.dimension, label, func(j *contract.Judgement) { j.Findings = slices.Delete(j.Findings, i, i+1) }) {
		s.bench.Reveal(s.Name(min(i+1, s.Len()-1)))
		s.host.Say("%s; %s undoes that", label, s.host.Key(keys.Undo))
	}
}

func (s section) askFinding(title string, finding contract.Finding, submit func(contract.Finding) error) {
	description := dialog.Text("What is wrong", finding.Description)
	description.Placeholder = "and what would mend it"
	category := dialog.Choice("Category", finding.Category, s.dimension.Categories()...)
	severity := dialog.Choice("Severity", finding.Severity, scoring.Critical, scoring.High, scoring.Medium, scoring.Low)
	filled := func() contract.Finding {
		return contract.Finding{Span: finding.Span, Description: description.Value(),
			Category: contract.Category(category.Value()), Severity: scoring.Severity(severity.Value())}
	}
	title = s.dimension.Title() + " · " + title
	s.host.Show(s.typed.Keep(title+finding.Description, &dialog.Form{
		Host: s.host, Title: title, Verb: "file it", Fields: []*dialog.Field{description, category, severity},
		Below:  func(size ui.Size) []string { return ui.Wrap(describe(filled()), size.Width, theme.Dim) },
		Submit: func() error { return submit(filled()) },
	}))
}

func describe(finding contract.Finding) string {
	line := fmt.Sprintf("%s · goes to phase %s", finding.Span, finding.Category.Route(finding.Severity))
	if typed := utf8.RuneCountInString(finding.Description); typed < contract.MinDescription {
		line += fmt.Sprintf(" · %d of at least %d characters", typed, contract.MinDescription)
	}
	return line
}
