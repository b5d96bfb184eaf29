package reportparse

import (
	"cmp"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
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
	doc, err := markdown.Parse(path, markdown.WithoutColour(content))
	if err != nil {
		return nil, err
	}
	rec := readRecord(doc)
	r := &Report{Path: path, Header: rec.Header}
	if hasStrictLayout(doc, rec) {
		err = readStrict(newBuilder(r), doc, rec)
	} else {
		err = readTolerant(newBuilder(r), doc)
	}
	if err != nil {
		return nil, err
	}
	if r.Kind == StatedOnly && r.StatedFinal == nil && len(r.BlockingWarnings) == 0 {
		return nil, text.Errorf(path, 0, "this is no evaluation report: it has no table of MET and UNMET verdicts, "+
			"no table of I and T for each AC, and no stated Final; name a report such as `specjudge report` writes")
	}
	byLine := func(a, b Note) int { return cmp.Compare(a.Line, b.Line) }
	slices.SortStableFunc(r.BlockingWarnings, byLine)
	slices.SortStableFunc(r.Notes, byLine)
	return r, nil
}
