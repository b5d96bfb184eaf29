package rejudge

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/scoring"
)

// followRemoved is followOne for a citation of the base. It holds while the base has the same lines
// there, and none of them has come back.
func (c *roundBuilder) followRemoved(ctx context.Context, old scoring.Citation) (now scoring.Citation, doubt string) {
	now, err := c.Subject.Cite(ctx, old.Span)
	switch {
	case c.Subject.Base() != c.earlier.Subject.Base && now.Text != old.Text:
		return scoring.Citation{}, "was cited in another base"
	case err != nil:
		return scoring.Citation{}, "is no longer removed"
	case c.cameBack(ctx, old):
		return now, "is partly back"
	}
	return now, ""
}

// cameBack reports whether the file has gained one of the removed lines since the round before.
func (c *roundBuilder) cameBack(ctx context.Context, old scoring.Citation) bool {
	file, err := c.Subject.Read(ctx, c.follower.Path(old.Path))
	if err != nil || !c.follower.HasEarlier() || !c.follower.MayDiffer(file.Path) {
		return false
	}
	earlier := c.follower.EarlierLines(ctx, old.Path)
	for line := range strings.Lines(old.Text) {
		same := func(other string) bool { return strings.TrimSpace(other) == strings.TrimSpace(line) }
		isNew := slices.ContainsFunc(file.Lines, same) && !slices.ContainsFunc(earlier, same)
		if isNew && strings.ContainsFunc(line, unicode.IsLetter) {
			return true
		}
	}
	return false
}
