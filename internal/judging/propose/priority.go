package propose

import (
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/scoring"
)

// Weigh gives stories other priorities. Each is assumed unless the spec says it.
func Weigh(c baseline.Content, priorities map[scoring.StoryID]scoring.Priority) baseline.Content {
	c.Baseline = c.Baseline.Clone()
	for i := range c.Baseline.Stories {
		story := &c.Baseline.Stories[i]
		if priority, found := priorities[story.ID]; found && priority != story.Priority {
			story.Priority = priority
			story.Assumed = spec.Mapped{Label: c.AsWritten[story.ID], Priority: priority}.Assumed()
		}
	}
	return c
}
