// Package gates proposes, pins, approves, runs and records the commands of the
// four engineering gates.
package gates

import (
	"fmt"
	"strings"
	"time"

	"github.com/specjudge/specjudge/scoring"
)

// DefaultTimeout limits each command when nobody has set a limit.
const DefaultTimeout = 10 * time.Minute

// A Name is a gate's, or [Setup].
type Name string

// Setup names the command that runs before the gates.
const Setup Name = "setup"

const (
	build = Name(scoring.BuildGate)
	lint  = Name(scoring.LintGate)
	unit  = Name(scoring.UnitGate)
	e2e   = Name(scoring.E2EGate)
)

// Names lists the commands in the order in which they run.
func Names() []Name { return []Name{Setup, build, lint, unit, e2e} }

// Gate is the gate of any name but Setup.
func (n Name) Gate() scoring.GateName { return scoring.GateName(n) }

// A Source says who chose a command.
type Source string

// The sources.
const (
	Proposed Source = "proposed"
	Pinned   Source = "pinned"
	Given    Source = "given"
	Edited   Source = "edited"
	Probe    Source = "probe"
	// Offered is a command that runs only once the judge has taken it up.
	Offered Source = "offered"
	// Earlier is the command of a recorded run.
	Earlier Source = "recorded"
)

// A Command is a line for the shell.
type Command struct {
	Name   Name
	Line   string
	Source Source
	// From names the files that a proposed or pinned line came from.
	From string
	// Caveat says why an offered line could be red on a healthy project.
	Caveat string
	// Scripts has a line, safe for a terminal, for each package script or make target that it runs.
	Scripts string
}

// ScriptLines splits Scripts.
func (c Command) ScriptLines() []string {
	return strings.FieldsFunc(c.Scripts, func(r rune) bool { return r == '\n' })
}

// Origin is "given", "pinned in _gates.txt" or "proposed from go.mod".
func (c Command) Origin() string {
	switch c.Source {
	case Proposed:
		return "proposed from " + c.From
	case Pinned:
		return "pinned in " + c.From
	case Edited:
		return "edited, and not pinned"
	case Offered:
		return "not proposed, since " + c.Caveat
	case Earlier:
		return "as recorded in the evaluation"
	case Probe:
		return "a probe that shows why the gate cannot run"
	default:
		return string(c.Source)
	}
}

// ParseGiven reads NAME=COMMAND arguments.
func ParseGiven(arguments []string) (map[scoring.GateName]string, error) {
	given := map[scoring.GateName]string{}
	for _, argument := range arguments {
		word, line, _ := strings.Cut(argument, "=")
		if strings.TrimSpace(line) == "" {
			return nil, fmt.Errorf("%q has no command; write NAME=COMMAND, such as unit='go test ./...'", argument)
		}
		name, err := scoring.ParseGateName(word)
		if err != nil {
			return nil, err
		}
		if given[name] != "" {
			return nil, fmt.Errorf("the %s gate is given twice; join its commands with &&", name)
		}
		given[name] = strings.TrimSpace(line)
	}
	return given, nil
}

// ParseTimeout reads "90s" or "5m". A bare number is seconds.
func ParseTimeout(value string) (time.Duration, error) {
	for _, unit := range []string{"", "s"} {
		limit, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(value)) + unit)
		if err == nil && limit > 0 {
			return limit, nil
		}
	}
	return 0, fmt.Errorf("%q is no time limit; write one such as 90s or 15m", value)
}

// FormatDuration writes "10m" and "1.2s", with no digits that say nothing.
func FormatDuration(d time.Duration) string {
	if d >= time.Second {
		d = d.Round(100 * time.Millisecond)
	}
	if written := d.String(); strings.HasSuffix(written, "m0s") {
		return strings.TrimSuffix(written, "0s")
	}
	return d.String()
}
