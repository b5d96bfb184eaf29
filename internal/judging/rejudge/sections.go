package rejudge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/inventory"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// carryRubric carries the categories. It reopens one whose citations are in doubt, and
// a Missed one when the derived spec changed, since it may be addressed now.
func (c *roundBuilder) carryRubric(ctx context.Context) error {
	derivedChanged := slices.ContainsFunc(c.follower.Changes(), func(change subject.Change) bool {
		return isAmong(change, c.earlier.Derived)
	})
	var reopened []string
	for _, category := range c.earlier.Baseline.Rubric() {
		j := c.earlier.Categories[category.ID]
		citations, doubts, err := c.follow(ctx, j.Citations)
		if err != nil {
			return err
		}
		j.Searches, err = c.searchAgain(ctx, j.Searches)
		if err != nil {
			return err
		}
		inDoubt := j.Verdict != "" && len(doubts) > 0
		if inDoubt || j.Verdict == scoring.Missed && derivedChanged {
			reopened = append(reopened, string(category.ID.Item())+" (was "+string(j.Verdict)+")")
			j.Verdict = ""
		}
		j.Citations = citations
		if err := c.apply(scoring.SetCategory{ID: category.ID, Judgement: j}); err != nil {
			return err
		}
	}
	if len(reopened) > 0 {
		c.warn("the rubric is reopened at %s", strings.Join(reopened, ", "))
	}
	return nil
}

func isAmong(change subject.Change, paths []string) bool {
	return slices.Contains(paths, change.Path) || change.OldPath != "" && slices.Contains(paths, change.OldPath)
}

// carryLedger carries the additions whose citations are all intact.
func (c *roundBuilder) carryLedger(ctx context.Context) error {
	for _, addition := range c.earlier.Ledger {
		citations, doubts, err := c.follow(ctx, addition.Citations)
		if err != nil {
			return err
		}
		if len(doubts) > 0 {
			round := c.Evaluation.Origin.Round
			round.LeftOut = append(round.LeftOut, text.Line(addition.Text))
			see := ""
			if len(citations) > 0 {
				see = fmt.Sprintf(" at %s", citations[0].Span)
			}
			c.warn("%s (%s: %s) is left out of the ledger, as %s; add it again if it still stands%s",
				addition.ID, addition.Verdict, text.Line(addition.Text), doubts[0], see)
			continue
		}
		addition.Citations = citations
		if err := c.apply(scoring.SetAddition{Addition: addition}); err != nil {
			return err
		}
	}
	return nil
}

// carryScope keeps of each entry the citations that are intact. Lines that changed are
// then cited by nothing, so the Scope tab asks about them again.
func (c *roundBuilder) carryScope(ctx context.Context) error {
	var dropped []string
	for _, entry := range c.earlier.Scope.Entries {
		citations, err := c.intactCitations(ctx, entry.Citations)
		if err != nil {
			return err
		}
		if entry.Kind == scoring.Traced && c.earlier.Standing(entry) == scoring.ScopeFail {
			entry.Kind, entry.To = scoring.Rogue, ""
		}
		lostCitations := len(citations) == 0 && len(entry.Citations) > 0
		// An entry also goes with the addition that it was traced to.
		if lostCitations || c.Evaluation.Standing(entry) != c.earlier.Standing(entry) {
			dropped = append(dropped, string(entry.ID)+" ("+string(entry.Kind)+": "+text.Line(entry.Behaviour)+")")
			continue
		}
		entry.Citations = citations
		if err := c.apply(scoring.SetTrace{Trace: entry}); err != nil {
			return err
		}
	}
	if len(dropped) > 0 {
		c.warn("left out of the scope list, as what they cite changed: %s", strings.Join(dropped, ", "))
	}
	if !c.earlier.Scope.Closed {
		return nil
	}
	if len(dropped) > 0 || len(c.follower.Changes()) > 0 || c.Subject.Base() != c.earlier.Subject.Base {
		c.warn("the scope list is reopened, as files changed")
		return nil
	}
	return c.apply(scoring.CloseScope{Closed: true})
}

// carryInventory carries the tiers of the tests that are intact. It runs before the
// checks are carried, which could refuse a test that is both cited and counted in R.
func (c *roundBuilder) carryInventory(ctx context.Context) error {
	was := c.earlier.Inventory
	for _, test := range was.Tests {
		span, intact, err := c.followTest(ctx, test)
		if intact {
			test.Span = span
			err = c.apply(scoring.SetTest{Test: test})
		}
		if err != nil {
			return err
		}
	}
	kept := len(c.Evaluation.Inventory.Tests)
	if kept < len(was.Tests) {
		c.warn("%s of the inventory changed or cannot be followed; tier again those that still stand",
			text.Count(len(was.Tests)-kept, "entry"))
	}
	if !was.Taken {
		return nil
	}
	found, err := inventory.Find(ctx, c.Subject)
	if err == nil {
		err = c.apply(scoring.TakeInventory{Taken: true, Older: was.Older})
	}
	if err != nil {
		return err
	}
	return c.apply(found.Actions(c.Evaluation)...)
}

// followTest finds a test in the later version. Rows imported from a report have no
// lines to follow, so they are all kept if no test file changed, and otherwise none.
func (c *roundBuilder) followTest(ctx context.Context, test scoring.Test) (span scoring.Span, intact bool, err error) {
	if test.Imported {
		isTestFile := func(change subject.Change) bool { return change.Kind == scoring.TestFile }
		return test.Span, !slices.ContainsFunc(c.follower.Changes(), isTestFile), nil
	}
	if test.Span.Path == "" {
		return test.Span, true, nil
	}
	place, err := c.follower.LocateSpan(ctx, test.Span)
	return place.Span, place.Status.Intact(), err
}

// carrySeverities keeps the judge's severities, which hold for any commit.
func (c *roundBuilder) carrySeverities(context.Context) error {
	var actions []scoring.Action
	for finding, severity := range c.earlier.Severities {
		actions = append(actions, scoring.SetSeverity{Finding: finding, Severity: severity})
	}
	return c.apply(actions...)
}
