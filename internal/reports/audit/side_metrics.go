package audit

import (
	"math/big"
	"slices"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/scoring"
)

// checkSide checks E, S, R, D, harness completeness and the gates.
func (a *auditor) checkSide() {
	e := a.scored.Elicitation
	for _, stated := range a.Statements {
		switch stated.Quantity {
		case reportparse.Recall:
			a.compare(stated, a.result.Elicitation.Recall, e.Addressed, e.Addressed+e.Missed)
		case reportparse.Precision:
			a.compare(stated, a.result.Elicitation.Precision, e.Valid, e.Additions)
		case reportparse.Justified:
			a.compare(stated, a.result.Elicitation.Justified, e.FullyJustified, e.Additions)
		case reportparse.Robustness:
			if r := a.result.Robustness; r.Known() && !stated.Matches(r) {
				a.add(Error, StatedScoreDiffers, stated.Line, "R is stated as %s, and the extra tests add up to %s",
					stated, r)
			}
		case reportparse.Harness:
			a.checkHarness(stated)
		default:
		}
	}
	a.checkScope()
	a.checkTiers()
	a.checkGates()
}

func (a *auditor) compare(stated reportparse.Statement, score scoring.Score, part, whole int) {
	if score.Known() && !stated.Matches(score) {
		a.add(Error, StatedScoreDiffers, stated.Line, "%s is stated as %s, and the rows give %d/%d = %s",
			stated.Quantity, stated, part, whole, score)
	}
}

// checkHarness only warns, since the method leaves open what the figure counts.
func (a *auditor) checkHarness(stated reportparse.Statement) {
	harness := a.scored.Harness
	if !a.result.Harness.Known() || stated.Matches(a.result.Harness) {
		return
	}
	if a.BySpecjudge {
		a.compare(stated, a.result.Harness, harness.Met, harness.Total)
	} else if !stated.Matches(scoring.Fraction(harness.Tested, harness.Requirements)) {
		a.add(Warning, HarnessDiffers, stated.Line,
			"harness completeness is stated as %s, and the T-checks of the sanctioned set give %d/%d = %s",
			stated, harness.Met, harness.Total, a.result.Harness)
	}
}

func (a *auditor) checkScope() {
	if rows := a.ScopeOfRows(); rows != "" && a.Scope != "" && rows != a.Scope {
		a.add(Error, StatedScopeDiffers, a.ScopeLine, "S is stated as %s, and the rows give %s", a.Scope, rows)
	}
}

func (a *auditor) checkTiers() {
	counted := a.result.Distribution
	if counted == nil {
		return
	}
	d := scoring.Distribution{Necessary: counted.Necessary, Secondary: counted.Secondary, Nice: counted.Nice}
	for _, row := range a.Tiers {
		share := scoring.Fraction(row.Count, d.Total())
		hasPercent := row.Percent.Known() && share.Known()
		switch {
		case row.Tier == "" && row.Count != d.Total():
			a.add(Error, StatedCountDiffers, row.Line, "the total of tests is stated as %d, and the tiers add up to %d",
				row.Count, d.Total())
		case row.Tier != "" && hasPercent && !withinAPoint(row.Percent.Decimal, share):
			a.add(Error, StatedScoreDiffers, row.Line, "the share of %s tests is stated as %s%%, and %d of %d is %s%%",
				row.Tier, percent(row.Percent.Decimal, row.Percent.Digits-2), row.Count, d.Total(), percent(share, 0))
		}
	}
}

// withinAPoint allows for shares that were rounded so as to add up to 100.
func withinAPoint(stated, exact scoring.Score) bool {
	gap := new(big.Rat).Sub(stated.Rat(), exact.Rat())
	return gap.Abs(gap).Cmp(big.NewRat(1, 100)) < 0
}

func percent(share scoring.Score, digits int) string {
	return new(big.Rat).Mul(share.Rat(), big.NewRat(100, 1)).FloatString(digits)
}

func (a *auditor) checkGates() {
	adjusted := slices.ContainsFunc(a.Statements, func(s reportparse.Statement) bool {
		return s.Quantity == reportparse.Adjusted
	})
	for _, gate := range a.Gates {
		if gate.State != scoring.GateNotRun && !gate.HasCommand {
			a.add(Warning, GateWithoutCommand, gate.Line, "the gate %s is given as %s, with no command that was run",
				gate.Label, gate.State)
		}
		halvesFinal := gate.State == scoring.GateFail && gate.Name != ""
		if halvesFinal && !adjusted && a.result.Adjusted.Known() {
			a.add(Warning, AdjustedUnclear, gate.Line, "the gate %s is red, and no Adjusted Final is stated; it is %s",
				gate.Label, a.result.Adjusted)
		}
	}
}
