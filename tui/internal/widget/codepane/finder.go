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

const maxMatches = 200

func (p *Pane) findFile() {
	current := ""
	if doc := p.view.Document(); doc != nil {
		current = doc.Path
	}
	p.pickPath("Open a file (path, path:line or path:first-last)", current, listChangesFirst, p.goTo)
}

// PickSpec asks for one of the subject's files, and offers its specs first.
func (p *Pane) PickSpec(title string, picked func(path string)) {
	p.pickPath(title, "", listSpecsFirst, func(span scoring.Span) { picked(span.Path) })
}

// A lister lists the paths of a source in the order in which to suggest them.
type lister func(context.Context, Source) (listing, error)

func (p *Pane) pickPath(title, current string, list lister, picked func(scoring.Span)) {
	source := p.source
	// Each typed letter cancels the last matching job, so the listing must not use that job's context.
	listed := sync.OnceValues(func() (listing, error) { return list(context.Background(), source) })
	dialog.Pick(p.host, title, func(ctx context.Context, query string) ([]dialog.Match, error) {
		all, err := listed()
		if err != nil {
			return nil, err
		}
		wanted := parseQuery(query, current, all.paths)
		var matches []dialog.Match
		for _, name := range rank(ctx, all.paths, all.likely, wanted.Path) {
			span := scoring.Span{Path: name, First: wanted.First, Last: wanted.Last, Base: wanted.Base}
			match := dialog.Match{Label: name, Pick: func() { picked(span) }}
			if change, changed := all.changes[name]; changed {
				match.Detail = fmt.Sprintf("%s +%d −%d", change.Kind, change.Added, change.Deleted)
			}
			matches = append(matches, match)
		}
		return matches, nil
	})
}

// parseQuery splits a query such as "main.go:3-9" into a name and lines. With no name, the lines
// are in the current file.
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

// rank returns the paths that match a query, best first: the exact path, paths that end with it,
// likely files whose name contains it, other paths that contain it, and then fuzzy matches. The
// likely files are paths[:likely].
func rank(ctx context.Context, paths []string, likely int, query string) []string {
	if query == "" {
		return paths[:min(len(paths), maxMatches)]
	}
	lowered := strings.ToLower(query)
	var exact, bySuffix, byName, byPath, likelyRest, rest []string
	for i, name := range paths {
		switch lower := strings.ToLower(name); {
		case name == query:
			exact = append(exact, name)
		case strings.HasSuffix("/"+lower, "/"+lowered):
			bySuffix = append(bySuffix, name)
		case i < likely && strings.Contains(path.Base(lower), lowered):
			byName = append(byName, name)
		case strings.Contains(lower, lowered):
			byPath = append(byPath, name)
		case i < likely:
			likelyRest = append(likelyRest, name)
		default:
			rest = append(rest, name)
		}
	}
	ranked := slices.Concat(exact, bySuffix, byName, byPath)
	for _, names := range [][]string{likelyRest, rest} {
		if len(ranked) >= maxMatches || ctx.Err() != nil {
			break
		}
		for _, match := range fuzzy.Find(strings.ReplaceAll(query, " ", ""), names) {
			ranked = append(ranked, match.Str)
		}
	}
	return ranked[:min(len(ranked), maxMatches)]
}

func (p *Pane) goTo(span scoring.Span) {
	p.jump(span, func() {
		if lines := len(p.view.Document().Lines); span.Last > lines {
			p.host.ShowError(fmt.Errorf("%s ends at line %d; the cursor is as near as it can be", span.Path, lines))
		} else if span.Last > span.First {
			p.view.Select(span.First, span.Last)
		}
	})
}
