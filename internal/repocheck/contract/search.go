package contract

import (
	"context"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// maxHints is where [Review.Hints] stops adding lines from other files.
const maxHints = 50

// requirementID matches the ids by which contracts, specs and tests refer to each other: REQ-001, PROP-12.
var requirementID = text.Pattern(`\b[A-Z]{2,}(?:-[A-Z]+)*-\d+\b`)

// A Hint is a place that is worth reading for a dimension.
type Hint struct {
	Span scoring.Span
	// Name is a criterion's id, or the text of the line.
	Name string
}

// Hints returns a dimension's criteria, and then the lines of other files that
// mention those criteria or a requirement that they refer to.
func (r *Review) Hints(ctx context.Context, d Dimension) ([]Hint, error) {
	var hints []Hint
	var ids []string
	for _, criterion := range r.Contract.CriteriaOf(d) {
		hints = append(hints, Hint{r.Sprint.SpanOf(criterion), string(criterion.ID)})
		ids = append(ids, string(criterion.ID))
		ids = append(ids, requirementID().FindAllString(criterion.Description+" "+criterion.PassThreshold, -1)...)
	}
	if len(ids) == 0 {
		return nil, nil
	}
	query := subject.Query{Term: `\b(?:` + strings.Join(ids, "|") + `)\b`, Regexp: true}
	otherFiles := r.Files[1:]
	_, err := r.search(ctx, otherFiles, query, func(hits []subject.Hit) {
		for _, hit := range hits {
			if len(hints) >= maxHints {
				return
			}
			span := scoring.Span{Path: hit.Path, First: hit.Line, Last: hit.Line}
			hints = append(hints, Hint{span, strings.TrimSpace(hit.Text)})
		}
	})
	return hints, err
}

// Search looks through all of the review's files that hold text.
func (r *Review) Search(ctx context.Context, query subject.Query, found func([]subject.Hit)) (scoring.Search, error) {
	return r.search(ctx, r.Files, query, found)
}

func (r *Review) search(
	ctx context.Context, files []File, query subject.Query, found func([]subject.Hit),
) (scoring.Search, error) {
	textFiles := func(yield func(subject.TextFile) bool) {
		for _, file := range files {
			content, err := r.Content(file)
			if err != nil {
				continue
			}
			if !yield(subject.TextFile{Path: file.Path, Kind: file.Role.Kind(), Text: content}) {
				return
			}
		}
	}
	return subject.SearchTexts(ctx, textFiles, query, found)
}

// Kind is the kind of file that a search or a code view takes a role for.
func (r Role) Kind() scoring.FileKind {
	switch r {
	case TestRole:
		return scoring.TestFile
	case SourceRole:
		return scoring.CodeFile
	default:
		return scoring.SpecFile
	}
}
