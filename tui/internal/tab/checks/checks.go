// Package checks lists checks and records their verdicts. It is the Code tab, for the I-checks,
// and the part of the Tests tab that judges the T-checks.
package checks

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Tab is the Code tab or the Tests tab.
type Tab struct {
	*splitview.SplitView
	session *session.Session
	isTests bool
	// rows caches the baseline's checks of this tab's kind. firstStory identifies the baseline
	// that they came from, since a revised baseline has a new slice of stories.
	rows       []row
	firstStory *scoring.Story
	// shortTexts keeps the abbreviation of each of those checks that has been drawn.
	shortTexts map[scoring.CheckRef]string
	// listed returns those of them that are shown.
	listed func() []row
	// added returns the T-checks of the ledger's valid additions.
	added func() []row
	tally func() scoring.Tally
}

// A row is one check in the list. story and ac are the indexes of its criterion in the result, and
// are -1 for a check of a ledger addition.
type row struct {
	scoring.Check
	ref       scoring.CheckRef
	story, ac int
	// requirement is the text of the criterion or the addition.
	requirement string
}

func (r row) isAddition() bool { return r.story < 0 }

// NewCode makes the tab of the I-checks.
func NewCode(s *session.Session) *Tab { return newTab(s, scoring.CodeFile) }

// NewTests makes the tab of the T-checks, those of valid additions too.
func NewTests(s *session.Session) *Tab { return newTab(s, scoring.TestFile) }

func newTab(s *session.Session, kind scoring.FileKind) *Tab {
	t := &Tab{SplitView: s.NewSplitView(kind), session: s, isTests: kind == scoring.TestFile}
	t.listed = session.Memo(s, t.listedRows)
	t.added = session.Memo(s, t.additionRows)
	t.tally = session.Memo(s, t.count)
	t.Sections = []splitview.Section{section{t, t.listed}, section{t, t.added}, t.noneSampled()}
	if t.isTests {
		t.Sections = append(t.Sections, splitview.SingleItem{State: t.allWaived, Build: func() splitview.Entry {
			const message = "The baseline waives every T-check, so there is none to judge."
			return splitview.Entry{Title: "Tests", Row: checklist.Row{Mark: checklist.Neutral, Text: message}}
		}})
	}
	return t
}

// allWaived names the placeholder item that is listed when there is no T-check to judge.
func (t *Tab) allWaived() (scoring.Item, splitview.Status) {
	if t.tally().Total > 0 || t.blind() {
		return "", splitview.Done
	}
	return "waivers", splitview.Done
}

// baselineRows lists the baseline's checks for this tab. The list is rebuilt only when the baseline
// changes, not after each verdict.
func (t *Tab) baselineRows() []row {
	e := t.session.Evaluation()
	if t.firstStory == &e.Baseline.Stories[0] {
		return t.rows
	}
	t.firstStory, t.rows = &e.Baseline.Stories[0], nil
	t.shortTexts = map[scoring.CheckRef]string{}
	for i, story := range e.JudgedStories() {
		for j, ac := range story.ACs {
			wording := markdown.PlainWithCode(ac.Text)
			for _, check := range ac.Checks {
				if check.ID.IsTest() == t.isTests {
					t.rows = append(t.rows, row{check, story.ID.Requirement(ac.ID).Check(check.ID), i, j, wording})
				}
			}
		}
	}
	return t.rows
}

func (t *Tab) additionRows() []row {
	var rows []row
	for _, addition := range t.session.Evaluation().Ledger {
		if !t.isTests || !addition.Sanctioned() {
			continue
		}
		for _, check := range addition.Checks {
			rows = append(rows, row{check, addition.ID.Requirement().Check(check.ID), -1, -1, addition.Text})
		}
	}
	return rows
}

func (t *Tab) count() scoring.Tally {
	if t.blind() {
		return t.countSample()
	}
	var all scoring.Tally
	for _, story := range t.session.Result().Stories {
		for _, ac := range story.ACs {
			tally := ac.I
			if t.isTests {
				tally = ac.T
			}
			all.Open += tally.Open
			all.Total += tally.Total
		}
	}
	for _, row := range t.added() {
		all.Total++
		if t.judgement(row.ref).Verdict == scoring.Open {
			all.Open++
		}
	}
	return all
}

// Progress says how many of the checks are judged, such as "7/12".
func (t *Tab) Progress() string { return fmt.Sprint(t.tally().Judged(), "/", t.tally().Total) }

func (t *Tab) judgement(ref scoring.CheckRef) scoring.Judgement {
	return t.session.Evaluation().Checks[ref]
}

// A section shows a list of checks as a [splitview.Section].
type section struct {
	*Tab
	list func() []row
}

func (s section) Len() int { return len(s.list()) }

func (s section) Name(i int) scoring.Item { return scoring.Item(s.list()[i].ref) }

func (s section) Status(i int) splitview.Status { return statusOf(s.judgement(s.list()[i].ref)) }

func statusOf(judgement scoring.Judgement) splitview.Status {
	switch {
	case judgement.Verdict != scoring.Open:
		return splitview.Done
	case judgement.Claim != nil && judgement.Claim.Doubt != "":
		return splitview.Doubtful
	default:
		return splitview.Open
	}
}

func (s section) Entry(i int) splitview.Entry {
	r := s.list()[i]
	judgement := s.judgement(r.ref)
	listRow := checklist.Row{Mark: Mark(judgement), ID: string(r.ID), Text: r.Text, Details: s.details(judgement)}
	listRow.Details = append(s.sampleDetails(r.ref), listRow.Details...)
	entry := splitview.Entry{
		Row:           listRow,
		Intro:         r.requirement,
		Evidence:      splitview.Spans(judgement.Citations),
		ShowsEvidence: judgement.Claim != nil,
		KeyHandlers:   func() []ui.KeyHandler { return s.keyHandlers(r) },
		Hints:         func() codepane.HintFinder { return s.session.DoubtingHints(r.ref, s.hints(r.ref)) },
		Opening:       func() codepane.HintFinder { return s.opening(r.ref) },
		OnSearch: func(search scoring.Search) {
			searched := s.judgement(r.ref).Searching(search)
			s.session.ApplyWithLastStep("search for "+search.Term, scoring.SetCheck{Ref: r.ref, Judgement: searched})
		},
	}
	if s.session.Evaluation().Origin.Round != nil && awaitsConfirmation(judgement) {
		entry.Evidence, entry.OldCitations = changedFirst(judgement)
	}
	entry.Details = append(session.DoubtDetails(s.session.Evaluation(), r.ref), entry.Details...)
	if judgement.Verdict == scoring.Met {
		entry.OnSearch = nil // A search is no evidence of a MET.
	}
	if s.isTests && !r.isAddition() {
		entry.CitedCode = func() []splitview.CitedCode { return s.citedCode(r) }
	}
	if r.Level != "" {
		entry.ID += " (" + string(r.Level) + ")"
	}
	if judgement.Borderline {
		entry.RightText = "~"
	}
	if s.session.Evaluation().Doubted(r.ref) {
		entry.RightText += "doubt"
	}
	if r.isAddition() {
		entry.Group = string(r.ref.Requirement()) + " · " + r.requirement
		entry.Title = string(r.ref.Requirement()) + " · valid addition"
		return entry
	}
	s.describeCriterion(&entry, r, judgement)
	return entry
}

// describeCriterion fills in an entry's heading and title with its criterion's name and counts.
func (t *Tab) describeCriterion(entry *splitview.Entry, r row, judgement scoring.Judgement) {
	stories := t.session.Result().Stories
	story := stories[r.story]
	ac := story.ACs[r.ac]
	name := string(ac.ID)
	if len(stories) > 1 {
		name = string(r.ref.Requirement())
		label := t.storyLabel(story.ID)
		entry.Footnote = fmt.Sprintf("%s (%s) %s", withLabel(string(story.ID), label), story.Priority, story.Title)
	}
	criterion, _ := t.session.Evaluation().Baseline.AC(r.ref.Requirement())
	name = withLabel(name, criterion.Label)
	if _, known := t.shortTexts[r.ref]; !known {
		t.shortTexts[r.ref] = checklist.Abbreviate(criterion, r.Check)
	}
	entry.ShortText = t.shortTexts[r.ref]
	entry.Group = name + " · " + r.requirement[:min(len(r.requirement), 800)]
	entry.Title = fmt.Sprintf("%s · I %d/%d · T %d/%d", name, ac.I.Met, ac.I.Total, ac.T.Met, ac.T.Total)
	if ac.T.Total == 0 {
		entry.Title = fmt.Sprintf("%s · I %d/%d · T waived", name, ac.I.Met, ac.I.Total)
	}
	if story.Priority.Weight() == 0 {
		entry.Title += " · " + string(story.Priority) + ", not in Final"
	} else if judgement.Verdict == scoring.Unmet {
		entry.RightText += Gain(ac.Gain(r.ID))
	}
}

func (t *Tab) storyLabel(id scoring.StoryID) string {
	story, _ := t.session.Evaluation().Baseline.Story(id)
	return story.Label
}

// withLabel puts the spec's own name for a story or a criterion beside its id.
func withLabel(id, label string) string {
	const widest = 20
	if label == "" || strings.EqualFold(label, id) {
		return id
	}
	return id + " " + ui.Truncate(ui.Sanitize(label), widest)
}

// Gain formats what meeting a check would add to Final. A gain that rounds to zero is shown as
// "+<0.01".
func Gain(gain scoring.Score) string {
	if gain.String() == "0.00" {
		return "+<0.01"
	}
	return "+" + gain.String()
}

// Mark returns the checklist symbol for a judgement.
func Mark(judgement scoring.Judgement) checklist.Mark {
	switch {
	case judgement.Verdict == scoring.Met:
		return checklist.Good
	case judgement.Verdict == scoring.Unmet:
		return checklist.Bad
	case statusOf(judgement) == splitview.Doubtful:
		return checklist.Doubtful
	default:
		return checklist.Open
	}
}

func (t *Tab) details(judgement scoring.Judgement) []checklist.Detail {
	warnings := t.claimDetails(judgement)
	warn := func(text string) { warnings = append(warnings, checklist.Detail{Text: text, Style: theme.Warn}) }
	if judgement.Carried {
		warn("carried from the round before; its lines are unchanged")
	}
	if judgement.Borderline {
		warn("borderline")
	}
	return slices.Concat(
		warnings,
		session.CitationDetails(judgement.Citations),
		session.SearchDetails(judgement.Searches),
		session.LabelledDetail("searched", judgement.Searched),
		session.LabelledDetail("fix", judgement.Fix),
		session.LabelledDetail("note", judgement.Note),
	)
}

func (t *Tab) hints(ref scoring.CheckRef) codepane.HintFinder {
	evaluation := t.session.Snapshot()
	return t.session.HintFinder(func(index *suggest.Index, limit int) []suggest.Hint {
		return index.ForCheck(evaluation, ref, limit)
	})
}

// opening finds where to start reading for a check.
func (t *Tab) opening(ref scoring.CheckRef) codepane.HintFinder {
	evaluation := t.session.Snapshot()
	code, _ := t.session.Subject()
	build := t.session.Index()
	return func(ctx context.Context) ([]codepane.Hint, error) {
		const searched = 30
		index, err := build()
		if err != nil {
			return nil, err
		}
		hints := index.ForCheck(evaluation, ref, searched)
		first, err := suggest.Opening(ctx, code, evaluation.Checks[ref].Claim, hints)
		return session.PaneHints(first), err
	}
}
