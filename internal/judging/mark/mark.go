// Package mark records a judge's work from rows of JSON, as docs/reference/scripting.md
// describes them. Rows are parsed, then resolved against the subject, which is
// slow, and then applied, which is quick enough to do under the file's lock.
package mark

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Script is rows that are applied together, or not at all.
type Script struct {
	// name is the file's, and empty for a row from the command line.
	name string
	rows []*row
}

// Parse reads JSON Lines. A faulty row is reported when the script is applied,
// along with all the others.
func Parse(name, jsonLines string) (*Script, error) {
	if err := text.RefuseConflict(name, jsonLines); err != nil {
		return nil, err
	}
	if content := strings.TrimSpace(jsonLines); strings.HasPrefix(content, "[") && strings.HasSuffix(content, "]") {
		return nil, text.Errorf(name, 0, "this is one JSON array; write each object on a line of its own, as `jq -c '.[]'` does")
	}
	script, number := &Script{name: name}, 0
	for line := range strings.Lines(jsonLines) {
		number++
		// Files that were joined keep each one's byte-order mark.
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line != "" {
			script.rows = append(script.rows, parseRow(number, line))
		}
	}
	return script, nil
}

// A Mark is one verdict on a check. What is nil is left as it was.
type Mark struct {
	Check, Verdict       string
	Cite, Search, Regexp []string
	Searched, Fix, Note  *string
	Borderline           *bool
}

// Script is the mark as a script of one row.
func (m Mark) Script() *Script {
	return &Script{rows: []*row{{kind: checkRow, id: m.Check, fields: fields{
		Verdict: &m.Verdict, Cite: m.Cite, Search: m.Search, Regexp: m.Regexp,
		Searched: m.Searched, Fix: m.Fix, Note: m.Note, Borderline: m.Borderline,
	}}}}
}

// Len is the number of rows.
func (s *Script) Len() int { return len(s.rows) }

// Apply applies JSON Lines to an evaluation in memory: all of them, or none.
// The subject may be nil if no row cites or searches.
func Apply(ctx context.Context, e *scoring.Evaluation, s *subject.Subject, name, jsonLines string) error {
	script, err := Parse(name, jsonLines)
	if err != nil {
		return err
	}
	if err := script.resolve(ctx, s); err != nil {
		return err
	}
	return script.apply(e)
}

// Record applies the script to an evaluation's file, and returns what was
// saved. It looks for the repository only if a row needs it, and then gives
// [workspace.Notices] too: the lines cited may not be those on disk.
func (s *Script) Record(ctx context.Context, path, repo string) (saved *scoring.Evaluation, notices []string, err error) {
	if !slices.ContainsFunc(s.rows, (*row).needsSubject) {
		saved, err = evalfile.Update(path, s.apply)
		return saved, nil, err
	}
	w, err := workspace.Open(ctx, path, repo)
	if err != nil {
		return nil, nil, err
	}
	defer w.Close()
	if err := s.resolve(ctx, w.Subject); err != nil {
		return nil, nil, err
	}
	saved, err = evalfile.Update(path, func(e *scoring.Evaluation) error {
		if !evalfile.SameWork(e, w.Evaluation) {
			return text.Errorf(path, 0, "the file was replaced by another evaluation (%s, %s) meanwhile; run this again", e.Judge, e.Subject.Range())
		}
		return s.apply(e)
	})
	if err != nil {
		return nil, nil, err
	}
	return saved, workspace.Notices(ctx, saved, w.Subject), nil
}

// resolve leaves a row's own fault on the row, and returns only what stops all.
func (s *Script) resolve(ctx context.Context, code *subject.Subject) error {
	searches := map[subject.Query]scoring.Search{}
	for _, row := range s.rows {
		if !row.needsSubject() {
			continue
		}
		if code == nil {
			return s.locate(row, subject.Unavailablef("to cite or search, the repository is needed; name it with --repo"))
		}
		if row.err = row.resolve(ctx, code, searches); ctx.Err() != nil {
			return ctx.Err()
		} else if errors.Is(row.err, subject.ErrUnavailable) {
			return s.locate(row, row.err)
		}
	}
	return nil
}

const faultsShown = 20

func (s *Script) apply(e *scoring.Evaluation) error {
	draft := e.Clone()
	var faults []error
	for _, row := range s.rows {
		if err := row.apply(draft); err != nil {
			faults = append(faults, s.locate(row, err))
		}
	}
	switch count := len(faults); {
	case count == 0:
		*e = *draft
		return nil
	case s.name == "":
		return faults[0]
	default:
		return errors.Join(append(faults[:min(count, faultsShown)],
			fmt.Errorf("nothing was recorded; mend %s of %d and run this again", text.Count(count, "row"), len(s.rows)))...)
	}
}

func (s *Script) locate(r *row, err error) error {
	if s.name == "" {
		return err
	}
	return &text.Error{Path: s.name, Line: r.line, Err: err}
}
