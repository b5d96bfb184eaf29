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
	// minContextLead is how many more lines of context make one place likelier than another.
	minContextLead = 3
	// minDistinctiveChars is the fewest letters and digits that identify a place. Shorter
	// text, such as "return nil", turns up by chance.
	minDistinctiveChars = 12
	// minContext is how many of its old neighbours such text needs around it.
	minContext = 2
)

// A search holds the state of the search for one citation.
type search struct {
	*Locator
	text lines
	// old is where the text stood. Its file is nil when only the stored text is known.
	old occurrence
	// home is the cited file in the later version.
	home     string
	homeFile lines
	homeMap  lineMap
	// against tells which files and lines are new.
	against *comparison
}

func (f *Locator) newSearch(ctx context.Context, citation scoring.Citation) (t *search, err error) {
	t = &search{
		Locator: f,
		text:    unindent(strings.Split(citation.Text, "\n")),
		old:     occurrence{Span: citation.Span},
		home:    f.Path(citation.Path),
		against: f.whole,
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

func (t *search) follow(ctx context.Context) (Location, error) {
	atHome := t.text.occurrencesIn(t.home, t.homeFile)
	mapped, isMapped := t.byLineMap(atHome)
	if isMapped && t.home == t.old.Path {
		return Location{Moved, mapped.Span}, nil
	}
	if t.old.file == nil && len(atHome) > 0 {
		return t.byTextAlone(atHome), nil
	}
	added, err := t.newCopies(ctx)
	switch {
	case err != nil:
		return Location{}, err
	case isMapped:
		return t.confirmRename(mapped, added), nil
	case t.old.file == nil && len(added) > 0:
		return t.byTextAlone(added), nil
	case t.old.file != nil:
		if place, found := t.byTextAndContext(atHome, added); found {
			return place, nil
		}
	}
	return t.closest(ctx)
}

// byLineMap finds the text where git says that its lines went. If git saw them
// change, as it does for indentation, the text must stand once on each side of that change.
func (t *search) byLineMap(atHome []occurrence) (occurrence, bool) {
	if t.old.file == nil {
		return occurrence{}, false
	}
	region := t.homeMap.region(t.old.Span)
	found := keep(atHome, func(s occurrence) bool { return s.inside(region) })
	if len(found) != 1 {
		return occurrence{}, false
	}
	if !t.homeMap.touches(t.old.Span) {
		return found[0], true
	}
	source := t.homeMap.reversed().region(region)
	return found[0], !slices.ContainsFunc(t.oldCopies(), func(s occurrence) bool { return s.inside(source) })
}

// oldCopies are the other places where the old file had the same text.
func (t *search) oldCopies() []occurrence {
	return keep(t.text.occurrencesIn(t.old.Path, t.old.file), func(s occurrence) bool { return s.Span != t.old.Span })
}

// otherFiles lists the other changed files that the text could have moved to.
// Code that now stands only in a test or a spec is not the evidence that it was.
func (t *search) otherFiles() []string {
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

// newCopies are the places in other files where the text is new. A copy that
// was there all along is not where the cited lines went.
func (t *search) newCopies(ctx context.Context) ([]occurrence, error) {
	var added []occurrence
	for _, path := range t.otherFiles() {
		file, err := t.read(ctx, path)
		if err != nil {
			return nil, err
		}
		matches := t.text.occurrencesIn(path, file)
		if len(matches) == 0 {
			continue
		}
		fileMap, err := t.against.lineMap(ctx, path)
		if err != nil {
			return nil, err
		}
		added = append(added, newAmong(matches, fileMap)...)
	}
	return added, nil
}

func newAmong(matches []occurrence, m lineMap) []occurrence {
	back := m.reversed()
	return keep(matches, func(s occurrence) bool { return back.touches(s.Span) })
}

// confirmRename doubts git's rename when the text is in several new files, since git then just picks one.
func (t *search) confirmRename(mapped occurrence, added []occurrence) Location {
	rivals := keep(added, func(s occurrence) bool { return t.against.byPath[s.Path].Status == subject.Added })
	if best, isClear := t.likeliest(append(rivals, mapped), nil); isClear {
		return Location{Moved, best.Span}
	}
	return Location{Ambiguous, mapped.Span}
}

// byTextAlone is for a citation whose old surroundings are not known.
func (t *search) byTextAlone(matches []occurrence) Location {
	distance := func(s occurrence) int { return max(s.First-t.old.First, t.old.First-s.First) }
	nearest := slices.MinFunc(matches, func(a, b occurrence) int { return cmp.Compare(distance(a), distance(b)) })
	if len(matches) == 1 && (t.text.significantChars() >= minDistinctiveChars || nearest.Span == t.old.Span) {
		return Location{Moved, nearest.Span}
	}
	return Location{Ambiguous, nearest.Span}
}

// byTextAndContext is for text that moved. It reports false if the text is not found intact.
func (t *search) byTextAndContext(atHome, added []occurrence) (Location, bool) {
	copies := t.oldCopies()
	// First trust the diff: match the copies that it removed with those that it added.
	arrived := slices.Concat(newAmong(atHome, t.homeMap), added)
	best, isClear := t.likeliest(arrived, keep(copies, func(s occurrence) bool { return t.homeMap.touches(s.Span) }))
	if isClear && (t.text.significantChars() >= minDistinctiveChars || t.old.sharedContext(best) >= minContext) {
		return Location{Moved, best.Span}, true
	}
	// Git may have matched the moved lines with their duplicate; the context can tell.
	other, isClear := t.likeliest(slices.Concat(atHome, added), copies)
	if isClear && t.old.sharedContext(other) >= minContextLead {
		return Location{Moved, other.Span}, true
	}
	return Location{Ambiguous, best.Span}, len(arrived) > 0 && t.text.significantChars() >= minDistinctiveChars
}

// likeliest is the occurrence whose context is most like the old one's. That is clear
// if it leads every other one, and fits no duplicate nearly as well.
func (t *search) likeliest(matches, copies []occurrence) (best occurrence, isClear bool) {
	if len(matches) == 0 {
		return occurrence{}, false
	}
	shared := t.old.sharedContext
	best = slices.MaxFunc(matches, func(a, b occurrence) int { return cmp.Compare(shared(a), shared(b)) })
	threshold := shared(best) - minContextLead
	hasRival := slices.ContainsFunc(matches, func(s occurrence) bool {
		return s.Span != best.Span && shared(s) > threshold
	})
	fitsCopy := slices.ContainsFunc(copies, func(s occurrence) bool { return s.sharedContext(best) > threshold })
	return best, !hasRival && !fitsCopy
}

func keep(matches []occurrence, wanted func(occurrence) bool) []occurrence {
	return slices.DeleteFunc(slices.Clone(matches), func(s occurrence) bool { return !wanted(s) })
}
