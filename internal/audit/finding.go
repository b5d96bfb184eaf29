package audit

import (
	"fmt"

	"github.com/specjudge/specjudge/internal/reportread"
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
	StatedFinalDiffers reportread.Code = "stated-final-differs"
	StatedScoreDiffers reportread.Code = "stated-score-differs"
	StatedCountDiffers reportread.Code = "stated-count-differs"
	StatedBandDiffers  reportread.Code = "stated-band-differs"
	StatedScopeDiffers reportread.Code = "stated-scope-differs"
	MetWithoutCitation reportread.Code = "met-without-citation"
	CitationMissing    reportread.Code = "citation-file-missing"
	CitationAmbiguous  reportread.Code = "citation-ambiguous"
	CitationBadLines   reportread.Code = "citation-bad-lines"
	Unreadable         reportread.Code = "report-unreadable"

	FinalUnverified    reportread.Code = "final-unverified"
	CitationShorthand  reportread.Code = "citation-shorthand"
	CitationOutside    reportread.Code = "citation-outside-diff"
	UnmetWithoutSearch reportread.Code = "unmet-without-search"
	GateWithoutCommand reportread.Code = "gate-without-command"
	AdjustedUnclear    reportread.Code = "adjusted-final-unclear"
	WeightDiffers      reportread.Code = "weight-differs"
	HarnessDiffers     reportread.Code = "harness-differs"
	JudgeIsAuthor      reportread.Code = "judge-is-author"
	NoTCheck           reportread.Code = "no-t-check"

	SummaryOnly reportread.Code = "summary-only"
	Draft       reportread.Code = "draft"
	OtherHead   reportread.Code = "other-head"
)

// A Finding is one thing that an audit has to say.
type Finding struct {
	Code     reportread.Code `json:"code"`
	Severity Severity        `json:"severity"`
	// Line counts from 1.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// add puts a finding about the whole report on its first line.
func (a *auditor) add(severity Severity, code reportread.Code, line int, format string, args ...any) {
	finding := Finding{code, severity, max(line, 1), fmt.Sprintf(format, args...)}
	if !a.said[finding] {
		a.said[finding] = true
		a.result.Findings = append(a.result.Findings, finding)
	}
}
