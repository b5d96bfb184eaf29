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
	idExpression = `(?:(?:AC|FR|NFR|REQ|CA|RF) \d+|[a-z0-9]+)(?:[-._][a-z0-9]+)*`
	// maxRange is the most criteria that one range may name.
	maxRange = 500
)

var (
	idWord      = newPattern(`^` + idExpression)
	storyPrefix = newPattern(`^((?:US|S|Story ?)-?\d+)(?:[-./:]| · | / | )(AC.*)`)
	checkSuffix = newPattern(`^(.*\d[a-z]?)[-._]([IT]-?\d+[a-z]?)$`)
	checkID     = newPattern(`^([IT])[-.]?(\d{1,6})((?:\.\d+)*[a-z]?)(?:(?:[-–]|\.\.)[IT](\d{1,6}))?(?:$|[.:)] ?| [—–-] | )`)
	rangeLink   = newPattern(`^ ?(?:…|\.{2,3}|–|-|to |through ) ?`)
	listLink    = newPattern(`^(?: ?[,;+&/·] ?| and | e )`)
	numbered    = newPattern(`^(.*?)(\d{1,6})$`)
	lettered    = newPattern(`^(.*\d)\.?[a-z]$`)
	fileLike    = newPattern(`\.[a-z]{2,4}$|^(e2e|i18n|utf-?8|oauth2|2fa)$`)
)

// checkList is "T2, T3 " and "I1/I2 ", before the text that they share.
var checkList = newPattern(`^([IT])\d{1,6}(?:(?:, ?|/| ?[+&] ?)[IT]\d{1,6})+(?:$|[.:]? )`)

func cutCheckLabel(s string) (checkLabel, string) {
	if groups, rest := checkList.cut(s); groups != nil {
		list := strings.ToUpper(trimPunctuation(groups[0]))
		return checkLabel{axis: Axis(list[:1]), label: list, count: strings.Count(list, list[:1])}, rest
	}
	groups, rest := checkID.cut(s)
	if groups == nil {
		return checkLabel{}, s
	}
	check := checkLabel{
		axis:  Axis(strings.ToUpper(groups[1])),
		label: strings.TrimRight(groups[0], " .:)—–-"),
		count: 1,
	}
	if run := atoi(groups[4]) - atoi(groups[2]) + 1; run > 1 && run <= maxRange {
		check.count = run
	}
	return check, rest
}

// cutID takes the id that opens s: a word with a digit that is no file name or term such as "e2e".
func cutID(s string) (name, rest string) {
	groups, rest := idWord.cut(s)
	if groups == nil || !strings.ContainsFunc(groups[0], unicode.IsDigit) || fileLike.matches(groups[0]) {
		return "", s
	}
	return groups[0], rest
}

// lacksPrefix reports whether an id starts with a digit, and so has no prefix such as "AC".
func lacksPrefix(name string) bool { return name != "" && name[0] >= '0' && name[0] <= '9' }

// splitNumber splits "FR-12" into "FR-" and "12".
func splitNumber(name string) (stem, digits string) {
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
	first, rest := cutID(cell)
	if first == "" {
		return idCell{rest: cell}
	}
	var read idCell
	if groups := checkSuffix.find(first); groups != nil {
		first, rest = groups[1], groups[2]+rest
	}
	// With a plain hyphen, a range looks like one word.
	for at := range min(len(first), 40) {
		left, right := first[:at], first[at+1:]
		if first[at] == '-' && len(expandRange(left, right)) > 0 && lacksPrefix(left) == lacksPrefix(right) {
			first, rest = left, first[at:]+rest
			break
		}
	}
	read.ids = []id{{label: first}}
	for more := true; more && len(read.ids) < maxRange; {
		rest, more = read.extend(rest)
	}
	for i := range read.ids {
		read.ids[i].story = story
		if lacksPrefix(read.ids[i].label) {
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
	stem, _ := splitNumber(last.label)
	if link, after := rangeLink.cut(s); link != nil {
		name, rest := cutID(after)
		names := expandRange(last.label, name)
		if len(names) > 0 && (isWholeID(name, rest) || !strings.Contains(link[0], " ")) {
			for _, name := range names {
				c.ids = append(c.ids, id{label: name})
			}
			return rest, true
		}
	}
	link, after := listLink.cut(s)
	name, rest := cutID(after)
	nextStem, _ := splitNumber(strings.TrimRightFunc(name, unicode.IsLetter))
	lastStem, _ := splitNumber(strings.TrimRightFunc(last.label, unicode.IsLetter))
	switch sign := strings.TrimSpace(strings.Join(link, "")); {
	case link == nil, name == "", checkID.matches(name), !isWholeID(name, rest):
		return s, false
	case lacksPrefix(name) && nextStem == "":
		c.ids = append(c.ids, id{label: stem + name})
	case sign == "/" && Key(nextStem) != Key(lastStem):
		last.alias = name
	default:
		c.ids = append(c.ids, id{label: name})
	}
	return rest, true
}

// isWholeID tells an id from a number that opens a phrase, as in "FR2, 3 retries".
func isWholeID(name, rest string) bool {
	if !lacksPrefix(name) || rest == "" {
		return true
	}
	return listLink.matches(rest) || rangeLink.matches(rest) || strings.HasPrefix(rest, " (")
}

// expandRange lists the ids after from, up to and including to.
func expandRange(from, to string) []string {
	stem, first := splitNumber(from)
	toStem, last := splitNumber(to)
	if first == "" || last == "" {
		return nil
	}
	sameStem := toStem == "" || Key(toStem) == Key(stem)
	if !sameStem || atoi(last)-atoi(first) > maxRange {
		return nil
	}
	var names []string
	for n := atoi(first) + 1; n <= atoi(last); n++ {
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
		case digit && inNumber && endsInLeadingZero(key):
			key[len(key)-1] = r
		case digit && !inNumber && afterNumber:
			key = append(key, '.', r)
		case isWordRune(r):
			key = append(key, unicode.ToUpper(r))
		}
		inNumber = digit
		if isWordRune(r) {
			afterNumber = digit
		}
	}
	return string(key)
}

func endsInLeadingZero(key []rune) bool {
	last := len(key) - 1
	return key[last] == '0' && (last == 0 || !unicode.IsDigit(key[last-1]))
}

// withoutLetter is "FR-8" for "FR-8a", and otherwise empty.
func withoutLetter(label string) string {
	if groups := lettered.find(label); groups != nil {
		return groups[1]
	}
	return ""
}
