package contract

import (
	"fmt"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// fileFinding asks for a finding on the selected lines, and calls then once it is filed.
func (s section) fileFinding(then func()) {
	span, ok := s.pane.Span()
	if !ok {
		s.host.ShowError(fmt.Errorf("a finding needs a line to point at; open a file with %s",
			s.host.KeyFor(keys.FindFile)))
		return
	}
	blank := contract.NewFinding(span)
	s.askFinding("New finding", blank, func(finding contract.Finding) error {
		label := fmt.Sprint(s.dimension.Title(), " has a finding on ", span)
		err := s.apply(label, func(r *contract.Review) error { return r.AddFinding(s.dimension, finding) })
		if err == nil {
			s.pane.Deselect()
			then()
		}
		return err
	})
}

func (s section) chooseFindingToEdit() {
	var matches []dialog.Match
	for i, finding := range s.judgement().Findings {
		matches = append(matches, dialog.Match{
			Label: finding.String(), Detail: finding.Description, Pick: func() { s.editFinding(i) },
		})
	}
	s.choose("Edit a finding", matches, "has no finding to edit; "+s.host.KeyFor(keys.MarkUnmet)+" files one")
}

// editFinding also moves the finding to the selection, if there is one.
func (s section) editFinding(i int) {
	finding := s.judgement().Findings[i]
	title := "Edit the finding on " + finding.String()
	if s.pane.Selecting() {
		finding.Span, _ = s.pane.Span()
	}
	s.askFinding(title, finding, func(edited contract.Finding) error {
		label := fmt.Sprint("edited the finding on ", edited.Span)
		err := s.apply(label, func(r *contract.Review) error { return r.ReplaceFinding(s.dimension, i, edited) })
		if err == nil {
			s.pane.Deselect()
		}
		return err
	})
}

func (s section) dropFinding(i int) {
	label := fmt.Sprint("dropped the finding on ", s.judgement().Findings[i].Span)
	dropped := s.applyOrShowError(label, func(r *contract.Review) error { return r.DropFinding(s.dimension, i) })
	if dropped {
		s.split.Reveal(s.Name(min(i+1, s.Len()-1)))
		s.host.Notify("%s; %s undoes that", label, s.host.KeyFor(keys.Undo))
	}
}

func (s section) askFinding(title string, finding contract.Finding, submit func(contract.Finding) error) {
	description := dialog.TextField("What is wrong", finding.Description)
	description.Placeholder = "and what would mend it"
	category := dialog.ChoiceField("Category", finding.Category, s.dimension.Categories()...)
	severity := dialog.ChoiceField("Severity", finding.Severity, contract.Severities()...)
	filled := func() contract.Finding {
		return contract.Finding{Span: finding.Span, Description: description.Value(),
			Category: contract.Category(category.Value()), Severity: scoring.Severity(severity.Value())}
	}
	title = s.dimension.Title() + " · " + title
	s.host.OpenDialog(s.formDrafts.Keep(title+finding.Description, &dialog.Form{
		Host: s.host, Title: title, SubmitLabel: "file it", Fields: []*dialog.Field{description, category, severity},
		Below:  func(size ui.Size) []string { return ui.Wrap(formFooter(filled()), size.Width, theme.Dim) },
		Submit: func() error { return submit(filled()) },
	}))
}

// formFooter says where a finding will go, and how much of its description is still to type.
func formFooter(finding contract.Finding) string {
	line := fmt.Sprintf("%s · goes to phase %s", finding.Span, finding.Phase())
	if typed := utf8.RuneCountInString(finding.Description); typed < contract.MinDescription {
		line += fmt.Sprintf(" · %d of at least %d characters", typed, contract.MinDescription)
	}
	return line
}
