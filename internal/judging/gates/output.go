package gates

import (
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/text"
)

const (
	// maxLive is the most output that is shown while a command runs, to keep a terminal or a CI log usable.
	maxLive = 8 * text.MiB
	// maxSequence is longer than any colour sequence.
	maxSequence = 64
)

// colour also takes the "erase to the end of the line" that grep and gcc send with each colour.
var colour = text.Pattern(`\x1b\[[0-9;:]*m(?:\x1b\[K)?`)

// clean drops colours, gives each redraw of a progress bar its own line, and
// turns every other control character into a visible symbol.
func clean(output string) string {
	output = strings.ReplaceAll(colour().ReplaceAllString(output, ""), "\r\n", "\n")
	return text.Visible(strings.ReplaceAll(output, "\r", "\n"))
}

// A liveOutput cleans a stream that comes in pieces of any size.
type liveOutput struct {
	show func(string)
	held string
	seen int
}

func (l *liveOutput) write(data []byte) {
	if l.seen > maxLive {
		return
	}
	pending := l.held + string(data)
	whole := len(pending) - unfinished(pending)
	l.held = pending[whole:]
	if whole > 0 {
		l.show(clean(pending[:whole]))
	}
	l.seen += len(data)
	if l.seen > maxLive {
		l.held = ""
		l.show("\n[… too much output to show; its end is recorded …]\n")
	}
}

func (l *liveOutput) flush() {
	if l.held != "" {
		l.show(clean(l.held))
	}
}

// unfinished counts the bytes at the end of s that must wait for more: the start of
// an escape sequence, of a CRLF or of a UTF-8 character.
func unfinished(s string) int {
	tail := s[max(0, len(s)-maxSequence):]
	if at := strings.LastIndexByte(tail, '\x1b'); at >= 0 {
		rest := tail[at+1:]
		if rest == "" || strings.TrimRight(rest, "0123456789;:") == "[" {
			return len(tail) - at
		}
	}
	if strings.HasSuffix(s, "\r") {
		return 1
	}
	for n := 1; n < utf8.UTFMax && n <= len(s); n++ {
		if !utf8.FullRuneInString(s[len(s)-n:]) {
			return n
		}
	}
	return 0
}
