package reportparse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// settleStories decides the stories that the report is scored by.
func (r *reader) settleStories() {
	r.applyList()
	r.placeTheRest()
	for _, ac := range r.criteria.all {
		if ac.story.rank.priority == "" {
			ac.story.rank = ac.story.rank.or(ac.rank)
		}
	}
	r.dropCriteriaWithoutI()
	r.rankFromProse()
	r.rankByWeights()
	for _, story := range r.stories.all {
		if len(story.ACs) == 0 {
			continue
		}
		if story.rank.priority == "" && story.rank.weight == nil {
			story.rank = r.stories.fallback
		}
		settled := story.settled()
		story.Priority, story.Assumed, story.Weight = settled.priority, settled.assumed, settled.weight
		for _, ac := range story.ACs {
			ac.Story = story.Story
		}
		r.Stories, r.Stated = append(r.Stories, story.Story), append(r.Stated, story.scores...)
	}
	slices.SortStableFunc(r.Stories, func(a, b *Story) int { return a.ACs[0].Line - b.ACs[0].Line })
	if len(r.Stories) == 0 {
		r.Kind = StatedOnly
	}
	r.noteAssumedPriorities()
}

func (r *reader) noteAssumedPriorities() {
	var unlabelled []*storyDraft
	for _, story := range r.stories.all {
		if len(story.ACs) > 0 && story.rank.priority == "" && story.weighs() {
			unlabelled = append(unlabelled, story)
		}
	}
	if len(unlabelled) > 0 && len(r.Stories) > 1 {
		r.note(PriorityAssumed, unlabelled[0].Line, "%d of the %d stories have no priority, and count as P0", len(unlabelled), len(r.Stories))
	}
}

// applyList gives criteria the text and priority that the report lists them with.
func (r *reader) applyList() {
	for i := range r.listed {
		listed := &r.listed[i]
		story := r.listedStory(listed)
		ac, ambiguous := r.criteria.find(listed.id, story, nil, false)
		switch {
		case ac != nil:
			ac.Text, ac.rank = cmp.Or(listed.text, ac.Text), ac.rank.or(listed.rank)
		case ambiguous, len(r.criteria.all) == 0, story != nil && !story.weighs():
		case listed.rank.priority == "" || listed.rank.priority.Weight() > 0:
			if rank := readRank(listed.text); rank.priority == "" || rank.priority.Weight() > 0 {
				r.hunch(RowsIncomplete, listed.line, "%s is listed, and no table scores it", listed.label)
			}
		}
	}
}

// placeTheRest finds a story for the criteria that nothing gave one.
func (r *reader) placeTheRest() {
	unplaced := r.criteria.unplaced
	empty := slices.DeleteFunc(slices.Clone(r.stories.all), func(s *storyDraft) bool { return len(s.ACs) > 0 || !s.tabled || !s.weighs() })
	if len(unplaced.ACs) == 0 {
		for _, story := range empty {
			if len(r.criteria.all) > 0 && !r.adopt(story) {
				r.hunch(RowsIncomplete, story.Line, "story %s has weight, and no rows are known to be its own", story.Name())
			}
		}
		return
	}
	line := unplaced.ACs[0].Line
	if r.splitByPriority() {
		return
	}
	others := slices.ContainsFunc(r.stories.all, func(s *storyDraft) bool { return len(s.ACs) > 0 && s.weighs() })
	if title := r.stories.title; title != nil {
		unplaced.Label, unplaced.Title, unplaced.rank = title.label, title.title, title.rank
	}
	unplaced.Title, unplaced.Line = cmp.Or(unplaced.Title, r.Title), line
	switch {
	case len(empty) > 1:
		r.doubt(GroupingUnclear, empty[0].Line, "the roll-up has %d stories with weight, and the rows do not say which AC belongs to which", len(empty))
	case len(empty) == 1:
		unplaced.merge(empty[0])
	case others:
		r.hunch(GroupingUnclear, line, "%s stands under no story, and other ACs do", unplaced.ACs[0].Label)
	case len(r.stories.inProse) > 1:
		r.doubt(GroupingUnclear, r.stories.proseLine, "the text scores %d stories, and the rows do not say which AC belongs to which", len(r.stories.inProse))
	}
	r.stories.all = append(r.stories.all, unplaced)
}

// merge takes in what the roll-up says of the same story under another name.
func (s *storyDraft) merge(tabled *storyDraft) {
	s.rank, s.Label, s.Title, s.tabled = s.rank.or(tabled.rank), cmp.Or(s.Label, tabled.Label), cmp.Or(s.Title, tabled.Title), true
	for _, score := range tabled.scores {
		score.Story = s.Story
		s.scores = append(s.scores, score)
	}
}

// maxAdopted keeps the search for a story by part of its title short.
const maxAdopted = 200

// adopt finds the one story whose title holds, or is held by, that of the roll-up's row.
func (r *reader) adopt(tabled *storyDraft) bool {
	if len(r.stories.all) > maxAdopted {
		return false
	}
	var untabled, alike []*storyDraft
	for _, story := range r.stories.all {
		if len(story.ACs) == 0 || story.tabled {
			continue
		}
		untabled = append(untabled, story)
		if a, b := Key(story.Title), Key(tabled.Title); a != "" && b != "" && (strings.Contains(a, b) || strings.Contains(b, a)) {
			alike = append(alike, story)
		}
	}
	if len(alike) == 1 {
		alike[0].merge(tabled)
	}
	return len(alike) == 1 || len(untabled) == 1 && untabled[0].rank.priority == tabled.rank.priority
}

// splitByPriority makes a story of each criterion, if they differ in priority.
func (r *reader) splitByPriority() bool {
	unplaced := r.criteria.unplaced
	var loose []*acDraft
	differ := false
	for _, ac := range r.criteria.all {
		if ac.story == unplaced {
			if groups := priorityPrefix.find(ac.Label); groups != nil {
				ac.rank = ac.rank.or(readRank(groups[1]))
			}
			loose = append(loose, ac)
			differ = differ || cmp.Or(ac.rank.priority, scoring.P0) != cmp.Or(loose[0].rank.priority, scoring.P0)
		}
	}
	if !differ {
		return false
	}
	r.hunch(GroupingUnclear, loose[0].Line, "the ACs have priorities of their own and no stories, so each is weighed as a story")
	for _, ac := range loose {
		ac.story = &storyDraft{Story: &Story{Label: ac.Label, Title: ac.Text, Line: ac.Line, ACs: []*AC{ac.AC}}, rank: ac.rank}
		r.stories.all = append(r.stories.all, ac.story)
	}
	unplaced.ACs = nil
	return true
}

var priorityPrefix = lazy(`^(P\d)[-.]`)

// dropCriteriaWithoutI leaves out what cannot be scored, and says so.
func (r *reader) dropCriteriaWithoutI() {
	affected := map[*storyDraft]bool{}
	for _, ac := range r.criteria.all {
		if ac.I.Known() {
			continue
		}
		affected[ac.story] = true
		switch {
		case !ac.story.weighs():
		case len(ac.Rows) > 0:
			r.hunch(RowsIncomplete, ac.Line, "%s has T-checks and no I-check, so it is not counted", ac.Label)
		default:
			r.hunch(RowsIncomplete, ac.Line, "%s is given a score and has no I-check, so it is not counted", ac.Label)
		}
	}
	for story := range affected {
		story.ACs = slices.DeleteFunc(story.ACs, func(ac *AC) bool { return !ac.I.Known() })
	}
	r.Stated = slices.DeleteFunc(r.Stated, func(s Statement) bool { return s.AC != nil && !s.AC.I.Known() })
}
