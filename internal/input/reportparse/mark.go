package reportparse

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A mark is what a verdict cell holds.
type mark uint8

const (
	unreadable mark = iota
	noCheck
	unscored
	met
	unmet
	notRun
)

func (m mark) verdict() scoring.Verdict {
	switch m {
	case met:
		return scoring.Met
	case unmet, notRun:
		return scoring.Unmet
	default:
		return scoring.Open
	}
}

const (
	ticks   = "✓✔✅☑🟢"
	crosses = "✗✘❌✕✖❎🔴"

	metWords = `(met|atende|atendid[oa]|cumprid[oa])`
)

var (
	unmetWord  = lazy(`^(un-?met|not[ _-]?met|n[ãa]o[ _-]` + metWords + `)\b`)
	metWord    = lazy(`^` + metWords + `\b`)
	undecided  = lazy(`^((un)?met ?(/|→|->|or\b|ou\b) ?(un)?met\b|[✓✅] ?/ ?[✗❌])`)
	sameTwice  = lazy(`^(un)?met ?[` + ticks + crosses + `]\x{FE0F}?$`)
	notRunWord = lazy(`^(not[ -]?run|n[ãa]o[ -]executad[oa])\b`)
	noneWord   = lazy(`^([it] )?(n[/.-]?a\b|not applicable|n[ãa]o (se aplica|aplic)|waived|excluded|none\b)`)
	openWord   = lazy(`^(not yet scored|open\b)`)
	yesWord    = lazy(`^(yes|sim|pass(ed|ou)?|ok|true|(white_|heavy_)check_mark)\b`)
	noWord     = lazy(`^(no|n[ãa]o|fail(ed)?|falhou|missing|false)($|[ ,.;:(])|^x:$`)
	partWord   = lazy(`^par[tc]ial`)
)

// readMark reads a verdict cell. The word outranks a tick before it; worded
// is set when it is the method's own.
func readMark(cell string) (m mark, worded bool) {
	words := strings.TrimLeftFunc(cell, func(r rune) bool { return !isWordRune(r) })
	symbols := cell[:len(cell)-len(words)]
	switch {
	case cell == "", undecided.in(words), partWord.in(words):
		return unreadable, false
	case unmetWord.in(words):
		return unmet, true
	case metWord.in(words):
		return met, true
	case notRunWord.in(words):
		return notRun, false
	case openWord.in(words):
		return unscored, len(words) > len("open")
	case noneWord.in(words):
		return noCheck, false
	}
	tick, cross := strings.ContainsAny(symbols, ticks), strings.ContainsAny(symbols, crosses)
	switch {
	case tick && cross:
		return unreadable, false
	case cross, !tick && noWord.in(words):
		return unmet, false
	case tick, yesWord.in(words):
		return met, false
	case strings.ContainsAny(symbols, "—–-"):
		return noCheck, false
	default:
		return unreadable, false
	}
}

var (
	timesAfter  = lazy(`^\W*(?:un)?met ?[×x] ?(\d{1,3})\b`)
	timesBefore = lazy(`^(\d{1,3}) ?[×x] ?((?:un)?met\b.*)`)
	// listedMark is one verdict of several in a cell: "T2 UNMET (e2e),".
	listedMark = lazy(`^(?:(?:[IT]\d+|\([a-z]\)|unit|e2e):? )?((?:[` + ticks + crosses + `]\x{FE0F}? ?)?(?:un)?met\b|[` + ticks + crosses + `]\x{FE0F}?)(?: ?\([^()]{2,}\))?[ ,;·+/]*`)
)

// readMarks reads a cell that may judge several checks: "MET ×4", "MET, UNMET".
func readMarks(cell string) []mark {
	if groups := timesBefore.find(cell); groups != nil {
		m, _ := readMark(groups[2])
		return slices.Repeat([]mark{m}, max(number(groups[1]), 1))
	}
	only, _ := readMark(cell)
	if groups := timesAfter.find(cell); groups != nil {
		return slices.Repeat([]mark{only}, max(number(groups[1]), 1))
	}
	var marks []mark
	groups, rest := listedMark.cut(cell)
	for ; groups != nil && len(marks) < maxRange; groups, rest = listedMark.cut(rest) {
		m, _ := readMark(groups[1])
		marks = append(marks, m)
	}
	if len(marks) < 2 || rest != "" || undecided.in(cell) || sameTwice.in(cell) {
		return []mark{only}
	}
	return marks
}
