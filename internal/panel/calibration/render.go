package calibration

import (
	"cmp"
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

// Render returns the answer: the splits, one figure of agreement, and who gave false METs.
// Markdown, which is kept as a record, goes on with all that [Analysis.RenderFull] has.
func (a *Analysis) Render(format document.Format) string {
	if format != document.Terminal {
		return a.RenderFull(format)
	}
	const rows, warnings = 20, 4
	r := a.startReport(format, rows)
	all := a.ScreenWarnings()
	if len(all) > 0 {
		r.Heading("Warnings")
		r.List(all[:min(warnings, len(all))])
	}
	more := ""
	if len(all) > warnings {
		more = text.Count(len(all)-warnings, "more warning") + ", "
	}
	r.Paragraph("--full adds " + more + "every statistic by kind and by AC, the judges' leniency and the decisions.")
	return r.String()
}

// RenderFull returns the answer and then every figure. Markdown also lists the evidence on each split.
func (a *Analysis) RenderFull(format document.Format) string {
	r := a.startReport(format, math.MaxInt)
	if len(a.notes) > 0 {
		r.Heading("Warnings")
		r.List(a.notes)
	}
	r.agreement()
	r.judges()
	if format == document.Markdown {
		r.evidence()
	}
	r.decisions()
	if differences := a.session.Differences; len(differences) > 0 {
		r.Heading("Paired by position, though the wording differs")
		r.List(differences)
	}
	return r.String()
}

// startReport writes the answer, with at most so many of the splits.
func (a *Analysis) startReport(format document.Format, splits int) renderer {
	s := a.session
	r := renderer{Analysis: a, Document: document.New(format, "Calibration: "+s.Title())}
	judged := s.Describe()
	if subject, by := s.Subject(); namesSubject(by) {
		judged += ", subject " + subject.Range()
	}
	r.Paragraph(fmt.Sprintf("%s on %s of %s.",
		text.Count(len(a.Judges), "judge"), text.Count(len(s.Rows), "check"), judged))
	r.Paragraph("Final of the consensus: " + align.FormatFinal(a.Consensus.Final, a.Consensus.Range))
	r.splits(splits)
	r.Paragraph(a.headlineFigure())
	r.falseVerdicts()
	return r
}

// headlineFigure is the one statistic to go by, with its meaning. Gwet's coefficient is chosen
// because most verdicts are MET as a rule, which drags kappa and alpha down.
func (a *Analysis) headlineFigure() string {
	value, defined := a.AC1.Value()
	if !defined {
		return "Agreement is undefined: " + explain(a.AC1.Undefined()) + "."
	}
	return fmt.Sprintf("Split checks: %s. %s: Gwet's coefficient is %s.",
		a.SplitText(), strength(value), a.AC1.withInterval())
}

// falseVerdicts sets each judge against the reference, or else against the consensus.
func (r renderer) falseVerdicts() {
	reference := r.session.Reference
	var rows [][]string
	for i, judge := range r.ByJudge {
		misses := &judge.Consensus
		if reference != nil {
			misses = judge.Reference
		}
		if r.session.Members[i] != reference {
			rows = append(rows, []string{
				judge.Judge, align.FormatFinal(judge.Final, judge.Range), fmt.Sprint(misses.Compared),
				fmt.Sprint(len(misses.FalseUnmet)), align.CountAndList(misses.FalseMet),
			})
		}
	}
	switch {
	case reference != nil:
		r.Heading("Against the reference " + filepath.Base(reference.Path))
	case len(r.Consensus.Ties) == len(r.Splits):
		return // With every split tied, or none, no judge has departed from the consensus.
	default:
		r.Heading("Against the consensus")
	}
	r.Table([]string{"Judge", "Final", "Compared", "False UNMETs", "False METs"}, rows)
}

// WriteReport saves the markdown report beside the calibration, under a new name.
func (a *Analysis) WriteReport(now time.Time) (path string, err error) {
	name := "calibration-" + now.UTC().Format("20060102T150405Z") + ".md"
	path = filepath.Join(filepath.Dir(a.session.Path()), name)
	return fsutil.CreateNumbered(path, []byte(a.Render(document.Markdown)))
}

type renderer struct {
	*Analysis
	*document.Document
}

func (r renderer) agreement() {
	if r.After == nil {
		r.Heading("Agreement")
	} else {
		r.Heading("Agreement before discussion")
	}
	var rows [][]string
	for _, meaning := range r.Interpretations() {
		rows = append(rows, []string{meaning.Name, meaning.Value, meaning.Text})
	}
	r.Table([]string{"Statistic", "Value (95% interval)", "Here it means"}, rows)
	if paradox := r.KappaParadox(); paradox != "" {
		r.Paragraph(paradox)
	}
	r.groups(append([]group{{"All checks", &r.Figures}}, r.subgroups()...))
	if len(r.Judges) > 2 {
		r.pairs()
	}
	if r.After != nil {
		r.Heading("Agreement after discussion")
		r.Paragraph("Each adjudicated item counts as agreed by all who judged it. " +
			"Only a new blind pass shows whether the judges now agree on their own.")
		r.groups([]group{{"All checks", &r.After.Checks}, {"Rubric", r.After.Rubric}})
	}
}

type group struct {
	name string
	*Figures
}

func (r renderer) groups(groups []group) {
	kappaName := "Fleiss' kappa"
	if len(r.Judges) == 2 {
		kappaName = "Cohen's kappa"
	}
	var rows [][]string
	var undefined []string
	for _, g := range groups {
		if g.Figures == nil {
			continue
		}
		kappa, split := r.kappa(*g.Figures), "n/a"
		if g.Compared > 0 {
			split = fmt.Sprintf("%d/%d %s", g.Split, g.Compared, percent(g.Split, g.Compared))
		}
		rows = append(rows, []string{
			g.name, split, g.Percent.String(), kappa.withInterval(), g.Alpha.withInterval(), g.AC1.withInterval(),
		})
		undefined = addReasons(undefined, kappa, g.Alpha, g.AC1)
	}
	r.Table([]string{"Over", "Split", "Agreement", kappaName, "Alpha", "Gwet's coefficient"}, rows)
	r.footnote(undefined)
}

func addReasons(reasons []string, figures ...Figure) []string {
	for _, figure := range figures {
		if reason := explain(figure.Undefined()); reason != "" && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

func (r renderer) footnote(reasons []string) {
	if len(reasons) > 0 {
		r.Paragraph("n/a is undefined: " + strings.Join(reasons, "; or ") + ".")
	}
}

func (r renderer) pairs() {
	var rows [][]string
	var undefined []string
	for i, pair := range r.Pairs {
		iKappa, tKappa := r.IChecks.Pairs[i].Kappa, r.TChecks.Pairs[i].Kappa
		rows = append(rows, []string{
			pair.A + " and " + pair.B, fmt.Sprint(pair.Items), pair.Percent.String(), pair.Kappa.withInterval(),
			iKappa.String(), tKappa.String(),
		})
		undefined = addReasons(undefined, pair.Kappa, iKappa, tKappa)
	}
	r.Table([]string{"Pair", "Checks", "Agreement", "Cohen's kappa", "on I", "on T"}, rows)
	r.footnote(undefined)
}

func (r renderer) judges() {
	r.Heading("Judges")
	var rows, against [][]string
	for _, judge := range r.ByJudge {
		rows = append(rows, []string{
			judge.Judge, align.FormatFinal(judge.Final, judge.Range), fmt.Sprintf("%d/%d", judge.Met, judge.Judged),
			fmt.Sprintf("%d/%d", judge.SameLines.Same, judge.SameLines.Agreed), judge.leniency(),
		})
		if misses := judge.Reference; misses != nil && len(misses.FalseUnmet) > 0 {
			against = append(against, []string{judge.Judge, align.CountAndList(misses.FalseUnmet)})
		}
	}
	r.Table([]string{"Judge", "Final", "MET", "Same lines", "Leniency against the consensus"}, rows)
	lines := "Same lines: of the METs shared with another judge, those for which both cited a line in common."
	if len(r.DifferentLines) > 0 {
		lines += " Agreed on different lines: " + align.ListRefs(r.DifferentLines) + "."
	}
	r.Paragraph(lines)
	if against != nil {
		r.Table([]string{"Judge", "False UNMETs against the reference"}, against)
	}
}

func (j JudgeFigures) leniency() string {
	lenient, strict := len(j.Consensus.FalseMet), len(j.Consensus.FalseUnmet)
	switch {
	case j.Consensus.Compared == 0:
		return "n/a: no verdict to compare"
	case j.Leniency == nil:
		return "n/a: every split is tied"
	case lenient+strict == 0:
		return "0.00: with it on every check"
	}
	value, lean := twoDecimals(*j.Leniency), "even"
	if lenient > strict {
		value, lean = "+"+value, "lenient"
	} else if lenient < strict {
		lean = "strict"
	}
	return fmt.Sprintf("%s %s: passed %d, failed %d against it", value, lean, lenient, strict)
}

func (r renderer) splits(limit int) {
	s := r.session
	r.Heading("Splits")
	var rows [][]string
	for _, row := range s.SplitsFirst() {
		if _, ruled := s.Decisions.Checks[row.Ref]; row.Split {
			rows = append(rows,
				splitRow(r.Judges, scoring.Item(row.Ref), row.Verdicts, s.Verdict(row), ruled, row.Check.Text))
		}
	}
	for _, row := range s.Rubric {
		if _, ruled := s.Decisions.Categories[row.ID]; row.Split {
			rows = append(rows, splitRow(r.Judges, row.ID.Item(), row.Verdicts, s.Coverage(row), ruled, row.Name))
		}
	}
	if len(rows) == 0 {
		r.Paragraph("None.")
		return
	}
	header := []string{"Item", "Consensus", "Wording and verdicts"}
	if sideBySide(r.Judges) {
		header = slices.Concat([]string{"Item"}, r.Judges, []string{"Consensus", "Wording"})
	}
	r.Table(header, rows[:min(limit, len(rows))])
	if len(rows) > limit {
		r.Paragraph(fmt.Sprintf("--full lists %d more.", len(rows)-limit))
	}
}

// sideBySide reports whether there is room to give each judge a column.
func sideBySide(judges []string) bool {
	const maxJudges, maxWidth = 7, 50
	return len(judges) <= maxJudges && len(strings.Join(judges, "  ")) <= maxWidth
}

func splitRow[Verdict ~string](
	judges []string, item scoring.Item, verdicts []Verdict, consensus Verdict, ruled bool, wording string,
) []string {
	outcome := cmp.Or(string(consensus), "open, tied")
	if ruled {
		outcome += ", ruled"
	}
	row := []string{string(item)}
	if !sideBySide(judges) {
		return append(row, outcome, joinSentences(wording, describeSplit(judges, verdicts)))
	}
	for _, verdict := range verdicts {
		row = append(row, cmp.Or(string(verdict), "open"))
	}
	return append(row, outcome, wording)
}

func (r renderer) evidence() {
	var rows [][]string
	for _, row := range r.session.SplitsFirst() {
		for i, judge := range r.session.Members {
			if j := judge.Judgement(row.Ref); row.Split && row.Verdicts[i] != scoring.Open {
				evidence := evidenceText(j)
				if summary := judge.MutationSummary(row.Ref); summary != "" {
					evidence += "; on broken code, " + summary
				}
				rows = append(rows, []string{string(row.Ref), judge.Name, j.Verdict.String(), evidence, j.Note})
			}
		}
	}
	if len(rows) > 0 {
		r.Heading("Evidence on the split checks")
		r.Table([]string{"Check", "Judge", "Verdict", "Evidence", "Note"}, rows)
	}
}

func evidenceText(j scoring.Judgement) string {
	if j.Claim != nil && j.Claim.Verdict == j.Verdict && j.Claim.Evidence != "" {
		return j.Claim.Evidence
	}
	var parts []string
	for _, citation := range j.Citations {
		parts = append(parts, citation.String())
	}
	for _, search := range j.Searches {
		parts = append(parts, fmt.Sprintf("searched %q (%s)", search.Term, text.Count(search.Hits.Total(), "hit")))
	}
	if j.Searched != "" {
		parts = append(parts, j.Searched)
	}
	return strings.Join(parts, "; ")
}

func (r renderer) decisions() {
	s := r.session
	var rulings, wordings, parts [][]string
	for _, row := range s.Rows {
		if ruling, ruled := s.Decisions.Checks[row.Ref]; ruled {
			rulings = append(rulings, []string{
				string(row.Ref), ruling.Judgement.Verdict.String(), ruling.By, ruling.Reason,
			})
		}
		if wording, sharpened := s.Decisions.Wordings[row.Ref]; sharpened {
			wordings = append(wordings, []string{string(row.Ref), "was", row.Check.Text}, []string{"", "now", wording})
		}
	}
	for _, row := range s.Rubric {
		if ruling, ruled := s.Decisions.Categories[row.ID]; ruled {
			rulings = append(rulings, []string{
				string(row.ID.Item()), string(ruling.Judgement.Verdict), ruling.By, ruling.Reason,
			})
		}
	}
	for _, part := range Parts() {
		switch judge, differ := s.Source(part); {
		case differ:
			advice := "the judges differ; pick one with --take " + string(part) + "=JUDGE"
			parts = append(parts, []string{string(part), "not picked", advice})
		case part == Scope && s.scopeNeedsLedger():
			parts = append(parts, []string{string(part), "not yet", "it traces to additions, and waits for the ledger"})
		case judge != nil:
			parts = append(parts, []string{string(part), judge.Name, cmp.Or(part.Summary(judge), "empty")})
		}
	}
	r.section("Adjudications", []string{"Item", "Verdict", "By", "Reason"}, rulings)
	r.section("Sharpened wording", []string{"Check", "", "Text"}, wordings)
	r.section("Taken into the consensus", []string{"Part", "From", "Figures"}, parts)
}

func (r renderer) section(title string, header []string, rows [][]string) {
	if len(rows) > 0 {
		r.Heading(title)
		r.Table(header, rows)
	}
}
