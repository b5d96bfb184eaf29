package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// Update changes one gate in the evaluation's file, whatever else others have
// saved there meanwhile.
func Update(path string, name scoring.GateName, change func(*scoring.Gate)) (gate scoring.Gate, err error) {
	_, err = evalfile.Update(path, func(e *scoring.Evaluation) error {
		gate = e.Gates[name]
		change(&gate)
		_, err := e.Apply(scoring.SetGate{Name: name, Gate: gate})
		return err
	})
	return gate, err
}

// Reopen clears a gate's result, and keeps the judge's note and routing.
func Reopen(gate *scoring.Gate) { *gate = scoring.Gate{Note: gate.Note, RouteTo: gate.RouteTo} }

func ran(attempt scoring.Attempt) func(*scoring.Gate) {
	return func(gate *scoring.Gate) {
		was := *gate
		Reopen(gate)
		gate.Run = &attempt
		gate.StillRed = was.StillRed && attempt.State() == scoring.GateNotRun
		if was.AtBase != nil && was.AtBase.Command == attempt.Command {
			gate.AtBase = was.AtBase
		}
	}
}

// markNotRun makes a gate not-run. If the gate was red, its note says so from then on.
func markNotRun(probe scoring.Attempt, excuse NotRunReason) func(*scoring.Gate) {
	return func(gate *scoring.Gate) {
		earlier := ""
		switch {
		case gate.StillRed:
			earlier = "It was red in the round before."
		case gate.Run != nil && gate.State() == scoring.GateFail:
			earlier = fmt.Sprintf("An earlier run of `%s` %s.", gate.Run.Command, DescribeExit(*gate.Run))
		}
		gate.Note = strings.TrimSpace(gate.Note + "\n" + earlier)
		Reopen(gate)
		gate.Probe, gate.Reason = &probe, excuse.Reason
		gate.RouteTo = cmp.Or(excuse.RouteTo, gate.RouteTo)
	}
}

func setupExcuse(setup scoring.Attempt) NotRunReason {
	return NotRunReason{Reason: "setup " + DescribeExit(setup)}
}

// setupFailed makes a gate not-run, unless it is red from the round before.
func setupFailed(setup scoring.Attempt) func(*scoring.Gate) {
	return func(gate *scoring.Gate) {
		stillRed := gate.StillRed
		gate.StillRed = false
		markNotRun(setup, setupExcuse(setup))(gate)
		gate.StillRed = stillRed
	}
}

// DescribeExit completes "the command …".
func DescribeExit(attempt scoring.Attempt) string {
	switch {
	case attempt.TimedOut:
		return "timed out"
	case attempt.Missing != "":
		return "could not start: " + text.Name(attempt.Missing) + " is missing"
	case attempt.Unstarted:
		return "could not start"
	case attempt.CouldNotStart():
		return fmt.Sprintf("could not start: exit %d", attempt.ExitCode)
	default:
		return fmt.Sprintf("exited with %d", attempt.ExitCode)
	}
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
