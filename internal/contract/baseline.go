package contract

import (
	"fmt"

	"github.com/specjudge/specjudge/scoring"
)

// Baseline drafts a checklist with one story for each dimension that has
// criteria. A criterion's description is its I-check, and its pass threshold
// its T-check. The method fixes weights, so the contract's are not carried over,
// but a criterion of weight 0 goes into a story that weighs nothing.
func (c *Contract) Baseline() scoring.Baseline {
	baseline := scoring.Baseline{Title: fmt.Sprintf("%s, sprint %d", c.Feature, c.SprintNumber)}
	for _, priority := range []scoring.Priority{scoring.P0, scoring.P2} {
		for _, dimension := range Dimensions() {
			story := scoring.Story{
				ID:    scoring.StoryID(fmt.Sprint("S", len(baseline.Stories)+1)),
				Title: dimension.Title(), Priority: priority, Assumed: true,
			}
			for _, criterion := range c.Criteria {
				if criterion.Dimension == dimension && (criterion.Weight > 0) == (priority.Weight() > 0) {
					story.ACs = append(story.ACs, criterion.asAC(len(story.ACs)+1))
				}
			}
			if len(story.ACs) > 0 {
				baseline.Stories = append(baseline.Stories, story)
			}
		}
	}
	return baseline
}

func (c Criterion) asAC(number int) scoring.AC {
	return scoring.AC{
		ID: scoring.ACID(fmt.Sprint("AC", number)), Label: string(c.ID), Text: c.Description,
		Checks: []scoring.Check{{ID: "I1", Text: c.Description}, {ID: "T1", Text: c.PassThreshold, Level: scoring.Unit}},
	}
}
