package audit

import (
	"fmt"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/scoring"
)

// A Severity says whether a finding fails the audit. Only an Error does.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// The codes of findings, beside those of the reader's notes.
const (
	StatedFinalDiffers reportparse.Code = "stated-final-differs"
	StatedScoreDiffers reportparse.Code = "stated-score-differs"
	StatedCountDiffers reportparse.Code = "stated-count-differs"
	StatedBandDiffers  reportparse.Code = "stated-band-differs"
	StatedScopeDiffers reportparse.Code = "stated-scope-differs"
	MetWithoutCitation reportparse.Code = "met-without-citation"
	Unreadable         reportparse.Code = "report-unreadable"

	FinalUnverified    reportparse.Code = "final-unverified"
	CitationOutside    reportparse.Code = "citation-outside-diff"
	UnmetWithoutSearch reportparse.Code = "unmet-without-search"
	GateWithoutCommand reportparse.Code = "gate-without-command"
	AdjustedUnclear    reportparse.Code = "adjusted-final-unclear"
	WeightDiffers      reportparse.Code = "weight-differs"
	HarnessDiffers     reportparse.Code = "harness-differs"
	JudgeIsAuthor      reportparse.Code = "judge-is-author"
	NoTCheck           reportparse.Code = "no-t-check"

	CitationDiffers reportparse.Code = "citation-differs"
	DoubtDismissed  reportparse.Code = "doubt-dismissed"
	NoRepository    reportparse.Code = "no-repository"

	SummaryOnly reportparse.Code = "summary-only"
	Draft       reportparse.Code = "draft"
	OtherHead   reportparse.Code = "other-head"
)

// A Finding is one error, warning or note about a line of the report.
type Finding struct {
	Code     reportparse.Code `json:"code"`
	Severity Severity         `json:"severity"`
	// Line counts from 1.
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Check is set on a finding about one check's evidence, such as a doubt.
	Check scoring.CheckRef `json:"check,omitempty"`
}

// add records a finding once. One about the whole report, with line 0, goes on line 1.
func (a *auditor) add(severity Severity, code reportparse.Code, line int, format string, args ...any) {
	finding := Finding{Code: code, Severity: severity, Line: max(line, 1), Message: fmt.Sprintf(format, args...)}
	if !a.seen[finding] {
		a.seen[finding] = true
		a.result.Findings = append(a.result.Findings, finding)
	}
}
