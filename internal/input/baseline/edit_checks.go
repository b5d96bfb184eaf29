package baseline

import (
	"errors"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A checkKind is the letter that opens a check's id.
type checkKind string

const (
	implementationKind checkKind = "I"
	testKind           checkKind = "T"
)

// kindOf reads the kind from an id or a word, in either letter case.
func kindOf(id string) checkKind { return checkKind(strings.ToUpper(id[:1])) }

// AddImplementationCheck adds an I-check after the AC's last one.
func (c Content) AddImplementationCheck(ac scoring.Requirement, wording string) (Content, scoring.CheckRef, error) {
	return c.addCheck(ac, implementationKind, scoring.Check{Text: wording})
}

// AddTestCheck adds a T-check at the AC's end, in place of a waiver.
func (c Content) AddTestCheck(
	ac scoring.Requirement, wording string, level scoring.Level,
) (Content, scoring.CheckRef, error) {
	return c.addCheck(ac, testKind, scoring.Check{Text: wording, Level: level})
}

func (c Content) addCheck(
	requirement scoring.Requirement, kind checkKind, check scoring.Check,
) (Content, scoring.CheckRef, error) {
	var added scoring.CheckRef
	c, err := c.edit(string(requirement), acName, func(c *Content, at position) (err error) {
		ac := c.acAt(at)
		end := len(ac.Checks)
		for kind == implementationKind && end > 0 && ac.Checks[end-1].ID.IsTest() {
			end--
		}
		if kind == testKind {
			ac.Waiver = ""
		}
		added, err = c.insert(requirement, ac, end, kind, check)
		return err
	})
	return c, added, err
}

// insert puts a check at an index of the AC, under a new id.
func (c Content) insert(
	requirement scoring.Requirement, ac *scoring.AC, at int, kind checkKind, check scoring.Check,
) (ref scoring.CheckRef, err error) {
	check.Text, err = requireText(check.Text)
	if err != nil {
		return "", err
	}
	check.ID = scoring.CheckID(c.nextID(string(requirement) + "." + string(kind)))
	ac.Checks = slices.Insert(ac.Checks, at, check)
	return requirement.Check(check.ID), nil
}

// Split makes several checks of one. The first part keeps the id, and the others
// follow it with new ones and the same level.
func (c Content) Split(ref scoring.CheckRef, parts []string) (Content, []scoring.CheckRef, error) {
	refs := []scoring.CheckRef{ref}
	c, err := c.edit(string(ref), checkName, func(c *Content, at position) (err error) {
		if len(parts) < 2 {
			return errors.New("a split needs two parts or more")
		}
		ac := c.acAt(at)
		ac.Checks[at.check].Text, err = requireText(parts[0])
		if err != nil {
			return err
		}
		for i, part := range parts[1:] {
			check := scoring.Check{Text: part, Level: ac.Checks[at.check].Level}
			added, err := c.insert(ref.Requirement(), ac, at.check+1+i, kindOf(string(ref.ID())), check)
			if err != nil {
				return err
			}
			refs = append(refs, added)
		}
		delete(c.Proposed, ref)
		return nil
	})
	return c, refs, err
}

// Merge folds a check into another of its AC and kind, which takes the higher
// level. With no wording, the two texts are joined.
func (c Content) Merge(into, from scoring.CheckRef, wording string) (Content, error) {
	other, _ := c.Baseline.Check(from)
	merged, err := c.edit(string(into), checkName, func(c *Content, at position) error {
		if into == from || into.Requirement() != from.Requirement() || into.ID().IsTest() != from.ID().IsTest() {
			return errors.New("only two I-checks or two T-checks of one AC can be merged")
		}
		check := &c.acAt(at).Checks[at.check]
		if worded, err := requireText(wording); err == nil {
			check.Text = worded
		} else {
			check.Text += "; " + other.Text
		}
		order := []scoring.Level{scoring.Unit, scoring.E2E, scoring.Outcome}
		if slices.Index(order, other.Level) > slices.Index(order, check.Level) {
			check.Level = other.Level
		}
		delete(c.Proposed, into)
		return nil
	})
	if err == nil {
		merged, err = merged.Drop(string(from))
	}
	if err != nil {
		return c, err
	}
	return merged, nil
}

// SetLevel sets a T-check's level, and accepts it.
func (c Content) SetLevel(ref scoring.CheckRef, level scoring.Level) (Content, error) {
	return c.edit(string(ref), checkName, func(c *Content, at position) (err error) {
		if !ref.ID().IsTest() {
			return errors.New("only a T-check has a level")
		}
		c.acAt(at).Checks[at.check].Level, err = scoring.ParseLevel(string(level))
		delete(c.Proposed, ref)
		return err
	})
}

// Waive drops an AC's T-checks, for a reason. Adding a T-check ends the waiver.
func (c Content) Waive(requirement scoring.Requirement, reason string) (Content, error) {
	return c.edit(string(requirement), acName, func(c *Content, at position) error {
		reason, err := requireText(reason)
		if err != nil {
			return errors.New("a waiver needs a reason; say why no test can assert this")
		}
		ac := c.acAt(at)
		ac.Waiver = reason
		ac.Checks = slices.DeleteFunc(ac.Checks, func(check scoring.Check) bool {
			if check.ID.IsTest() {
				delete(c.Proposed, requirement.Check(check.ID))
			}
			return check.ID.IsTest()
		})
		return nil
	})
}
