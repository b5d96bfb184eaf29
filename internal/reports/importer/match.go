package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A target is a criterion of the baseline.
type target struct {
	story *scoring.Story
	ac    *scoring.AC
}

// A matcher finds each row's check in an existing baseline.
type matcher struct {
	report   *reportparse.Report
	baseline scoring.Baseline
	// byLabel holds criteria by the spec's name, byID by the baseline's, and byText by their words.
	byLabel, byID, byText map[string][]target

	refs    reportparse.Refs
	targets map[*reportparse.AC]target
	taken   map[*scoring.AC]bool
}

func newMatcher(r *reportparse.Report, b scoring.Baseline) *matcher {
	m := &matcher{
		report:   r,
		baseline: b,
		byLabel:  map[string][]target{},
		byID:     map[string][]target{},
		byText:   map[string][]target{},
		refs:     reportparse.Refs{}, targets: map[*reportparse.AC]target{}, taken: map[*scoring.AC]bool{},
	}
	for s := range b.Stories {
		for a := range b.Stories[s].ACs {
			t := target{&b.Stories[s], &b.Stories[s].ACs[a]}
			index := func(by map[string][]target, name string) {
				if key := reportparse.Key(name); key != "" {
					by[key] = append(by[key], t)
				}
			}
			for name := range strings.SplitSeq(t.ac.Label, "/") {
				index(m.byLabel, name)
			}
			index(m.byID, string(t.ac.ID))
			index(m.byText, t.ac.Text)
		}
	}
	return m
}

func (m *matcher) match() error {
	const cure = "name the baseline that the report was scored on, or none"
	for ac := range m.report.ACs() {
		t, found := m.findCriterion(ac)
		if !found || m.taken[t.ac] {
			return text.Errorf(m.report.Path, ac.Line, "%s fits no one AC of the baseline; %s", ac.Name, cure)
		}
		m.targets[ac], m.taken[t.ac] = t, true
		for _, axis := range []reportparse.Axis{reportparse.Implementation, reportparse.Tests} {
			if row := m.pairChecks(ac, t, axis); row != nil {
				return text.Errorf(m.report.Path, row.Line, "%s fits no check of %s in the baseline; %s",
					row.Name, t.story.ID.Requirement(t.ac.ID), cure)
			}
		}
	}
	return nil
}

// findCriterion finds the baseline's criterion by label, id or text. Where several
// fit, the story decides.
func (m *matcher) findCriterion(ac *reportparse.AC) (target, bool) {
	label := reportparse.Key(ac.Label)
	named := [][]target{m.byLabel[label], m.byID[label], m.byText[reportparse.Key(ac.Text)]}
	if m.report.BySpecjudge {
		// specjudge's own report names a criterion by its id, and its story too.
		named = [][]target{filter(m.byID[label], func(t target) bool { return t.story.ID == ac.Story.ID })}
	}
	for _, candidates := range named {
		for _, inStory := range []func(target) bool{
			func(target) bool { return true },
			func(t target) bool {
				return sameKey(t.story.Label, ac.Story.Label) || sameKey(t.story.Title, ac.Story.Title)
			},
			func(t target) bool { return ac.Story.Label != "" && t.story.ID == ac.Story.ID },
			func(t target) bool {
				return len(m.report.Stories) == len(m.baseline.Stories) && t.story.ID == ac.Story.ID
			},
		} {
			if left := filter(candidates, inStory); len(left) == 1 {
				return left[0], true
			}
		}
	}
	return target{}, false
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func sameKey(a, b string) bool {
	return reportparse.Key(a) != "" && reportparse.Key(a) == reportparse.Key(b)
}

// pairChecks pairs rows with checks by their words, then by their ids, then, if as
// many of each are left, in order. It gives a row that is left over, or nil.
func (m *matcher) pairChecks(ac *reportparse.AC, t target, axis reportparse.Axis) *reportparse.Row {
	rows := filter(ac.Rows, func(row *reportparse.Row) bool { return row.Axis == axis })
	wantTests := axis == reportparse.Tests
	checks := filter(t.ac.Checks, func(check scoring.Check) bool { return check.ID.IsTest() == wantTests })
	pair := func(row *reportparse.Row, at int) {
		m.refs[row] = t.story.ID.Requirement(t.ac.ID).Check(checks[at].ID)
		checks = slices.Delete(checks, at, at+1)
	}
	byID := func(row *reportparse.Row, check scoring.Check) bool { return sameKey(row.Label, string(check.ID)) }
	byText := func(row *reportparse.Row, check scoring.Check) bool { return sameKey(row.Text, check.Text) }
	tests := []func(*reportparse.Row, scoring.Check) bool{byText, byID}
	if m.report.BySpecjudge {
		slices.Reverse(tests)
	}
	for _, fits := range tests {
		rows = slices.DeleteFunc(rows, func(row *reportparse.Row) bool {
			at := slices.IndexFunc(checks, func(check scoring.Check) bool { return fits(row, check) })
			if at >= 0 {
				pair(row, at)
			}
			return at >= 0
		})
	}
	if len(rows) > 0 && len(rows) != len(checks) {
		return rows[0]
	}
	for _, row := range rows {
		pair(row, 0)
	}
	return nil
}

// coveredStories is nil when the report covers them all.
func (m *matcher) coveredStories() []scoring.StoryID {
	var ids []scoring.StoryID
	for _, story := range m.baseline.Stories {
		if m.covers(story) {
			ids = append(ids, story.ID)
		}
	}
	if len(ids) == len(m.baseline.Stories) {
		return nil
	}
	return ids
}

func (m *matcher) covers(story scoring.Story) bool {
	for i := range story.ACs {
		if m.taken[&story.ACs[i]] {
			return true
		}
	}
	return false
}

// countUnjudged counts the checks of the covered stories that have no row.
func (m *matcher) countUnjudged() int {
	count := -len(m.refs)
	for _, story := range filter(m.baseline.Stories, m.covers) {
		for _, ac := range story.ACs {
			count += len(ac.Checks)
		}
	}
	return count
}

func wordsOf(s string) []string {
	return filter(similarity.Words(s), func(word string) bool { return len(word) > len("the") })
}

// hasSimilarWording reports whether a third of the rows' words occur in their criteria.
// That rules out another feature's baseline of the same shape.
func (m *matcher) hasSimilarWording() bool {
	shared, all := 0, 0
	for ac, t := range m.targets {
		known := map[string]bool{}
		for _, check := range append([]scoring.Check{{Text: t.ac.Text}}, t.ac.Checks...) {
			for _, word := range wordsOf(check.Text) {
				known[word] = true
			}
		}
		for _, row := range ac.Rows {
			for _, word := range wordsOf(row.Text) {
				all++
				if known[word] {
					shared++
				}
			}
		}
	}
	return 3*shared >= all
}

// priorityNotices says where the baseline weighs a story otherwise than the report.
func (m *matcher) priorityNotices() []string {
	var notices []string
	for _, story := range m.report.Stories {
		if in := m.targets[story.ACs[0]].story; in.Priority.Weight() != story.Priority.Weight() {
			notices = append(notices, fmt.Sprintf("%s is %s in the baseline and %s in the report; the baseline decides.",
				in.ID, in.Priority, story.Priority))
		}
	}
	return notices
}
