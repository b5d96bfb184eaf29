package report

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// framework is the half of the report that grades the derived spec.
type framework struct {
	Categories                   []categoryRow
	Ledger                       []additionRow
	Traces                       []traceRow
	Recall, Precision, Justified figure
	ValidAdditions, Scope        string
	// FoldedTraces is Traces with all the support in one row, at the end.
	FoldedTraces []traceRow
}

type categoryRow struct {
	ID       scoring.CategoryID
	Name     phrase
	Verdict  string
	Evidence evidence
}

type additionRow struct {
	ID                        scoring.AdditionID
	Text                      phrase
	Verdict, Built, Justified string
	Evidence                  evidence
}

type traceRow struct {
	Behaviour, To phrase
	Verdict       string
	Evidence      evidence
	standing      scoring.ScopeState
	isSupport     bool
}

func (d *document) addFramework() {
	e, elicitation := d.Evaluation, d.Result.Elicitation
	for _, trace := range e.Scope.Entries {
		d.Traces = append(d.Traces, d.traceRow(trace))
	}
	if !elicitation.Applies {
		none := figure{words: noDerivedSpec}
		d.Recall, d.Precision, d.Justified, d.ValidAdditions, d.Scope = none, none, none, noDerivedSpec, noDerivedSpec
		return
	}
	for _, category := range e.Baseline.Rubric() {
		j := e.Categories[category.ID]
		d.Categories = append(d.Categories, categoryRow{
			ID: category.ID, Name: user(category.Name), Verdict: cmp.Or(string(j.Verdict), notScored),
			Evidence: d.evidence(inSpec(j.Citations), user(j.Reason), searched(j.Searches, ""),
				labelled("Note", user(j.Note))),
		})
	}
	var valid []string
	for _, addition := range e.Ledger {
		d.Ledger = append(d.Ledger, d.additionRow(addition))
		if addition.Valid() {
			valid = append(valid, string(addition.ID))
		}
	}
	for _, addition := range e.BuiltInvalid() {
		d.Traces = append(d.Traces, traceRow{
			Behaviour: user(addition.Text), To: literal("none (%s is invalid)", addition.ID), Verdict: "fail (rogue)",
			Evidence: d.evidence(inSpec(addition.Citations)), standing: scoring.ScopeFail,
		})
	}
	// An empty ledger means "nothing added" only once the spec has been read through.
	open := elicitation.Open > 0
	d.Recall, d.Precision = figureOf(elicitation.Recall, open), figureOf(elicitation.Precision, open)
	d.Justified = figureOf(elicitation.Justified, open || elicitation.Additions > 0)
	d.ValidAdditions = "[" + strings.Join(valid, ", ") + "]"
	d.Scope = string(d.Result.Scope)
	if d.Result.Scope == scoring.ScopeOpen {
		d.Scope = notScored
	}
}

// foldSupport keeps every word and citation of the support rows, so nothing is lost to an import.
func foldSupport(rows []traceRow) (folded []traceRow) {
	var support traceRow
	seen := map[string]bool{}
	for _, row := range rows {
		if !row.isSupport {
			folded = append(folded, row)
			continue
		}
		if !seen[row.Behaviour.Plain()] {
			seen[row.Behaviour.Plain()] = true
			support.Behaviour = join("; ", support.Behaviour, row.Behaviour)
		}
		support.To, support.Verdict, support.isSupport = row.To, row.Verdict, true
		support.Evidence.Citations = append(support.Evidence.Citations, row.Evidence.Citations...)
		support.Evidence.Remarks = append(support.Evidence.Remarks, row.Evidence.Remarks...)
	}
	if support.isSupport {
		folded = append(folded, support)
	}
	return folded
}

func (d *document) additionRow(addition scoring.Addition) additionRow {
	row := additionRow{
		ID: addition.ID, Text: user(addition.Text), Verdict: string(addition.Verdict), Built: "deferred",
		Justified: cmp.Or(string(addition.Justified), notScored),
		Evidence:  d.evidence(inSpec(addition.Citations), user(addition.Warrant)),
	}
	if !addition.Valid() {
		row.Verdict, row.Built = "Invalid (creep/hallucination)", nothing
	}
	if addition.Built {
		row.Built = "built"
	}
	return row
}

func (d *document) traceRow(trace scoring.Trace) traceRow {
	row := traceRow{
		Behaviour: user(trace.Behaviour), To: literal("none"), Verdict: "pass",
		Evidence: d.evidence(trace.Citations, user(trace.Note)), standing: d.Evaluation.Standing(trace),
	}
	switch {
	case trace.Kind == scoring.Support:
		row.To, row.isSupport = literal("support (no behavior of its own)"), true
	case trace.Kind == scoring.Drift:
		row.To, row.Verdict = literal("spec/tasks"), "partial (plan drift)"
		row.Evidence = d.evidence(inSpec(trace.Citations), user(trace.Note))
	case trace.Kind == scoring.RuledOut:
		row.Verdict = "fail (PRD out-of-scope)"
	case row.standing == scoring.ScopeFail:
		row.Verdict = "fail (rogue)"
	case trace.To == "":
		row.To = literal(nothing)
	case trace.To.Story() != "":
		row.To = concat(literal("PRD "), d.name(trace.To))
	default:
		row.To = concat(literal("valid add "), user(trace.To))
	}
	return row
}
