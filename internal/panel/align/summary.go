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

// standInRows gives a report that has only I and T for each AC the unnamed rows
// that score the same, so that it is scored as any other is.
func standInRows(report *reportparse.Report) (Detail, error) {
	const mostRows = 100_000
	detail, room := Counts, int64(mostRows)
	for ac := range report.ACs() {
		for _, axis := range []reportparse.Axis{reportparse.Implementation, reportparse.Tests} {
			figure := map[reportparse.Axis]reportparse.Figure{reportparse.Implementation: ac.I, reportparse.Tests: ac.T}[axis]
			if !figure.Known() || slices.ContainsFunc(ac.Rows, func(row *reportparse.Row) bool { return row.Axis == axis }) {
				continue
			}
			met, total := int64(figure.Met), int64(figure.Total)
			if !figure.Counted() {
				share := figure.Score().Rat()
				detail, met, total = Shares, share.Num().Int64(), share.Denom().Int64()
			}
			if room -= total; met < 0 || met > total || total < 1 || room < 0 {
				return detail, text.Errorf(report.Path, ac.Line, "%s of %s cannot be read as a share of its checks; write it as a count, such as 2/3", axis, ac.Name)
			}
			for i := range total {
				row := &reportparse.Row{Line: ac.Line, Axis: axis, ID: scoring.CheckID(fmt.Sprint(axis, i+1)), Name: ac.Name, Text: ac.Text, Verdict: scoring.Unmet}
				if i < met {
					row.Verdict = scoring.Met
				}
				ac.Rows = append(ac.Rows, row)
			}
		}
	}
	report.Kind = reportparse.PerCheck
	return detail, nil
}

// Verdict is the member's verdict on one of the lineup's checks. An AC's score
// tells it only when all of that kind are met, or none is.
func (m *Member) Verdict(ref scoring.CheckRef) scoring.Verdict {
	verdict := m.Judgement(ref).Verdict
	if m.Detail == Verdicts {
		return verdict
	}
	own := m.Own(ref).Requirement()
	ac, _ := m.Evaluation.Baseline.AC(own)
	for _, check := range ac.Checks {
		if check.ID.IsTest() == ref.ID().IsTest() && m.Evaluation.Checks[own.Check(check.ID)].Verdict != verdict {
			return scoring.Open
		}
	}
	return verdict
}
