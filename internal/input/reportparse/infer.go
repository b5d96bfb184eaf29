package reportparse

// What a report says only in passing is inferred here. Each inference is a
// hunch: it stands only if the rows then give the stated Final.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

var noTestMet = lazy(`\bT ?= ?0(?:[.,]0+|/\d+)? (?:for|on|in|em|para) (?:every|each|all|tod[oa]s|cada)\b` +
	`|\b(?:all|every) (?:\d+ )?T-checks? (?:are|is) UNMET\b|\btodos os T-checks (?:s[ãa]o|est[ãa]o) UNMET\b`)

// applyNoTests reads "T = 0 for every AC" in a report whose tables have no T.
func (w *walker) applyNoTests() {
	if slices.ContainsFunc(w.entries, func(e entry) bool { return e.axis == Tests }) {
		return
	}
	at := slices.IndexFunc(w.sayings, func(s saying) bool { return s.place.topic != aside && !s.fenced && noTestMet.in(s.text) })
	if at < 0 || len(w.criteria.all) == 0 {
		return
	}
	said := w.sayings[at]
	w.hunch(RowsInferred, said.line, "no table has T-checks and the text calls them all UNMET, so each AC is given one that is")
	for _, ac := range w.criteria.all {
		if len(ac.Rows) == 0 {
			ac.figures = append(ac.figures, &entry{line: said.line, table: ac.first.table, axis: Tests, figure: Figure{Total: 1}})
			continue
		}
		w.rowCount++
		ac.Rows = append(ac.Rows, &Row{
			Line: said.line, Axis: Tests, Text: "A test asserts " + ac.Label, Verdict: scoring.Unmet, Evidence: readEvidence(said.text, new(string)),
		})
	}
}

// inferDefaults fills in what other writers leave implicit: a criterion's only
// I-check describes it, and a scope table lists all that was built.
func (w *walker) inferDefaults() {
	for ac := range w.ACs() {
		if len(ac.Rows) > 0 && ac.I.Total == 1 {
			ac.defaultText = ac.Rows[0].Text
		}
	}
	w.tracesComplete = len(w.Traces) > 0
}

var scoredStory = lazy(`\b(US-?\d+|S\d+|ST-\w+|story \w\d*)\b([^|;]{0,80}?(?:\bP[0-4]\b(?:\W{1,3}w ?= ?\d+)?|\bw ?= ?\d+|story.?(?:score)? ?= ?[01]))`)

// findWeighedInProse gathers the stories that are given a weight or a score outside tables.
func (w *walker) findWeighedInProse() {
	x := w.stories
	for _, s := range w.sayings {
		if s.place.topic == aside || !strings.ContainsAny(s.text, "Pp=") {
			continue
		}
		for _, groups := range scoredStory().FindAllStringSubmatch(s.text, -1) {
			key, said := storyKey(groups[1]), readRank(groups[2])
			if said.priority != "" && said.priority.Weight() == 0 && said.weight == nil && x.find(groups[1], "") == nil {
				continue
			}
			if x.inProse[key] == nil {
				x.inProse[key], x.proseLine = &storyHeading{line: s.line, label: groups[1]}, cmp.Or(x.proseLine, s.line)
			}
			x.inProse[key].rank = x.inProse[key].or(said)
		}
	}
}

// storyByPrefix takes "B2" of "B2-AC7" and "1" of "1.3" for a story, where the
// report is known to have several and no heading tells them apart.
func (b *builder) storyByPrefix(e *entry) *storyDraft {
	names := prefixes(e.label)
	if len(names) == 0 {
		return nil
	}
	heading := cmp.Or(b.stories.inProse[storyKey(names[0])], b.stories.inProse[storyKey(names[1])])
	if e.place.story != nil && e.place.story.several && e.rank.priority != "" {
		heading = &storyHeading{line: e.line, label: names[0]}
	} else if heading == nil || len(b.stories.inProse) < 2 {
		return nil
	}
	b.stories.prefixLine = cmp.Or(b.stories.prefixLine, e.line)
	b.hunch(RowsInferred, b.stories.prefixLine, "no heading gives the ACs their stories, so they are grouped by how their ids begin")
	return b.stories.of(heading)
}

// rankFromProse gives a story with no priority the one that a sentence gives it.
func (b *builder) rankFromProse() {
	for _, story := range b.stories.all {
		said := b.stories.inProse[storyKey(story.Label)]
		if said == nil || story.rank.priority != "" || said.priority == "" || said.priority == scoring.P0 {
			continue
		}
		story.rank = story.rank.or(said.rank)
		b.hunch(RowsInferred, said.line, "story %s takes the priority %s from the text", story.Name(), said.priority)
	}
}

// rankByWeights lets the method's own weights stand for priorities, where a
// report gives only those, or follows a spec that calls its top level P1.
func (b *builder) rankByWeights() {
	byWeight := map[int]scoring.Priority{3: scoring.P0, 2: scoring.P1, 0: scoring.P2}
	oneBelow := map[int]scoring.Priority{3: scoring.P1, 2: scoring.P2, 0: scoring.P2}
	stories := slices.DeleteFunc(slices.Clone(b.stories.all), func(s *storyDraft) bool { return len(s.ACs) == 0 })
	var top, second bool
	for _, story := range stories {
		weight := story.rank.weight
		if weight == nil || byWeight[*weight] == "" || story.rank.priority != "" && story.rank.priority != oneBelow[*weight] {
			return
		}
		top, second = top || *weight == 3, second || *weight == 2
	}
	if !top || !second {
		return
	}
	b.hunch(RowsInferred, stories[0].Line, "the stories' weights are the method's 3 and 2, so they count as P0 and P1")
	for _, story := range stories {
		story.rank.priority = byWeight[*story.rank.weight]
	}
}
