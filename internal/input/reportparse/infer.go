package reportparse

// This file infers what a report says only in passing. A guess that affects the
// score is a tentative warning: it stands only if the rows then give the stated Final.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

var noTestMet = newPattern(`\bT ?= ?0(?:[.,]0+|/\d+)? (?:for|on|in|em|para) (?:every|each|all|tod[oa]s|cada)\b` +
	`|\b(?:all|every) (?:\d+ )?T-checks? (?:are|is) UNMET\b|\btodos os T-checks (?:s[ãa]o|est[ãa]o) UNMET\b`)

// applyNoTests reads "T = 0 for every AC" in a report whose tables have no T.
func (w *tolerantReader) applyNoTests() {
	if slices.ContainsFunc(w.entries, func(e entry) bool { return e.axis == Tests }) {
		return
	}
	at := slices.IndexFunc(w.proseLines, func(s proseLine) bool {
		return s.isCurrentProse() && noTestMet.matches(s.text)
	})
	if at < 0 || len(w.criteria.all) == 0 {
		return
	}
	sentence := w.proseLines[at]
	w.tentativeWarning(RowsInferred, sentence.line,
		"no table has T-checks and the text calls them all UNMET, so each AC is given one that is")
	for _, ac := range w.criteria.all {
		if len(ac.Rows) == 0 {
			noneMet := &entry{line: sentence.line, table: ac.first.table, axis: Tests, figure: Figure{Total: 1}}
			ac.figures = append(ac.figures, noneMet)
			continue
		}
		w.rowCount++
		ac.Rows = append(ac.Rows, &Row{
			Line:     sentence.line,
			Axis:     Tests,
			Text:     "A test asserts " + ac.Label,
			Verdict:  scoring.Unmet,
			Evidence: readEvidence(sentence.text, new(string)),
		})
	}
}

// inferDefaults fills in what other writers leave implicit: a criterion's only
// I-check describes it, and a scope table lists all that was built.
func (w *tolerantReader) inferDefaults() {
	for ac := range w.ACs() {
		if len(ac.Rows) > 0 && ac.I.Total == 1 {
			ac.defaultText = ac.Rows[0].Text
		}
	}
	w.tracesComplete = len(w.Traces) > 0
}

var scoredStory = newPattern(`\b(US-?\d+|S\d+|ST-\w+|story \w\d*)\b([^|;]{0,80}?(?:\bP[0-4]\b(?:\W{1,3}w ?= ?\d+)?|\bw ?= ?\d+|story.?(?:score)? ?= ?[01]))`)

// findStoriesInProse gathers the stories that are given a weight or a score outside tables.
func (w *tolerantReader) findStoriesInProse() {
	x := w.stories
	for _, s := range w.proseLines {
		if s.context.topic == recapTopic || !strings.ContainsAny(s.text, "Pp=") {
			continue
		}
		for _, groups := range scoredStory().FindAllStringSubmatch(s.text, -1) {
			label, stated := groups[1], readWeighting(groups[2])
			// A roadmap story that only the text mentions does not affect the score.
			unweighted := stated.priority != "" && stated.priority.Weight() == 0 && stated.weight == nil
			if unweighted && x.find(label, "") == nil {
				continue
			}
			key := storyKey(label)
			if x.inProse[key] == nil {
				x.inProse[key] = &storyHeading{line: s.line, label: label}
				x.proseLine = cmp.Or(x.proseLine, s.line)
			}
			x.inProse[key].weighting = x.inProse[key].or(stated)
		}
	}
}

// storyByPrefix takes "B2" of "B2-AC7" and "1" of "1.3" for a story, where the
// report is known to have several and no heading tells them apart.
func (b *builder) storyByPrefix(e *entry) *storyDraft {
	names := storyPrefixes(e.label)
	if len(names) == 0 {
		return nil
	}
	heading := cmp.Or(b.stories.inProse[storyKey(names[0])], b.stories.inProse[storyKey(names[1])])
	if e.context.story != nil && e.context.story.several && e.weighting.priority != "" {
		heading = &storyHeading{line: e.line, label: names[0]}
	} else if heading == nil || len(b.stories.inProse) < 2 {
		return nil
	}
	b.stories.prefixLine = cmp.Or(b.stories.prefixLine, e.line)
	b.tentativeWarning(RowsInferred, b.stories.prefixLine,
		"no heading gives the ACs their stories, so they are grouped by how their ids begin")
	return b.stories.of(heading)
}

// prioritiesFromProse gives a story with no priority the one that a sentence gives it.
func (b *builder) prioritiesFromProse() {
	for _, story := range b.stories.all {
		mention := b.stories.inProse[storyKey(story.Label)]
		if mention == nil || story.weighting.priority != "" {
			continue
		}
		if mention.priority == "" || mention.priority == scoring.P0 {
			continue
		}
		story.weighting = story.weighting.or(mention.weighting)
		b.tentativeWarning(RowsInferred, mention.line, "story %s takes the priority %s from the text",
			story.Name(), mention.priority)
	}
}

// prioritiesFromWeights lets the method's own weights stand for priorities, where a
// report gives only those, or follows a spec that calls its top level P1.
func (b *builder) prioritiesFromWeights() {
	byWeight := map[int]scoring.Priority{3: scoring.P0, 2: scoring.P1, 0: scoring.P2}
	oneBelow := map[int]scoring.Priority{3: scoring.P1, 2: scoring.P2, 0: scoring.P2}
	stories := slices.DeleteFunc(slices.Clone(b.stories.all), func(s *storyDraft) bool { return len(s.ACs) == 0 })
	var top, second bool
	for _, story := range stories {
		weight := story.weighting.weight
		if weight == nil || byWeight[*weight] == "" {
			return
		}
		if story.weighting.priority != "" && story.weighting.priority != oneBelow[*weight] {
			return
		}
		top = top || *weight == 3
		second = second || *weight == 2
	}
	if !top || !second {
		return
	}
	b.tentativeWarning(RowsInferred, stories[0].Line,
		"the stories' weights are the method's 3 and 2, so they count as P0 and P1")
	for _, story := range stories {
		story.weighting.priority = byWeight[*story.weighting.weight]
	}
}
