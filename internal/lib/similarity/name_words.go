package similarity

import (
	"strings"
	"unicode"
)

// NameWords is [Words] for text that may hold identifiers: it also splits camelCase.
func NameWords(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return Words(spaced.String())
}
