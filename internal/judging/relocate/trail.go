package relocate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

const (
	// lead is how many more lines of context make one place likelier than another.
	lead = 3
	// telling is the fewest letters and digits that identify a place. Shorter
	// text, such as "return nil", turns up by chance.
	telling = 12
	// minContext is how many of its old neighbours such text needs around it.
	minContext = 2
)

// A trail holds the state of the search for one citation.
type trail struct {
	*Follower
	text lines
	// old is where the text stood. Its file is nil when only the stored text is known.
	old site
	// home is the cited file in the later version.
	home     string
	homeFile lines
	homeMap  lineMap
	// against tells which files and lines are new.
	against *comparison
}

func (f *Follower) trail(ctx context.Context, citation scoring.Citation) (t *trail, err error) {
	t = &trail{
		Follower: f,
		text:     unindent(strings.Split(citation.Text, "\n")),
		old:      site{Span: citation.Span},
		home:     f.Path(citation.Path),
		against:  f.whole,
	}
	t.homeFile, err = f.read(ctx, t.home)
	if err != nil || f.between == nil {
		return t, err
	}
	old, err := f.between.before(ctx, citation.Path)
	if err != nil || !within(citation.Span, old) {
		return t, err
	}
	committed := old[citation.First-1 : citation.Last]
	if committed.asStored() != t.text.asStored() {
		// A citation of a work tree may be of lines that its commit never had.
		return t, nil
	}
	t.text = committed
	t.old.file = old
	t.against = f.between
	t.homeMap, err = f.between.lineMap(ctx, t.home)
	return t, err
}

func (t *trail) follow(ctx context.Context) (Place, error) {
	atHome := t.text.sitesIn(t.home, t.homeFile)
	mapped, isMapped := t.byLineMap(atHome)
	if isMapped && t.home == t.old.Path {
		return Place{Moved, mapped.Span}, nil
	}
	if t.old.file == nil && len(atHome) > 0 {
		return t.byTextAlone(atHome), nil
	}
	arrivals, err := t.arrivals(ctx)
	switch {
	case err != nil:
		return Place{}, err
	case isMapped:
		return t.confirmRename(mapped, arrivals), nil
	case t.old.file == nil && len(arrivals) > 0:
		return t.byTextAlone(arrivals), nil
	case t.old.file != nil:
		if place, found := t.byTextAndContext(atHome, arrivals); found {
			return place, nil
		}
	}
	return t.closest(ctx)
}

// byLineMap finds the text where git says that its lines went. If git saw them
// change, as it does for indentation, the text must stand once on each side of that change.
func (t *trail) byLineMap(atHome []site) (site, bool) {
	if t.old.file == nil {
		return site{}, false
	}
	region := t.homeMap.region(t.old.Span)
	found := keep(atHome, func(s site) bool { return s.inside(region) })
	if len(found) != 1 {
		return site{}, false
	}
	if !t.homeMap.touches(t.old.Span) {
		return found[0], true
	}
	source := t.homeMap.reversed().region(region)
	return found[0], !slices.ContainsFunc(t.twins(), func(s site) bool { return s.inside(source) })
}

// twins are the other places where the old file had the same text.
func (t *trail) twins() []site {
	return keep(t.text.sitesIn(t.old.Path, t.old.file), func(s site) bool { return s.Span != t.old.Span })
}

// elsewhere lists the other changed files that the text could have moved to.
// Code that now stands only in a test or a spec is not the evidence that it was.
func (t *trail) elsewhere() []string {
	var paths []string
	for _, change := range t.against.changes {
		sameKind := filekind.Of(change.Path) == filekind.Of(t.old.Path) && isProse(change.Path) == isProse(t.old.Path)
		if change.Path != t.home && change.Status != subject.Deleted && !change.Binary && sameKind {
			paths = append(paths, change.Path)
		}
	}
	return paths
}

func isProse(path string) bool {
	return slices.ContainsFunc([]string{".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt"}, func(ending string) bool {
		return strings.HasSuffix(strings.ToLower(path), ending)
	})
}

// arrivals are the places in other files where the text is new. A copy that
// was there all along is not where the cited lines went.
func (t *trail) arrivals(ctx context.Context) ([]site, error) {
	var arrivals []site
	for _, path := range t.elsewhere() {
		file, err := t.read(ctx, path)
		if err != nil {
			return nil, err
		}
		sites := t.text.sitesIn(path, file)
		if len(sites) == 0 {
			continue
		}
		fileMap, err := t.against.lineMap(ctx, path)
		if err != nil {
			return nil, err
		}
		arrivals = append(arrivals, newAmong(sites, fileMap)...)
	}
	return arrivals, nil
}

func newAmong(sites []site, m lineMap) []site {
	back := m.reversed()
	return keep(sites, func(s site) bool { return back.touches(s.Span) })
}

// confirmRename doubts git's rename when the text is in several new files, since git then just picks one.
func (t *trail) confirmRename(mapped site, arrivals []site) Place {
	rivals := keep(arrivals, func(s site) bool { return t.against.byPath[s.Path].Status == subject.Added })
	if best, isClear := t.likeliest(append(rivals, mapped), nil); isClear {
		return Place{Moved, best.Span}
	}
	return Place{Ambiguous, mapped.Span}
}

// byTextAlone is for a citation whose old surroundings are not known.
func (t *trail) byTextAlone(sites []site) Place {
	distance := func(s site) int { return max(s.First-t.old.First, t.old.First-s.First) }
	nearest := slices.MinFunc(sites, func(a, b site) int { return cmp.Compare(distance(a), distance(b)) })
	if len(sites) == 1 && (t.text.substance() >= telling || nearest.Span == t.old.Span) {
		return Place{Moved, nearest.Span}
	}
	return Place{Ambiguous, nearest.Span}
}

// byTextAndContext is for text that moved. It reports false if the text is not found intact.
func (t *trail) byTextAndContext(atHome, arrivals []site) (Place, bool) {
	twins := t.twins()
	// First trust the diff: match the copies that it removed with those that it added.
	arrived := slices.Concat(newAmong(atHome, t.homeMap), arrivals)
	best, isClear := t.likeliest(arrived, keep(twins, func(s site) bool { return t.homeMap.touches(s.Span) }))
	if isClear && (t.text.substance() >= telling || t.old.sharedContext(best) >= minContext) {
		return Place{Moved, best.Span}, true
	}
	// Git may have matched the moved lines with their twin; the context can tell.
	other, isClear := t.likeliest(slices.Concat(atHome, arrivals), twins)
	if isClear && t.old.sharedContext(other) >= lead {
		return Place{Moved, other.Span}, true
	}
	return Place{Ambiguous, best.Span}, len(arrived) > 0 && t.text.substance() >= telling
}

// likeliest is the site whose context is most like the old one's. That is clear
// if it leads every other site, and fits no twin nearly as well.
func (t *trail) likeliest(sites, twins []site) (best site, isClear bool) {
	if len(sites) == 0 {
		return site{}, false
	}
	shared := t.old.sharedContext
	best = slices.MaxFunc(sites, func(a, b site) int { return cmp.Compare(shared(a), shared(b)) })
	threshold := shared(best) - lead
	hasRival := slices.ContainsFunc(sites, func(s site) bool { return s.Span != best.Span && shared(s) > threshold })
	fitsTwin := slices.ContainsFunc(twins, func(twin site) bool { return twin.sharedContext(best) > threshold })
	return best, !hasRival && !fitsTwin
}

func keep(sites []site, wanted func(site) bool) []site {
	return slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return !wanted(s) })
}
