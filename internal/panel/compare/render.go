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

// Render lays the comparison out for a terminal, or as markdown or HTML.
func (c *Comparison) Render(format document.Format) string {
	if c.Campaign != nil {
		return c.renderCampaign(format)
	}
	doc := document.New(format, "Comparison: "+c.alignment.Title())
	doc.Paragraph(fmt.Sprintf("%s of %s, ranked by Final alone.",
		text.Count(len(c.Implementations), "implementation"), c.alignment.Describe()))
	if c.repeatsAnAuthor() {
		doc.Paragraph("Some files share an author. To compare frameworks over their runs and judges, add --by author.")
	}
	c.renderRanking(doc)
	if len(c.Warnings) > 0 {
		doc.Heading("Warnings")
		doc.List(c.Warnings)
	}
	c.renderMatrix(doc)
	c.renderNobodyMet(doc)
	c.renderPool(doc)
	return doc.String()
}

func (c *Comparison) repeatsAnAuthor() bool {
	seen := map[string]bool{}
	for _, m := range c.alignment.Members {
		author := align.NormalizeWording(m.Evaluation.Author)
		if author != "" && seen[author] {
			return true
		}
		seen[author] = true
	}
	return false
}

// columns returns the headings of the implementations' columns: their names or, if those
// are too wide to stand side by side, letters that the ranking explains.
func (c *Comparison) columns() []string {
	const room, letters = 50, "abcdefghijklmnopqrstuvwxyz"
	names := make([]string, len(c.Implementations))
	for i, impl := range c.Implementations {
		names[i] = impl.Name
	}
	if len(strings.Join(names, "  ")) > room && len(names) <= len(letters) {
		for i := range names {
			names[i] = "(" + letters[i:i+1] + ")"
		}
	}
	return names
}

func (c *Comparison) renderRanking(doc *document.Document) {
	var rows [][]string
	var sources []string
	columns := c.columns()
	for i, impl := range c.Implementations {
		rank := "–"
		if impl.Rank != nil {
			rank = fmt.Sprint(*impl.Rank)
		}
		final := align.FormatFinal(impl.Final, impl.Range)
		if c.closeCall(i) {
			final += " (" + impl.Final.Exact() + ")"
		}
		name := impl.Name
		if columns[i] != name {
			name = columns[i] + " " + name
		}
		rows = append(rows, []string{
			rank, name, final, impl.elicitation(), string(impl.Scope), impl.harness(), impl.gates(),
		})
		sources = append(sources, fmt.Sprintf("%s: %s, judged by %s, in %s",
			columns[i], impl.member.Evaluation.Subject.Range(), impl.Judge, impl.File))
	}
	doc.Table([]string{"#", "Implementation", "Final", "E", "S", "Harness", "Gates"}, rows)
	doc.Paragraph("E: recall / precision / justified. " +
		"Gates: build, lint, unit, e2e (✓ pass, ✗ fail, – not-run, · open)")
	doc.List(sources)
}

// closeCall reports whether another Final rounds to the same text but ranks differently.
func (c *Comparison) closeCall(i int) bool {
	final := c.Implementations[i].Final
	return slices.ContainsFunc(c.Implementations, func(other Implementation) bool {
		return other.Final.String() == final.String() && other.Final.Compare(final) != 0
	})
}

func (impl Implementation) elicitation() string {
	e := impl.member.Result().Elicitation
	if !e.Applies {
		return "n/a"
	}
	recall := e.Recall.String()
	// A report with no rubric has left nothing open: it has not graded recall.
	if e.Open > 0 && (!impl.member.FromReport() || len(impl.member.Evaluation.Categories) > 0) {
		recall = "open"
	}
	return fmt.Sprintf("%s / %s / %s", recall, e.Precision, e.Justified)
}

func (impl Implementation) harness() string {
	h := impl.member.Result().Harness
	switch {
	case h.Total == 0 || impl.member.Detail == align.Shares:
		return "n/a"
	case h.Open > 0:
		return "open"
	default:
		return fmt.Sprintf("%d/%d", h.Met, h.Total)
	}
}

func (impl Implementation) gates() string {
	signs := map[scoring.GateState]string{
		scoring.GatePass: "✓", scoring.GateFail: "✗", scoring.GateNotRun: "–", scoring.GateOpen: "·",
	}
	var all []string
	for _, name := range scoring.GateNames() {
		all = append(all, signs[impl.Gates[name]])
	}
	if impl.Adjusted.Known() {
		all = append(all, "Adjusted", impl.Adjusted.String())
	}
	return strings.Join(all, " ")
}

func (c *Comparison) renderMatrix(doc *document.Document) {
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
	doc.Heading("AC scores")
	doc.Table(slices.Concat([]string{"AC"}, c.columns(), []string{"Criterion"}), rows)
}

func (c *Comparison) renderNobodyMet(doc *document.Document) {
	list := func(refs []scoring.CheckRef) {
		var items []string
		for _, ref := range refs {
			check, _ := c.alignment.Baseline().Check(ref)
			items = append(items, fmt.Sprintf("%s: %s", ref, check.Text))
		}
		doc.List(items)
	}
	doc.Heading("Checks that nobody met")
	switch {
	case c.alignment.Primary.Detail != align.Verdicts:
		doc.Paragraph("n/a: no file has a verdict for each check.")
	case len(c.NobodyMet) == 0:
		doc.Paragraph("None.")
	}
	list(c.NobodyMet)
	if len(c.NobodyMetYet) > 0 {
		doc.Paragraph("Met by nobody so far, and open or not stated for some:")
		list(c.NobodyMetYet)
	}
}

func (c *Comparison) renderPool(doc *document.Document) {
	if c.Pool.Confirmed {
		doc.Heading("Pooled recall")
	} else {
		doc.Heading("Pooled recall (unconfirmed)")
	}
	if len(c.Pool.Additions) == 0 {
		doc.Paragraph("n/a: no implementation has a valid addition.")
		return
	}
	var rows [][]string
	for _, group := range c.Pool.Additions {
		var row []string
		for _, impl := range c.Implementations {
			row = append(row, idsOf(impl.Name, group))
		}
		rows = append(rows, append(row, group[0].Text))
	}
	var recalls []string
	for _, impl := range c.Implementations {
		if impl.PooledRecall.Known() {
			recalls = append(recalls,
				fmt.Sprintf("%d/%d = %s", impl.pooledCount, len(c.Pool.Additions), impl.PooledRecall))
		} else {
			recalls = append(recalls, "n/a")
		}
	}
	doc.Table(append(c.columns(), "Valid addition"), append(rows, append(recalls, "Pooled recall")))
	if c.Pool.Confirmed {
		return
	}
	doc.Paragraph("These are counted as the same because they are worded alike. " +
		"Answer the questions on a terminal, or use --confirm, --same and --different:")
	var proposals []string
	for _, p := range c.Pool.Proposals {
		proposals = append(proposals, fmt.Sprintf("%s=%s: %q and %q", p.A, p.B, p.A.Text, p.B.Text))
	}
	doc.List(proposals)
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
