package audit

import (
	"context"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// Doubted reports whether a doubt stands against any MET.
func (r *Result) Doubted() bool {
	for _, finding := range r.Findings {
		if strings.HasPrefix(string(finding.Code), "evidence-") {
			return true
		}
	}
	return false
}

// doubtFinding is a warning for a doubt that stands, and a note for one that was dismissed.
func doubtFinding(d scoring.CheckDoubt, line int) Finding {
	finding := Finding{Code: reportparse.Code(d.Code), Severity: Warning, Line: max(line, 1), Check: d.Check}
	finding.Message = fmt.Sprintf("%s: %s", d.Check, d.Why)
	if d.Dismissed != "" {
		finding.Code, finding.Severity = DoubtDismissed, Note
		finding.Message += "; dismissed: " + d.Dismissed
	}
	return finding
}

// checkDoubts examines the citations of a report's METs.
func (a *auditor) checkDoubts(ctx context.Context, code *subject.Subject) error {
	if err := doubt.NewExaminer(code).Update(ctx, a.asWritten); err != nil {
		return err
	}
	rows := a.rowsByCheck()
	for _, each := range a.asWritten.Doubts() {
		if row := rows[each.Check]; row != nil {
			a.result.Findings = append(a.result.Findings, doubtFinding(each, row.Line))
		}
	}
	return nil
}
