package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible replaces each character that a terminal would obey with a picture of
// it. Newlines and tabs stay.
func Visible(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return picture(r)
	}, s)
}

// Line is [Visible] on one line, with each run of white space as one space.
func Line(s string) string { return Visible(strings.Join(strings.Fields(s), " ")) }

// Name is for a file's name: nothing is squeezed, and newlines and tabs are
// shown as pictures too.
func Name(s string) string { return strings.Map(picture, s) }

// VisibleJSON escapes what JSON allows raw and a terminal would obey. The value
// stays the same.
func VisibleJSON(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if r >= 0x7f && picture(r) != r {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

func picture(r rune) rune {
	switch {
	case r < ' ':
		return '␀' + r
	case r == 0x7f:
		return '␡'
	case r < 0x7f:
		return r
	case r <= 0x9f, r == '\u2028', r == '\u2029', unicode.Is(unicode.Bidi_Control, r):
		return unicode.ReplacementChar
	default:
		return r
	}
}

// Count is a number with its noun: "1 check", "3 checks".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case len(noun) > 1 && strings.HasSuffix(noun, "y") && !strings.ContainsRune("aeiou", rune(noun[len(noun)-2])):
		noun = strings.TrimSuffix(noun, "y") + "ie"
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"), strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "x"):
		noun += "e"
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// maxSlug keeps a file's name well under the 255 bytes that file systems allow.
const maxSlug = 60

// Slug makes part of a file's name: lower-case letters and digits of any
// script, joined by hyphens. With none of those it gives the fallback.
func Slug(s, fallback string) string {
	words := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	slug := strings.Join(words, "-")
	slug = strings.TrimRight(strings.ToValidUTF8(slug[:min(len(slug), maxSlug)], ""), "-")
	if slug == "" {
		return fallback
	}
	return slug
}
