// Package checks lists the I-checks and the T-checks, and records their verdicts.
package checks

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/suggest"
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
	*splitview.Bench
	desk  *session.Desk
	tests bool
	// rows are the baseline's checks of the tab's kind, as of stories.
	rows    []row
	stories *scoring.Story
	added   func() []row
	tally   func() scoring.Tally
}

// A row is a check with its place. For an addition's, story and ac are -1.
type row struct {
	scoring.Check
	ref       scoring.CheckRef
	story, ac int
	lead      string
}

// NewCode makes the tab of the I-checks.
func NewCode(d *session.Desk) *Tab { return newTab(d, scoring.CodeFile) }

// NewTests makes the tab of the T-checks, those of valid additions too.
func NewTests(d *session.Desk) *Tab { return newTab(d, scoring.TestFile) }

func newTab(d *session.Desk, kind scoring.FileKind) *Tab {
	t := &Tab{Bench: d.NewBench(kind), desk: d, tests: kind == scoring.TestFile}
	t.added, t.tally = session.Memo(d, t.additionRows), session.Memo(d, t.count)
	t.Sections = []splitview.Section{section{t, t.baselineRows}, section{t, t.added}}
	if t.tests {
		t.Sections = append(t.Sections, splitview.Single{State: t.allWaived, Build: func() splitview.Entry {
			return splitview.Entry{Title: "Tests", Row: checklist.Row{Mark: checklist.Neutral, Text: "The baseline waives every T-check, so there is none to judge."}}
		}})
	}
	return t
}

func (t *Tab) allWaived() (scoring.Item, splitview.Need) {
	if t.tally().Total > 0 {
		return "", splitview.Done
	}
	return "waivers", splitview.Done
}

// baselineRows are made again only for another baseline, not for each verdict.
func (t *Tab) baselineRows() []row {
	e := t.desk.Evaluation()
	if t.stories == &e.Baseline.Stories[0] {
		return t.rows
	}
	t.stories, t.rows = &e.Baseline.Stories[0], nil
	for s, story := range e.JudgedStories() {
		for a, ac := range story.ACs {
			for _, check := range ac.Checks {
				if check.ID.IsTest() == t.tests {
					t.rows = append(t.rows, row{check, story.ID.Requirement(ac.ID).Check(check.ID), s, a, ac.Text})
				}
			}
		}
	}
	return t.rows
}

func (t *Tab) additionRows() []row {
	var rows []row
	for _, addition := range t.desk.Evaluation().Ledger {
		if !t.tests || !addition.Sanctioned() {
			continue
		}
		for _, check := range addition.Checks {
			rows = append(rows, row{check, addition.ID.Requirement().Check(check.ID), -1, -1, addition.Text})
		}
	}
	return rows
}

func (t *Tab) count() scoring.Tally {
	var all scoring.Tally
	for _, story := range t.desk.Result().Stories {
		for _, ac := range story.ACs {
			tally := ac.I
			if t.tests {
				tally = ac.T
			}
			all.Open, all.Total = all.Open+tally.Open, all.Total+tally.Total
		}
	}
	for _, row := range t.added() {
		if all.Total++; t.judgement(row.ref).Verdict == scoring.Open {
			all.Open++
		}
	}
	return all
}

// Progress is the judged checks of all.
func (t *Tab) Progress() string { return fmt.Sprint(t.tally().Judged(), "/", t.tally().Total) }

func (t *Tab) judgement(ref scoring.CheckRef) scoring.Judgement {
	return t.desk.Evaluation().Checks[ref]
}

type section struct {
	*Tab
	list func() []row
}

func (s section) Len() int { return len(s.list()) }

func (s section) Name(i int) scoring.Item { return scoring.Item(s.list()[i].ref) }

func (s section) Need(i int) splitview.Need { return needOf(s.judgement(s.list()[i].ref)) }

func needOf(judgement scoring.Judgement) splitview.Need {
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
	entry := splitview.Entry{
		Row:      checklist.Row{Mark: Mark(judgement), ID: string(r.ID), Text: r.Text, Details: s.details(judgement)},
		Lead:     r.lead,
		Evidence: splitview.Spans(judgement.Citations),
		Previews: judgement.Claim != nil,
		Offers:   func() []ui.Offer { return s.offers(r) },
		Hints:    func() codepane.HintFinder { return s.hints(r.ref) },
		Searched: func(search scoring.Search) {
			s.desk.Record("search for "+search.Term, scoring.SetCheck{Ref: r.ref, Judgement: s.judgement(r.ref).Searching(search)})
		},
	}
	if s.desk.Evaluation().Origin.Round != nil && judgement.Claim != nil && judgement.Verdict == scoring.Open {
		entry.Evidence, entry.Before = changedFirst(judgement)
	}
	if r.Level != "" {
		entry.ID += " (" + string(r.Level) + ")"
	}
	if judgement.Borderline {
		entry.Aside = "~"
	}
	if r.story < 0 {
		entry.Group, entry.Title = string(r.ref.Requirement())+" · "+r.lead, string(r.ref.Requirement())+" · valid addition"
		return entry
	}
	s.place(&entry, r, judgement)
	return entry
}

// place gives an entry its criterion's name and numbers.
func (t *Tab) place(entry *splitview.Entry, r row, judgement scoring.Judgement) {
	stories := t.desk.Result().Stories
	story := stories[r.story]
	ac := story.ACs[r.ac]
	name := string(ac.ID)
	if len(stories) > 1 {
		name = string(r.ref.Requirement())
		entry.Footnote = fmt.Sprintf("%s (%s) %s", story.ID, story.Priority, story.Title)
	}
	entry.Group = name + " · " + r.lead[:min(len(r.lead), 800)]
	entry.Title = fmt.Sprintf("%s · I %d/%d · T %d/%d", name, ac.I.Met, ac.I.Total, ac.T.Met, ac.T.Total)
	if ac.T.Total == 0 {
		entry.Title = fmt.Sprintf("%s · I %d/%d · T waived", name, ac.I.Met, ac.I.Total)
	}
	if story.Priority.Weight() == 0 {
		entry.Title += " · " + string(story.Priority) + ", not in Final"
	} else if judgement.Verdict == scoring.Unmet {
		entry.Aside += Gain(ac.Gain(r.ID))
	}
}

// Gain is what meeting a check adds to Final, never shown as nothing.
func Gain(gain scoring.Score) string {
	if gain.String() == "0.00" {
		return "+<0.01"
	}
	return "+" + gain.String()
}

// Mark is the sign of a judgement.
func Mark(judgement scoring.Judgement) checklist.Mark {
	switch {
	case judgement.Verdict == scoring.Met:
		return checklist.Good
	case judgement.Verdict == scoring.Unmet:
		return checklist.Bad
	case needOf(judgement) == splitview.Doubtful:
		return checklist.Doubtful
	default:
		return checklist.Open
	}
}

func (t *Tab) details(judgement scoring.Judgement) []checklist.Detail {
	standing := t.claimDetails(judgement)
	warn := func(text string) { standing = append(standing, checklist.Detail{Text: text, Ink: theme.Warn}) }
	if judgement.Carried {
		warn("carried from the round before; its lines are unchanged")
	}
	if judgement.Borderline {
		warn("borderline")
	}
	return slices.Concat(standing, session.CitationDetails(judgement.Citations), session.SearchDetails(judgement.Searches),
		session.Labelled("searched", judgement.Searched), session.Labelled("fix", judgement.Fix), session.Labelled("note", judgement.Note))
}

func (t *Tab) hints(ref scoring.CheckRef) codepane.HintFinder {
	evaluation := t.desk.Snapshot()
	return t.desk.Hints(func(index *suggest.Index, limit int) []suggest.Hint { return index.ForCheck(evaluation, ref, limit) })
}
