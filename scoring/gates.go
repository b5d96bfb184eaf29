package scoring

import (
	"errors"
	"fmt"
	"slices"
)

// A GateName is one of the method's four engineering gates.
type GateName string

// The gates.
const (
	BuildGate GateName = "build"
	LintGate  GateName = "lint"
	UnitGate  GateName = "unit"
	E2EGate   GateName = "e2e"
)

// GateNames lists the gates in the order in which they run and are reported.
func GateNames() []GateName { return []GateName{BuildGate, LintGate, UnitGate, E2EGate} }

// ParseGateName reads a gate's name in any letter case.
func ParseGateName(text string) (GateName, error) { return parseEnum("gate", text, GateNames()...) }

// A GateState is how a gate stands.
type GateState string

// The states of a gate.
const (
	GateOpen   GateState = "open"
	GatePass   GateState = "pass"
	GateFail   GateState = "fail"
	GateNotRun GateState = "not-run"
)

// An Attempt is the record of running one command.
type Attempt struct {
	Command string `json:"command"`
	// ExitCode is -1 when the command gave none.
	ExitCode  int    `json:"exit_code"`
	TimedOut  bool   `json:"timed_out,omitempty"`
	Unstarted bool   `json:"unstarted,omitempty"`
	Millis    int64  `json:"duration_ms"`
	Output    string `json:"output,omitempty"`
	// InPlace is set when it ran in the repository and not in a copy.
	InPlace bool `json:"in_place,omitempty"`
	// Changed are the files of the subject that a run in place altered.
	Changed []string `json:"changed,omitempty"`
	// Setup is the command that ran before it.
	Setup string `json:"setup,omitempty"`
	// Missing is the tool that the command needs, and that is not installed.
	Missing string `json:"missing,omitempty"`
	// CopyDiffers says how the copy in which it ran differs from a checkout.
	CopyDiffers []string `json:"copy_differs,omitempty"`
}

// CouldNotStart is also true for a missing tool, and for the shell's "cannot execute" and "not found".
func (a Attempt) CouldNotStart() bool {
	const notFoundByCmd = 9009
	return a.Unstarted || a.Missing != "" || slices.Contains([]int{126, 127, notFoundByCmd}, a.ExitCode)
}

// State is how a gate would stand by this attempt alone.
func (a Attempt) State() GateState {
	switch {
	case a.TimedOut || a.CouldNotStart():
		return GateNotRun
	case a.ExitCode == 0:
		return GatePass
	default:
		return GateFail
	}
}

// A Gate is the record of one gate. Its state is derived, never typed in.
type Gate struct {
	// Run is the last run of the gate's own command.
	Run *Attempt `json:"run,omitempty"`
	// Probe is a command that shows why the gate cannot run: a look for its
	// database, say, or a setup command that failed.
	Probe *Attempt `json:"probe,omitempty"`
	// Reason says why the gate was not run.
	Reason string `json:"reason,omitempty"`
	// Note never changes the state, even if it tells of an older failure.
	Note string `json:"note,omitempty"`
	// RouteTo says who takes on a gate that was not run.
	RouteTo string `json:"route_to,omitempty"`
	// Claimed is an imported report's word. It stands until the gate is run.
	Claimed GateState `json:"claimed,omitempty"`
	// StillRed is set on a gate that was red in the round before. It counts as
	// red until its command runs to its end.
	StillRed bool `json:"still_red,omitempty"`
	// AtBase is a run of the same command at the base. It never changes the state.
	AtBase *Attempt `json:"at_base,omitempty"`
}

// State follows the command's exit code whenever there is one.
func (g Gate) State() GateState {
	switch {
	case g.StillRed && (g.Run == nil || g.Run.State() == GateNotRun):
		return GateFail
	case g.Run != nil:
		return g.Run.State()
	case g.Probe != nil && !blank(g.Reason):
		return GateNotRun
	case g.Claimed != "":
		return g.Claimed
	default:
		return GateOpen
	}
}

// WhyNotRun is the judge's reason, or else what the attempt shows.
func (g Gate) WhyNotRun() string {
	switch {
	case !blank(g.Reason) || g.Run == nil:
		return g.Reason
	case g.Run.TimedOut:
		return "timed out"
	case g.Run.Missing != "":
		return g.Run.Missing + " is not installed"
	case g.Run.Unstarted:
		return "could not start"
	case g.Run.CouldNotStart():
		return fmt.Sprintf("could not start: exit %d", g.Run.ExitCode)
	default:
		return ""
	}
}

// BeforeTheChange says what a run at the base showed. It is empty if there was none.
func (g Gate) BeforeTheChange() string {
	switch {
	case g.AtBase == nil:
		return ""
	case g.AtBase.State() == GateFail:
		return "red at the base too"
	case g.AtBase.State() == GatePass:
		return "green at the base"
	default:
		return "it could not be run at the base"
	}
}

func (g Gate) check() error {
	for _, attempt := range []*Attempt{g.Run, g.Probe, g.AtBase} {
		if attempt != nil && blank(attempt.Command) {
			return errors.New("an attempt needs the command that was run")
		}
	}
	return checkOptionalEnum("state of a gate", g.Claimed, GatePass, GateFail, GateNotRun)
}
