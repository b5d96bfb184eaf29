package baseline

import (
	"context"
	"io/fs"
	"regexp"
	"strings"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
)

// A specSource is the spec as it is on disk, for the code pane: the judged commit
// may hold another version, or none.
type specSource struct {
	// The embedded source is empty. It supplies the methods about the diff, which a spec does not have.
	codepane.StoredSource
	file *subject.File
}

func newSpecSource(s *spec.Spec) specSource {
	file := &subject.File{}
	if s != nil {
		file.Path, file.Lines = fsutil.Nearby(s.Path), s.Lines
	}
	return specSource{codepane.NewStoredSource(nil, fs.ErrNotExist), file}
}

func (specSource) Kind(string) scoring.FileKind { return scoring.SpecFile }

func (s specSource) Read(context.Context, string) (*subject.File, error) { return s.file, nil }

func (s specSource) Search(_ context.Context, query subject.Query, found func([]subject.Hit)) (scoring.Search, error) {
	expression := query.Term
	if !query.Regexp {
		expression = regexp.QuoteMeta(expression)
	}
	if strings.ToLower(query.Term) == query.Term {
		expression = "(?i)" + expression
	}
	pattern, err := regexp.Compile(expression)
	if err != nil {
		return scoring.Search{}, err
	}
	var hits []subject.Hit
	for i, line := range s.file.Lines {
		if pattern.MatchString(line) {
			excerpt := line[:min(len(line), 300)]
			hits = append(hits, subject.Hit{Path: s.file.Path, Line: i + 1, Text: excerpt, Kind: scoring.SpecFile})
		}
	}
	if len(hits) > 0 {
		found(hits)
	}
	return scoring.Search{Term: query.Term, Hits: scoring.Hits{Spec: len(hits)}}, nil
}

func (e *Editor) specSpan(first, last int) scoring.Span {
	return scoring.Span{Path: e.pane.Source().(specSource).file.Path, First: first, Last: max(first, last)}
}
