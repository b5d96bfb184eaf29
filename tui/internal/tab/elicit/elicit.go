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
	*splitview.SplitView
	session *session.Session
	rubric  func() []scoring.Category
	// suggested are the derived spec's requirements that resemble nothing in the PRD.
	suggested  []suggest.Requirement
	suggestJob ui.JobSlot
}

// New makes the tab.
func New(s *session.Session) *Tab {
	t := &Tab{SplitView: s.NewSplitView(scoring.SpecFile), session: s}
	t.rubric = session.Memo(s, func() []scoring.Category {
		if !s.Evaluation().GradesFramework() {
			return nil
		}
		return s.Evaluation().Baseline.Rubric()
	})
	t.Sections = []splitview.Section{
		s.NoDerivedSpec("E", t.Enter), categories{t}, ledger{t}, t.newEntryRow(), suggestions{t},
	}
	t.OnAllJudged = t.goToLedger
	return t
}

// Progress says how many of the categories are judged, such as "3/10".
func (t *Tab) Progress() string {
	if !t.session.Result().Elicitation.Applies {
		return "n/a"
	}
	return fmt.Sprint(len(t.rubric())-t.session.Result().Elicitation.Open, "/", len(t.rubric()))
}

// Enter opens the tab, and starts looking for requirements to suggest for the ledger.
func (t *Tab) Enter() {
	t.SplitView.Enter()
	if _, repoErr := t.session.Subject(); repoErr != nil || len(t.session.Evaluation().Derived) == 0 {
		return
	}
	build, noLedger := t.session.Index(), t.session.Snapshot().Clone()
	// Search as if the ledger were empty, so that undoing an entry brings its suggestion back.
	noLedger.Ledger = nil
	find := func(context.Context) ([]suggest.Requirement, error) {
		index, err := build()
		if err != nil {
			return nil, err
		}
		return index.Additions(noLedger), nil
	}
	keep := func(found []suggest.Requirement) { t.suggested = found }
	t.suggestJob.Replace(ui.Background(t.session.Host, "reading the derived spec", find, keep))
}

// openSuggestions returns the suggested requirements that no ledger entry cites yet.
func (t *Tab) openSuggestions() []suggest.Requirement {
	var cited []scoring.Citation
	for _, addition := range t.session.Evaluation().Ledger {
		cited = append(cited, addition.Citations...)
	}
	return slices.DeleteFunc(slices.Clone(t.suggested), func(suggested suggest.Requirement) bool {
		return slices.ContainsFunc(cited, func(c scoring.Citation) bool { return c.Overlaps(suggested.Span) })
	})
}

func (t *Tab) goToLedger() {
	if len(t.session.Evaluation().Ledger) > 0 {
		t.session.OnTabDone()
		return
	}
	t.Reveal(newEntry)
	t.session.Host.Notify("The rubric is done. Now the ledger: what does the derived spec add to the PRD?")
}
