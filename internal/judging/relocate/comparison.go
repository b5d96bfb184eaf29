package relocate

import (
	"cmp"
	"context"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A comparison is the later version against some commit before it.
type comparison struct {
	subject *subject.Subject
	changes []subject.Change
	byPath  map[string]subject.Change
	// renamed gives a file's new path by its old one.
	renamed map[string]string
	// maps and old cache the results of lineMap and before.
	maps map[string]lineMap
	old  map[string]lines
}

func compare(ctx context.Context, s *subject.Subject) (*comparison, error) {
	changes, err := s.Changes(ctx)
	c := &comparison{
		subject: s,
		changes: changes,
		byPath:  map[string]subject.Change{},
		renamed: map[string]string{},
		maps:    map[string]lineMap{},
		old:     map[string]lines{},
	}
	for _, change := range changes {
		c.byPath[change.Path] = change
		if change.Status == subject.Renamed {
			c.renamed[change.OldPath] = change.Path
		}
	}
	return c, err
}

func (c *comparison) path(old string) string { return cmp.Or(c.renamed[old], old) }

// before reads a file as it was in the older commit.
func (c *comparison) before(ctx context.Context, oldPath string) (lines, error) {
	if known, found := c.old[oldPath]; found {
		return known, nil
	}
	content, err := linesOf(c.subject.ReadBase(ctx, c.path(oldPath)))
	if err == nil {
		c.old[oldPath] = content
	}
	return content, err
}

func (c *comparison) lineMap(ctx context.Context, path string) (lineMap, error) {
	_, changed := c.byPath[path]
	if known, found := c.maps[path]; found || !changed {
		return known, nil
	}
	hunks, err := c.subject.Hunks(ctx, path)
	if err == nil {
		c.maps[path] = hunks
	}
	return hunks, err
}

// A lineMap is a file's hunks, in order.
type lineMap []subject.Hunk

func (m lineMap) reversed() lineMap {
	reversed := make(lineMap, len(m))
	for i, h := range m {
		reversed[i] = subject.Hunk{
			OldFirst: h.NewFirst, OldCount: h.NewCount, NewFirst: h.OldFirst, NewCount: h.OldCount,
		}
	}
	return reversed
}

// line gives the one line that an old one became, or all that replaced its hunk.
func (m lineMap) line(old int) (first, last int) {
	shift := 0
	for _, h := range m {
		if old < h.OldFirst {
			break
		}
		if old < h.OldFirst+h.OldCount {
			return h.NewFirst, h.NewFirst + h.NewCount - 1
		}
		shift += h.NewCount - h.OldCount
	}
	return old + shift, old + shift
}

// region is what took a span's place. It ends before it starts if nothing did.
func (m lineMap) region(span scoring.Span) scoring.Span {
	span.First, _ = m.line(span.First)
	_, span.Last = m.line(span.Last)
	return span
}

// touches reports whether a line of the old span changed, or one came between two of them.
func (m lineMap) touches(span scoring.Span) bool {
	for _, h := range m {
		if h.OldFirst <= span.Last && h.OldFirst+h.OldCount > span.First {
			return true
		}
	}
	return false
}
