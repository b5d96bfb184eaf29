package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// The edits in this file and in edit_checks.go return a changed copy, so that a
// screen's undo is a stack of Contents. None renames anything, and none gives out
// an id that a freeze has seen. A name is a full one: "S1", "S1.AC2", "S1.AC2.I1".

// A position holds the indexes of the story, AC and check that a name refers to.
// Those that the name does not have are -1.
type position struct{ story, ac, check int }

func (c Content) find(name string) (position, error) {
	at, ids := position{-1, -1, -1}, strings.Split(name, ".")
	stories := c.Baseline.Stories
	at.story = slices.IndexFunc(stories, func(s scoring.Story) bool { return string(s.ID) == ids[0] })
	if at.story >= 0 && len(ids) > 1 {
		at.ac = slices.IndexFunc(stories[at.story].ACs, func(ac scoring.AC) bool { return string(ac.ID) == ids[1] })
	}
	if at.ac >= 0 && len(ids) > 2 {
		at.check = slices.IndexFunc(c.acAt(at).Checks, func(k scoring.Check) bool { return string(k.ID) == ids[2] })
	}
	indexes := []int{at.story, at.ac, at.check}
	if len(ids) > len(indexes) || indexes[len(ids)-1] < 0 {
		return at, fmt.Errorf("the baseline has no %s", name)
	}
	return at, nil
}

func (c Content) acAt(at position) *scoring.AC { return &c.Baseline.Stories[at.story].ACs[at.ac] }

// The number of dots in each kind of name.
const (
	anyName = iota - 1
	storyName
	acName
	checkName
)

// edit applies a change to a copy, at a name of the given kind.
func (c Content) edit(name string, kind int, change func(c *Content, at position) error) (Content, error) {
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

// requireText trims what the user typed, and refuses an empty text.
func requireText(s string) (string, error) {
	s = strings.TrimSpace(strings.ToValidUTF8(s, "\ufffd"))
	if s == "" {
		return "", errors.New("the text is empty; type some, or drop the item")
	}
	return s, nil
}

// AddStory appends a story with no AC yet.
func (c Content) AddStory(title, label string, priority scoring.Priority, assumed bool) (Content, scoring.StoryID) {
	c = c.clone()
	id := scoring.StoryID(c.nextID("S"))
	story := scoring.Story{ID: id, Title: title, Label: label, Priority: priority, Assumed: assumed}
	c.Baseline.Stories = append(c.Baseline.Stories, story)
	return c, id
}

// AddAC appends an AC to a story, under a new id. Its checks, if it has any, are
// proposals. specLine may be 0.
func (c Content) AddAC(story scoring.StoryID, ac scoring.AC, specLine int) (Content, scoring.Requirement, error) {
	var added scoring.Requirement
	c, err := c.edit(string(story), storyName, func(c *Content, at position) (err error) {
		ac.Text, err = requireText(ac.Text)
		if err != nil {
			return err
		}
		ac.ID = scoring.ACID(c.nextID(string(story) + ".AC"))
		ac.Checks = slices.Clone(ac.Checks)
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
	return c.edit(name, anyName, func(c *Content, at position) error {
		switch stories := &c.Baseline.Stories; {
		case at.check >= 0:
			c.acAt(at).Checks = slices.Delete(c.acAt(at).Checks, at.check, at.check+1)
		case at.ac >= 0:
			(*stories)[at.story].ACs = slices.Delete((*stories)[at.story].ACs, at.ac, at.ac+1)
		default:
			*stories = slices.Delete(*stories, at.story, at.story+1)
		}
		deleteUnder(c.Proposed, name)
		deleteUnder(c.SpecLines, name)
		deleteUnder(c.AsWritten, name)
		return nil
	})
}

// deleteUnder removes a name and all that is under it.
func deleteUnder[K ~string, V any](notes map[K]V, name string) {
	maps.DeleteFunc(notes, func(key K, _ V) bool {
		return string(key) == name || strings.HasPrefix(string(key), name+".")
	})
}

// Accept accepts the proposals under a name, or all of them for "".
func (c Content) Accept(name string) Content {
	c = c.clone()
	if name == "" {
		clear(c.Proposed)
	}
	deleteUnder(c.Proposed, name)
	return c
}

// SetText rewords a story's title, an AC or a check. It accepts a check.
func (c Content) SetText(name, wording string) (Content, error) {
	return c.edit(name, anyName, func(c *Content, at position) error {
		wording, err := requireText(wording)
		switch {
		case at.check >= 0:
			c.acAt(at).Checks[at.check].Text = wording
			deleteUnder(c.Proposed, name)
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
	return c.edit(name, anyName, func(c *Content, at position) error {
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

// shift moves one item by an offset, no further than either end.
func shift[T any](items []T, from, offset int) {
	to := max(0, min(from+offset, len(items)-1))
	for from != to {
		next := from + cmp.Compare(to, from)
		items[from], items[next] = items[next], items[from]
		from = next
	}
}

// AddCategory adds one to the elicitation rubric.
func (c Content) AddCategory(name string) (Content, error) {
	name, err := requireText(name)
	if err != nil {
		return c, err
	}
	isSame := func(category scoring.Category) bool { return strings.EqualFold(category.Name, name) }
	if slices.ContainsFunc(c.Baseline.Rubric(), isSame) {
		return c, fmt.Errorf("the rubric has %q already", name)
	}
	c = c.clone()
	c.Baseline.Categories = append(c.Baseline.Categories, name)
	return c, nil
}

// DropCategory removes a category that was added.
func (c Content) DropCategory(name string) Content {
	c = c.clone()
	c.Baseline.Categories = slices.DeleteFunc(c.Baseline.Categories, func(added string) bool { return added == name })
	return c
}

// SetOutOfScope replaces the out-of-scope list.
func (c Content) SetOutOfScope(items []string) Content {
	c = c.clone()
	isBlank := func(item string) bool { return strings.TrimSpace(item) == "" }
	c.Baseline.OutOfScope = slices.DeleteFunc(slices.Clone(items), isBlank)
	return c
}
