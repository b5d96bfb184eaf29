package anchors

import (
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/scoring"
)

// Applying picks the anchors that bear on a check of the evaluation, the closest
// first: those settled on this very check, those that share its level or its
// words, then those that hold for any check of its kind.
func Applying(all []Anchor, e *scoring.Evaluation, ref scoring.CheckRef) []Anchor {
	check, found := e.Check(ref)
	if !found {
		return nil
	}
	criterion, _ := e.Baseline.AC(ref.Requirement())
	q := query{ref: ref, level: check.Level, own: stems(words(check.Text)), around: stems(words(criterion.Text))}
	var applying []Anchor
	for _, anchor := range all {
		if q.closeness(anchor) > 0 {
			applying = append(applying, anchor)
		}
	}
	slices.SortStableFunc(applying, func(a, b Anchor) int { return q.closeness(b) - q.closeness(a) })
	return applying
}

type query struct {
	ref   scoring.CheckRef
	level scoring.Level
	// own are the stems of the check's words, and around those of its criterion.
	own, around map[string]bool
}

// closeness is 0 for an anchor that does not apply.
func (q query) closeness(a Anchor) int {
	const sameCheck, sameLevel, ownWord = 1000, 3, 2
	switch {
	case a.Test != q.ref.ID().IsTest():
		return 0
	case a.From == q.ref:
		return sameCheck
	case a.Level != "" && q.level != "" && a.Level != q.level:
		return 0
	}
	closeness := 1
	if a.Level != "" && a.Level == q.level {
		closeness += sameLevel
	}
	shared, needed := 0, 0
	switch {
	case len(a.Words) > 0:
		cues := stems(a.Words)
		shared, needed = ownWord*common(cues, q.own)+common(cues, q.around), 1
	case a.From != "":
		// A ruling on another check carries over only when the two are alike.
		shared, needed = ownWord*common(stems(words(a.Check)), q.own), 2*ownWord
	}
	if shared < needed {
		return 0
	}
	return closeness + shared
}

func common(a, b map[string]bool) int {
	n := 0
	for stem := range a {
		if b[stem] {
			n++
		}
	}
	return n
}

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// stems leaves out the words that nearly every check has.
func stems(all []string) map[string]bool {
	const filler = " a an the is are be to of in on at as by for with and or no not it its that when then assert asserts asserted test "
	set := map[string]bool{}
	for _, word := range all {
		if !strings.Contains(filler, " "+word+" ") {
			set[stem(word)] = true
		}
	}
	return set
}

// stem makes the forms of an English word alike: carry, carries, carried.
func stem(word string) string {
	for _, ending := range []string{"ies", "ied", "ing", "ed", "es", "s", "e", "y"} {
		if root, found := strings.CutSuffix(word, ending); found && len(root) >= 3 {
			word = root
			break
		}
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] {
		return word[:n-1]
	}
	return word
}
