package reportparse

import (
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// Side holds what is reported beside Final: E, S, R, D and the gates.
type Side struct {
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
	categoryHeader  = lazy(`^categor`)
	coverageHeader  = lazy(`^(verdict|veredi|status|result|recall|coverage|addressed)`)
	coverageWord    = lazy(`^\W*(?:(addressed|endere[çc]ad|abordad|cobert)|(missed|not addressed|omitid|ausente|perdid)|n[/.-]?a\b|not applicable|n[ãa]o se aplica)`)
	validityWord    = lazy(`^\W*(?:(inv[áa]lid[oa]?)\b|v[áa]lid[oa]?\b(?:\W+(defensiv))?)`)
	builtHeader     = lazy(`^(built|constru[íi]d|implement)`)
	justifiedHeader = lazy(`^justifi`)
	warrantHeader   = lazy(`warrant|why|motivo`)
	additionHeader  = lazy(`^(req|add|adi[çc])`)
	numberHeader    = lazy(`^(#|id)$`)
	notBuilt        = lazy(`^\W*($|no\b|not |n[ãa]o|defer|adiad|n/a|unbuilt)|^[✗❌]`)
	justifiedWord   = lazy(`^\W*(yes|sim|justifi)|^[✓✅]`)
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

// evidence reads the row's cell in the first column that has one of the names.
func (r sideReader) evidence(t *table, row *tableRow, names ...pattern) Evidence {
	return r.cells.evidence(row.Cell(t.column(names...)))
}

func (r sideReader) categories(t *table) bool {
	name, verdict := t.column(categoryHeader), t.column(coverageHeader)
	if name == absent || !t.some(verdict, coverageWord.in) && t.place.topic != elicitationPart {
		return false
	}
	if verdict == absent || t.column(iTextHeader, tTextHeader) != absent || t.some(verdict, validityWord.in) {
		return false
	}
	for _, row := range t.rows {
		category := Category{Line: row.Line, Name: r.cells.text(row, name), Evidence: r.evidence(t, row, evidenceHeader, remarkHeader)}
		m, _ := readMark(row.at(verdict))
		switch groups := coverageWord.find(row.at(verdict)); {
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

func (r sideReader) ledger(t *table) bool {
	verdict := t.column(verdictHeader)
	if !t.mostly(verdict, validityWord.in) {
		verdict = t.holding(func(cell string) bool { return validityWord.in(cell) && len(cell) < 60 && !addedWord.in(cell) })
	}
	built, justified := t.column(builtHeader), t.column(justifiedHeader)
	if verdict == absent || t.column(iTextHeader, tTextHeader) != absent || justified == absent && built == absent && t.place.topic != elicitationPart {
		return false
	}
	r.JustifiedUnknown = r.JustifiedUnknown || justified == absent
	for _, row := range t.rows {
		groups := validityWord.find(row.at(verdict))
		if groups == nil {
			r.LedgerUnclear = true
			r.note(VerdictUnreadable, row.Line, "%q is no verdict on an addition, so the row is left out of E", row.at(verdict))
			continue
		}
		addition := &Addition{
			Line: row.Line, Label: row.at(t.column(numberHeader)), Text: r.cells.text(row, t.column(additionHeader)),
			Verdict: scoring.ValidNecessary, Built: built == absent || !notBuilt.in(row.at(built)), Justified: readJustification(row.at(justified)),
			Evidence: r.evidence(t, row, evidenceHeader, warrantHeader),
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

// justifications reads a second table that goes through the ledger's rows again.
func (r sideReader) justifications(t *table) bool {
	justified := t.column(justifiedHeader)
	if justified == absent || !r.JustifiedUnknown || len(t.rows) != len(r.Additions) {
		return false
	}
	for i, row := range t.rows {
		r.Additions[i].Justified = readJustification(row.at(justified))
	}
	r.JustifiedUnknown = false
	return true
}

func readJustification(cell string) scoring.Justification {
	switch {
	case partWord.in(cell):
		return scoring.PartlyJustified
	case justifiedWord.in(cell):
		return scoring.Justified
	default:
		return scoring.Unjustified
	}
}

func (b *builder) indexAdditions() {
	b.additionsByKey = map[string]*Addition{}
	for _, addition := range b.Additions {
		if isBare(addition.Label) {
			addition.Label = "A" + addition.Label
		}
		b.additionsByKey[Key(addition.Label)] = addition
	}
}

var additionLabel = lazy(`^(A|EA|E|ADD|VA)-?\d+[a-z]?$`)

// addToAddition takes a T entry whose id has no I-check, if it names an addition.
func (b *builder) addToAddition(e *entry) bool {
	addition := b.additionsByKey[Key(e.label)]
	if addition == nil && !e.addition && !additionLabel.in(e.label) {
		return false
	}
	if e.row == nil {
		return true
	}
	if addition == nil {
		addition = &Addition{Line: e.line, Label: e.label}
		b.Additions, b.additionsByKey[Key(e.label)] = append(b.Additions, addition), addition
	}
	addition.Rows = append(addition.Rows, e.row)
	return true
}

var (
	tracesHeader = lazy(`^(traces? to|rastre)`)
	scopeWord    = lazy(`^\W*(?:(pass)|(par[tc]ial)|(fail|falh))`)
	ruledOutWord = lazy(`out.of.scope|boundary|fora d`)
	supportWord  = lazy(`^support|^pass \(support`)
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

func (r sideReader) traces(t *table) bool {
	to, verdict := t.column(tracesHeader), t.column(verdictHeader)
	if verdict == absent || to == absent && t.place.topic != scopePart {
		return false
	}
	for _, row := range t.rows {
		trace := Trace{Line: row.Line, Behaviour: r.cells.text(row, 0), To: row.at(to), Evidence: r.evidence(t, row, evidenceHeader, remarkHeader)}
		if numberHeader.in(t.header[0]) {
			trace.Behaviour = row.at(1)
		}
		switch state := readScope(row.at(verdict)); {
		case state == scoring.ScopePass && (supportWord.in(trace.To) || supportWord.in(row.at(verdict))):
			trace.Kind = scoring.Support
		case state == scoring.ScopePass:
			trace.Kind = scoring.Traced
		case state == scoring.ScopePartial:
			trace.Kind = scoring.Drift
		case state == scoring.ScopeFail && ruledOutWord.in(row.at(verdict)):
			trace.Kind = scoring.RuledOut
		case state == scoring.ScopeFail:
			trace.Kind = scoring.Rogue
		default:
			continue
		}
		r.Traces = append(r.Traces, trace)
	}
	return true
}

var (
	extraHeader = lazy(`^(extra |teste extra)`)
	worthHeader = lazy(`^(value|valor|weight|peso)`)
	worthWord   = lazy(`^(?:(high|alt[oa])|(med|m[ée]di)|low|baix)(?:.*?[×x] ?(\d{1,7})\b)?`)
	tierWord    = lazy(`^(?:(necess)|(secondary|secund)|(nice|desej)|total)`)
	countHeader = lazy(`^(count|contagem|qtd|quantidade|n$|#$)`)
	shareHeader = lazy(`%|^percent|^share`)
	nameHeader  = lazy(`^(scenario|test|cen[áa]rio|descri)`)
)

func (r sideReader) extras(t *table) bool {
	name, worth := t.column(extraHeader), t.column(worthHeader)
	if worth == absent || name == absent && (t.place.topic != extrasPart || t.column(nameHeader) == absent) {
		return false
	}
	r.HasExtras = true
	for _, row := range t.rows {
		groups := worthWord.find(row.at(worth))
		if groups == nil {
			r.addProse(saying{place: t.place, line: row.Line, text: row.at(0) + ": " + row.at(worth)})
			continue
		}
		extra := Extra{
			Line: row.Line, Name: r.cells.text(row, t.column(extraHeader, nameHeader)), Level: readLevel(row.at(t.column(levelHeader))),
			Worth: scoring.LowWorth, Count: min(max(1, number(groups[3])), maxCount), Evidence: r.evidence(t, row, evidenceHeader),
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

var wholeNumber = lazy(`^~?(\d{1,6})($|[ (])`)

func (r sideReader) tiers(t *table) bool {
	isTier := func(cell string) bool { return tierWord.in(cell) && !totalsWord.in(cell) }
	if len(t.rows) < 2 || len(r.Tiers) > 0 || !t.mostly(0, isTier) {
		return false
	}
	count := t.column(countHeader)
	if count == absent {
		count = t.holding(wholeNumber.in)
	}
	for _, row := range t.rows {
		groups, counted := tierWord.find(row.at(0)), wholeNumber.find(row.at(count))
		if groups == nil {
			continue
		}
		if counted == nil {
			r.Tiers = nil
			break
		}
		tier := TierCount{Line: row.Line, Count: number(counted[1])}
		for i, name := range []scoring.Tier{scoring.Necessary, scoring.Secondary, scoring.NiceToHave} {
			if groups[i+1] != "" {
				tier.Tier = name
			}
		}
		if percent := row.at(t.column(shareHeader)); strings.HasSuffix(percent, "%") {
			tier.Percent, _, _ = cutNumber(percent)
		}
		r.Tiers = append(r.Tiers, tier)
	}
	return true
}
