// Package audit checks a report. It recomputes every score from the report's
// rows, compares the results with the numbers that the report states, and looks
// up its citations in the repository.
package audit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/judging/cite"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

// A Result is the audit of one report. Its Summary follows the verdicts as written.
type Result struct {
	Report string           `json:"report"`
	Kind   reportparse.Kind `json:"kind"`
	report.Summary
	// Stated is the report's own Final.
	Stated *string `json:"stated"`
	// Strict is Final with every MET that has no evidence as UNMET.
	Strict scoring.Score `json:"strict"`
	// CitationsChecked is set when they were looked up in a repository.
	CitationsChecked bool `json:"citations_checked"`
	// Findings are in file order.
	Findings []Finding `json:"findings"`
}

// Count counts the findings of one severity.
func (r *Result) Count(severity Severity) int {
	count := 0
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// An auditor holds the state of one report's audit.
type auditor struct {
	*reportparse.Report
	result *Result
	// seen keeps a finding from being added twice.
	seen map[Finding]bool
	// resolve is nil with no repository.
	resolve reportparse.Resolver
	// asWritten is the report as an evaluation, and scored its result.
	asWritten *scoring.Evaluation
	scored    scoring.Result
}

// Check audits a report. With no resolver its citations are taken on trust.
func Check(ctx context.Context, r *reportparse.Report, resolver *cite.Resolver) (*Result, error) {
	a := &auditor{Report: r, seen: map[Finding]bool{}, result: newResult(r.Path, r.Kind)}
	if resolver != nil {
		a.resolve = resolver.ResolveFunc(ctx)
		a.result.CitationsChecked = true
	}
	if r.StatedFinal != nil {
		a.result.Stated = new(r.StatedFinal.String())
	}
	if err := a.recompute(); err != nil {
		return nil, &text.Error{Path: r.Path, Err: err}
	}
	a.explainLimits()
	a.checkStatements()
	a.checkSide()
	a.checkEvidence()
	if resolver != nil {
		a.checkHead(resolver)
		if resolver.Err() != nil {
			return nil, resolver.Err()
		}
		if err := a.checkDoubts(ctx, resolver.Subject()); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(a.result.Findings, func(x, y Finding) int { return cmp.Compare(x.Line, y.Line) })
	return a.result, ctx.Err()
}

func newResult(path string, kind reportparse.Kind) *Result {
	return &Result{Report: path, Kind: kind, Findings: []Finding{}}
}

// Failed stands in a list of results for a file that could not be audited.
func Failed(path string, err error) *Result {
	result := newResult(path, reportparse.StatedOnly)
	result.Scope, result.Gates = scoring.ScopeNotApplicable, map[scoring.GateName]scoring.GateState{}
	result.Stories, result.Checks, result.Gaps = []report.StorySummary{}, []report.CheckSummary{}, []scoring.Gap{}
	finding := Finding{Code: Unreadable, Severity: Error, Line: 1, Message: err.Error()}
	if fault, ok := errors.AsType[*text.Error](err); ok {
		finding.Line, finding.Message = max(fault.Line, 1), fault.Err.Error()
	}
	result.Findings = append(result.Findings, finding)
	return result
}

// canRecompute reports whether the rows are whole and their grouping is clear.
func (a *auditor) canRecompute() bool {
	return a.Kind != reportparse.StatedOnly && len(a.BlockingWarnings) == 0
}

// explainLimits says what could not be recomputed, and why.
func (a *auditor) explainLimits() {
	for _, warning := range a.BlockingWarnings {
		a.add(Warning, warning.Code, warning.Line, "%s; so no Final is given", warning.Message)
	}
	for _, note := range a.Notes {
		severity := Warning
		if note.Code == reportparse.PriorityAssumed {
			severity = Note
		}
		a.add(severity, note.Code, note.Line, "%s", note.Message)
	}
	switch {
	case a.StatedFinal != nil && a.Kind == reportparse.StatedOnly:
		a.add(Warning, FinalUnverified, a.StatedFinal.Line,
			"the stated Final %s is unverified: no table gives each check or each AC a score", a.StatedFinal)
	case a.StatedFinal != nil && !a.canRecompute():
		a.add(Warning, FinalUnverified, a.StatedFinal.Line, "the stated Final %s is unverified", a.StatedFinal)
	case a.Kind == reportparse.PerAC && a.canRecompute():
		a.add(Note, SummaryOnly, a.Stories[0].ACs[0].Line,
			"the report scores each AC and not each check, so its arithmetic is audited and its evidence is not")
	case a.canRecompute() && a.result.Open > 0:
		a.add(Note, Draft, 1, "%s open, so there is no Final, only a range", text.Count(a.result.Open, "check"))
	}
	if a.SelfJudged {
		a.add(Warning, JudgeIsAuthor, a.JudgeLine, "the judge is the author, so this is a self-assessment")
	}
}

func (a *auditor) checkHead(resolver *cite.Resolver) {
	if message, line := a.HeadMismatch(resolver.Subject().Head()); message != "" {
		a.add(Note, OtherHead, line, "citations were looked up in %s, and %s", resolver.Version(), message)
	}
}
