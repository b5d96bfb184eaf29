package baseline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// The edits in this file and the next leave their receiver as it was, so that a
// screen's undo is a stack of Contents. None renames anything, and none gives out
// an id that a freeze has seen. A name is a full one: "S1", "S1.AC2", "S1.AC2.I1".

// A place is where a name leads. The parts that it does not reach are -1.
type place struct{ story, ac, check int }

func (c Content) find(name string) (place, error) {
	at, ids := place{-1, -1, -1}, strings.Split(name, ".")
	at.story = slices.IndexFunc(c.Baseline.Stories, func(s scoring.Story) bool { return string(s.ID) == ids[0] })
	if at.story >= 0 && len(ids) > 1 {
		at.ac = slices.IndexFunc(c.Baseline.Stories[at.story].ACs, func(ac scoring.AC) bool { return string(ac.ID) == ids[1] })
	}
	if at.ac >= 0 && len(ids) > 2 {
		at.check = slices.IndexFunc(c.acAt(at).Checks, func(check scoring.Check) bool { return string(check.ID) == ids[2] })
	}
	if len(ids) > 3 || []int{at.story, at.ac, at.check}[len(ids)-1] < 0 {
		return at, fmt.Errorf("the baseline has no %s", name)
	}
	return at, nil
}

func (c Content) acAt(at place) *scoring.AC { return &c.Baseline.Stories[at.story].ACs[at.ac] }

// The number of dots in each kind of name.
const (
	anyName = iota - 1
	storyName
	acName
	checkName
)

// edit applies a change to a copy, at a name of the given kind.
func (c Content) edit(name string, kind int, change func(c *Content, at place) error) (Content, error) {
	at, err := c.find(name)
	if err == nil && kind != anyName && strings.Count(name, ".") != kind {
		err = fmt.Errorf("%s is no %s", name, []string{"story", "AC", "check"}[kind])
	}
	if err != nil {
		return c, err
	}
	edited := c.clone()
	if err := change(&edited, at); err != nil {
		return c, err
	}
	return edited, nil
}

// nextID is one above every number that follows the prefix ("S1.AC2.I") now, at
// the last freeze, or among the retired.
func (c Content) nextID(prefix string) string {
	highest := 0
	for _, name := range slices.Concat(names(c.Baseline), c.frozen.names, c.Baseline.Retired) {
		if rest, found := strings.CutPrefix(name, prefix); found {
			id, _, _ := strings.Cut(rest, ".")
			number, _ := strconv.Atoi(strings.TrimRight(id, "abcdefghijklmnopqrstuvwxyz"))
			highest = max(highest, number)
		}
	}
	return prefix[strings.LastIndexByte(prefix, '.')+1:] + strconv.Itoa(highest+1)
}

func needText(s string) (string, error) {
	if s = strings.TrimSpace(strings.ToValidUTF8(s, "\ufffd")); s == "" {
		return "", errors.New("the text is empty; type some, or drop the item")
	}
	return s, nil
}

// AddStory appends a story with no AC yet.
func (c Content) AddStory(title, label string, priority scoring.Priority, assumed bool) (Content, scoring.StoryID) {
	c = c.clone()
	id := scoring.StoryID(c.nextID("S"))
	c.Baseline.Stories = append(c.Baseline.Stories, scoring.Story{ID: id, Title: title, Label: label, Priority: priority, Assumed: assumed})
	return c, id
}

// AddAC appends an AC to a story, under a new id. Its checks, if it has any, are
// proposals. specLine may be 0.
func (c Content) AddAC(story scoring.StoryID, ac scoring.AC, specLine int) (Content, scoring.Requirement, error) {
	var added scoring.Requirement
	c, err := c.edit(string(story), storyName, func(c *Content, at place) (err error) {
		if ac.Text, err = needText(ac.Text); err != nil {
			return err
		}
		ac.ID, ac.Checks = scoring.ACID(c.nextID(string(story)+".AC")), slices.Clone(ac.Checks)
		added = story.Requirement(ac.ID)
		c.Baseline.Stories[at.story].ACs = append(c.Baseline.Stories[at.story].ACs, ac)
		for _, check := range ac.Checks {
			c.Proposed[added.Check(check.ID)] = true
		}
		if specLine > 0 {
			c.SpecLines[added] = specLine
		}
		return nil
	})
	return c, added, err
}

// Drop removes a story, an AC or a check. The next freeze retires its id.
func (c Content) Drop(name string) (Content, error) {
	return c.edit(name, anyName, func(c *Content, at place) error {
		switch stories := &c.Baseline.Stories; {
		case at.check >= 0:
			c.acAt(at).Checks = slices.Delete(c.acAt(at).Checks, at.check, at.check+1)
		case at.ac >= 0:
			(*stories)[at.story].ACs = slices.Delete((*stories)[at.story].ACs, at.ac, at.ac+1)
		default:
			*stories = slices.Delete(*stories, at.story, at.story+1)
		}
		forget(c.Proposed, name)
		forget(c.SpecLines, name)
		forget(c.AsWritten, name)
		return nil
	})
}

// forget removes a name and all that is under it.
func forget[K ~string, V any](notes map[K]V, name string) {
	maps.DeleteFunc(notes, func(key K, _ V) bool { return string(key) == name || strings.HasPrefix(string(key), name+".") })
}

// Accept accepts the proposals under a name, or all of them for "".
func (c Content) Accept(name string) Content {
	if c = c.clone(); name == "" {
		clear(c.Proposed)
	}
	forget(c.Proposed, name)
	return c
}

// SetText rewords a story's title, an AC or a check. It accepts a check.
func (c Content) SetText(name, wording string) (Content, error) {
	return c.edit(name, anyName, func(c *Content, at place) error {
		wording, err := needText(wording)
		switch {
		case at.check >= 0:
			c.acAt(at).Checks[at.check].Text = wording
			forget(c.Proposed, name)
		case at.ac >= 0:
			c.acAt(at).Text = wording
		default:
			c.Baseline.Stories[at.story].Title = wording
		}
		return err
	})
}

// Move shifts a story, an AC or a check among its siblings, up for a negative
// offset, and stops at either end.
func (c Content) Move(name string, offset int) (Content, error) {
	return c.edit(name, anyName, func(c *Content, at place) error {
		switch {
		case at.check >= 0:
			shift(c.acAt(at).Checks, at.check, offset)
		case at.ac >= 0:
			shift(c.Baseline.Stories[at.story].ACs, at.ac, offset)
		default:
			shift(c.Baseline.Stories, at.story, offset)
		}
		return nil
	})
}

func shift[T any](items []T, from, offset int) {
	for to := max(0, min(from+offset, len(items)-1)); from != to; {
		next := from + max(-1, min(to-from, 1))
		items[from], items[next] = items[next], items[from]
		from = next
	}
}

// AddCategory adds one to the elicitation rubric.
func (c Content) AddCategory(name string) (Content, error) {
	name, err := needText(name)
	if err != nil {
		return c, err
	}
	if slices.ContainsFunc(c.Baseline.Rubric(), func(category scoring.Category) bool { return strings.EqualFold(category.Name, name) }) {
		return c, fmt.Errorf("the rubric has %q already", name)
	}
	c = c.clone()
	c.Baseline.Categories = append(c.Baseline.Categories, name)
	return c, nil
}

// DropCategory removes a category that was added.
func (c Content) DropCategory(name string) Content {
	c = c.clone()
	c.Baseline.Categories = slices.DeleteFunc(c.Baseline.Categories, func(category string) bool { return category == name })
	return c
}

// SetOutOfScope replaces the out-of-scope list.
func (c Content) SetOutOfScope(items []string) Content {
	c = c.clone()
	c.Baseline.OutOfScope = slices.DeleteFunc(slices.Clone(items), func(item string) bool { return strings.TrimSpace(item) == "" })
	return c
}
