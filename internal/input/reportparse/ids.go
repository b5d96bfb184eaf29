package reportparse

import (
	"fmt"
	"strings"
	"unicode"
)

// An id names a criterion as a report does.
type id struct {
	label string
	// alias is the other name in "B2/CART-07", and story the first in "S1.AC2".
	alias, story string
}

// An idCell is what the cell that names criteria holds.
type idCell struct {
	ids []id
	// check is set when the cell goes on to a check's id: "CART-03 I-03b".
	check checkLabel
	rest  string
}

// A checkLabel is a check's id as written: "I2", "T-03b", or a run, "I3-I6".
type checkLabel struct {
	axis  Axis
	label string
	count int
}

const (
	word = `(?:(?:AC|FR|NFR|REQ|CA|RF) \d+|[a-z0-9]+)(?:[-._][a-z0-9]+)*`
	// maxRange is the most criteria that one range may name.
	maxRange = 500
)

var (
	idWord      = lazy(`^` + word)
	storyPrefix = lazy(`^((?:US|S|Story ?)-?\d+)(?:[-./:]| · | / | )(AC.*)`)
	checkSuffix = lazy(`^(.*\d[a-z]?)[-._]([IT]-?\d+[a-z]?)$`)
	checkID     = lazy(`^([IT])[-.]?(\d{1,6})((?:\.\d+)*[a-z]?)(?:(?:[-–]|\.\.)[IT](\d{1,6}))?(?:$|[.:)] ?| [—–-] | )`)
	rangeLink   = lazy(`^ ?(?:…|\.{2,3}|–|-|to |through ) ?`)
	listLink    = lazy(`^(?: ?[,;+&/·] ?| and | e )`)
	numbered    = lazy(`^(.*?)(\d{1,6})$`)
	lettered    = lazy(`^(.*\d)\.?[a-z]$`)
	fileLike    = lazy(`\.[a-z]{2,4}$|^(e2e|i18n|utf-?8|oauth2|2fa)$`)
)

// checkList is "T2, T3 " and "I1/I2 ", before the text that they share.
var checkList = lazy(`^([IT])\d{1,6}(?:(?:, ?|/| ?[+&] ?)[IT]\d{1,6})+(?:$|[.:]? )`)

func cutCheckLabel(s string) (checkLabel, string) {
	if groups, rest := checkList.cut(s); groups != nil {
		list := strings.ToUpper(trimMarks(groups[0]))
		return checkLabel{axis: Axis(list[:1]), label: list, count: strings.Count(list, list[:1])}, rest
	}
	groups, rest := checkID.cut(s)
	if groups == nil {
		return checkLabel{}, s
	}
	check := checkLabel{axis: Axis(strings.ToUpper(groups[1])), label: strings.TrimRight(groups[0], " .:)—–-"), count: 1}
	if run := number(groups[4]) - number(groups[2]) + 1; run > 1 && run <= maxRange {
		check.count = run
	}
	return check, rest
}

func cutWord(s string) (name, rest string) {
	groups, rest := idWord.cut(s)
	if groups == nil || !strings.ContainsFunc(groups[0], unicode.IsDigit) || fileLike.in(groups[0]) {
		return "", s
	}
	return groups[0], rest
}

func isBare(name string) bool { return name != "" && name[0] >= '0' && name[0] <= '9' }

// stemOf splits "FR-12" into "FR-" and "12".
func stemOf(name string) (stem, digits string) {
	if groups := numbered.find(name); groups != nil {
		return groups[1], groups[2]
	}
	return name, ""
}

// readIDs reads the id, range or list that opens a cell. A bare number takes
// the prefix, which is the column's name.
func readIDs(cell, prefix string) idCell {
	var story string
	if groups := storyPrefix.find(cell); groups != nil {
		story, cell = groups[1], groups[2]
	}
	first, rest := cutWord(cell)
	if first == "" {
		return idCell{rest: cell}
	}
	var read idCell
	if groups := checkSuffix.find(first); groups != nil {
		first, rest = groups[1], groups[2]+rest
	}
	// With a plain hyphen, a range looks like one word.
	for at := range min(len(first), 40) {
		if left, right := first[:at], first[at+1:]; first[at] == '-' && len(between(left, right)) > 0 && isBare(left) == isBare(right) {
			first, rest = left, first[at:]+rest
			break
		}
	}
	read.ids = []id{{label: first}}
	for more := true; more && len(read.ids) < maxRange; {
		rest, more = read.extend(rest)
	}
	for i := range read.ids {
		if read.ids[i].story = story; isBare(read.ids[i].label) {
			read.ids[i].label = prefix + read.ids[i].label
		}
	}
	read.check, rest = cutCheckLabel(strings.TrimLeft(rest, " ·/:—–-"))
	read.rest = strings.TrimLeft(rest, " ·:.—–-")
	return read
}

// extend takes one more link of a range or a list.
func (c *idCell) extend(s string) (rest string, more bool) {
	last := &c.ids[len(c.ids)-1]
	stem, _ := stemOf(last.label)
	ends := func(name, rest string) bool {
		return !isBare(name) || rest == "" || listLink.in(rest) || rangeLink.in(rest) || strings.HasPrefix(rest, " (")
	}
	if link, after := rangeLink.cut(s); link != nil {
		name, rest := cutWord(after)
		if names := between(last.label, name); len(names) > 0 && (ends(name, rest) || !strings.Contains(link[0], " ")) {
			for _, name := range names {
				c.ids = append(c.ids, id{label: name})
			}
			return rest, true
		}
	}
	link, after := listLink.cut(s)
	name, rest := cutWord(after)
	nextStem, _ := stemOf(strings.TrimRightFunc(name, unicode.IsLetter))
	lastStem, _ := stemOf(strings.TrimRightFunc(last.label, unicode.IsLetter))
	switch sign := strings.TrimSpace(strings.Join(link, "")); {
	case link == nil || name == "" || checkID.in(name) || !ends(name, rest):
		return s, false
	case isBare(name) && nextStem == "":
		c.ids = append(c.ids, id{label: stem + name})
	case sign == "/" && Key(nextStem) != Key(lastStem):
		last.alias = name
	default:
		c.ids = append(c.ids, id{label: name})
	}
	return rest, true
}

// between lists the ids after from, up to and with to.
func between(from, to string) []string {
	stem, first := stemOf(from)
	toStem, last := stemOf(to)
	if first == "" || last == "" || toStem != "" && Key(toStem) != Key(stem) || number(last)-number(first) > maxRange {
		return nil
	}
	var names []string
	for n := number(first) + 1; n <= number(last); n++ {
		names = append(names, fmt.Sprintf("%s%0*d", stem, len(first), n))
	}
	return names
}

// Key is the same for all spellings of an id: "AC-04", "ac 4" and "AC4".
func Key(label string) string {
	key := make([]rune, 0, len(label))
	inNumber, afterNumber := false, false
	for _, r := range label {
		digit := unicode.IsDigit(r)
		switch {
		case digit && inNumber && key[len(key)-1] == '0' && (len(key) == 1 || !unicode.IsDigit(key[len(key)-2])):
			key[len(key)-1] = r
		case digit && !inNumber && afterNumber:
			key = append(key, '.', r)
		case isWordRune(r):
			key = append(key, unicode.ToUpper(r))
		}
		if inNumber = digit; isWordRune(r) {
			afterNumber = digit
		}
	}
	return string(key)
}

// withoutLetter is "FR-8" for "FR-8a", and otherwise empty.
func withoutLetter(label string) string {
	if groups := lettered.find(label); groups != nil {
		return groups[1]
	}
	return ""
}
