package session

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// NoDerivedSpec is the one item of a tab that grades the derived spec, while
// there is none. Once the judge names one, named is called.
func (d *Desk) NoDerivedSpec(figure string, named func()) splitview.Section {
	return splitview.Single{
		State: func() (scoring.Item, splitview.Need) {
			if d.Evaluation().GradesFramework() {
				return "", splitview.Done
			}
			return "derived spec", splitview.Done
		},
		Build: func() splitview.Entry {
			return splitview.Entry{
				Title: "No derived spec",
				Lead: figure + " grades the spec that a framework wrote from the PRD: its spec.md, tasks.md or design.md. " +
					"With none, " + figure + " is n/a, and Final is the same either way.",
				Row: checklist.Row{Mark: checklist.Offered, Text: "If there is one, press " + d.Host.Key(keys.Add) + " to name it."},
				Offers: func() []ui.Offer {
					return []ui.Offer{{Intent: keys.Add, Label: "name the derived spec", Do: func() { d.addDerived(named) }}}
				},
			}
		},
	}
}

func (d *Desk) addDerived(then func()) {
	d.Browser.PickSpec("Pick a file of the derived spec", func(path string) {
		details := d.Evaluation().Details
		if !slices.Contains(details.Derived, path) {
			details.Derived = append(slices.Clone(details.Derived), path)
		}
		d.Do("derived spec "+path, then, scoring.SetDetails{Details: details})
	})
}
