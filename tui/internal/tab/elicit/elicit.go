// Package elicit is the tab that grades the derived spec: the rubric's
// categories, then the ledger of requirements that it adds to the PRD.
package elicit

import (
	"context"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Tab is the Elicit tab.
type Tab struct {
	*splitview.Bench
	desk   *session.Desk
	rubric func() []scoring.Category
	// offered are the derived spec's requirements with no likeness in the PRD.
	offered []suggest.Requirement
	finding ui.Slot
}

// New makes the tab.
func New(d *session.Desk) *Tab {
	t := &Tab{Bench: d.NewBench(scoring.SpecFile), desk: d}
	t.rubric = session.Memo(d, func() []scoring.Category {
		if !d.Evaluation().GradesFramework() {
			return nil
		}
		return d.Evaluation().Baseline.Rubric()
	})
	t.Sections = []splitview.Section{d.NoDerivedSpec("E", t.Enter), categories{t}, ledger{t}, t.newEntryRow(), offers{t}}
	t.Finished = t.goToLedger
	return t
}

// Progress is the judged categories of all.
func (t *Tab) Progress() string {
	if !t.desk.Result().Elicitation.Applies {
		return "n/a"
	}
	return fmt.Sprint(len(t.rubric())-t.desk.Result().Elicitation.Open, "/", len(t.rubric()))
}

// Enter also looks for requirements to offer.
func (t *Tab) Enter() {
	t.Bench.Enter()
	if _, absence := t.desk.Subject(); absence != nil || len(t.desk.Evaluation().Derived) == 0 {
		return
	}
	build, blank := t.desk.Index(), t.desk.Snapshot().Clone()
	// Those in the ledger are hidden later, so that an undo offers them again.
	blank.Ledger = nil
	t.finding.Replace(ui.Background(t.desk.Host, "reading the derived spec", func(context.Context) ([]suggest.Requirement, error) {
		index, err := build()
		if err != nil {
			return nil, err
		}
		return index.Additions(blank), nil
	}, func(found []suggest.Requirement) { t.offered = found }))
}

func (t *Tab) unlisted() []suggest.Requirement {
	var cited []scoring.Citation
	for _, addition := range t.desk.Evaluation().Ledger {
		cited = append(cited, addition.Citations...)
	}
	return slices.DeleteFunc(slices.Clone(t.offered), func(offered suggest.Requirement) bool {
		return slices.ContainsFunc(cited, func(citation scoring.Citation) bool { return citation.Overlaps(offered.Span) })
	})
}

func (t *Tab) goToLedger() {
	if len(t.desk.Evaluation().Ledger) > 0 {
		t.desk.Finished()
		return
	}
	t.Reveal(newEntry)
	t.desk.Host.Say("The rubric is done. Now the ledger: what does the derived spec add to the PRD?")
}
