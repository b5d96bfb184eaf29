package evaltest

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/scoring"
)

// Evaluation draws a valid evaluation at any stage of judging.
func Evaluation() *rapid.Generator[*scoring.Evaluation] {
	return rapid.Custom(func(t *rapid.T) *scoring.Evaluation {
		return drawer{T: t, finished: rapid.Bool().Draw(t, "finished")}.evaluation()
	})
}

// Finished draws a valid evaluation in which nothing is left open.
func Finished() *rapid.Generator[*scoring.Evaluation] {
	return rapid.Custom(func(t *rapid.T) *scoring.Evaluation { return drawer{T: t, finished: true}.evaluation() })
}

// Action draws an action on any item of e. The rules may still refuse it.
func Action(e *scoring.Evaluation) *rapid.Generator[scoring.Action] {
	return rapid.Custom(func(t *rapid.T) scoring.Action {
		d := drawer{T: t}
		switch d.upTo(9) {
		case 0:
			return d.category(scoring.CategoryID(1 + d.upTo(9)))
		case 1:
			return d.addition(scoring.AdditionID(fmt.Sprint("A", 1+d.upTo(3))))
		case 2:
			return d.trace(e, scoring.TraceID(fmt.Sprint("B", 1+d.upTo(3))))
		case 3:
			return d.test(scoring.TestID(fmt.Sprint("E", 1+d.upTo(3))))
		case 4:
			return d.gate(oneOf(d, scoring.GateNames()...))
		case 5:
			return oneOf[scoring.Action](d, scoring.DropTrace{ID: "B1"}, scoring.DropTest{ID: "E2"},
				scoring.CloseScope{Closed: d.chance(2)},
				scoring.TakeInventory{Taken: d.chance(2)}, scoring.SetSeverity{Finding: "SCOPE", Severity: scoring.Low})
		default:
			return d.check(e, oneOf(d, slices.Collect(e.AllChecks())...).Ref)
		}
	})
}

type drawer struct {
	*rapid.T
	finished bool
}

func oneOf[V any](d drawer, values ...V) V { return rapid.SampledFrom(values).Draw(d.T, "choice") }

func (d drawer) upTo(most int) int { return rapid.IntRange(0, most).Draw(d.T, "number") }

func (d drawer) chance(oneIn int) bool { return d.upTo(oneIn-1) == oneIn-1 }

func (d drawer) leftOpen() bool { return !d.finished && d.chance(4) }

func (d drawer) text() string { return Text().Draw(d.T, "text") }

func (d drawer) maybeText() string {
	if d.chance(3) {
		return d.text()
	}
	return ""
}

// several draws from least to most values, and gives nil for none, as a file does.
func several[V any](d drawer, least, most int, draw func(number int) V) []V {
	var values []V
	for i := range least + d.upTo(most-least) {
		values = append(values, draw(i+1))
	}
	return values
}

func (d drawer) evaluation() *scoring.Evaluation {
	details := scoring.Details{Judge: d.text(), Pass: d.upTo(2)}
	details.Author = oneOf(d, "", details.Judge, d.text())
	if !d.chance(4) {
		details.Derived = []string{Path().Draw(d.T, "derived")}
	}
	subject := scoring.Subject{
		Base: oneOf(d, sampleBase, ""), Head: sampleHead, Worktree: d.chance(5),
		Remote: oneOf(d, "", "git@github.com:example/trial.git", "https://gitlab.com/example/group/trial.git"),
		Surface: several(d, 0, 3, func(int) scoring.ChangedFile {
			return scoring.ChangedFile{Path: Path().Draw(d.T, "changed"),
				Kind: oneOf(d, scoring.CodeFile, scoring.TestFile), Added: d.upTo(99), Deleted: d.upTo(9)}
		}),
	}
	baseline := d.baseline()
	var only []scoring.StoryID
	if d.chance(6) {
		only = append(only, oneOf(d, baseline.Stories...).ID)
	}
	e, err := scoring.New(baseline, subject, details, only...)
	if err != nil {
		d.Fatal(err)
	}
	if e.GradesFramework() {
		d.judgeFramework(e)
	}
	for _, entry := range slices.Collect(e.AllChecks()) {
		d.apply(e, d.check(e, entry.Ref))
	}
	for i := range d.upTo(5) {
		d.apply(e, d.test(scoring.TestID(fmt.Sprint("E", i+1))))
	}
	d.apply(e, scoring.TakeInventory{Taken: !d.leftOpen(), Older: several(d, 0, 2, func(n int) scoring.OlderTests {
		return scoring.OlderTests{Path: Path().Draw(d.T, "older"), Count: n}
	})})
	for _, name := range scoring.GateNames() {
		d.apply(e, d.gate(name))
	}
	return e
}

func (d drawer) apply(e *scoring.Evaluation, action scoring.Action) {
	if _, err := e.Apply(action); err != nil {
		d.Fatal(err)
	}
}

func (d drawer) baseline() scoring.Baseline {
	someText := func(int) string { return d.text() }
	return scoring.Baseline{
		Title: d.text(), Categories: several(d, 0, 1, someText), OutOfScope: several(d, 0, 2, someText),
		Stories: several(d, 1, 3, func(n int) scoring.Story {
			return scoring.Story{
				ID: scoring.StoryID(fmt.Sprint("S", n)), Title: d.text(), Assumed: d.chance(4),
				Priority: oneOf(d, scoring.P0, scoring.P1, scoring.P0, scoring.P2, scoring.OutOfScope),
				ACs:      several(d, 1, 3, d.criterion),
			}
		}),
	}
}

func (d drawer) criterion(n int) scoring.AC {
	ac := scoring.AC{ID: scoring.ACID(fmt.Sprint("AC", n)), Text: d.text(), Checks: d.checks("I")}
	if d.chance(6) {
		ac.Waiver = d.text()
	} else {
		ac.Checks = append(ac.Checks, d.checks("T")...)
	}
	return ac
}

// checks may skip a number, as a revised baseline does.
func (d drawer) checks(kind string) []scoring.Check {
	skipped := 0
	return several(d, 1, 3, func(n int) scoring.Check {
		if d.chance(8) {
			skipped++
		}
		check := scoring.Check{ID: scoring.CheckID(fmt.Sprint(kind, n+skipped)), Text: d.text()}
		if check.ID.IsTest() {
			check.Level = oneOf(d, scoring.Unit, scoring.E2E, scoring.Outcome, "")
		}
		return check
	})
}

func (d drawer) citations(least int) []scoring.Citation {
	return scoring.Judgement{}.Citing(several(d, least, 2, func(int) scoring.Citation {
		first, text := 1+d.upTo(98), d.text()
		span := scoring.Span{Path: Path().Draw(d.T, "path"), First: first, Last: first + strings.Count(text, "\n")}
		return scoring.Citation{Span: span, Text: text, Outside: d.chance(5)}
	})...).Citations
}

func (d drawer) check(e *scoring.Evaluation, ref scoring.CheckRef) scoring.Action {
	j := scoring.Judgement{Note: d.maybeText(), Borderline: !e.SelfJudged() && d.chance(8)}
	switch {
	case d.leftOpen():
		j.Citations = d.citations(0)
	case d.chance(3):
		j.Verdict, j.Citations, j.Fix = scoring.Unmet, d.citations(0), d.maybeText()
		j.Searches = several(d, 0, 2, func(int) scoring.Search {
			return scoring.Search{Term: d.text(), Regexp: d.chance(4), Scope: oneOf(d, scoring.WholeTree,
				scoring.DiffSurface), Hits: scoring.Hits{Code: d.upTo(2), Spec: d.upTo(2)}}
		})
		j.Searched = d.maybeText()
		if !j.HasSearch() {
			j.Searched = d.text()
		}
	default:
		j.Verdict, j.Citations = scoring.Met, d.citations(1)
	}
	return scoring.SetCheck{Ref: ref, Judgement: j}
}

func (d drawer) judgeFramework(e *scoring.Evaluation) {
	for _, category := range e.Baseline.Rubric() {
		d.apply(e, d.category(category.ID))
	}
	for range d.upTo(3) {
		d.apply(e, d.addition(e.NextAdditionID()))
	}
	for range d.upTo(3) {
		d.apply(e, d.trace(e, e.NextTraceID()))
	}
	d.apply(e, scoring.CloseScope{Closed: !d.leftOpen()})
}

func (d drawer) category(id scoring.CategoryID) scoring.Action {
	if d.leftOpen() {
		return scoring.SetCategory{ID: id}
	}
	j := scoring.CategoryJudgement{Verdict: oneOf(d, scoring.Addressed, scoring.Missed, scoring.NotApplicable),
		Note: d.maybeText()}
	if j.Verdict == scoring.Addressed {
		j.Citations = d.citations(1)
	} else {
		j.Reason = d.text()
	}
	return scoring.SetCategory{ID: id, Judgement: j}
}

func (d drawer) addition(id scoring.AdditionID) scoring.Action {
	addition := scoring.Addition{
		ID: id, Text: d.text(), Built: !d.chance(3), Citations: d.citations(1), Warrant: d.maybeText(),
		Verdict:   oneOf(d, scoring.ValidNecessary, scoring.ValidDefensive, scoring.Invalid),
		Justified: oneOf(d, scoring.Justified, scoring.PartlyJustified, scoring.Unjustified),
	}
	if addition.Sanctioned() {
		addition.Checks = d.checks("T")
	}
	return scoring.SetAddition{Addition: addition}
}

func (d drawer) trace(e *scoring.Evaluation, id scoring.TraceID) scoring.Action {
	trace := scoring.Trace{
		ID: id, Behaviour: d.text(), Citations: d.citations(0), Note: d.maybeText(),
		Kind: oneOf(d, scoring.Traced, scoring.Support, scoring.Drift, scoring.Rogue, scoring.RuledOut),
	}
	if trace.Kind == scoring.Traced {
		trace.To = oneOf(d, slices.Collect(e.AllChecks())...).Ref.Requirement()
	}
	return scoring.SetTrace{Trace: trace}
}

// test lies below every citation, so that it may count in R.
func (d drawer) test(id scoring.TestID) scoring.Action {
	line := 1000 + d.upTo(99)
	test := scoring.Test{
		ID: id, Name: d.text(), Span: scoring.Span{Path: Path().Draw(d.T, "path"), First: line, Last: line + d.upTo(9)},
		Count: oneOf(d, 1, 1, 3, 0), Level: oneOf(d, scoring.Unit, scoring.E2E, ""),
	}
	if !d.leftOpen() {
		test.Tier = oneOf(d, scoring.Necessary, scoring.Secondary, scoring.NiceToHave)
	}
	if test.Tier == scoring.NiceToHave {
		test.Worth = oneOf(d, scoring.HighWorth, scoring.MedWorth, scoring.LowWorth, "")
	}
	return scoring.SetTest{Test: test}
}

func (d drawer) gate(name scoring.GateName) scoring.Action {
	if d.leftOpen() {
		return scoring.SetGate{Name: name}
	}
	attempt := &scoring.Attempt{Command: d.text(), ExitCode: oneOf(d, 0, 0, 0, 0, 1, 127), Millis: int64(d.upTo(9999)),
		Output: d.maybeText()}
	if d.chance(6) {
		return scoring.SetGate{Name: name, Gate: scoring.Gate{Probe: attempt, Reason: d.text(), RouteTo: d.maybeText()}}
	}
	return scoring.SetGate{Name: name, Gate: scoring.Gate{Run: attempt, Note: d.maybeText()}}
}
