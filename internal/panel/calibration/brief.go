package calibration

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/panel/align"
)

// A Line is one labelled fact of the analysis, for a screen too narrow for tables.
type Line struct{ Label, Text string }

// SplitText is "5 of 24 (21%)".
func (f Figures) SplitText() string {
	if f.Compared == 0 {
		return "n/a"
	}
	return fmt.Sprintf("%d of %d (%s)", f.Split, f.Compared, percent(f.Split, f.Compared))
}

// Brief gives the main figures of a group on one line.
func (a *Analysis) Brief(f Figures) string {
	return fmt.Sprintf("split %s · agreement %s · kappa %s · Gwet %s", f.SplitText(), f.Percent, a.kappa(f), f.AC1)
}

// GroupLines are the figures of each kind of check, the rubric and each AC.
func (a *Analysis) GroupLines() []Line {
	var lines []Line
	for _, g := range a.subgroups() {
		if g.Figures != nil {
			lines = append(lines, Line{g.name, a.Brief(*g.Figures)})
		}
	}
	if a.After != nil && a.After.Rubric != nil {
		lines = append(lines, Line{"Rubric, after", a.Brief(*a.After.Rubric)})
	}
	return lines
}

func (a *Analysis) subgroups() []group {
	groups := []group{{"I-checks", &a.IChecks}, {"T-checks", &a.TChecks}, {"Rubric", a.Rubric}}
	for i := range a.ByAC {
		groups = append(groups, group{string(a.ByAC[i].AC), &a.ByAC[i].Figures})
	}
	return groups
}

// JudgeLines set each judge against the consensus, and the reference if there is one.
func (a *Analysis) JudgeLines() []Line {
	lines := make([]Line, len(a.ByJudge))
	for i, judge := range a.ByJudge {
		final := align.FormatFinal(judge.Final, judge.Range)
		lines[i] = Line{judge.Judge, fmt.Sprintf("Final %s · leniency %s · same lines %d/%d",
			final, judge.leniency(), judge.SameLines.Same, judge.SameLines.Agreed)}
		if misses := judge.Reference; misses != nil {
			lines[i].Text += fmt.Sprintf("\nagainst the reference, false METs %s; false UNMETs %s",
				align.CountAndList(misses.FalseMet), align.CountAndList(misses.FalseUnmet))
		}
	}
	return lines
}

// PairLines give Cohen's kappa for each pair of more than two judges.
func (a *Analysis) PairLines() []Line {
	if len(a.Judges) == 2 {
		return nil
	}
	lines := make([]Line, len(a.Pairs))
	for i, pair := range a.Pairs {
		lines[i] = Line{
			pair.A + " and " + pair.B, fmt.Sprintf("agreement %s · kappa %s", pair.Percent, pair.Kappa.withInterval()),
		}
	}
	return lines
}

// ScreenWarnings are the warnings, except those that only say why a figure is undefined.
func (a *Analysis) ScreenWarnings() []string { return slices.Concat(a.notes, a.session.Differences) }
