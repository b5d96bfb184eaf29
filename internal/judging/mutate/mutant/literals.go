package mutant

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	literal = text.Pattern(`"'+|\b(?:true|false|True|False)\b|[$.\w]*\d[\w.]*`)
	// placeholder matches what a string has filled in, and its escapes. Both must stay, or it may not build.
	placeholder = text.Pattern(`[$#]?\{[^{}]*\}|%(?:\(\w+\))?[-+#0-9.]*[a-zA-Z]|\$\w+|\\(?:u\{?\w+\}?|x\w\w|.)`)
	// namedValue matches the code before a value that is given a name, or is returned.
	namedValue = text.Pattern(`(?:(\w+|"'+)\s*(?::=|:|=)|\breturn|\becho|=>|^)\s*[a-z]?$`)
)

// literals gives each number, string and truth value of a line another value.
func (f *File) literals(l line) []edit {
	if strings.HasPrefix(l.trimmed(), "#") || loopKeyword().MatchString(l.trimmed()) {
		return nil
	}
	var edits []edit
	for _, at := range literal().FindAllStringIndex(l.code, -1) {
		e := edit{from: at[0], to: at[1], weight: 0.8, subject: l.text}
		old := l.text[e.from:e.to]
		if l.code[e.from] == '"' {
			e.with, e.weight, e.rewords = f.anotherString(old), 0.5, true
			e.subject += " message"
		} else {
			e.with = anotherConstant(old)
		}
		if e.with == "" || e.with == old || l.isKey(e.from, e.to) {
			continue
		}
		name := namedValue().FindStringIndex(l.code[:e.from])
		switch {
		case raises().MatchString(l.code) && l.code[e.from] == '"':
			e.weight = 0.45
		case ifKeyword().MatchString(l.trimmed()) && name == nil:
			e.weight = 0.45 // Only a test of the very boundary would notice.
		case name != nil:
			e.weight, e.subject = 1, l.text[name[0]:e.to]
		}
		edits = append(edits, e)
	}
	return edits
}

// isKey reports whether a literal names an entry, which would crash the program if it were changed.
func (l line) isKey(from, to int) bool {
	before, after := strings.TrimSpace(l.code[:from]), l.code[to:]
	isIndex := strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]") && !strings.HasSuffix(before, " [")
	return isIndex || strings.HasPrefix(after, ":") && !ifKeyword().MatchString(l.trimmed())
}

func anotherConstant(old string) string {
	pairs := []string{"true", "false", "True", "False"}
	if i := slices.Index(pairs, old); i >= 0 {
		return pairs[i^1]
	}
	whole, fraction, hasFraction := strings.Cut(old, ".")
	n, err := strconv.ParseUint(strings.ReplaceAll(whole, "_", ""), 10, 31)
	isOctal := len(whole) > 1 && whole[0] == '0'
	if err != nil || isOctal || whole[0] == '_' {
		return ""
	}
	if hasFraction {
		fraction = "." + fraction
	}
	return strconv.FormatUint(n+1, 10) + fraction
}

// anotherString replaces the words of a string that stands on one line. It is empty for any other literal.
func (f *File) anotherString(old string) string {
	quote := old[:1]
	isWhole := strings.HasSuffix(old[1:], quote) && !strings.HasPrefix(old, strings.Repeat(quote, 3))
	if !isWhole || !strings.Contains(f.language.stringQuotes, quote) {
		return ""
	}
	content := old[1 : len(old)-1]
	kept := placeholder().FindAllString(content, -1)
	parts := placeholder().Split(content, -1)
	var changed strings.Builder
	for i, part := range parts {
		if strings.ContainsFunc(part, unicode.IsLetter) || len(kept) == 0 {
			part = " mutant "
		}
		changed.WriteString(part)
		if i < len(kept) {
			changed.WriteString(kept[i])
		}
	}
	with := strings.TrimSpace(changed.String())
	if with == strings.TrimSpace(content) {
		with = "mutant" + with
	}
	return quote + with + quote
}
