package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A priorityGroup is the stories that share a label in the spec and a priority here.
type priorityGroup struct {
	label    string
	priority scoring.Priority
	assumed  bool
	stories  []scoring.StoryID
}

func priorityGroups(c baseline.Content) []priorityGroup {
	var groups []priorityGroup
	for _, story := range c.Baseline.Stories {
		label := c.AsWritten[story.ID]
		i := slices.IndexFunc(groups, func(r priorityGroup) bool {
			return strings.EqualFold(r.label, label) && r.priority == story.Priority
		})
		if i < 0 {
			i = len(groups)
			groups = append(groups, priorityGroup{label: label, priority: story.Priority, assumed: story.Assumed})
		}
		groups[i].stories = append(groups[i].stories, story.ID)
	}
	return groups
}

// mapping is "P1 → P0", or the priority alone where the spec gives that.
func (r priorityGroup) mapping() string {
	switch {
	case !r.assumed:
		return string(r.priority)
	case r.label == "":
		return string(r.priority) + " assumed"
	default:
		return ui.Truncate(ui.Sanitize(r.label), 20) + " → " + string(r.priority)
	}
}

// UncountedStories names the stories that weigh nothing, and is empty if none does.
func UncountedStories(b scoring.Baseline) string {
	var ids []scoring.StoryID
	for _, story := range b.Stories {
		if story.Priority.Weight() == 0 {
			ids = append(ids, story.ID)
		}
	}
	if len(ids) == 0 {
		return ""
	}
	return joinIDs(ids) + " will not count in Final"
}

func prioritiesFact(c baseline.Content, only []scoring.StoryID, do func()) fact {
	var parts []string
	for _, r := range priorityGroups(c) {
		parts = append(parts, r.mapping())
	}
	value := cmp.Or(strings.Join(parts, ", "), "none yet")
	f := fact{label: "Priorities", value: value, do: do, pane: storiesPane(c.Baseline, only)}
	if uncounted := UncountedStories(c.Baseline); uncounted != "" {
		f.value, f.doubtful = f.value+"; "+uncounted, true
	}
	return f
}

// mappingText explains the priorities for the judge to confirm. It is empty when the spec leaves
// nothing to map and every story counts.
func mappingText(c baseline.Content) string {
	var lines []string
	needsConfirming := false
	for _, r := range priorityGroups(c) {
		effect := fmt.Sprint("weight ", r.priority.Weight())
		if r.priority.Weight() == 0 {
			effect = "will not count in Final"
		}
		needsConfirming = needsConfirming || r.priority.Weight() == 0 || r.assumed && r.label != ""
		lines = append(lines, fmt.Sprintf("%s, %s: %s", r.mapping(), effect, joinIDs(r.stories)))
	}
	if !needsConfirming {
		return ""
	}
	return "The method's top priority is P0; many specs call theirs P1.\n" + strings.Join(lines, "\n")
}

func storiesPane(b scoring.Baseline, only []scoring.StoryID) pane {
	const maxListed = 500
	return pane{"Stories · P0 weighs 3, P1 weighs 2, and the rest nothing", func(width int) (rows []string) {
		for _, story := range b.Stories[:min(len(b.Stories), maxListed)] {
			note := theme.Dim.Render(text.Count(len(story.ACs), "AC"))
			if len(only) > 0 && !slices.Contains(only, story.ID) {
				note = theme.Dim.Render("not judged")
			} else if story.Priority.Weight() == 0 {
				note = theme.Warn.Render("will not count")
			}
			label := ui.Fit(ui.Sanitize(string(story.ID)), 5) + theme.Accent.Render(string(story.Priority))
			rows = append(rows, ui.Justify(label+" "+ui.Sanitize(story.Title), note, width))
		}
		return rows
	}}
}
