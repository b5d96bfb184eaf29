package contract

import (
	"fmt"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// DraftBaseline turns a contract file into the draft of a baseline, in which every check is
// a proposal. The draft names the contract by its path from dir, the folder in which it will
// be saved.
func DraftBaseline(path, dir string) (baseline.Content, error) {
	contract, err := readContract(path)
	if err != nil {
		return baseline.Content{}, err
	}
	source, err := text.ReadFile(path, text.MaxDocument)
	if err != nil {
		return baseline.Content{}, err
	}
	content := baseline.NewContent(contract.Baseline())
	content.SpecFormat = "contract"
	content.Baseline.Source = scoring.Source{Path: fsutil.Relative(dir, path), Digest: baseline.SourceDigest(source)}
	lines := map[string]int{}
	for _, criterion := range contract.Criteria {
		lines[string(criterion.ID)] = criterion.First
	}
	for _, story := range content.Baseline.Stories {
		for _, ac := range story.ACs {
			requirement := story.ID.Requirement(ac.ID)
			content.SpecLines[requirement] = lines[ac.Label]
			for _, check := range ac.Checks {
				content.Proposed[requirement.Check(check.ID)] = true
			}
		}
	}
	if faults := content.Faults(); len(faults) > 0 {
		return content, &text.Error{Path: path, Err: faults[0]}
	}
	return content, nil
}

// Baseline drafts a checklist with one story for each dimension that has
// criteria. A criterion's description is its I-check, and its pass threshold
// its T-check. The method fixes weights, so the contract's are not carried over,
// but a criterion of weight 0 goes into a story that weighs nothing.
func (c *Contract) Baseline() scoring.Baseline {
	draft := scoring.Baseline{Title: fmt.Sprintf("%s, sprint %d", c.Feature, c.SprintNumber)}
	for _, priority := range []scoring.Priority{scoring.P0, scoring.P2} {
		for _, dimension := range Dimensions() {
			story := scoring.Story{
				ID:    scoring.StoryID(fmt.Sprint("S", len(draft.Stories)+1)),
				Title: dimension.Title(), Priority: priority, Assumed: true,
			}
			for _, criterion := range c.Criteria {
				if criterion.Dimension == dimension && (criterion.Weight > 0) == (priority.Weight() > 0) {
					story.ACs = append(story.ACs, criterion.asAC(len(story.ACs)+1))
				}
			}
			if len(story.ACs) > 0 {
				draft.Stories = append(draft.Stories, story)
			}
		}
	}
	return draft
}

func (c Criterion) asAC(number int) scoring.AC {
	return scoring.AC{
		ID: scoring.ACID(fmt.Sprint("AC", number)), Label: string(c.ID), Text: c.Description,
		Checks: []scoring.Check{
			{ID: "I1", Text: c.Description},
			{ID: "T1", Text: c.PassThreshold, Level: scoring.Unit},
		},
	}
}
