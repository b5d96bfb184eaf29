package scope

import (
	"math"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// An Answer is how the judge accounts for a behaviour.
type Answer struct {
	Kind scoring.TraceKind
	// To is the requirement that a traced behaviour serves.
	To scoring.Requirement
	// Rule is the item of the baseline's out-of-scope list that the behaviour breaks.
	Rule string
}

const ruleNotePrefix = "Ruled out: "

// ApplyTo puts the answer in a scope entry. It keeps a note that the judge wrote,
// and replaces one that only names an out-of-scope item.
func (a Answer) ApplyTo(trace *scoring.Trace, b scoring.Baseline) {
	trace.Kind, trace.To, trace.Imported = a.Kind, a.To, false
	if slices.Contains(b.OutOfScope, strings.TrimPrefix(trace.Note, ruleNotePrefix)) {
		trace.Note = ""
	}
	if a.Rule != "" && trace.Note == "" {
		trace.Note = ruleNotePrefix + a.Rule
	}
}

// Actions add one scope entry with this answer for each file of the pieces, which are in the order of their paths.
func (a Answer) Actions(e *scoring.Evaluation, pieces []Piece) []scoring.Action {
	numbering := *e // A shallow copy, only for NextTraceID to count on from the last entry made.
	var actions []scoring.Action
	for _, trace := range tracesByFile(pieces) {
		trace.ID = numbering.NextTraceID()
		numbering.Scope.Entries = []scoring.Trace{trace}
		a.ApplyTo(&trace, e.Baseline)
		actions = append(actions, scoring.SetTrace{Trace: trace})
	}
	return actions
}

func tracesByFile(pieces []Piece) []scoring.Trace {
	var traces []scoring.Trace
	for len(pieces) > 0 {
		path := pieces[0].Path
		var names []string
		var citations []scoring.Citation
		for len(pieces) > 0 && pieces[0].Path == path {
			names = append(names, pieces[0].Name)
			citations = append(citations, pieces[0].Citations()...)
			pieces = pieces[1:]
		}
		merged := Piece{Path: path, Name: strings.Join(names, ", ")}
		traces = append(traces, scoring.Trace{Behaviour: merged.Behaviour(), Citations: citations})
	}
	return traces
}

// EntryForFile finds the first scope entry that is about a file. An entry for a deleted
// file has no citation, and is known by the name that [Piece.Behaviour] gave it.
func EntryForFile(e *scoring.Evaluation, path string) (scoring.Trace, bool) {
	isInFile := func(c scoring.Citation) bool { return c.Path == path }
	nameSuffix := Piece{Path: path}.Behaviour()
	for _, trace := range e.Scope.Entries {
		if slices.ContainsFunc(trace.Citations, isInFile) || strings.HasSuffix(trace.Behaviour, nameSuffix) {
			return trace, true
		}
	}
	return scoring.Trace{}, false
}

// HasDrift reports whether a scope entry calls the planned task at these lines drift.
func HasDrift(e *scoring.Evaluation, task scoring.Span) bool {
	citesTask := func(c scoring.Citation) bool { return task.Overlaps(c.Span) }
	return slices.ContainsFunc(e.Scope.Entries, func(trace scoring.Trace) bool {
		return trace.Kind == scoring.Drift && slices.ContainsFunc(trace.Citations, citesTask)
	})
}

// Proximity ranks the requirements that some lines may serve. It is highest for the one whose
// checks cite the closest lines, and 0 for one that is not cited in the same files.
func Proximity(e *scoring.Evaluation, spans []scoring.Span) map[scoring.Requirement]int {
	proximity := map[scoring.Requirement]int{}
	for entry := range e.AllChecks() {
		requirement := entry.Ref.Requirement()
		for _, cited := range entry.Judgement.Citations {
			for _, span := range spans {
				if span.Path == cited.Path {
					distance := max(0, cited.First-span.Last, span.First-cited.Last)
					proximity[requirement] = max(proximity[requirement], math.MaxInt-distance)
				}
			}
		}
	}
	return proximity
}
