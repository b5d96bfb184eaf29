package session

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// NoDerivedSpec is the placeholder that a tab lists while the evaluation has no derived spec to
// grade. figure is the name of the tab's score, and named is called once the judge names a spec.
func (s *Session) NoDerivedSpec(figure string, named func()) splitview.Section {
	return splitview.SingleItem{
		State: func() (scoring.Item, splitview.Status) {
			if s.Evaluation().GradesFramework() {
				return "", splitview.Done
			}
			return "derived spec", splitview.Done
		},
		Build: func() splitview.Entry {
			return splitview.Entry{
				Title: "No derived spec",
				Intro: figure + " grades the spec that a framework wrote from the PRD: " +
					"its spec.md, tasks.md or design.md. " +
					"With none, " + figure + " is n/a, and Final is the same either way.",
				Row: checklist.Row{
					Mark: checklist.Suggested,
					Text: "If there is one, press " + s.Host.KeyFor(keys.Add) + " to name it.",
				},
				KeyHandlers: func() []ui.KeyHandler {
					add := func() { s.addDerived(named) }
					return []ui.KeyHandler{{Intent: keys.Add, Label: "name the derived spec", Do: add}}
				},
			}
		},
	}
}

func (s *Session) addDerived(then func()) {
	s.CodePane.PickSpec("Pick a file of the derived spec", func(path string) {
		details := s.Evaluation().Details
		if !slices.Contains(details.Derived, path) {
			details.Derived = append(slices.Clone(details.Derived), path)
		}
		s.Apply("derived spec "+path, then, scoring.SetDetails{Details: details})
	})
}
