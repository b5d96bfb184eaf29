package propose

import (
	"slices"
	"strconv"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/scoring"
)

// Draft makes a baseline of a spec, with every check a proposal. It can be frozen
// as it is. dir is the folder that it is meant for.
func Draft(s *spec.Spec, mapping spec.Mapping, dir string) baseline.Content {
	c := baseline.NewContent(scoring.Baseline{Title: s.Title, OutOfScope: s.OutOfScope,
		Source: scoring.Source{Path: fsutil.Relative(dir, s.Path), Digest: s.Digest}})
	c.SpecFormat = string(s.Format)
	for i, found := range s.Stories {
		mapped := mapping.For(found.Priority)
		story := scoring.Story{ID: scoring.StoryID("S" + strconv.Itoa(i+1)), Title: found.Title, Label: found.Label,
			Priority: mapped.Priority, Assumed: mapped.Assumed()}
		if found.Priority != "" {
			c.AsWritten[story.ID] = found.Priority
		}
		for j, foundAC := range found.ACs {
			ac := criterion(foundAC)
			ac.ID = scoring.ACID("AC" + strconv.Itoa(j+1))
			if ac.Label == string(ac.ID) {
				ac.Label = ""
			}
			requirement := story.ID.Requirement(ac.ID)
			c.SpecLines[requirement] = foundAC.Line
			for _, check := range ac.Checks {
				c.Proposed[requirement.Check(check.ID)] = true
			}
			story.ACs = append(story.ACs, ac)
		}
		c.Baseline.Stories = append(c.Baseline.Stories, story)
	}
	return c
}

func criterion(ac spec.AC) scoring.AC {
	return scoring.AC{Label: ac.Label, Text: ac.Text, Checks: Checks(ac)}
}

// AddACs adds ACs, such as those of [spec.Spec.SelectACs], with proposed checks.
func AddACs(c baseline.Content, story scoring.StoryID, acs []spec.AC) (baseline.Content, []scoring.Requirement, error) {
	edited, added := c, make([]scoring.Requirement, len(acs))
	for i, ac := range acs {
		var err error
		edited, added[i], err = edited.AddAC(story, criterion(ac), ac.Line)
		if err != nil {
			return c, nil, err
		}
	}
	return edited, added, nil
}

// AddStory adds a story, such as that of [spec.Spec.SelectStory], with its ACs.
func AddStory(c baseline.Content, story spec.Story, mapping spec.Mapping) (baseline.Content, scoring.StoryID, error) {
	mapped := mapping.For(story.Priority)
	edited, id := c.AddStory(story.Title, story.Label, mapped.Priority, mapped.Assumed())
	if story.Priority != "" {
		edited.AsWritten[id] = story.Priority
	}
	edited, _, err := AddACs(edited, id, story.ACs)
	if err != nil {
		return c, "", err
	}
	return edited, id, nil
}

// MappingOf is the mapping that a draft has now, by each label's first story.
func MappingOf(c baseline.Content) spec.Mapping {
	labels := make([]string, len(c.Baseline.Stories))
	for i, story := range c.Baseline.Stories {
		labels[i] = c.AsWritten[story.ID]
	}
	mapping := spec.ProposeMapping(spec.Format(c.SpecFormat), labels)
	for i := len(labels) - 1; i >= 0; i-- {
		mapping = mapping.With(labels[i], c.Baseline.Stories[i].Priority)
	}
	return mapping
}

// Chores gives a note for each AC of a draft that asks for work on the project, and for no behaviour.
func Chores(c baseline.Content) []spec.Note {
	isChore := func(check scoring.Check) bool { return !check.ID.IsTest() && baseline.IsNoCheck(check.Text) }
	var notes []spec.Note
	for _, story := range c.Baseline.Stories {
		for _, ac := range story.ACs {
			if at := slices.IndexFunc(ac.Checks, isChore); at >= 0 {
				requirement := story.ID.Requirement(ac.ID)
				advice := string(requirement.Check(ac.Checks[at].ID)) + ": " + baseline.NoCheckAdvice
				notes = append(notes, spec.Note{Line: c.SpecLines[requirement], Text: advice})
			}
		}
	}
	return notes
}
