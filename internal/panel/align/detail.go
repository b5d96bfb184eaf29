package align

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Detail says how much a member tells of its checks.
type Detail int

// The details, from the most to the least.
const (
	// Verdicts is a verdict for each check.
	Verdicts Detail = iota
	// Counts is only how many of each AC's checks are met.
	Counts
	// Shares is only a decimal for each AC, so even the number of checks is unknown.
	Shares
)

// addPlaceholderRows gives a report that has only I and T for each AC made-up
// checks that add up to the same scores, so that it can be scored like any other.
func addPlaceholderRows(report *reportparse.Report) (Detail, error) {
	const maxRows = 100_000
	detail, rowsLeft := Counts, int64(maxRows)
	for ac := range report.ACs() {
		for _, axis := range []reportparse.Axis{reportparse.Implementation, reportparse.Tests} {
			figure := ac.I
			if axis == reportparse.Tests {
				figure = ac.T
			}
			hasRows := slices.ContainsFunc(ac.Rows, func(row *reportparse.Row) bool { return row.Axis == axis })
			if !figure.Known() || hasRows {
				continue
			}
			met, total := int64(figure.Met), int64(figure.Total)
			if !figure.Counted() {
				share := figure.Score().Rat()
				detail, met, total = Shares, share.Num().Int64(), share.Denom().Int64()
			}
			if !isShare(met, total) || total > rowsLeft {
				return detail, text.Errorf(report.Path, ac.Line,
					"%s of %s cannot be read as a share of its checks; write it as a count, such as 2/3", axis, ac.Name)
			}
			rowsLeft -= total
			template := reportparse.Row{Line: ac.Line, Axis: axis, Name: ac.Name, Text: ac.Text}
			ac.Rows = append(ac.Rows, placeholderRows(template, met, total)...)
		}
	}
	report.Kind = reportparse.PerCheck
	return detail, nil
}

func isShare(met, total int64) bool { return total >= 1 && met >= 0 && met <= total }

// placeholderRows makes total numbered copies of a row, the first met of them MET.
func placeholderRows(template reportparse.Row, met, total int64) []*reportparse.Row {
	rows := make([]*reportparse.Row, total)
	for i := range total {
		row := template
		row.ID = scoring.CheckID(fmt.Sprint(row.Axis, i+1))
		row.Verdict = scoring.Unmet
		if i < met {
			row.Verdict = scoring.Met
		}
		rows[i] = &row
	}
	return rows
}

// Verdict is the member's verdict on a check. If the member has only scores for each AC,
// the verdict is known only when all or none of the AC's checks of that kind are met, and
// is open otherwise.
func (m *Member) Verdict(ref scoring.CheckRef) scoring.Verdict {
	verdict := m.Judgement(ref).Verdict
	if m.Detail == Verdicts {
		return verdict
	}
	own := m.LocalRef(ref).Requirement()
	ac, _ := m.Evaluation.Baseline.AC(own)
	for _, check := range ac.Checks {
		if check.ID.IsTest() == ref.ID().IsTest() && m.Evaluation.Checks[own.Check(check.ID)].Verdict != verdict {
			return scoring.Open
		}
	}
	return verdict
}
