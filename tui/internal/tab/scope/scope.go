// Package scope is the tab on which each built behaviour is traced to a
// requirement, and the list is closed to give S.
package scope

import (
	"context"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/scope"
	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Tab is the Scope tab.
type Tab struct {
	*splitview.SplitView
	session *session.Session

	found *analysis
	// uncited gives the pieces of the change that no check and no scope entry cites.
	uncited func() []scope.Piece
	picked  map[scoring.Item]bool
}

// An analysis is what was read from the subject: its changed pieces, planned tasks and flagged files.
type analysis struct {
	subject *subject.Subject
	pieces  []scope.Piece
	tasks   []suggest.Task
	derived []string
	// applies is false when S is n/a, and there are no planned tasks to look for.
	applies bool
	// flagged are the files that `spec verify` doubts, in order, and flags says why.
	flagged []string
	flags   map[string]string
}

// New makes the tab.
func New(s *session.Session) *Tab {
	t := &Tab{SplitView: s.NewSplitView(scoring.CodeFile), session: s, picked: map[scoring.Item]bool{}}
	t.setAnalysis(&analysis{})
	t.Sections = []splitview.Section{
		s.NoDerivedSpec("S", t.Enter), changes{t}, flagged{t}, t.closingRow(), entries{t}, tasks{t},
	}
	return t
}

func (t *Tab) setAnalysis(found *analysis) {
	t.found = found
	t.uncited = session.Memo(t.session, func() []scope.Piece {
		return scope.Uncited(found.pieces, t.session.Evaluation())
	})
}

func (t *Tab) applies() bool { return t.session.Evaluation().GradesFramework() }

func (t *Tab) closed() bool { return t.session.Evaluation().Scope.Closed }

// Progress is S.
func (t *Tab) Progress() string {
	if state := t.session.Result().Scope; state != scoring.ScopeOpen {
		return string(state)
	}
	return ""
}

// Enter reads the change if need be, and goes to the first open item.
func (t *Tab) Enter() { t.load(t.SplitView.Enter) }

// Reveal moves the cursor to an item, and reports whether this tab has it.
func (t *Tab) Reveal(item scoring.Item) bool {
	found := t.SplitView.Reveal(item)
	if found {
		t.load(func() {})
	}
	return found
}

func (s *analysis) isFor(judged *subject.Subject, e *scoring.Evaluation) bool {
	return s.subject == judged && slices.Equal(s.derived, e.Derived) && s.applies == e.GradesFramework()
}

// load reads the change, unless that is done or there is no subject, and then calls then.
func (t *Tab) load(then func()) {
	judged, err := t.session.Subject()
	if err != nil || t.found.isFor(judged, t.session.Evaluation()) {
		then()
		return
	}
	buildIndex, inspect := t.session.Index(), t.session.Inspector()
	derived, applies := t.session.Evaluation().Derived, t.applies()
	ui.Await(t.session.Host, "reading the change", func(ctx context.Context) (*analysis, error) {
		found := &analysis{subject: judged, derived: derived, applies: applies}
		found.setFlags(inspect(ctx))
		pieces, err := scope.Pieces(ctx, judged)
		found.pieces = pieces
		if err != nil || !applies {
			return found, err
		}
		index, err := buildIndex()
		if err != nil {
			return nil, err
		}
		found.tasks = index.Tasks()
		return found, nil
	}, func(found *analysis) {
		t.setAnalysis(found)
		then()
	})
}

// entry fills in what all the tab's items share.
func (t *Tab) entry(row checklist.Row, intro string, own func() []ui.KeyHandler) splitview.Entry {
	title := fmt.Sprintf("S %s · %d uncited", t.session.Result().Scope, len(t.uncited()))
	if len(t.picked) > 0 {
		title = fmt.Sprintf("S %s · %d picked", t.session.Result().Scope, len(t.picked))
	}
	return splitview.Entry{Row: row, Title: title, Intro: intro, ShowsEvidence: true, KeyHandlers: func() []ui.KeyHandler {
		closing := "close"
		if t.closed() {
			closing = "reopen"
		}
		return append(own(),
			ui.KeyHandler{Intent: keys.CloseScope, Label: closing, Do: t.toggleClosed},
			ui.KeyHandler{Intent: keys.Add, Do: t.addFromSelection},
		)
	}}
}

// status is that of what the list has yet to account for. With no derived spec a judge may note
// rogue work, but nothing awaits them.
func (t *Tab) status() splitview.Status {
	if t.closed() || !t.applies() {
		return splitview.Done
	}
	return splitview.Open
}

// closingRow is the row at which the judge closes and reopens the scope list.
func (t *Tab) closingRow() splitview.Section {
	return splitview.SingleItem{
		State: func() (scoring.Item, splitview.Status) {
			if !t.applies() {
				return "", splitview.Done
			}
			return scoring.CloseScope{}.Item(), t.status()
		},
		Build: t.closingEntry,
	}
}

func (t *Tab) closingEntry() splitview.Entry {
	row := checklist.Row{
		Group: "Scope list",
		Text:  "When every behaviour is accounted for, press " + t.session.Host.KeyFor(keys.CloseScope) + " to close the list.",
	}
	if t.closed() {
		state := t.session.Result().Scope
		row.Mark, row.Text = markOf(state), "The list is closed: S is "+string(state)+"."
	}
	for _, addition := range t.session.Evaluation().BuiltInvalid() {
		label := string(addition.ID) + " is Invalid and built, which fails S"
		row.Details = append(row.Details, session.LabelledDetail(label, addition.Text)...)
	}
	intro := "What a MET check cites is traced already. S is open until the list is closed." + t.outOfScopeLine()
	return t.entry(row, intro, func() []ui.KeyHandler {
		if t.closed() {
			return []ui.KeyHandler{{Intent: keys.Reopen, Help: "reopen the scope list", Do: t.toggleClosed}}
		}
		return []ui.KeyHandler{{Intent: keys.MarkMet, Help: "close the scope list", Do: t.toggleClosed}}
	})
}

func markOf(state scoring.ScopeState) checklist.Mark {
	return map[scoring.ScopeState]checklist.Mark{
		scoring.ScopePass:    checklist.Good,
		scoring.ScopePartial: checklist.Doubtful,
		scoring.ScopeFail:    checklist.Bad,
	}[state]
}

func (t *Tab) toggleClosed() {
	if t.closed() {
		t.session.Apply("scope reopened", nil, scoring.CloseScope{})
		return
	}
	closeList := func() {
		t.session.Apply("scope closed", func() {
			t.SplitView.Reveal(scoring.CloseScope{}.Item())
			t.session.OnTabDone()
		}, scoring.CloseScope{Closed: true})
	}
	if len(t.uncited()) == 0 {
		closeList()
		return
	}
	t.session.Host.OpenDialog(&dialog.Menu{
		Host: t.session.Host, Title: "Close the scope list?",
		Text: fmt.Sprintf("Nothing accounts for %s yet. Closing says that none of that is rogue or out of scope.",
			text.Count(len(t.uncited()), "change")),
		Options: []dialog.Option{{Key: "enter", Label: "close it", Do: closeList}},
	})
}
