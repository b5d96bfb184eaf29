package calibration

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// A Part is a list that each judge draws up alone. There can be no majority on it, so the
// consensus takes the whole list from one judge.
type Part string

// The parts.
const (
	Ledger    Part = "ledger"
	Scope     Part = "scope"
	Inventory Part = "inventory"
	Gates     Part = "gates"
)

// Parts lists the parts in the order of the report.
func Parts() []Part { return []Part{Ledger, Scope, Inventory, Gates} }

func unknownPart(name string) error {
	return fmt.Errorf("%q is no part; use one of ledger, scope, inventory, gates", name)
}

// Summary gives the figures of a judge's part, and is empty if they have none.
func (p Part) Summary(judge *align.Member) string {
	e, result := judge.Evaluation, judge.Result()
	switch {
	case p == Ledger && len(e.Ledger) > 0:
		built, tested := 0, 0
		for _, addition := range e.Ledger {
			if addition.Sanctioned() {
				built++
				tested += metChecks(e, addition)
			}
		}
		return fmt.Sprintf("%s, %d valid, %d justified, %d valid and built with %s",
			text.Count(len(e.Ledger), "addition"), result.Elicitation.Valid, result.Elicitation.FullyJustified,
			built, text.Count(tested, "MET T-check"))
	case p == Scope && (e.Scope.Closed || len(e.Scope.Entries) > 0):
		return "S " + string(result.Scope)
	case p == Inventory && (e.Inventory.Taken || len(e.Inventory.Tests) > 0):
		d := result.Distribution
		return fmt.Sprintf("D %d/%d/%d, R %s", d.Necessary, d.Secondary, d.Nice, result.Robustness)
	case p == Gates && len(e.Gates) > 0:
		var states []string
		for _, name := range scoring.GateNames() {
			states = append(states, fmt.Sprint(name, " ", result.Gates[name]))
		}
		return strings.Join(states, ", ")
	default:
		return ""
	}
}

func metChecks(e *scoring.Evaluation, addition scoring.Addition) int {
	met := 0
	for _, check := range addition.Checks {
		if e.Checks[addition.ID.Requirement().Check(check.ID)].Verdict == scoring.Met {
			met++
		}
	}
	return met
}

// Entries returns a line for each entry in a judge's part, and all that they cite.
func (p Part) Entries(e *scoring.Evaluation) (entries []string, citations []scoring.Citation) {
	switch p {
	case Ledger:
		for _, addition := range e.Ledger {
			entries = append(entries, fmt.Sprintf("%s %s: %s", addition.ID, addition.Verdict, addition.Text))
			citations = append(citations, addition.Citations...)
		}
	case Scope:
		for _, trace := range e.Scope.Entries {
			entries = append(entries, fmt.Sprintf("%s %s: %s", trace.Kind, trace.To, trace.Behaviour))
			citations = append(citations, trace.Citations...)
		}
	case Inventory:
		for _, test := range e.Inventory.Tests {
			entries = append(entries, fmt.Sprintf("%s: %s", test.Tier, test.Name))
		}
	case Gates:
	}
	return entries, citations
}

// Source is the judge whose part the consensus takes: the one who was picked, or any one
// if all who have the part reach the same figures. It is nil if no judge has the part, or
// if they differ.
func (s *Session) Source(part Part) (source *align.Member, differ bool) {
	if i := slices.Index(s.Names(), s.Decisions.Take[part]); i >= 0 {
		return s.Members[i], false
	}
	return s.DefaultSource(part)
}

// DefaultSource is [Session.Source] when no judge has been picked.
func (s *Session) DefaultSource(part Part) (source *align.Member, differ bool) {
	for _, judge := range s.Members {
		summary := part.Summary(judge)
		switch {
		case summary == "":
		case source != nil && summary != part.Summary(source):
			return nil, true
		case source == nil || preferred(judge, source):
			source = judge
		}
	}
	return source, false
}

// preferred puts evaluations before reports, and then goes by name, so that the order of
// the files does not matter.
func preferred(a, b *align.Member) bool {
	if a.FromReport() != b.FromReport() {
		return b.FromReport()
	}
	return a.Name < b.Name
}

// source returns the judge of a part with their evaluation, or nil and an empty evaluation
// if there is no part to take.
func (b *builder) source(part Part) (*align.Member, *scoring.Evaluation) {
	judge, differ := b.Source(part)
	if differ {
		b.note("the judges differ on the %s, so the consensus file has none; "+
			"pick one on the calibration screen, or with --take %[1]s=JUDGE", part)
	}
	if judge == nil {
		return nil, &scoring.Evaluation{}
	}
	return judge, judge.Evaluation
}

func (b *builder) takeLedger() {
	judge, from := b.source(Ledger)
	for _, addition := range from.Ledger {
		b.apply(scoring.SetAddition{Addition: addition})
		for _, check := range addition.Checks {
			ref := addition.ID.Requirement().Check(check.ID)
			j := evidenceOf(judge, ref)
			if !hasEvidence(j) {
				j.Verdict = scoring.Open
			}
			if addition.Sanctioned() {
				b.apply(scoring.SetCheck{Ref: ref, Judgement: j})
			}
		}
	}
}

// scopeNeedsLedger reports whether the scope list traces to additions while the ledger is
// still to be picked.
func (s *Session) scopeNeedsLedger() bool {
	judge, _ := s.Source(Scope)
	_, undecided := s.Source(Ledger)
	toAddition := func(t scoring.Trace) bool { return t.To != "" && t.To.Story() == "" }
	return judge != nil && undecided && slices.ContainsFunc(judge.Evaluation.Scope.Entries, toAddition)
}

func (b *builder) takeScope() {
	judge, from := b.source(Scope)
	ledgerJudge, _ := b.Source(Ledger)
	if b.scopeNeedsLedger() {
		b.note("the scope list traces to additions, so it is left out until the ledger is picked")
		return
	}
	closed := from.Scope.Closed
	for _, trace := range from.Scope.Entries {
		story := trace.To.Story()
		switch {
		case trace.Kind != scoring.Traced || trace.Imported:
		case from.Standing(trace) == scoring.ScopeFail:
			trace.Kind, trace.To = scoring.Rogue, ""
		case story != "":
			trace.To = scoring.Requirement(judge.AlignedStory(story)) + trace.To[len(story):]
		case judge != ledgerJudge:
			own, _ := from.Addition(scoring.AdditionID(trace.To))
			trace.To = matchingAddition(own, b.e.Ledger)
			if trace.To == "" {
				trace.Kind, closed = scoring.Rogue, false
				note := judge.Name + " traced it to an addition that is not valid in this ledger: " + own.Text
				trace.Note = joinSentences(trace.Note, note)
			}
		}
		b.apply(scoring.SetTrace{Trace: trace})
	}
	if from.Scope.Closed && !closed {
		b.note("the scope list of %s traces to additions that the taken ledger lacks, so S is open; "+
			"trace them again with `specjudge score`", judge.Name)
	}
	if closed && b.e.GradesFramework() {
		b.apply(scoring.CloseScope{Closed: true})
	}
}

// matchingAddition finds another judge's entry for the same addition: the one with the
// same wording, or the only one that cites the same lines of the derived spec.
func matchingAddition(own scoring.Addition, ledger []scoring.Addition) scoring.Requirement {
	var matches []scoring.Addition
	for _, other := range ledger {
		if strings.EqualFold(markdown.Squeeze(own.Text), markdown.Squeeze(other.Text)) {
			matches = []scoring.Addition{other}
			break
		}
		if shareLines(own.Citations, other.Citations) {
			matches = append(matches, other)
		}
	}
	if len(matches) != 1 || !matches[0].Valid() {
		return ""
	}
	return matches[0].ID.Requirement()
}

func (b *builder) takeInventory() {
	_, from := b.source(Inventory)
	for _, test := range from.Inventory.Tests {
		b.apply(scoring.SetTest{Test: test})
	}
	b.apply(scoring.TakeInventory{Taken: from.Inventory.Taken, Older: from.Inventory.Older})
}

func (b *builder) takeGates() {
	_, from := b.source(Gates)
	for _, name := range scoring.GateNames() {
		b.apply(scoring.SetGate{Name: name, Gate: from.Gates[name]})
	}
}
