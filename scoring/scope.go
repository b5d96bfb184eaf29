package scoring

import (
	"errors"
	"fmt"
	"slices"
)

// A TraceID names an entry of the scope list: "B1".
type TraceID string

// A TraceKind says what a piece of the change answers to.
type TraceKind string

// The kinds of entry in the scope list.
const (
	// Traced behaviour serves a criterion or a valid addition.
	Traced TraceKind = "traced"
	// Support has no behaviour of its own: configuration, wiring, docs.
	Support TraceKind = "support"
	// Rogue behaviour traces to nothing.
	Rogue TraceKind = "rogue"
	// RuledOut behaviour is on the PRD's out-of-scope list.
	RuledOut TraceKind = "out-of-scope"
	// Drift was planned and is not built, or only half built.
	Drift TraceKind = "drift"
)

// A Trace is one entry of the scope list.
type Trace struct {
	ID        TraceID   `json:"id"`
	Behaviour string    `json:"behaviour"`
	Kind      TraceKind `json:"kind"`
	// To is what Traced behaviour serves.
	To        Requirement `json:"to,omitempty"`
	Citations []Citation  `json:"citations,omitempty"`
	Note      string      `json:"note,omitempty"`
	// Imported is set on a report's row, which stands as written.
	Imported bool `json:"imported,omitempty"`
}

// A ScopeList is the judge's account of what was built.
type ScopeList struct {
	Entries []Trace `json:"entries,omitempty"`
	// Closed is the judge's word that the list is complete.
	Closed bool `json:"closed,omitempty"`
}

// A ScopeState is S.
type ScopeState string

// The values of S.
const (
	ScopeOpen          ScopeState = "open"
	ScopePass          ScopeState = "pass"
	ScopePartial       ScopeState = "partial"
	ScopeFail          ScopeState = "fail"
	ScopeNotApplicable ScopeState = "n/a"
)

func traceID(t *Trace) TraceID { return t.ID }

// NextTraceID is the id for a new entry of the scope list. The ids of claimed entries are kept free.
func (e *Evaluation) NextTraceID() TraceID {
	return nextID("B", slices.Concat(e.Scope.Entries, e.SideClaims().Scope.Entries), traceID)
}

func (t Trace) check() error {
	switch {
	case !isNumbered("B", t.ID):
		return fmt.Errorf("%q is no id for a scope entry; use B1, B2 and so on", t.ID)
	case blank(t.Behaviour):
		return errors.New("a scope entry needs its behaviour; say what was built or planned")
	case t.Kind == Traced && t.To == "" && !t.Imported:
		return errors.New("traced behaviour needs the AC or the addition that it serves")
	}
	return errors.Join(
		checkEnum("kind of scope entry", t.Kind, Traced, Support, Rogue, RuledOut, Drift),
		checkCitations(t.Citations),
	)
}

// sanctions reports whether behaviour may trace to the requirement.
func (e *Evaluation) sanctions(requirement Requirement) bool {
	if _, found := e.Baseline.AC(requirement); found {
		return true
	}
	addition, _ := e.Addition(AdditionID(requirement))
	return addition.Valid()
}

// Standing is what an entry does to S. Behaviour traced to an addition that
// was later judged Invalid traces to nothing.
func (e *Evaluation) Standing(t Trace) ScopeState {
	switch {
	case t.Kind == Rogue, t.Kind == RuledOut, t.Kind == Traced && !t.Imported && !e.sanctions(t.To):
		return ScopeFail
	case t.Kind == Drift:
		return ScopePartial
	default:
		return ScopePass
	}
}

// BuiltInvalid lists the Invalid additions that were built. Each is behaviour
// that traces to nothing, and so fails S.
func (e *Evaluation) BuiltInvalid() []Addition {
	var built []Addition
	for _, addition := range e.Ledger {
		if addition.Built && !addition.Valid() && !addition.Imported {
			built = append(built, addition)
		}
	}
	return built
}

func (e *Evaluation) scopeState() ScopeState {
	switch {
	case !e.GradesFramework():
		return ScopeNotApplicable
	case !e.Scope.Closed:
		return ScopeOpen
	case len(e.BuiltInvalid()) > 0:
		return ScopeFail
	}
	state := ScopePass
	for _, entry := range e.Scope.Entries {
		switch e.Standing(entry) {
		case ScopeFail:
			return ScopeFail
		case ScopePartial:
			state = ScopePartial
		default:
		}
	}
	return state
}
