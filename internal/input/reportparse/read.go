package reportparse

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// Read reads a report in any encoding that people save.
func Read(path string) (*Report, error) {
	content, err := text.ReadFile(path, text.MaxDocument)
	if err != nil {
		return nil, err
	}
	return Parse(path, content)
}

// Parse reads decoded content. It fails if that is no report, or over a limit.
func Parse(path, content string) (*Report, error) {
	if err := text.RefuseConflict(path, content); err != nil {
		return nil, err
	}
	doc, err := markdown.Parse(path, content)
	if err != nil {
		return nil, err
	}
	r := &reader{Report: &Report{Path: path}, stories: newStoryIndex(), noted: map[Note]bool{}, lastTable: &Tallies{}}
	r.walk(doc)
	if len(r.entries) > scoring.MaxChecks+maxSummaryEntries || r.rowCount > scoring.MaxChecks {
		return nil, text.Errorf(path, 0, "the report is over the limit of 100,000 checks; split it")
	}
	if !r.Own {
		r.readHeader(doc)
	}
	r.group()
	r.readStatements()
	r.checkCompleteness()
	r.nameAll()
	if r.Kind == StatedOnly && r.Final == nil && len(r.Doubts) == 0 {
		return nil, text.Errorf(path, 0, "this is no evaluation report: it has no table of MET and UNMET verdicts, "+
			"no table of I and T for each AC, and no stated Final; name a report such as `specjudge report` writes")
	}
	byLine := func(a, b Note) int { return cmp.Compare(a.Line, b.Line) }
	slices.SortStableFunc(r.Doubts, byLine)
	slices.SortStableFunc(r.Notes, byLine)
	return r.Report, nil
}

// maxSummaryEntries leaves room for I, T and a score of each criterion.
const maxSummaryEntries = 3 * scoring.MaxChecks

// A reader gathers a report's parts in file order, and then puts them together.
type reader struct {
	*Report
	entries  []entry
	rowCount int
	listed   []listedAC
	sayings  []saying
	stories  *storyIndex
	criteria acIndex
	// hunches become doubts unless the rows give the stated Final all the same.
	hunches []Note
	noted   map[Note]bool
	// lastTable tallies the check table that the text is under.
	lastTable *Tallies
}

func (r *reader) add(to *[]Note, code Code, line int, format string, args ...any) {
	note := Note{code, line, fmt.Sprintf(format, args...)}
	if !r.noted[note] {
		r.noted[note] = true
		*to = append(*to, note)
	}
}

func (r *reader) doubt(code Code, line int, format string, args ...any) {
	r.add(&r.Doubts, code, line, format, args...)
}

func (r *reader) hunch(code Code, line int, format string, args ...any) {
	r.add(&r.hunches, code, line, format, args...)
}

func (r *reader) note(code Code, line int, format string, args ...any) {
	r.add(&r.Notes, code, line, format, args...)
}
