package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// IsImport reports whether the evaluation is a report as it stands, which a
// person reviews rather than edits.
func IsImport(e *scoring.Evaluation) bool {
	return e.Origin.Import != nil && !e.Origin.Import.Reviewed
}

// Review makes a person's own evaluation from an imported one. Every check is
// open with its claim, and holds the citations and the search that the report
// gave, so setting its verdict to the claim's confirms it. That is refused only
// for a claim that lacks evidence, and each such claim has a Doubt.
func Review(imported *scoring.Evaluation, judge string) (*scoring.Evaluation, error) {
	if !IsImport(imported) {
		return nil, errors.New("this evaluation is no imported report; `specjudge import` makes one")
	}
	review := imported.Clone()
	origin := *imported.Origin.Import
	origin.Reviewed = true
	review.Origin.Import = &origin
	var actions []scoring.Action
	for entry := range imported.AllChecks() {
		actions = append(actions, scoring.SetCheck{Ref: entry.Ref, Judgement: reopened(entry.Judgement)})
	}
	details := scoring.Details{Judge: strings.TrimSpace(judge), Author: imported.Author, Derived: imported.Derived}
	if _, err := review.Apply(append(actions, scoring.SetDetails{Details: details})...); err != nil {
		return nil, err
	}
	return review, nil
}

func reopened(judgement scoring.Judgement) scoring.Judgement {
	// A verdict may have been marked on the import since.
	claim := judgement.Claim
	if judgement.Verdict != scoring.Open && (claim == nil || claim.Verdict != judgement.Verdict) {
		judgement.Claim = &scoring.Claim{
			Verdict:   judgement.Verdict,
			Citations: judgement.Citations,
			Evidence:  judgement.Searched,
		}
	}
	judgement.Verdict, judgement.Borderline = scoring.Open, false
	return judgement
}

// A Started is a review that is on disk and ready to open.
type Started struct {
	// Path is the person's own evaluation, and ImportPath the report's.
	Path, ImportPath string
	// Resumed is set when the review was there already.
	Resumed bool
	// Notices are those of an import that was made just now.
	Notices []string
}

// StartReview imports a report, or finds its earlier import, and starts or
// resumes a person's review of it. The request's Judge, Pass and Output are the
// person's. With no repository the error matches subject.ErrUnavailable.
func StartReview(ctx context.Context, reportPath string, request Request) (Started, error) {
	person := request
	request.Judge, request.Pass, request.Output = "", 0, ""
	if person.Output != "" {
		request.Dir = filepath.Dir(person.Output)
	}
	imported, err := Prepare(ctx, reportPath, request)
	if err != nil {
		return Started{}, err
	}
	if imported.Unavailable != nil {
		return Started{}, fmt.Errorf("a review needs the code that the report judged: %w", imported.Unavailable)
	}
	var notices []string
	if !imported.Exists {
		if err := imported.Save(); err != nil {
			return Started{}, err
		}
		notices = slices.Concat(imported.Notices, []string{imported.Summary()})
	}
	judge := cmp.Or(strings.TrimSpace(person.Judge), imported.defaultJudge)
	started, err := ReviewImport(imported.Path, judge, person.Pass, person.Output)
	started.Notices = notices
	return started, err
}

// ReviewImport starts or resumes the judge's review of an imported evaluation,
// beside it. An output, if given, is the review's path in that same folder.
func ReviewImport(importPath, judge string, pass int, output string) (Started, error) {
	imported, err := evalfile.Load(importPath)
	if err != nil {
		return Started{}, err
	}
	review, err := Review(imported, judge)
	if err != nil {
		return Started{}, &text.Error{Path: importPath, Err: err}
	}
	review.Pass = pass
	isSameReview := func(other *scoring.Evaluation) bool {
		reviewed := other.Origin.Import != nil && other.Origin.Import.Reviewed
		return reviewed && strings.EqualFold(other.Judge, review.Judge) && sameClaims(review, other)
	}
	started := Started{Path: output, ImportPath: importPath}
	if output == "" {
		usual := filepath.Join(filepath.Dir(importPath), evalfile.EvaluationName(review.Details, review.Subject))
		started.Path, _ = freePath(usual, imported.Origin.Import.Report, isSameReview)
	}
	err = evalfile.Create(started.Path, review)
	if errors.Is(err, fs.ErrExist) {
		other, loadErr := evalfile.Load(started.Path)
		if loadErr == nil && isSameReview(other) {
			started.Resumed = true
			return started, nil
		}
	}
	return started, err
}
