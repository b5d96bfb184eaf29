// Package align reads several evaluations or reports of one baseline, and pairs
// their checks so that they can stand side by side.
package align

import (
	"cmp"

	"github.com/specjudge/specjudge/scoring"
)

// A Lineup is members with the baseline that they share.
type Lineup struct {
	Members []*Member
	// Lead is the member whose baseline gives the ids and the wording.
	Lead *Member
	// Stories are those that any member judges, in the baseline's order.
	Stories []scoring.Story
	// Differences say where a report was paired with other wording.
	Differences []string
}

// Baseline is the shared baseline.
func (l *Lineup) Baseline() scoring.Baseline { return l.Lead.Evaluation.Baseline }

// Digest identifies the shared baseline. It is empty when only reports stand
// for it, and the leading one records none.
func (l *Lineup) Digest() scoring.Digest { return l.Lead.digest() }

// Describe names the shared baseline in a sentence.
func (l *Lineup) Describe() string {
	if digest := l.Digest(); digest != "" {
		return "baseline " + digest.Short()
	}
	return "the checklist in " + l.Lead.Path
}

// Title is the baseline's, or else its first story's.
func (l *Lineup) Title() string { return cmp.Or(l.Baseline().Title, l.Stories[0].Title, "untitled") }

// Notes say what the reader of each report could not make out, or had to assume.
func (l *Lineup) Notes() []string {
	var notes []string
	for _, m := range l.Members {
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
func Align(members []*Member) (*Lineup, error) {
	l := &Lineup{Members: members, Lead: members[0]}
	for _, m := range members[1:] {
		fuller := cmp.Or(cmp.Compare(l.Lead.Detail, m.Detail), cmp.Compare(len(m.Evaluation.Baseline.Stories), len(l.Baseline().Stories))) > 0
		if l.Lead.FromReport() && (!m.FromReport() || fuller) {
			l.Lead = m
		}
	}
	for _, m := range members {
		if err := l.Pair(m); err != nil {
			return nil, err
		}
	}
	for _, story := range l.Baseline().Stories {
		for _, m := range members {
			if m.covers(story.ID) {
				l.Stories = append(l.Stories, story)
				break
			}
		}
	}
	return l, nil
}
