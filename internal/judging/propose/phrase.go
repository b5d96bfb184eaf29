package propose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// The bytes that stand in a mask for what is never split. Patterns write them as \x07 and \x08.
const (
	literalByte = 0x07 // code and quotations
	asideByte   = 0x08 // what is in brackets
)

var (
	literal  = text.Pattern("`[^`]*`|\"[^\"]*\"|“[^”]*”|「[^」]*」|『[^』]*』|\\B'[^']*'\\B")
	codeSpan = text.Pattern("`[^`]*`")
)

// mask is s, byte for byte, with code, quotations and brackets hidden. Rules match
// the mask and cut the text.
func mask(s string) string {
	masked := []byte(s)
	fill := func(start, end int, with byte) {
		for i := start; i < end; i++ {
			masked[i] = with
		}
	}
	if strings.ContainsAny(s, "`\"“「『'") {
		for _, at := range literal().FindAllStringIndex(s, -1) {
			fill(at[0], at[1], literalByte)
		}
	}
	depth, start := 0, 0
	for i, r := range string(masked) {
		switch r {
		case '(', '[', '{', '（':
			depth++
			if depth == 1 {
				start = i
			}
		case ')', ']', '}', '）':
			if depth == 1 {
				fill(start, i+utf8.RuneLen(r), asideByte)
			}
			depth = max(depth-1, 0)
		}
	}
	return string(masked)
}

func withoutCode(s string) string { return codeSpan().ReplaceAllString(s, "x") }

// splitAt cuts s at each match in its mask that keep allows. keep sees the masks
// of the part so far and of all that follows the match.
func splitAt(s string, separator *regexp.Regexp, keep func(left, joint, right string) bool) []string {
	masked := mask(s)
	var parts []string
	start := 0
	for _, at := range separator.FindAllStringIndex(masked, -1) {
		if at[0] <= start || at[1] == len(s) {
			continue
		}
		if keep == nil || keep(masked[start:at[0]], masked[at[0]:at[1]], masked[at[1]:]) {
			parts = append(parts, s[start:at[0]])
			start = at[1]
		}
	}
	return append(parts, s[start:])
}

func flatMap(items []string, expand func(string) []string) []string {
	var all []string
	for _, item := range items {
		all = append(all, expand(item)...)
	}
	return all
}

// wrapEach puts each item between the prefix and the suffix.
func wrapEach(prefix string, items []string, suffix string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = prefix + item + suffix
	}
	return all
}

func trimEnd(s string) string { return strings.TrimRight(strings.TrimSpace(s), ".,;:。、 ") }

func oneOf(word string, words ...string) bool { return slices.Contains(words, word) }

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

func firstWord(s string) string {
	word, _, _ := strings.Cut(s, " ")
	return word
}

// isOrdinary reports a word of letters alone, with no capital after the first:
// not an identifier, a path or an acronym.
func isOrdinary(word string) bool {
	word = strings.TrimRight(word, ",:")
	_, size := utf8.DecodeRuneInString(word)
	isUnusual := func(r rune) bool { return !unicode.IsLower(r) && r != '-' && r != '\'' }
	return word != "" && !strings.ContainsFunc(word[size:], isUnusual)
}

func capitalise(s string) string {
	if !isOrdinary(firstWord(s)) {
		return s
	}
	r, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(r)) + s[size:]
}

// lowerFirst puts the first letter in lower case, unless it may open a name: "I",
// or a capitalised word before another.
func lowerFirst(s string) string {
	word, rest, _ := strings.Cut(s, " ")
	next, _ := utf8.DecodeRuneInString(rest)
	if word == "THE" {
		return "the " + rest
	}
	opensName := unicode.IsUpper(next) && !determiners()[strings.ToLower(word)]
	if word == "I" || !isOrdinary(word) || opensName {
		return s
	}
	r, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToLower(r)) + s[size:]
}
