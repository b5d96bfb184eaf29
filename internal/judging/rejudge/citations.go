package rejudge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/judging/relocate"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/scoring"
)

// follow gives each citation's best new place, and a doubt for each that cannot be carried.
func (c *roundBuilder) follow(
	ctx context.Context, earlier []scoring.Citation,
) (citations []scoring.Citation, doubts []string, err error) {
	for _, old := range earlier {
		now, doubt, err := c.followOne(ctx, old)
		if err != nil {
			return nil, nil, err
		}
		if doubt != "" {
			doubts = append(doubts, fmt.Sprint(old.Span, " ", doubt))
		}
		if now.Path != "" && !slices.Contains(citations, now) {
			citations = append(citations, now)
		}
	}
	return citations, doubts, nil
}

// intactCitations gives the new places of the citations that can be carried.
func (c *roundBuilder) intactCitations(
	ctx context.Context, earlier []scoring.Citation,
) (citations []scoring.Citation, err error) {
	for _, old := range earlier {
		now, doubt, err := c.followOne(ctx, old)
		if err != nil {
			return nil, err
		}
		if doubt == "" && !slices.Contains(citations, now) {
			citations = append(citations, now)
		}
	}
	return citations, nil
}

func (c *roundBuilder) followOne(
	ctx context.Context, old scoring.Citation,
) (now scoring.Citation, doubt string, err error) {
	if old.Base {
		now, doubt = c.followRemoved(ctx, old)
		return now, doubt, ctx.Err()
	}
	place, err := c.follower.Locate(ctx, old)
	if err != nil || place.Status == relocate.Gone {
		return now, "is gone", err
	}
	now, err = c.Subject.Cite(ctx, place.Span)
	if err != nil {
		return now, "", err
	}
	switch {
	case place.Status == relocate.Changed:
		doubt = describeChange(old.Text, now.Text)
	case place.Status == relocate.Ambiguous:
		doubt = "has no one certain place"
	case c.wasSwitchedOff(ctx, old.Span, now.Span):
		doubt = "is now skipped or commented out"
	}
	return now, doubt, nil
}

// wasSwitchedOff catches the edit that leaves cited lines intact and stops them from running.
func (c *roundBuilder) wasSwitchedOff(ctx context.Context, old, now scoring.Span) bool {
	if !outline.IsProgram(now.Path) || !c.follower.MayDiffer(now.Path) {
		return false
	}
	if c.outlines[now.Path] == nil {
		file, err := c.Subject.Read(ctx, now.Path)
		if err != nil {
			return false
		}
		c.outlines[now.Path] = outline.Parse(now.Path, file.Lines)
	}
	if !c.outlines[now.Path].IsDisabled(now.First, now.Last) {
		return false
	}
	earlier := outline.Parse(old.Path, c.follower.EarlierLines(ctx, old.Path))
	return !earlier.IsDisabled(old.First, old.Last)
}

// describeChange tells a formatter's work from an edit, and gives the size of an edit.
func describeChange(old, now string) string {
	if withoutLayout(old) == withoutLayout(now) {
		return "changed only in spacing, quotes or separators"
	}
	surplus := map[string]int{}
	for line := range strings.Lines(old) {
		surplus[strings.TrimSpace(line)]--
	}
	for line := range strings.Lines(now) {
		surplus[strings.TrimSpace(line)]++
	}
	delete(surplus, "")
	gone, added := 0, 0
	for _, n := range surplus {
		gone += max(0, -n)
		added += max(0, n)
	}
	if gone+added == 0 {
		return "changed its order"
	}
	return fmt.Sprintf("changed (-%d +%d)", gone, added)
}

func withoutLayout(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`"';,`, r) {
			return -1
		}
		return r
	}, code)
}
