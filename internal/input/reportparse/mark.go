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
	// noCheck is "n/a" or a dash: there is nothing to judge.
	noCheck
	// unscored is a check that is still open.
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
	unmetWord  = newPattern(`^(un-?met|not[ _-]?met|n[ãa]o[ _-]` + metWords + `)\b`)
	metWord    = newPattern(`^` + metWords + `\b`)
	undecided  = newPattern(`^((un)?met ?(/|→|->|or\b|ou\b) ?(un)?met\b|[✓✅] ?/ ?[✗❌])`)
	sameTwice  = newPattern(`^(un)?met ?[` + ticks + crosses + `]\x{FE0F}?$`)
	notRunWord = newPattern(`^(not[ -]?run|n[ãa]o[ -]executad[oa])\b`)
	noneWord   = newPattern(`^([it] )?(n[/.-]?a\b|not applicable|n[ãa]o (se aplica|aplic)|waived|excluded|none\b)`)
	openWord   = newPattern(`^(not yet scored|open\b)`)
	yesWord    = newPattern(`^(yes|sim|pass(ed|ou)?|ok|true|(white_|heavy_)check_mark)\b`)
	noWord     = newPattern(`^(no|n[ãa]o|fail(ed)?|falhou|missing|false)($|[ ,.;:(])|^x:$`)
	partWord   = newPattern(`^par[tc]ial`)
)

// readMark reads a verdict cell. A word outranks a tick before it. worded is set
// when the cell uses the method's words, such as MET and UNMET.
func readMark(cell string) (m mark, worded bool) {
	words := strings.TrimLeftFunc(cell, func(r rune) bool { return !isWordRune(r) })
	symbols := cell[:len(cell)-len(words)]
	switch {
	case cell == "", undecided.matches(words), partWord.matches(words):
		return unreadable, false
	case unmetWord.matches(words):
		return unmet, true
	case metWord.matches(words):
		return met, true
	case notRunWord.matches(words):
		return notRun, false
	case openWord.matches(words):
		return unscored, len(words) > len("open")
	case noneWord.matches(words):
		return noCheck, false
	}
	tick, cross := strings.ContainsAny(symbols, ticks), strings.ContainsAny(symbols, crosses)
	switch {
	case tick && cross:
		return unreadable, false
	case cross, !tick && noWord.matches(words):
		return unmet, false
	case tick, yesWord.matches(words):
		return met, false
	case strings.ContainsAny(symbols, "—–-"):
		return noCheck, false
	default:
		return unreadable, false
	}
}

var (
	timesAfter  = newPattern(`^\W*(?:un)?met ?[×x] ?(\d{1,3})\b`)
	timesBefore = newPattern(`^(\d{1,3}) ?[×x] ?((?:un)?met\b.*)`)
	// listedMark is one verdict of several in a cell: "T2 UNMET (e2e),".
	listedMark = newPattern(`^(?:(?:[IT]\d+|\([a-z]\)|unit|e2e):? )?((?:[` + ticks + crosses + `]\x{FE0F}? ?)?(?:un)?met\b|[` + ticks + crosses + `]\x{FE0F}?)(?: ?\([^()]{2,}\))?[ ,;·+/]*`)
)

// readMarks reads a cell that may judge several checks: "MET ×4", "MET, UNMET".
func readMarks(cell string) []mark {
	if groups := timesBefore.find(cell); groups != nil {
		m, _ := readMark(groups[2])
		return slices.Repeat([]mark{m}, max(atoi(groups[1]), 1))
	}
	only, _ := readMark(cell)
	if groups := timesAfter.find(cell); groups != nil {
		return slices.Repeat([]mark{only}, max(atoi(groups[1]), 1))
	}
	var marks []mark
	groups, rest := listedMark.cut(cell)
	for ; groups != nil && len(marks) < maxRange; groups, rest = listedMark.cut(rest) {
		m, _ := readMark(groups[1])
		marks = append(marks, m)
	}
	isList := len(marks) > 1 && rest == ""
	if !isList || undecided.matches(cell) || sameTwice.matches(cell) {
		return []mark{only}
	}
	return marks
}
