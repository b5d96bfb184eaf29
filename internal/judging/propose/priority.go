package propose

import (
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/scoring"
)

// SetPriorities gives stories other priorities. Each is assumed unless the spec says it.
func SetPriorities(c baseline.Content, priorities map[scoring.StoryID]scoring.Priority) baseline.Content {
	c.Baseline = c.Baseline.Clone()
	for i := range c.Baseline.Stories {
		story := &c.Baseline.Stories[i]
		if priority, found := priorities[story.ID]; found && priority != story.Priority {
			story.Priority = priority
			story.Assumed = spec.MappedLabel{Label: c.AsWritten[story.ID], Priority: priority}.Assumed()
		}
	}
	return c
}
