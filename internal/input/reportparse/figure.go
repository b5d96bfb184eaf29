package reportparse

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A Figure is a number as a report writes it: a count such as 2/3, a decimal,
// or both. The zero value is no number.
type Figure struct {
	Met, Total int
	// Decimal has Digits places; a percentage is divided by 100.
	Decimal scoring.Score
	Digits  int
}

// Counted reports whether the figure has a count.
func (f Figure) Counted() bool { return f.Total > 0 }

// Known reports whether there is a number.
func (f Figure) Known() bool { return f.Counted() || f.Decimal.Known() }

// Score is the count's value, or else the decimal at face value.
func (f Figure) Score() scoring.Score {
	if f.Counted() {
		return scoring.Fraction(f.Met, f.Total)
	}
	return f.Decimal
}

// String is the decimal, with a point, or else the count.
func (f Figure) String() string {
	if f.Decimal.Known() {
		return f.Decimal.Rat().FloatString(f.Digits)
	}
	return f.Count()
}

// Count is "2/3".
func (f Figure) Count() string { return fmt.Sprintf("%d/%d", f.Met, f.Total) }

// Matches reports whether the figure equals the score when both are rounded to two
// places, or to as many places as the figure has.
func (f Figure) Matches(score scoring.Score) bool {
	switch {
	case !score.Known() || !f.Known():
		return false
	case !f.Decimal.Known():
		return f.Score().String() == score.String()
	default:
		return f.Decimal.String() == score.String() ||
			f.Digits > 2 && f.String() == score.Rat().FloatString(f.Digits)
	}
}

// isShare reports whether the figure is a number from 0 to 1.
func (f Figure) isShare() bool {
	whole := scoring.Fraction(1, 1)
	return f.Known() && f.Met <= f.Total && f.Decimal.Compare(whole) <= 0
}

func (f Figure) plus(other Figure) Figure {
	return Figure{Met: f.Met + other.Met, Total: f.Total + other.Total}
}

// overlay lets the parts that next has replace those of f.
func (f Figure) overlay(next Figure) Figure {
	if next.Counted() {
		f.Met, f.Total = next.Met, next.Total
	}
	if next.Decimal.Known() {
		f.Decimal, f.Digits = next.Decimal, next.Digits
	}
	return f
}

var (
	countPattern   = newPattern(`^(\d{1,6}) ?(?:/|of|de) ?(\d{1,6})\b`)
	decimalPattern = newPattern(`^(\d{1,9})(?:[.,](\d{1,20}))?( ?%)?(?: ?/ ?1[.,]00?\b)?`)
	operator       = newPattern(`^(·\S| ?[×*/+]| x \d|[.,]\d|\pL|\d)`)
	linkPattern    = newPattern(`^ ?(?:=>|->|[=:→≈⇒]) ?~?`)
)

// cutNumber reads the count or decimal that opens s, unless a formula goes on.
func cutNumber(s string) (f Figure, rest string, ok bool) {
	if s == "" || s[0] < '0' || s[0] > '9' {
		return Figure{}, s, false
	}
	if groups, after := countPattern.cut(s); groups != nil && !operator.matches(after) {
		if total := atoi(groups[2]); total > 0 {
			f = Figure{Met: atoi(groups[1]), Total: total}
		}
		return f, after, true
	}
	groups, after := decimalPattern.cut(s)
	if operator.matches(after) {
		return Figure{}, s, false
	}
	value, _ := new(big.Rat).SetString(groups[1] + "." + groups[2] + "0")
	f.Digits = len(groups[2])
	if isPercent := groups[3] != ""; isPercent {
		f.Digits += 2
		value.Quo(value, big.NewRat(100, 1))
	}
	f.Decimal = scoring.ScoreOf(value)
	return f, after, true
}

// maxTerms bounds a chain such as "a = b = c".
const maxTerms = 8

// cutFigure reads a number, or the one that a formula comes to:
// "Σ(w·Story)/Σ(w) = 0.8125 → 0.81". The rest is what follows it.
func cutFigure(s string) (f Figure, rest string, ok bool) {
	rest = s
	for range maxTerms {
		_, s = linkPattern.cut(s)
		s = strings.TrimLeft(s, " ")
		next, after, isNumber := cutNumber(s)
		if isNumber {
			f, rest, ok = f.overlay(next), after, true
			if linkPattern.matches(after) && !strings.HasPrefix(after, ":") {
				s = after
				continue
			}
		}
		// A formula may start with an integer, or with anything before the first number.
		isInteger := !next.Counted() && next.Digits == 0
		if isNumber && !isInteger {
			break
		}
		if !isNumber && ok && !startsFormula.matches(s) {
			break
		}
		s = afterFormula(s)
		if s == "" {
			break
		}
	}
	return f.withBracket(rest), rest, ok
}

// withBracket takes the other half from "2/3 (0.67)" or "0.67 (2/3)".
func (f Figure) withBracket(rest string) Figure {
	inner, opens := strings.CutPrefix(strings.TrimLeft(rest, " "), "(")
	next, after, ok := cutNumber(inner)
	bracketed := opens && ok && strings.HasPrefix(after, ")")
	if bracketed && f.Known() && next.Counted() != f.Counted() {
		return next.overlay(f)
	}
	return f
}

var (
	startsFormula = newPattern(`^[\d(]`)
	formulaSign   = newPattern(`[Σ∑(/·×*+]|mean|average|m[ée]dia|^story.?score ?$`)
	formulaEnd    = newPattern(`^(\. |, |;| [—–·|] )`)
)

// maxFormula is the longest formula that is followed, in bytes.
const maxFormula = 2000

// afterFormula skips a formula up to its equals sign. It gives "" for prose.
func afterFormula(s string) string {
	depth := 0
	for at, r := range s[:min(len(s), maxFormula)] {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth > 0:
		case r == '=' || r == '≈':
			if formulaSign.matches(s[:at]) {
				return s[at:]
			}
			return ""
		case strings.ContainsRune(".,; ", r) && formulaEnd.matches(s[at:]) && !productDot(s, at):
			return ""
		}
	}
	return ""
}

// productDot tells "3 · 0.8" from a dot between two statements.
func productDot(s string, at int) bool {
	after, isDot := strings.CutPrefix(s[at:], " · ")
	return isDot && startsFormula.matches(after)
}

// opensPhrase reports whether the figure is an integer that words follow, as in
// "1 test". That is no score.
func (f Figure) opensPhrase(rest string) bool {
	return !f.Counted() && f.Digits == 0 && trimPunctuation(rest) != ""
}

var rangeEnd = newPattern(`^ ?(?:[–-]|to|a|\.{2,3}|…) ?([01][.,]\d+)|^\+(?:$|[^ \d])|^ (?:or|and) (?:more|above|higher|up)`)

// opensRange reports whether the figure is the low end of a range, as in "0.75–0.89". That is no score.
func (f Figure) opensRange(rest string) bool {
	groups := rangeEnd.find(rest)
	if groups == nil {
		return false
	}
	high, _ := readShare(groups[1])
	return !high.Known() || high.Score().Compare(f.Score()) > 0
}

// readShare reads a cell that holds I, T or a score. "0/0" is read, and unknown.
func readShare(cell string) (Figure, bool) {
	if !startsFormula.matches(cell) {
		return Figure{}, false
	}
	f, rest, ok := cutFigure(cell)
	if f.Known() && f.opensPhrase(rest) {
		return Figure{}, false
	}
	return f, ok && (f.isShare() || !f.Known())
}
