package baseline

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// Text is stored as it is, but for a backslash where it would be read as
// something else. Text that has such a backslash already gets one more.
var (
	needsEscape = text.Pattern(`<\\*!--|<\\+0>|\x00`)
	wasEscaped  = text.Pattern(`<\\+(?:!--|0>)`)
	// opensSyntax matches an item that would be read as a separator, a waiver or a level.
	opensSyntax = text.Pattern("(?i)^(?:$|[(\\[（~:：—–.)=|·+•◦-]|```|[*_ ]+$|[*_]*waive[dr]" +
		"|[*_` ]*(?:level: )?(?:unit|e2e|outcome|end.to.end)[\\w*`: ]{0,20}:)")
)

const escapedNUL = `<\0>`

// encode escapes what markdown would hide or drop: a comment's opening, and NUL.
func encode(s string) string {
	if !strings.ContainsAny(s, "<\x00") {
		return s
	}
	return needsEscape().ReplaceAllStringFunc(s, func(match string) string {
		if match == "\x00" {
			return escapedNUL
		}
		return `<\` + match[1:]
	})
}

func decode(s string) string {
	if !strings.Contains(s, `<\`) {
		return s
	}
	return wasEscaped().ReplaceAllStringFunc(s, func(match string) string {
		if match == escapedNUL {
			return "\x00"
		}
		return "<" + match[2:]
	})
}

// needsGuard reports an item that must open with a backslash to be read as plain text.
func needsGuard(s string) bool {
	s = strings.TrimLeft(s, `\`)
	return opensSyntax().MatchString(s) || checkLike().MatchString(s)
}

// encodeItem prepares the text of a check, a waiver or a list item.
func encodeItem(s string) string {
	s = encode(markdown.Squeeze(s))
	if needsGuard(s) {
		return `\` + s
	}
	return s
}

func decodeItem(s string) string {
	s = markdown.Squeeze(s)
	if strings.HasPrefix(s, `\`) && needsGuard(s) {
		s = s[1:]
	}
	return decode(s)
}
