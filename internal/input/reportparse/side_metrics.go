package reportparse

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// SideMetrics holds what is reported beside Final: E, S, R, D and the gates.
type SideMetrics struct {
	Categories []Category
	// LedgerUnclear is set when a row of the ledger could not be read, and
	// JustifiedUnknown when it has no column for that.
	LedgerUnclear, JustifiedUnknown bool
	Traces                          []Trace
	// Scope is S as stated, on ScopeLine.
	Scope     scoring.ScopeState
	ScopeLine int
	// HasExtras is set when there is a table of extra tests, even an empty one.
	HasExtras bool
	Extras    []Extra
	Tiers     []TierCount
	Gates     []Gate

	// tracesComplete is set when the scope table is taken to list all that was built.
	// specjudge's own report lists entries while the list is still open.
	tracesComplete bool
	additionsByKey map[string]*Addition
}

// A Category is a row of the elicitation rubric.
type Category struct {
	Line int
	Name string
	// Verdict is empty if it is open or could not be read.
	Verdict scoring.Coverage
	Evidence
}

// An Addition is a requirement that the derived spec added.
type Addition struct {
	Line int
	// ID is its name in the evaluation, and Label the report's own.
	ID          scoring.AdditionID
	Label, Text string
	// Verdict is empty for one that is not in the ledger.
	Verdict   scoring.Validity
	Built     bool
	Justified scoring.Justification
	Evidence
	Rows []*Row
}

// A Trace is a row of the scope table.
type Trace struct {
	Line          int
	Behaviour, To string
	Kind          scoring.TraceKind
	Evidence
}

// An Extra is a test that counts in R.
type Extra struct {
	Line  int
	Name  string
	Level scoring.Level
	Worth scoring.Worth
	Count int
	Evidence
}

// A TierCount is a row of the test distribution. With no tier it is the total.
type TierCount struct {
	Line    int
	Tier    scoring.Tier
	Count   int
	Percent Figure
}

var (
	categoryHeader  = newPattern(`^categor`)
	coverageHeader  = newPattern(`^(verdict|veredi|status|result|recall|coverage|addressed)`)
	coverageWord    = newPattern(`^\W*(?:(addressed|endere[çc]ad|abordad|cobert)|(missed|not addressed|omitid|ausente|perdid)|n[/.-]?a\b|not applicable|n[ãa]o se aplica)`)
	validityWord    = newPattern(`^\W*(?:(inv[áa]lid[oa]?)\b|v[áa]lid[oa]?\b(?:\W+(defensiv))?)`)
	builtHeader     = newPattern(`^(built|constru[íi]d|implement)`)
	justifiedHeader = newPattern(`^justifi`)
	verdictRemark   = newPattern(`(?: [—–-]|:| \() ?(.+?)\)?$`)
	additionHeader  = newPattern(`^(req|add|adi[çc])`)
	numberHeader    = newPattern(`^(#|id)$`)
	notBuilt        = newPattern(`^\W*($|no\b|not |n[ãa]o|defer|adiad|n/a|unbuilt)|^[✗❌]`)
	justifiedWord   = newPattern(`^\W*(yes|sim|justifi)|^[✓✅]`)
)

// A cellReader decodes cells of free text, which specjudge escapes and other writers format.
type cellReader interface {
	text(row *tableRow, column int) string
	evidence(cell string) Evidence
}

// A sideReader reads the tables of E, S, R, D and the gates, finding their columns
// by name. Each method for a table reports whether the table was of its kind.
type sideReader struct {
	*builder
	cells cellReader
}

// evidence reads all the cells of a row but its number and those that are read for something else.
func (r sideReader) evidence(t *table, row *tableRow, read ...int) Evidence {
	var cells []string
	for column, cell := range row.Cells {
		isRead := slices.Contains(read, column) || column == t.findColumn(numberHeader)
		if !isRead && cell != "" {
			cells = append(cells, cell)
		}
	}
	return r.cells.evidence(strings.Join(cells, " — "))
}

// withRemark adds what follows the verdict in its own cell, as in "N/A — nothing is stored".
func withRemark(evidence Evidence, verdictCell string) Evidence {
	if groups := verdictRemark.find(verdictCell); groups != nil && evidence.Raw == "" {
		evidence.Raw, evidence.Prose = groups[1], groups[1]
	}
	return evidence
}

func (r sideReader) readCategories(t *table) bool {
	name, verdict := t.findColumn(categoryHeader), t.findColumn(coverageHeader)
	isRubric := t.some(verdict, coverageWord.matches) || t.context.topic == elicitationTopic
	if name == noColumn || !isRubric {
		return false
	}
	isChecklist := t.findColumn(iTextHeader, tTextHeader) != noColumn
	if verdict == noColumn || isChecklist || t.some(verdict, validityWord.matches) {
		return false
	}
	for _, row := range t.rows {
		category := Category{
			Line:     row.Line,
			Name:     r.cells.text(row, name),
			Evidence: withRemark(r.evidence(t, row, name, verdict), row.plainCell(verdict)),
		}
		m, _ := readMark(row.plainCell(verdict))
		switch groups := coverageWord.find(row.plainCell(verdict)); {
		case groups != nil && groups[1] != "", groups == nil && m == met:
			category.Verdict = scoring.Addressed
		case groups != nil && groups[2] != "", groups == nil && m == unmet:
			category.Verdict = scoring.Missed
		case groups != nil, m == noCheck:
			category.Verdict = scoring.NotApplicable
		}
		r.Categories = append(r.Categories, category)
	}
	return true
}

func (r sideReader) readLedger(t *table) bool {
	verdict := t.findColumn(verdictHeader)
	if !t.mostly(verdict, validityWord.matches) {
		verdict = t.findColumnByCells(func(cell string) bool {
			return validityWord.matches(cell) && len(cell) < 60 && !addedWord.matches(cell)
		})
	}
	built, justified := t.findColumn(builtHeader), t.findColumn(justifiedHeader)
	isLedger := justified != noColumn || built != noColumn || t.context.topic == elicitationTopic
	if verdict == noColumn || !isLedger || t.findColumn(iTextHeader, tTextHeader) != noColumn {
		return false
	}
	r.JustifiedUnknown = r.JustifiedUnknown || justified == noColumn
	for _, row := range t.rows {
		groups := validityWord.find(row.plainCell(verdict))
		if groups == nil {
			r.LedgerUnclear = true
			r.note(VerdictUnreadable, row.Line, "%q is no verdict on an addition, so %q is left out of E",
				row.plainCell(verdict), row.plainCell(t.findColumn(additionHeader)))
			continue
		}
		addition := &Addition{
			Line:      row.Line,
			Label:     row.plainCell(t.findColumn(numberHeader)),
			Text:      r.cells.text(row, t.findColumn(additionHeader)),
			Verdict:   scoring.ValidNecessary,
			Built:     built == noColumn || !notBuilt.matches(row.plainCell(built)),
			Justified: readJustification(row.plainCell(justified)),
			Evidence:  r.evidence(t, row, t.findColumn(additionHeader), verdict, built, justified),
		}
		if groups[1] != "" {
			addition.Verdict = scoring.Invalid
		} else if groups[2] != "" {
			addition.Verdict = scoring.ValidDefensive
		}
		r.Additions = append(r.Additions, addition)
	}
	return true
}

// readJustifications reads a second table that goes through the ledger's rows again.
func (r sideReader) readJustifications(t *table) bool {
	justified := t.findColumn(justifiedHeader)
	if justified == noColumn || !r.JustifiedUnknown || len(t.rows) != len(r.Additions) {
		return false
	}
	for i, row := range t.rows {
		r.Additions[i].Justified = readJustification(row.plainCell(justified))
	}
	r.JustifiedUnknown = false
	return true
}

func readJustification(cell string) scoring.Justification {
	switch {
	case partWord.matches(cell):
		return scoring.PartlyJustified
	case justifiedWord.matches(cell):
		return scoring.Justified
	default:
		return scoring.Unjustified
	}
}

func (b *builder) indexAdditions() {
	b.additionsByKey = map[string]*Addition{}
	for _, addition := range b.Additions {
		if lacksPrefix(addition.Label) {
			addition.Label = "A" + addition.Label
		}
		b.additionsByKey[Key(addition.Label)] = addition
	}
}

var additionLabel = newPattern(`^(A|EA|E|ADD|VA)-?\d+[a-z]?$`)

// addToAddition takes a T entry whose id has no I-check, if it names an addition.
func (b *builder) addToAddition(e *entry) bool {
	addition := b.additionsByKey[Key(e.label)]
	if addition == nil && !e.addition && !additionLabel.matches(e.label) {
		return false
	}
	if e.row == nil {
		return true
	}
	if addition == nil {
		addition = &Addition{Line: e.line, Label: e.label}
		b.Additions = append(b.Additions, addition)
		b.additionsByKey[Key(e.label)] = addition
	}
	addition.Rows = append(addition.Rows, e.row)
	return true
}

var (
	tracesHeader = newPattern(`^(traces? to|rastre)`)
	scopeWord    = newPattern(`^\W*(?:(pass)|(par[tc]ial)|(fail|falh))`)
	ruledOutWord = newPattern(`out.of.scope|boundary|fora d`)
	supportWord  = newPattern(`^support|^pass \(support`)
)

func readScope(s string) scoring.ScopeState {
	switch groups := scopeWord.find(s); {
	case groups == nil:
		return ""
	case groups[1] != "":
		return scoring.ScopePass
	case groups[2] != "":
		return scoring.ScopePartial
	default:
		return scoring.ScopeFail
	}
}

func (r sideReader) readTraces(t *table) bool {
	to, verdict := t.findColumn(tracesHeader), t.findColumn(verdictHeader)
	if verdict == noColumn || to == noColumn && t.context.topic != scopeTopic {
		return false
	}
	behaviour := 0
	if numberHeader.matches(t.header[0]) {
		behaviour = 1
	}
	for _, row := range t.rows {
		trace := Trace{
			Line:      row.Line,
			Behaviour: r.cells.text(row, behaviour),
			To:        row.plainCell(to),
			Evidence:  r.evidence(t, row, behaviour, to, verdict),
		}
		isSupport := supportWord.matches(trace.To) || supportWord.matches(row.plainCell(verdict))
		switch state := readScope(row.plainCell(verdict)); {
		case state == scoring.ScopePass && isSupport:
			trace.Kind = scoring.Support
		case state == scoring.ScopePass:
			trace.Kind = scoring.Traced
		case state == scoring.ScopePartial:
			trace.Kind = scoring.Drift
		case state == scoring.ScopeFail && ruledOutWord.matches(row.plainCell(verdict)):
			trace.Kind = scoring.RuledOut
		case state == scoring.ScopeFail:
			trace.Kind = scoring.Rogue
		case noneWord.matches(row.plainCell(verdict)), trimPunctuation(row.plainCell(verdict)) == "":
			continue
		default:
			r.note(VerdictUnreadable, row.Line, "%q is no verdict on scope, so %q is left out of S",
				row.plainCell(verdict), trace.Behaviour)
			continue
		}
		r.Traces = append(r.Traces, trace)
	}
	return true
}

var (
	extraHeader = newPattern(`^(extra |teste extra)`)
	worthHeader = newPattern(`^(value|valor|weight|peso)`)
	worthWord   = newPattern(`^(?:(high|alt[oa])|(med|m[ée]di)|low|baix)(?:.*?[×x] ?(\d{1,7})\b)?`)
	tierWord    = newPattern(`^(?:(necess)|(secondary|secund)|(nice|desej)|total)`)
	countHeader = newPattern(`^(count|contagem|qtd|quantidade|n$|#$)`)
	shareHeader = newPattern(`%|^percent|^share`)
	nameHeader  = newPattern(`^(scenario|test|cen[áa]rio|descri)`)
)

func (r sideReader) readExtras(t *table) bool {
	name, worth := t.findColumn(extraHeader), t.findColumn(worthHeader)
	underHeading := t.context.topic == extraTestsTopic && t.findColumn(nameHeader) != noColumn
	if worth == noColumn || (name == noColumn && !underHeading) {
		return false
	}
	r.HasExtras = true
	for _, row := range t.rows {
		groups := worthWord.find(row.plainCell(worth))
		if groups == nil {
			r.addProse(proseLine{
				context: t.context,
				line:    row.Line,
				text:    row.plainCell(0) + ": " + row.plainCell(worth),
			})
			continue
		}
		extra := Extra{
			Line:     row.Line,
			Name:     r.cells.text(row, t.findColumn(extraHeader, nameHeader)),
			Level:    readLevel(row.plainCell(t.findColumn(levelHeader))),
			Worth:    scoring.LowWorth,
			Count:    min(max(1, atoi(groups[3])), maxCount),
			Evidence: r.cells.evidence(row.Cell(t.findColumn(evidenceHeader))),
		}
		if groups[1] != "" {
			extra.Worth = scoring.HighWorth
		} else if groups[2] != "" {
			extra.Worth = scoring.MedWorth
		}
		r.Extras = append(r.Extras, extra)
	}
	return true
}

// maxCount is the most tests that one entry of an inventory may stand for.
const maxCount = 1_000_000

var wholeNumber = newPattern(`^~?(\d{1,6})($|[ (])`)

func (r sideReader) readTiers(t *table) bool {
	isTier := func(cell string) bool { return tierWord.matches(cell) && !totalsWord.matches(cell) }
	if len(t.rows) < 2 || len(r.Tiers) > 0 || !t.mostly(0, isTier) {
		return false
	}
	count := t.findColumn(countHeader)
	if count == noColumn {
		count = t.findColumnByCells(wholeNumber.matches)
	}
	for _, row := range t.rows {
		groups, counted := tierWord.find(row.plainCell(0)), wholeNumber.find(row.plainCell(count))
		if groups == nil {
			continue
		}
		if counted == nil {
			r.Tiers = nil
			break
		}
		tier := TierCount{Line: row.Line, Count: atoi(counted[1])}
		for i, name := range []scoring.Tier{scoring.Necessary, scoring.Secondary, scoring.NiceToHave} {
			if groups[i+1] != "" {
				tier.Tier = name
			}
		}
		if percent := row.plainCell(t.findColumn(shareHeader)); strings.HasSuffix(percent, "%") {
			tier.Percent, _, _ = cutNumber(percent)
		}
		r.Tiers = append(r.Tiers, tier)
	}
	return true
}
