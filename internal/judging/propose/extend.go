package propose

import (
	"cmp"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/scoring"
)

// Extend adds a story to a draft that is being edited. Its priority is mapped as the draft maps that label now.
// A story with no label gets the method's default, whatever became of the others that have none.
func Extend(c baseline.Content, story spec.Story) (baseline.Content, scoring.StoryID, error) {
	story.Title = cmp.Or(story.Title, story.Label, c.Baseline.Title)
	var mapping spec.Mapping
	if story.Priority != "" {
		mapping = MappingOf(c)
	}
	return AddStory(c, story, mapping)
}
