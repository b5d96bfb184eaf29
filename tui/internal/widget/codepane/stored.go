package codepane

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// StoredSource is a source made of citations, for when the repository is not available.
// Each file is its cited lines at their numbers, with blanks between.
type StoredSource struct {
	byPath map[string][]scoring.Citation
	// cause says why the repository is not available, and what to do.
	cause error
}

// NewStoredSource makes a source of the citations that have text.
func NewStoredSource(citations []scoring.Citation, cause error) StoredSource {
	stored := StoredSource{byPath: map[string][]scoring.Citation{}, cause: cause}
	// No file that can be shown has more lines. The limit keeps a damaged citation from exhausting memory.
	const maxLine = 16 << 20
	for _, citation := range citations {
		validLines := citation.First > 0 && citation.First <= citation.Last && citation.Last <= maxLine
		if validLines && citation.Text != "" {
			stored.byPath[citation.Path] = append(stored.byPath[citation.Path], citation)
		}
	}
	return stored
}

// Changes implements [Source].
func (StoredSource) Changes(context.Context) ([]subject.Change, error) { return nil, nil }

// Files implements [Source].
func (s StoredSource) Files(context.Context) ([]string, error) {
	return slices.Sorted(maps.Keys(s.byPath)), nil
}

// Kind implements [Source].
func (StoredSource) Kind(path string) scoring.FileKind { return filekind.Of(path) }

// Read implements [Source].
func (s StoredSource) Read(_ context.Context, path string) (*subject.File, error) {
	return s.read(path, false)
}

func (s StoredSource) read(path string, inBase bool) (*subject.File, error) {
	file := &subject.File{Path: path}
	for _, citation := range s.byPath[path] {
		if citation.Base != inBase {
			continue
		}
		file.Lines = append(file.Lines, make([]string, max(0, citation.Last-len(file.Lines)))...)
		copy(file.Lines[citation.First-1:citation.Last], strings.Split(citation.Text, "\n"))
	}
	if file.Lines == nil {
		return nil, fmt.Errorf("no line of %s is stored: %w", path, s.cause)
	}
	return file, nil
}

// ReadBase implements [Source].
func (s StoredSource) ReadBase(_ context.Context, path string) (*subject.File, error) {
	return s.read(path, true)
}

// Hunks implements [Source].
func (StoredSource) Hunks(context.Context, string) ([]subject.Hunk, error) { return nil, nil }

// Search implements [Source]. It always fails: a search of only the stored lines would prove nothing.
func (s StoredSource) Search(context.Context, subject.Query, func([]subject.Hit)) (scoring.Search, error) {
	return scoring.Search{}, fmt.Errorf("cannot search: %w", s.cause)
}

// Cite implements [Source], for lines that a stored citation holds.
func (s StoredSource) Cite(_ context.Context, span scoring.Span) (scoring.Citation, error) {
	for _, citation := range s.byPath[span.Path] {
		lines := strings.Split(citation.Text, "\n")
		if citation.Base == span.Base && citation.First <= span.First && span.Last-citation.First < len(lines) {
			citation.Text = strings.Join(lines[span.First-citation.First:span.Last-citation.First+1], "\n")
			citation.Span = span
			return citation, nil
		}
	}
	return scoring.Citation{}, fmt.Errorf("only stored lines can be cited: %w", s.cause)
}
