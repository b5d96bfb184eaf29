package reportparse

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// A Gate is what a report claims of one gate.
type Gate struct {
	Line int
	// Name is empty for a gate that is none of the method's four.
	Name  scoring.GateName
	Label string
	State scoring.GateState
	// HasCommand is set when the report shows what was run.
	HasCommand bool
	// Written is the rest of its row.
	Written string
}

var (
	gateHeader    = lazy(`^(gates?|port[ãa]o)$`)
	commandHeader = lazy(`^(pinned )?com+ando?( \(.*\)| run| executed)?$`)
	stateHeader   = lazy(`^(verdict|veredi|status|state|result|outcome)`)
	gateWord      = lazy(`\b(?:(build|compil)|(lint|static)|(unit)|e2e|end-to-end|integra)`)
	skippedWord   = lazy(`^\W*(unavailable|skipped)`)
	commandText   = lazy("`[^`]*[ /][^`]*`|\\b(npm|pnpm|yarn|npx|go|cargo|make|pytest|mvn|gradle|dotnet|bun|node) \\w|`(make|pytest|tsc|eslint|jest|vitest|rspec|tox)`")
)

func readGateName(s string) scoring.GateName {
	switch groups := gateWord.find(s); {
	case groups == nil:
		return ""
	case groups[1] != "":
		return scoring.BuildGate
	case groups[2] != "":
		return scoring.LintGate
	case groups[3] != "":
		return scoring.UnitGate
	default:
		return scoring.E2EGate
	}
}

func readGateState(s string) scoring.GateState {
	switch m, _ := readMark(s); {
	case strings.HasPrefix(s, "✓/✗"):
		return scoring.GateOpen
	case m == met:
		return scoring.GatePass
	case m == unmet && !strings.HasPrefix(strings.ToLower(s), "no "):
		return scoring.GateFail
	case m == notRun, m == noCheck && noneWord.in(s), skippedWord.in(s):
		return scoring.GateNotRun
	default:
		return scoring.GateOpen
	}
}

func (r sideReader) gates(t *table) bool {
	name, state, command := t.column(gateHeader), t.column(stateHeader), t.column(commandHeader)
	if name == absent && t.place.topic == gatesPart && t.mostly(0, gateWord.in) {
		name = 0
	}
	if state == absent {
		state = t.holding(isVerdict)
	}
	if name == absent || state == absent || t.column(acHeader) != absent {
		return false
	}
	for _, row := range t.rows {
		gate := Gate{Line: row.Line, Label: row.at(name), Name: readGateName(row.at(name)), State: readGateState(row.at(state))}
		var rest []string
		for column, cell := range row.Cells {
			if column != name && trimMarks(cell) != "" {
				rest = append(rest, markdown.PlainWithCode(cell))
			}
		}
		gate.Written = strings.Join(rest, " — ")
		gate.HasCommand = commandText.in(row.Source) || trimMarks(row.at(command)) != "" && !noneWord.in(row.at(command))
		if gate.State != scoring.GateOpen {
			r.Gates = append(r.Gates, gate)
		}
	}
	return true
}

const (
	gateName  = `(?:build|lint|unit|e2e)`
	gateState = `(?:[✓✔✅✗✘❌]|not-run\b|n/a\b|pass\b|fail\b|open\b)`
)

var (
	gatesLine  = lazy(`^(engineering gates|gates\b|G ?[:=])`)
	gateClaim  = lazy(`\b(` + gateName + `(?: ?/ ?` + gateName + `)*)( ?\([^()]*\))? ?[:=—–]? ?(` + gateState + `(?: ?/ ?` + gateState + `)*)`)
	gateNames  = lazy(gateName)
	gateStates = lazy(gateState)
)

// gatesInProse reads "build ✓ · lint ✗" and "build/lint: ✓/✗", for the gates
// that no table has.
func (b *builder) gatesInProse(s saying) {
	if s.fenced || s.place.topic != gatesPart && !gatesLine.in(s.text) {
		return
	}
	for _, groups := range gateClaim().FindAllStringSubmatch(s.text, 8) {
		names, states := gateNames().FindAllString(groups[1], 4), gateStates().FindAllString(groups[3], 5)
		if len(states) != 1 && len(states) != len(names) {
			continue
		}
		for i, label := range names {
			gate := Gate{Line: s.line, Label: label, Name: readGateName(label), State: readGateState(states[min(i, len(states)-1)])}
			gate.HasCommand = groups[2] != "" || len(names) == 1 && !gatesLine.in(s.text) && commandText.in(s.source)
			if gate.State != scoring.GateOpen && !slices.ContainsFunc(b.Gates, func(g Gate) bool { return g.Name == gate.Name }) {
				b.Gates = append(b.Gates, gate)
			}
		}
	}
}
