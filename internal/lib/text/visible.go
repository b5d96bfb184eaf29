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
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + plural(noun)
}

func plural(noun string) string {
	stem, endsInY := strings.CutSuffix(noun, "y")
	if endsInY && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiou") {
		return stem + "ies"
	}
	for _, ending := range []string{"ch", "sh", "s", "x"} {
		if strings.HasSuffix(noun, ending) {
			return noun + "es"
		}
	}
	return noun + "s"
}

// ListFew lists the first few names, and counts the rest.
func ListFew(names []string) string {
	const most = 3
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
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
