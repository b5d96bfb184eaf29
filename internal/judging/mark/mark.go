// Package mark records verdicts. It holds the rules for what a change of verdict clears, and it
// applies the JSON Lines scripts of the mark command.
//
// A script's rows are parsed, then resolved against the repository, which is slow, and then
// applied, which is quick enough to do while the evaluation's file is locked.
package mark

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/cite"
	"github.com/specjudge/specjudge/internal/judging/doubt"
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
// along with all the others, unless there are so many that the file is of another kind.
func Parse(name, jsonLines string) (*Script, error) {
	if err := text.RefuseConflict(name, jsonLines); err != nil {
		return nil, err
	}
	content := strings.TrimSpace(jsonLines)
	if strings.HasPrefix(content, "[") && strings.HasSuffix(content, "]") {
		return nil, text.Errorf(name, 0,
			"this is one JSON array; write each object on a line of its own, as `jq -c '.[]'` does")
	}
	script := &Script{name: name}
	const maxUnreadableRows = 1000
	var faults []error
	number := 0
	for line := range strings.Lines(jsonLines) {
		number++
		// Files that were joined keep each one's byte-order mark.
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		if line == "" {
			continue
		}
		row := parseRow(number, line)
		script.rows = append(script.rows, row)
		if row.err != nil {
			faults = append(faults, script.withLocation(row, row.err))
		}
		if len(faults) > maxUnreadableRows {
			summary := errors.New("nothing was recorded, and the rest was not read; give JSON Lines")
			return nil, errors.Join(append(faults[:maxErrorsShown], summary)...)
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
	// Dismiss is a reason to dismiss the doubts about the citations.
	Dismiss *string
}

// Script is the mark as a script of one row.
func (m Mark) Script() *Script {
	return &Script{rows: []*row{{kind: checkRow, id: m.Check, fields: fields{
		Verdict: &m.Verdict, Cite: m.Cite, Search: m.Search, Regexp: m.Regexp,
		Searched: m.Searched, Fix: m.Fix, Note: m.Note, Borderline: m.Borderline, Dismiss: m.Dismiss,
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
	draft := e.Clone()
	if err := script.apply(draft); err != nil {
		return err
	}
	if err := script.examine(ctx, draft, doubt.NewExaminer(s)); err != nil {
		return err
	}
	*e = *draft
	return nil
}

// Record applies the script to an evaluation's file, and returns what was saved. It opens the
// repository only if a row needs it. Then it also returns [workspace.Notices], since the cited
// lines may differ from those on disk.
func (s *Script) Record(ctx context.Context, path, repo string) (*scoring.Evaluation, []string, error) {
	needed := slices.ContainsFunc(s.rows, (*row).needsSubject)
	if !needed && !slices.ContainsFunc(s.rows, func(r *row) bool { return r.Dismiss != nil }) {
		saved, err := evalfile.Update(path, s.apply)
		return saved, nil, err
	}
	// A dismissal can do with the stored doubts.
	w, err := workspace.Open(ctx, path, repo)
	if w == nil || err != nil && needed {
		return nil, nil, err
	}
	defer w.Close()
	if err := s.resolve(ctx, w.Subject); err != nil {
		return nil, nil, err
	}
	// A trial fills the examiner's cache, so that the repository is not read while the file is locked.
	examiner, trial := doubt.NewExaminer(w.Subject), w.Evaluation.Clone()
	if s.apply(trial) == nil {
		_, _ = examiner.Actions(ctx, trial) // Its only error, a cancellation, comes again below.
	}
	saved, err := evalfile.Update(path, func(e *scoring.Evaluation) error {
		if !evalfile.SameWork(e, w.Evaluation) {
			return text.Errorf(path, 0,
				"the file was replaced by another evaluation (%s, %s) meanwhile; run this again",
				e.Judge, e.Subject.Range())
		}
		if err := s.apply(e); err != nil {
			return err
		}
		return s.examine(ctx, e, examiner)
	})
	if err != nil || !needed {
		return saved, nil, err
	}
	return saved, workspace.Notices(ctx, saved, w.Subject), nil
}

// resolve looks up the rows' citations and runs their searches. An error in one row is kept on that
// row; only an error that stops the whole script is returned.
func (s *Script) resolve(ctx context.Context, code *subject.Subject) error {
	searches := map[subject.Query]scoring.Search{}
	finder := cite.NewFinder(code)
	for _, row := range s.rows {
		if !row.needsSubject() {
			continue
		}
		if code == nil {
			err := subject.Unavailablef("to cite or search, the repository is needed; name it with --repo")
			return s.withLocation(row, err)
		}
		row.err = row.resolve(ctx, code, finder, searches)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.Is(row.err, subject.ErrUnavailable) {
			return s.withLocation(row, row.err)
		}
	}
	return nil
}

const maxErrorsShown = 20

// apply changes the evaluation only if every row is valid.
func (s *Script) apply(e *scoring.Evaluation) error {
	draft := e.Clone()
	var errs []error
	for _, row := range s.rows {
		if err := row.apply(draft); err != nil {
			errs = append(errs, s.withLocation(row, err))
		}
	}
	switch count := len(errs); {
	case count == 0:
		*e = *draft
		return nil
	case s.name == "":
		return errs[0]
	default:
		summary := fmt.Errorf("nothing was recorded; mend %s of %d and run this again",
			text.Count(count, "row"), len(s.rows))
		return errors.Join(append(errs[:min(count, maxErrorsShown)], summary)...)
	}
}

// withLocation adds the script's name and the row's line number to an error.
func (s *Script) withLocation(r *row, err error) error {
	if s.name == "" {
		return err
	}
	return &text.Error{Path: s.name, Line: r.line, Err: err}
}
