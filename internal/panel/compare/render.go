package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// Render lays the comparison out for a terminal or as markdown.
func (c *Comparison) Render(format document.Format) string {
	s := document.New(format, "Comparison: "+c.lineup.Title())
	s.Paragraph(fmt.Sprintf("%s of %s, ranked by Final alone.", text.Count(len(c.Implementations), "implementation"), c.lineup.Describe()))
	c.ranking(s)
	if len(c.Warnings) > 0 {
		s.Heading("Warnings")
		s.List(c.Warnings)
	}
	c.matrix(s)
	c.nobodyMet(s)
	c.pool(s)
	return s.String()
}

// columns head the implementations' columns: their names or, when those are too
// wide to stand side by side, letters that the ranking explains.
func (c *Comparison) columns() []string {
	const room, letters = 50, "abcdefghijklmnopqrstuvwxyz"
	names := make([]string, len(c.Implementations))
	for i, one := range c.Implementations {
		names[i] = one.Name
	}
	if len(strings.Join(names, "  ")) > room && len(names) <= len(letters) {
		for i := range names {
			names[i] = "(" + letters[i:i+1] + ")"
		}
	}
	return names
}

func (c *Comparison) ranking(s *document.Sheet) {
	var rows [][]string
	var sources []string
	columns := c.columns()
	for i, one := range c.Implementations {
		rank := "–"
		if one.Rank != nil {
			rank = fmt.Sprint(*one.Rank)
		}
		final := align.Standing(one.Final, one.Range)
		if c.closeCall(i) {
			final += " (" + one.Final.Exact() + ")"
		}
		name := one.Name
		if columns[i] != name {
			name = columns[i] + " " + name
		}
		rows = append(rows, []string{rank, name, final, one.elicitation(), string(one.Scope), one.harness(), one.gates()})
		sources = append(sources, fmt.Sprintf("%s: %s, judged by %s, in %s", columns[i], one.member.Evaluation.Subject.Range(), one.Judge, one.File))
	}
	s.Table([]string{"#", "Implementation", "Final", "E", "S", "Harness", "Gates"}, rows)
	s.Paragraph("E: recall / precision / justified. Gates: build, lint, unit, e2e (✓ pass, ✗ fail, – not-run, · open)")
	s.List(sources)
}

// closeCall holds when another Final reads the same and ranks apart.
func (c *Comparison) closeCall(i int) bool {
	final := c.Implementations[i].Final
	return slices.ContainsFunc(c.Implementations, func(other Implementation) bool {
		return other.Final.String() == final.String() && other.Final.Compare(final) != 0
	})
}

func (one Implementation) elicitation() string {
	e := one.member.Result().Elicitation
	if !e.Applies {
		return "n/a"
	}
	recall := e.Recall.String()
	// A report with no rubric has left nothing open: it has not graded recall.
	if e.Open > 0 && (!one.member.FromReport() || len(one.member.Evaluation.Categories) > 0) {
		recall = "open"
	}
	return fmt.Sprintf("%s / %s / %s", recall, e.Precision, e.Justified)
}

func (one Implementation) harness() string {
	h := one.member.Result().Harness
	switch {
	case h.Total == 0 || one.member.Detail == align.Shares:
		return "n/a"
	case h.Open > 0:
		return "open"
	default:
		return fmt.Sprintf("%d/%d", h.Met, h.Total)
	}
}

func (one Implementation) gates() string {
	signs := map[scoring.GateState]string{scoring.GatePass: "✓", scoring.GateFail: "✗", scoring.GateNotRun: "–", scoring.GateOpen: "·"}
	var all []string
	for _, name := range scoring.GateNames() {
		all = append(all, signs[one.Gates[name]])
	}
	if one.Adjusted.Known() {
		all = append(all, "Adjusted", one.Adjusted.String())
	}
	return strings.Join(all, " ")
}

func (c *Comparison) matrix(s *document.Sheet) {
	var rows [][]string
	for _, ac := range c.Matrix {
		row := []string{string(ac.AC)}
		if ac.Priority.Weight() == 0 {
			row[0] += " (no weight)"
		}
		for _, score := range ac.Scores {
			if score.Known() {
				row = append(row, score.String())
			} else {
				row = append(row, "open")
			}
		}
		rows = append(rows, append(row, ac.Text))
	}
	s.Heading("AC scores")
	s.Table(slices.Concat([]string{"AC"}, c.columns(), []string{"Criterion"}), rows)
}

func (c *Comparison) nobodyMet(s *document.Sheet) {
	list := func(refs []scoring.CheckRef) {
		var items []string
		for _, ref := range refs {
			check, _ := c.lineup.Baseline().Check(ref)
			items = append(items, fmt.Sprintf("%s: %s", ref, check.Text))
		}
		s.List(items)
	}
	s.Heading("Checks that nobody met")
	switch {
	case c.lineup.Lead.Detail != align.Verdicts:
		s.Paragraph("n/a: no file has a verdict for each check.")
	case len(c.NobodyMet) == 0:
		s.Paragraph("None.")
	}
	list(c.NobodyMet)
	if len(c.NobodyMetYet) > 0 {
		s.Paragraph("Met by nobody so far, and open or not stated for some:")
		list(c.NobodyMetYet)
	}
}

func (c *Comparison) pool(s *document.Sheet) {
	if c.Pool.Confirmed {
		s.Heading("Pooled recall")
	} else {
		s.Heading("Pooled recall (unconfirmed)")
	}
	if len(c.Pool.Additions) == 0 {
		s.Paragraph("n/a: no implementation has a valid addition.")
		return
	}
	var rows [][]string
	for _, group := range c.Pool.Additions {
		var row []string
		for _, one := range c.Implementations {
			row = append(row, idsOf(one.Name, group))
		}
		rows = append(rows, append(row, group[0].Text))
	}
	var recalls []string
	for _, one := range c.Implementations {
		if one.PooledRecall.Known() {
			recalls = append(recalls, fmt.Sprintf("%d/%d = %s", one.pooled, len(c.Pool.Additions), one.PooledRecall))
		} else {
			recalls = append(recalls, "n/a")
		}
	}
	s.Table(append(c.columns(), "Valid addition"), append(rows, append(recalls, "Pooled recall")))
	if c.Pool.Confirmed {
		return
	}
	s.Paragraph("These are counted as the same because they are worded alike. Answer the questions on a terminal, or use --confirm, --same and --different:")
	var proposals []string
	for _, p := range c.Pool.Proposals {
		proposals = append(proposals, fmt.Sprintf("%s=%s: %q and %q", p.A, p.B, p.A.Text, p.B.Text))
	}
	s.List(proposals)
}

func idsOf(implementation string, group []Addition) string {
	var ids []string
	for _, addition := range group {
		if addition.Implementation == implementation {
			ids = append(ids, string(addition.ID))
		}
	}
	return cmp.Or(strings.Join(ids, ", "), "–")
}
