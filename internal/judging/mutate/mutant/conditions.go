package mutant

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

var ifKeyword = text.Pattern(`^(?:\}\s*)?(?:else\s+|el|els)?if\b\s*`)

// conditions turns an if off. Negating it would also fail a test that never takes the branch,
// so that is done only when it has an else, and both ways are the code's own.
func (f *File) conditions(l line) []edit {
	from, to, found := f.condition(l)
	if !found {
		return nil
	}
	condition := l.text[from:to]
	with := f.language.no
	switch {
	case f.hasElse(l):
		with = f.language.not + "(" + condition + ")"
	case f.language.keepsCondition:
		with += " && (" + condition + ")"
	}
	// What a condition decides is told by the line that it guards.
	return []edit{{from: from, to: to, with: with, weight: 0.95, subject: l.text + " " + f.neighbour(l, 1).text}}
}

// condition finds the condition of an if that stands on one line.
func (f *File) condition(l line) (from, to int, found bool) {
	keyword := ifKeyword().FindString(l.trimmed())
	from = l.from + len(keyword)
	isAbsent := keyword == "" || from == l.to
	bindsPattern := strings.HasPrefix(l.code[from:], "let ")
	if isAbsent || bindsPattern || f.language.no == "" {
		return 0, 0, false
	}
	if strings.HasPrefix(f.language.never, "if (") {
		to, _ = l.scanTo(from+1, "")
		return from + 1, to, l.code[from] == '(' && to < l.to
	}
	to, found = l.scanTo(from, ":")
	if strings.HasSuffix(f.language.never, "}") {
		// A statement may come first, and braces may stand in the condition.
		to = strings.LastIndex(l.code, " {")
		from = max(from, strings.LastIndex(l.code[:max(to, 0)], "; ")+len("; "))
		found = to > from
	}
	return from, to, found && (to < l.to || !f.goesOn(l))
}

func (f *File) hasElse(l line) bool {
	next := f.neighbour(l, 1)
	for next.number > 0 && (next.from > l.from || next.from == l.from && strings.Trim(next.trimmed(), "{}") == "") {
		next = f.neighbour(next, 1)
	}
	return next.from == l.from && finalElse().MatchString(next.trimmed())
}

var finalElse = text.Pattern(`^(?:\}\s*)?else\s*[:{]?$`)

// swaps are pairs of an operator and another that fits the same place.
var swaps = []string{
	"===", "!==", "!==", "===", "==", "!=", "!=", "==", " <= ", " > ", " >= ", " < ", " < ", " >= ", " > ", " <= ",
	" is not ", " is ", " is ", " is not ", " not in ", " in ",
	" -eq ", " -ne ", " -ne ", " -eq ", " -lt ", " -ge ", " -ge ", " -lt ", " -gt ", " -le ", " -le ", " -gt ",
	" += ", " -= ", " -= ", " += ", " + ", " - ", " - ", " + ", " * ", " / ", " / ", " * ",
	" // ", " * ", " % ", " * ",
	".min(", ".max(", ".max(", ".min(", " min(", " max(", " max(", " min(", ".some(", ".every(", ".every(", ".some(",
}

// operators swaps comparisons and arithmetic, but not in a condition that can be turned off whole.
func (f *File) operators(l line) []edit {
	from, to, found := f.condition(l)
	if !found {
		from, to = 0, 0
	}
	if loopKeyword().MatchString(l.trimmed()) {
		return nil // The loop would most likely never end.
	}
	var edits []edit
	for i := l.from; i < l.to; i++ {
		for pair := 0; pair < len(swaps) && (i < from || i >= to); pair += 2 {
			old := swaps[pair]
			joinsStrings := strings.Contains(old, "+") && strings.Contains(l.code, `"`)
			if strings.HasPrefix(l.code[i:], old) && !joinsStrings {
				edits = append(edits, edit{from: i, to: i + len(old), with: swaps[pair+1], weight: 0.85, subject: l.text})
				i += len(old) - 1
				break
			}
		}
	}
	return edits
}

var loopKeyword = text.Pattern(`^(?:for|while)\b`)
