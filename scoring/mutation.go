package scoring

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A MutationOutcome says whether a test noticed that the code was broken. It never changes a verdict or a score.
type MutationOutcome string

// The outcomes, of one mutant or of a whole check.
const (
	MutationCaught  MutationOutcome = "caught"
	MutationMissed  MutationOutcome = "missed"
	MutationUnknown MutationOutcome = "unknown"
)

// A Mutation records what a T-check's tests did when the code that its criterion's I-checks cite was broken.
type Mutation struct {
	Outcome MutationOutcome `json:"outcome"`
	// Reason explains an outcome that is missed or unknown.
	Reason string `json:"reason,omitempty"`
	// Basis is what [Evaluation.MutationBasis] gave when the run began.
	Basis   Digest   `json:"basis"`
	Mutants []Mutant `json:"mutants,omitempty"`
}

// A Mutant is a change to one line of the subject, made in a copy.
type Mutant struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Before and After are the whole line. After is empty when the line was dropped.
	Before string `json:"before"`
	After  string `json:"after"`
	// Chosen is set when the judge picked the line or typed the change.
	Chosen  bool            `json:"chosen,omitempty"`
	Outcome MutationOutcome `json:"outcome"`
	// Reason explains an unknown outcome, or a failure that does not count.
	Reason   string        `json:"reason,omitempty"`
	Failures []TestFailure `json:"failures,omitempty"`
}

// A TestFailure is a test that failed on a mutant.
type TestFailure struct {
	Test string `json:"test,omitempty"`
	// Path and Line are those of the failing assertion, as far as the runner told them.
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message,omitempty"`
}

// String gives the failure's place, or else its test, and then its message.
func (f TestFailure) String() string {
	where := f.Test
	if f.Path != "" {
		where = fmt.Sprintf("%s:%d", f.Path, f.Line)
	}
	return strings.TrimSuffix(where+": "+f.Message, ": ")
}

// Span is the mutant's line.
func (m Mutant) Span() Span { return Span{Path: m.Path, First: m.Line, Last: m.Line} }

// Change is the mutant in one line: "days := 7 → days := 8".
func (m Mutant) Change() string {
	after := strings.TrimSpace(m.After)
	if after == "" {
		after = "(dropped)"
	}
	return strings.TrimSpace(m.Before) + " → " + after
}

// Summary is the outcome in one line, with the change that shows it.
func (m Mutation) Summary() string {
	shows := func(mutant Mutant) bool { return mutant.Outcome == m.Outcome }
	at := slices.IndexFunc(m.Mutants, shows)
	if m.Outcome == MutationUnknown || at < 0 {
		return strings.TrimSuffix(fmt.Sprintf("%s: %s", m.Outcome, m.Reason), ": ")
	}
	return fmt.Sprintf("%s at %s: %s", m.Outcome, m.Mutants[at].Span(), m.Mutants[at].Change())
}

// Unnoticed lists the mutants that the tests let through.
func (m Mutation) Unnoticed() []Mutant {
	return slices.DeleteFunc(slices.Clone(m.Mutants), func(m Mutant) bool { return m.Outcome != MutationMissed })
}

func (m Mutation) check() error {
	outcomes := []MutationOutcome{MutationCaught, MutationMissed, MutationUnknown}
	for _, mutant := range m.Mutants {
		placeErr := checkCitations([]Citation{{Span: mutant.Span()}})
		if err := errors.Join(placeErr, checkEnum("outcome", mutant.Outcome, outcomes...)); err != nil {
			return err
		}
	}
	return checkEnum("outcome", m.Outcome, outcomes...)
}

// Implementation gives the I-checks of the criterion or addition that a check belongs to. For an addition
// that has none, the behaviours that the scope list traces to it stand in, with no Ref.
func (e *Evaluation) Implementation(ref CheckRef) []CheckEntry {
	requirement := ref.Requirement()
	ac, _ := e.Baseline.AC(requirement)
	addition, _ := e.Addition(AdditionID(requirement))
	var entries []CheckEntry
	for _, check := range slices.Concat(ac.Checks, addition.Checks) {
		if !check.ID.IsTest() {
			name := requirement.Check(check.ID)
			entries = append(entries, CheckEntry{Check: check, Ref: name, Judgement: e.Checks[name]})
		}
	}
	if len(entries) > 0 || addition.ID == "" {
		return entries
	}
	for _, trace := range e.Scope.Entries {
		if trace.To == requirement {
			check := Check{ID: CheckID(trace.ID), Text: trace.Behaviour}
			entries = append(entries, CheckEntry{Check: check, Judgement: Judgement{Citations: trace.Citations}})
		}
	}
	return entries
}

// MutationBasis identifies what a T-check's mutation depends on: the check's wording,
// and the place and text of its own citations and of those of its I-checks.
func (e *Evaluation) MutationBasis(ref CheckRef) Digest {
	sum := sha256.New()
	write := func(check Check, citations []Citation) {
		fmt.Fprintf(sum, "%s %q\n", check.ID, []rune(squeeze(check.Text)))
		for _, citation := range citations {
			// As runes, a broken byte reads the same before and after the text is stored.
			fmt.Fprintf(sum, "%q %q\n", []rune(citation.String()), []rune(citation.Text))
		}
	}
	check, _ := e.Check(ref)
	write(check, e.Checks[ref].Citations)
	for _, entry := range e.Implementation(ref) {
		write(entry.Check, entry.Judgement.Citations)
	}
	return Digest(hex.EncodeToString(sum.Sum(nil)))
}

// CurrentMutation gives a check's mutation, unless it has none or that has gone stale.
func (e *Evaluation) CurrentMutation(ref CheckRef) (Mutation, bool) {
	mutation, found := e.Mutations[ref]
	if !found || mutation.Basis != e.MutationBasis(ref) {
		return Mutation{}, false
	}
	return mutation, true
}

// SetMutation replaces the mutation of a T-check. One with no outcome removes it.
type SetMutation struct {
	Ref      CheckRef
	Mutation Mutation
}

// Item implements [Action].
func (a SetMutation) Item() Item { return Item("mutation of " + a.Ref) }

func (a SetMutation) allowed(e *Evaluation) error {
	if a.Mutation.Outcome == "" {
		return nil
	}
	if _, found := e.Check(a.Ref); !found || !a.Ref.ID().IsTest() {
		return errors.New("this evaluation has no such T-check")
	}
	return a.Mutation.check()
}

func (a SetMutation) current(e *Evaluation) Action { return SetMutation{a.Ref, e.Mutations[a.Ref]} }

func (a SetMutation) put(e *Evaluation) {
	putValue(&e.Mutations, a.Ref, a.Mutation, a.Mutation.Outcome == "")
}
