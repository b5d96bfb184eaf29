package contract

import (
	"github.com/specjudge/specjudge/internal/lib/jsonfile"
)

// An EarlierFinding is one that the revised contract should have answered.
type EarlierFinding struct {
	ID FindingID
	// Description is empty if the finding's file cannot be read.
	Description string
}

func (s Sprint) earlierFindings(verdict *Verdict) map[Dimension][]EarlierFinding {
	earlier := map[Dimension][]EarlierFinding{}
	for _, dimension := range verdict.Dimensions {
		for _, id := range dimension.Findings {
			finding := EarlierFinding{ID: id}
			if doc, err := jsonfile.Read(s.findingFile(id), string(id)); err == nil {
				finding.Description = doc.Get("description").Text()
			}
			earlier[dimension.Name] = append(earlier[dimension.Name], finding)
		}
	}
	return earlier
}

func (s Sprint) findingFile(id FindingID) string {
	return s.reviewFile("output/findings/" + string(id) + ".json")
}
