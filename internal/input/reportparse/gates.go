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
	gateHeader    = newPattern(`^(gates?|port[ãa]o)$`)
	commandHeader = newPattern(`^(pinned )?com+ando?( \(.*\)| run| executed)?$`)
	stateHeader   = newPattern(`^(verdict|veredi|status|state|result|outcome)`)
	gateWord      = newPattern(`\b(?:(build|compil)|(lint|static)|(unit)|e2e|end-to-end|integra)`)
	skippedWord   = newPattern(`^\W*(unavailable|skipped)`)
	commandText   = newPattern("`[^`]*[ /][^`]*`|\\b(npm|pnpm|yarn|npx|go|cargo|make|pytest|mvn|gradle|dotnet|bun|node) \\w|`(make|pytest|tsc|eslint|jest|vitest|rspec|tox)`")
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
	case m == notRun, m == noCheck && noneWord.matches(s), skippedWord.matches(s):
		return scoring.GateNotRun
	default:
		return scoring.GateOpen
	}
}

func (r sideReader) readGates(t *table) bool {
	name, state, command := t.findColumn(gateHeader), t.findColumn(stateHeader), t.findColumn(commandHeader)
	if name == noColumn && t.context.topic == gatesTopic && t.mostly(0, gateWord.matches) {
		name = 0
	}
	if state == noColumn {
		state = t.findColumnByCells(isVerdict)
	}
	if name == noColumn || state == noColumn || t.findColumn(acHeader) != noColumn {
		return false
	}
	for _, row := range t.rows {
		gate := Gate{
			Line:  row.Line,
			Label: row.plainCell(name),
			Name:  readGateName(row.plainCell(name)),
			State: readGateState(row.plainCell(state)),
		}
		var rest []string
		for column, cell := range row.Cells {
			if column != name && trimPunctuation(cell) != "" {
				rest = append(rest, markdown.PlainWithCode(cell))
			}
		}
		gate.Written = strings.Join(rest, " — ")
		inColumn := trimPunctuation(row.plainCell(command)) != "" && !noneWord.matches(row.plainCell(command))
		gate.HasCommand = inColumn || commandText.matches(row.Source)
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
	gatesLine  = newPattern(`^(engineering gates|gates\b|G ?[:=])`)
	gateClaim  = newPattern(`\b(` + gateName + `(?: ?/ ?` + gateName + `)*)( ?\([^()]*\))? ?[:=—–]? ?(` + gateState + `(?: ?/ ?` + gateState + `)*)`)
	gateNames  = newPattern(gateName)
	gateStates = newPattern(gateState)
)

// readGatesInProse reads "build ✓ · lint ✗" and "build/lint: ✓/✗", for the gates
// that no table has.
func (b *builder) readGatesInProse(s proseLine) {
	if s.fenced || (s.context.topic != gatesTopic && !gatesLine.matches(s.text)) {
		return
	}
	for _, groups := range gateClaim().FindAllStringSubmatch(s.text, 8) {
		names, states := gateNames().FindAllString(groups[1], 4), gateStates().FindAllString(groups[3], 5)
		if len(states) != 1 && len(states) != len(names) {
			continue
		}
		for i, label := range names {
			state := readGateState(states[min(i, len(states)-1)])
			gate := Gate{Line: s.line, Label: label, Name: readGateName(label), State: state}
			onItsLine := len(names) == 1 && !gatesLine.matches(s.text) && commandText.matches(s.source)
			gate.HasCommand = groups[2] != "" || onItsLine
			known := slices.ContainsFunc(b.Gates, func(g Gate) bool { return g.Name == gate.Name })
			if state != scoring.GateOpen && !known {
				b.Gates = append(b.Gates, gate)
			}
		}
	}
}
