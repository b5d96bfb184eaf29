// Package align reads several evaluations or reports of one baseline, and pairs
// their checks so that they can stand side by side.
package align

import (
	"cmp"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// An Alignment is a set of evaluations or reports whose checks are paired with those of
// one shared baseline.
type Alignment struct {
	Members []*Member
	// Primary is the member whose baseline gives the ids and the wording.
	Primary *Member
	// Stories are those that any member judges, in the baseline's order.
	Stories []scoring.Story
	// Differences describe the checks that a report words differently from the primary.
	Differences []string
}

// Baseline is the shared baseline.
func (al *Alignment) Baseline() scoring.Baseline { return al.Primary.Evaluation.Baseline }

// Digest identifies the shared baseline. It is empty if all members are reports and the
// primary one records no digest.
func (al *Alignment) Digest() scoring.Digest { return al.Primary.digest() }

// Describe names the shared baseline in a sentence.
func (al *Alignment) Describe() string {
	if digest := al.Digest(); digest != "" {
		return "baseline " + digest.Short()
	}
	return "the checklist in " + al.Primary.Path
}

// Title is the title of the baseline, or else that of its first story.
func (al *Alignment) Title() string {
	return cmp.Or(al.Baseline().Title, al.Stories[0].Title, "untitled")
}

// Notes say what the reader of each report could not make out, or had to assume.
func (al *Alignment) Notes() []string {
	var notes []string
	for _, m := range al.Members {
		if origin := m.Evaluation.Origin.Import; origin != nil && !origin.Reviewed {
			for _, note := range origin.Notes {
				notes = append(notes, m.Path+": "+note)
			}
		}
	}
	return notes
}

// Align pairs the members' checks. Evaluations must carry the same baseline. A
// report must have the same checks by AC id and position, in any wording.
func Align(members []*Member) (*Alignment, error) {
	al := &Alignment{Members: members, Primary: members[0]}
	for _, m := range members[1:] {
		if betterPrimary(m, al.Primary) {
			al.Primary = m
		}
	}
	for _, m := range members {
		if err := al.Pair(m); err != nil {
			return nil, err
		}
	}
	for _, story := range al.Baseline().Stories {
		if slices.ContainsFunc(members, func(m *Member) bool { return m.covers(story.ID) }) {
			al.Stories = append(al.Stories, story)
		}
	}
	return al, nil
}

// betterPrimary prefers an evaluation to a report, and among reports the one with
// more detail, and then the one with more stories.
func betterPrimary(candidate, current *Member) bool {
	switch {
	case !current.FromReport():
		return false
	case !candidate.FromReport():
		return true
	case candidate.Detail != current.Detail:
		return candidate.Detail < current.Detail
	default:
		return len(candidate.Evaluation.Baseline.Stories) > len(current.Evaluation.Baseline.Stories)
	}
}
