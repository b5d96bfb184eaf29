package codepane

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sahilm/fuzzy"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

const mostMatches = 200

func (b *Browser) findFile() {
	current := ""
	if doc := b.view.Document(); doc != nil {
		current = doc.Path
	}
	b.pickPath("Open a file (path, path:line or path:first-last)", current, listChangesFirst, b.goTo)
}

// PickSpec asks for one of the subject's files, and offers its specs first.
func (b *Browser) PickSpec(title string, picked func(path string)) {
	b.pickPath(title, "", listSpecsFirst, func(span scoring.Span) { picked(span.Path) })
}

func (b *Browser) pickPath(title, current string, list func(context.Context, Source) (listing, error), picked func(scoring.Span)) {
	source := b.source
	// Each letter cancels the matching before it, but must not restart the listing.
	listed := sync.OnceValues(func() (listing, error) { return list(context.Background(), source) })
	dialog.Pick(b.host, title, func(ctx context.Context, query string) ([]dialog.Match, error) {
		all, err := listed()
		if err != nil {
			return nil, err
		}
		wanted := parseQuery(query, current, all.paths)
		var matches []dialog.Match
		for _, name := range rank(ctx, all.paths, all.likely, wanted.Path) {
			span := scoring.Span{Path: name, First: wanted.First, Last: wanted.Last}
			match := dialog.Match{Label: name, Pick: func() { picked(span) }}
			if change, changed := all.changes[name]; changed {
				match.Detail = fmt.Sprintf("%s +%d −%d", change.Kind, change.Added, change.Deleted)
			}
			matches = append(matches, match)
		}
		return matches, nil
	})
}

// parseQuery splits the lines from the name. With no name they are the current file's.
func parseQuery(query, current string, paths []string) scoring.Span {
	query = strings.TrimPrefix(strings.TrimSpace(query), "./")
	if slices.Contains(paths, query) {
		return scoring.Span{Path: query}
	}
	if strings.HasPrefix(query, ":") {
		query = current + query
	}
	// The lines may be half typed.
	for _, typed := range []string{query, strings.TrimRight(strings.TrimRight(query, "0123456789"), "-")} {
		if span, err := scoring.ParseSpan(typed); err == nil {
			return span
		}
	}
	return scoring.Span{Path: strings.TrimSuffix(query, ":")}
}

// rank puts a whole path first, then whole last parts, then parts of a name or
// of a path, then loose matches. Within each, the likely files come first.
func rank(ctx context.Context, paths []string, likely int, query string) []string {
	if query == "" {
		return paths[:min(len(paths), mostMatches)]
	}
	lowered := strings.ToLower(query)
	var tiers [4][]string
	var others [2][]string
	for i, name := range paths {
		switch lower := strings.ToLower(name); {
		case name == query:
			tiers[0] = append(tiers[0], name)
		case strings.HasSuffix("/"+lower, "/"+lowered):
			tiers[1] = append(tiers[1], name)
		case i < likely && strings.Contains(path.Base(lower), lowered):
			tiers[2] = append(tiers[2], name)
		case strings.Contains(lower, lowered):
			tiers[3] = append(tiers[3], name)
		case i < likely:
			others[0] = append(others[0], name)
		default:
			others[1] = append(others[1], name)
		}
	}
	ranked := slices.Concat(tiers[:]...)
	for _, names := range others {
		if len(ranked) >= mostMatches || ctx.Err() != nil {
			break
		}
		for _, match := range fuzzy.Find(strings.ReplaceAll(query, " ", ""), names) {
			ranked = append(ranked, match.Str)
		}
	}
	return ranked[:min(len(ranked), mostMatches)]
}

func (b *Browser) goTo(span scoring.Span) {
	b.jump(span, func() {
		if lines := len(b.view.Document().Lines); span.Last > lines {
			b.host.Refuse(fmt.Errorf("%s ends at line %d; the cursor is as near as it can be", span.Path, lines))
		} else if span.Last > span.First {
			b.view.Select(span.First, span.Last)
		}
	})
}
