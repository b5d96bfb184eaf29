package compare

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// terminalRows is how many rows of a long table a terminal is given.
const terminalRows = 15

// Title names what the campaign implemented.
func (c *Comparison) Title() string { return c.alignment.Title() }

// Checklist is the baseline that all the files judge.
func (c *Comparison) Checklist() scoring.Baseline { return c.alignment.Baseline() }

func (c *Comparison) renderCampaign(format document.Format) string {
	doc := document.New(format, "Campaign: "+c.Title())
	doc.Paragraph(fmt.Sprintf("%s in %s of %s. Each run's checks take the majority of its judges.",
		text.Count(len(c.Groups), "framework"), text.Count(len(c.Implementations), "run"), c.alignment.Describe()))
	limit := math.MaxInt
	if format == document.Terminal {
		limit = terminalRows
	}
	c.renderDifferences(doc, limit)
	c.renderGroups(doc)
	if len(c.Warnings) > 0 {
		doc.Heading("Warnings")
		doc.List(c.Warnings)
	}
	c.renderDifferingChecks(doc, limit)
	c.renderUnjudged(doc)
	c.renderJudgeErrors(doc)
	if format != document.Terminal {
		c.renderACMeans(doc)
		c.renderRuns(doc)
	}
	return doc.String()
}

// twoDecimals never prints a zero with a sign.
func twoDecimals(value float64) string {
	return strings.Replace(fmt.Sprintf("%.2f", value), "-0.00", "0.00", 1)
}

// Sentence says in words whether one framework beats the other.
func (d Difference) Sentence() string {
	switch {
	case d.Value == nil:
		return fmt.Sprintf("Not yet: %s and %s cannot be compared until each has a run with a Final.", d.A, d.B)
	case d.Low == nil:
		return fmt.Sprintf("Not yet: %s leads %s by %s, but one run tells nothing of the next.",
			d.A, d.B, twoDecimals(*d.Value))
	}
	figures := fmt.Sprintf("by %s (%s to %s)", twoDecimals(*d.Value), twoDecimals(*d.Low), twoDecimals(*d.High))
	if d.Clear {
		return fmt.Sprintf("Clear: %s beats %s %s.", d.A, d.B, figures)
	}
	return fmt.Sprintf("Not yet: %s leads %s %s, which chance could explain.", d.A, d.B, figures)
}

// Neighbours are the differences between each framework and the next in rank.
func (c *Campaign) Neighbours() (neighbours []Difference) {
	for i, d := range c.Differences {
		if i == 0 || d.A != c.Differences[i-1].A {
			neighbours = append(neighbours, d)
		}
	}
	return neighbours
}

func (c *Comparison) renderDifferences(doc *document.Document, limit int) {
	doc.Heading("Does one beat another?")
	if len(c.Differences) == 0 {
		doc.Paragraph("All of these runs have one author, so there is nothing to compare it with.")
		return
	}
	shown := c.Differences
	if len(shown) > limit {
		shown = c.Neighbours()
		doc.Paragraph("Each framework is set against the next in rank; --format md has every pair.")
	}
	var sentences []string
	for _, d := range shown {
		sentences = append(sentences, d.Sentence())
	}
	doc.List(sentences)
	doc.Note("In brackets are 95% intervals over runs, by Welch's method. " +
		"Of twenty pairs that are really equal, about one will look clear.")
}

// Interval is the group's row in a plot.
func (g *Group) Interval() document.Interval {
	row := document.Interval{Label: g.Name}
	for _, run := range g.Runs {
		if final := run.Majority.Result().Final; final.Known() {
			row.Points = append(row.Points, asFloat(final))
		}
	}
	row.Mean, row.Low, row.High = g.finals.mean, g.finals.mean, g.finals.mean
	if g.Low != nil {
		row.Low, row.High = *g.Low, *g.High
	}
	return row
}

func (c *Comparison) renderGroups(doc *document.Document) {
	var rows [][]string
	var plot []document.Interval
	for _, g := range c.Groups {
		interval, deviation, spread := "n/a", "n/a", "n/a"
		if g.Deviation != nil {
			interval = twoDecimals(*g.Low) + " to " + twoDecimals(*g.High)
			deviation = twoDecimals(*g.Deviation)
			spread = fmt.Sprint(g.Lowest, " to ", g.Highest)
		}
		rows = append(rows, []string{g.Name, fmt.Sprint(g.Counted), g.Mean.String(), interval, deviation, spread})
		plot = append(plot, g.Interval())
	}
	doc.Heading("Final by framework")
	doc.Table([]string{"Framework", "Runs", "Mean", "95% interval", "SD", "Lowest to highest"}, rows)
	doc.IntervalPlot(plot)
}

func (c *Campaign) groupNames() (names []string) {
	for _, group := range c.Groups {
		names = append(names, group.Name)
	}
	return names
}

func (c *Comparison) renderDifferingChecks(doc *document.Document, limit int) {
	doc.Heading("Checks on which frameworks differ")
	indexes := c.checksThatDiffer(c.Groups...)
	if len(indexes) == 0 {
		doc.Paragraph("On no check do two frameworks differ in half of their runs.")
		return
	}
	doc.Paragraph("Each cell counts the runs that met the check.")
	var rows [][]string
	for _, i := range indexes[:min(limit, len(indexes))] {
		row := []string{string(c.checks[i])}
		for _, group := range c.Groups {
			row = append(row, fmt.Sprintf("%d/%d", group.metIn[i].Met, group.metIn[i].Total))
		}
		check, _ := c.Checklist().Check(c.checks[i])
		rows = append(rows, append(row, check.Text))
	}
	doc.Table(slices.Concat([]string{"Check"}, c.groupNames(), []string{"Wording"}), rows)
	if more := len(indexes) - len(rows); more > 0 {
		doc.Paragraph(fmt.Sprintf("--format md lists %d more.", more))
	}
}

func (c *Campaign) renderUnjudged(doc *document.Document) {
	if len(c.Unjudged) == 0 {
		return
	}
	var rows [][]string
	for _, left := range c.Unjudged {
		rows = append(rows, []string{left.Run, align.CountAndList(left.Tied), align.CountAndList(left.Open)})
	}
	doc.Heading("Still to judge")
	doc.Table([]string{"Run", "Tied", "Open"}, rows)
	doc.Paragraph("To break a tie, add a judge, or settle it with `specjudge calibrate -o` and give that consensus too.")
}

func (c *Campaign) renderJudgeErrors(doc *document.Document) {
	if len(c.JudgeErrors) == 0 {
		return
	}
	var rows [][]string
	for _, e := range c.JudgeErrors {
		wrong := scoring.Fraction(e.FalseMet+e.FalseUnmet, e.Compared)
		rows = append(rows, []string{
			e.Judge, fmt.Sprint(e.Runs), fmt.Sprint(e.Compared),
			fmt.Sprint(e.FalseMet), fmt.Sprint(e.FalseUnmet), wrong.String(),
		})
	}
	doc.Heading("Judges against " + strings.Join(c.people, ", "))
	doc.Table([]string{"Judge", "Runs", "Compared", "False METs", "False UNMETs", "Share wrong"}, rows)
}

func (c *Comparison) renderACMeans(doc *document.Document) {
	var rows [][]string
	for i, ac := range c.Matrix {
		row := []string{string(ac.AC)}
		for _, group := range c.Groups {
			row = append(row, group.ACs[i].String())
		}
		rows = append(rows, append(row, ac.Text))
	}
	doc.Heading("Mean score of each AC")
	doc.Table(slices.Concat([]string{"AC"}, c.groupNames(), []string{"Criterion"}), rows)
}

func (r *Run) judgeNames() string {
	var names []string
	for _, judge := range r.Judges {
		names = append(names, judge.Evaluation.Judge)
	}
	return strings.Join(names, ", ")
}

func (c *Campaign) renderRuns(doc *document.Document) {
	var rows [][]string
	for _, group := range c.Groups {
		for _, run := range group.Runs {
			result := run.Majority.Result()
			final := align.FormatFinal(result.Final, result.Range)
			if result.Adjusted.Known() {
				final += ", Adjusted " + result.Adjusted.String()
			}
			rows = append(rows, []string{group.Name, run.Majority.Evaluation.Subject.Range(), final, run.judgeNames()})
		}
	}
	doc.Heading("Runs")
	doc.Table([]string{"Framework", "Commits", "Final", "Judges"}, rows)
}

// CSV has a row for each implementation or run, with its Final and the score of each AC.
func (c *Comparison) CSV() ([]byte, error) {
	header := []string{"author", "name", "head", "judge", "final", "adjusted", "open"}
	for _, row := range c.Matrix {
		header = append(header, string(row.AC))
	}
	decimal := func(score scoring.Score) string {
		if !score.Known() {
			return ""
		}
		return score.Rat().FloatString(4)
	}
	rows := [][]string{header}
	for i, impl := range c.Implementations {
		row := []string{
			impl.member.Evaluation.Author, impl.Name, string(impl.Head), impl.Judge,
			decimal(impl.Final), decimal(impl.Adjusted), fmt.Sprint(impl.Open),
		}
		for _, ac := range c.Matrix {
			row = append(row, decimal(ac.Scores[i]))
		}
		rows = append(rows, row)
	}
	return document.CSV(rows)
}

// WriteCampaign saves the markdown and the HTML page beside the first file, under new names.
// It returns the path of the markdown.
func (c *Comparison) WriteCampaign(now time.Time) (string, error) {
	name := filepath.Join(filepath.Dir(c.Path()), "campaign-"+now.UTC().Format("20060102T150405Z"))
	if _, err := fsutil.CreateNumbered(name+".html", []byte(c.Render(document.HTML))); err != nil {
		return "", err
	}
	return fsutil.CreateNumbered(name+".md", []byte(c.Render(document.Markdown)))
}
