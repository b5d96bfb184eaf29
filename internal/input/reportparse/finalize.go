package reportparse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// finalizeStories gives every criterion a story and every story a priority, and
// puts the stories that have criteria in the report.
func (b *builder) finalizeStories() {
	b.applyList()
	b.assignRemainingACs()
	for _, ac := range b.criteria.all {
		if ac.story.weighting.priority == "" {
			ac.story.weighting = ac.story.weighting.or(ac.weighting)
		}
	}
	b.dropCriteriaWithoutI()
	b.prioritiesFromProse()
	b.prioritiesFromWeights()
	for _, story := range b.stories.all {
		if len(story.ACs) == 0 {
			continue
		}
		if story.weighting.priority == "" && story.weighting.weight == nil {
			story.weighting = b.stories.fallback
		}
		settled := story.effectiveWeighting()
		story.Priority, story.Assumed, story.Weight = settled.priority, settled.assumed, settled.weight
		if settled.byWording {
			b.note(RowsInferred, story.Line, "%q is read as a section with no weight, so its verdicts are not in Final",
				cmp.Or(story.Title, story.Label))
		}
		for _, ac := range story.ACs {
			ac.Story = story.Story
		}
		b.Stories = append(b.Stories, story.Story)
		b.Statements = append(b.Statements, story.scores...)
	}
	slices.SortStableFunc(b.Stories, func(a, b *Story) int { return a.ACs[0].Line - b.ACs[0].Line })
	if len(b.Stories) == 0 {
		b.Kind = StatedOnly
	}
	b.noteAssumedPriorities()
}

func (b *builder) noteAssumedPriorities() {
	var unlabelled []*storyDraft
	for _, story := range b.stories.all {
		if len(story.ACs) > 0 && story.weighting.priority == "" && story.hasWeight() {
			unlabelled = append(unlabelled, story)
		}
	}
	if len(unlabelled) > 0 && len(b.Stories) > 1 {
		b.note(PriorityAssumed, unlabelled[0].Line, "%d of the %d stories have no priority, and count as P0",
			len(unlabelled), len(b.Stories))
	}
}

// applyList gives criteria the text and priority that the report lists them with.
func (b *builder) applyList() {
	for i := range b.listed {
		listed := &b.listed[i]
		story := b.listedStory(listed)
		ac, ambiguous := b.criteria.find(listed.id, story, nil, false)
		switch {
		case ac != nil:
			ac.Text = cmp.Or(listed.text, ac.Text)
			ac.weighting = ac.weighting.or(listed.weighting)
		case ambiguous, len(b.criteria.all) == 0, story != nil && !story.hasWeight():
			continue
		case listed.weighting.mayCount() && readWeighting(listed.text).mayCount():
			b.tentativeWarning(RowsIncomplete, listed.line, "%s is listed, and no table scores it", listed.label)
		}
	}
}

// assignRemainingACs finds a story for the criteria that nothing gave one.
func (b *builder) assignRemainingACs() {
	unassigned := b.criteria.unassigned
	// empty are the stories that the roll-up gives weight, and that have no criteria yet.
	empty := slices.DeleteFunc(slices.Clone(b.stories.all), func(s *storyDraft) bool {
		return len(s.ACs) > 0 || !s.inRollUp || !s.hasWeight()
	})
	if len(unassigned.ACs) == 0 {
		for _, story := range empty {
			if len(b.criteria.all) > 0 && !b.mergeByTitle(story) {
				b.tentativeWarning(RowsIncomplete, story.Line,
					"story %s has weight, and no rows are known to be its own", story.Name())
			}
		}
		return
	}
	line := unassigned.ACs[0].Line
	if b.splitByPriority() {
		return
	}
	others := slices.ContainsFunc(b.stories.all, func(s *storyDraft) bool { return len(s.ACs) > 0 && s.hasWeight() })
	if title := b.stories.title; title != nil {
		unassigned.Label, unassigned.Title, unassigned.weighting = title.label, title.title, title.weighting
	}
	unassigned.Title, unassigned.Line = cmp.Or(unassigned.Title, b.Title), line
	switch {
	case len(empty) > 1:
		b.blockingWarning(GroupingUnclear, empty[0].Line,
			"the roll-up has %d stories with weight, and the rows do not say which AC belongs to which", len(empty))
	case len(empty) == 1:
		unassigned.merge(empty[0])
	case others:
		b.tentativeWarning(GroupingUnclear, line,
			"%s stands under no story, and other ACs do", unassigned.ACs[0].Label)
	case len(b.stories.inProse) > 1:
		b.blockingWarning(GroupingUnclear, b.stories.proseLine,
			"the text scores %d stories, and the rows do not say which AC belongs to which", len(b.stories.inProse))
	}
	b.stories.all = append(b.stories.all, unassigned)
}

// merge takes in what the roll-up says of the same story under another name.
func (s *storyDraft) merge(rollUpRow *storyDraft) {
	s.weighting = s.weighting.or(rollUpRow.weighting)
	s.Label = cmp.Or(s.Label, rollUpRow.Label)
	s.Title = cmp.Or(s.Title, rollUpRow.Title)
	s.inRollUp = true
	for _, score := range rollUpRow.scores {
		score.Story = s.Story
		s.scores = append(s.scores, score)
	}
}

// maxTitleSearch keeps the search for a story by part of its title short.
const maxTitleSearch = 200

// mergeByTitle merges a row of the roll-up into the only story with an overlapping title.
// It reports whether the row is accounted for, by that story or by the only one left.
func (b *builder) mergeByTitle(rollUpRow *storyDraft) bool {
	if len(b.stories.all) > maxTitleSearch {
		return false
	}
	var unmatched, alike []*storyDraft
	for _, story := range b.stories.all {
		if len(story.ACs) == 0 || story.inRollUp {
			continue
		}
		unmatched = append(unmatched, story)
		if overlaps(Key(story.Title), Key(rollUpRow.Title)) {
			alike = append(alike, story)
		}
	}
	if len(alike) == 1 {
		alike[0].merge(rollUpRow)
	}
	return len(alike) == 1 || len(unmatched) == 1 && unmatched[0].weighting.priority == rollUpRow.weighting.priority
}

// overlaps reports whether one text contains the other, and neither is empty.
func overlaps(a, b string) bool {
	return a != "" && b != "" && (strings.Contains(a, b) || strings.Contains(b, a))
}

// splitByPriority makes a story of each criterion, if they differ in priority.
func (b *builder) splitByPriority() bool {
	unassigned := b.criteria.unassigned
	var loose []*acDraft
	differ := false
	for _, ac := range b.criteria.all {
		if ac.story == unassigned {
			if groups := priorityPrefix.find(ac.Label); groups != nil {
				ac.weighting = ac.weighting.or(readWeighting(groups[1]))
			}
			loose = append(loose, ac)
			differ = differ || cmp.Or(ac.weighting.priority, scoring.P0) != cmp.Or(loose[0].weighting.priority,
				scoring.P0)
		}
	}
	if !differ {
		return false
	}
	b.tentativeWarning(GroupingUnclear, loose[0].Line,
		"the ACs have priorities of their own and no stories, so each is weighed as a story")
	for _, ac := range loose {
		story := &Story{Label: ac.Label, Title: ac.Text, Line: ac.Line, ACs: []*AC{ac.AC}}
		ac.story = &storyDraft{Story: story, weighting: ac.weighting}
		b.stories.all = append(b.stories.all, ac.story)
	}
	unassigned.ACs = nil
	return true
}

var priorityPrefix = newPattern(`^(P\d)[-.]`)

// dropCriteriaWithoutI leaves out what cannot be scored, and says so.
func (b *builder) dropCriteriaWithoutI() {
	affected := map[*storyDraft]bool{}
	for _, ac := range b.criteria.all {
		if ac.I.Known() {
			continue
		}
		affected[ac.story] = true
		switch {
		case !ac.story.hasWeight():
		case len(ac.Rows) > 0:
			b.tentativeWarning(RowsIncomplete, ac.Line, "%s has T-checks and no I-check, so it is not counted",
				ac.Label)
		default:
			b.tentativeWarning(RowsIncomplete, ac.Line, "%s is given a score and has no I-check, so it is not counted",
				ac.Label)
		}
	}
	for story := range affected {
		story.ACs = slices.DeleteFunc(story.ACs, func(ac *AC) bool { return !ac.I.Known() })
	}
	b.Statements = slices.DeleteFunc(b.Statements, func(s Statement) bool { return s.AC != nil && !s.AC.I.Known() })
}
