package relocate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/scoring"
)

// maxContext is how many lines on each side can tell two places apart.
const maxContext = 30

// lines are lines of code with no white space at either end.
type lines []string

func unindent(raw []string) lines {
	trimmed := make(lines, len(raw))
	for i, line := range raw {
		trimmed[i] = strings.TrimSpace(line)
	}
	return trimmed
}

func within(span scoring.Span, file lines) bool {
	return 1 <= span.First && span.First <= span.Last && span.Last <= len(file)
}

// asStored is the text as JSON keeps it, with each byte that is not UTF-8 replaced.
func (l lines) asStored() string { return string([]rune(strings.Join(l, "\n"))) }

// significantChars counts letters and digits: a lone brace is evidence of no place.
func (l lines) significantChars() int {
	count := 0
	for _, line := range l {
		for _, r := range line {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				count++
			}
		}
	}
	return count
}

// An occurrence is a span with the file that it is in.
type occurrence struct {
	scoring.Span
	file lines
}

// occurrencesIn finds every place where the lines stand in a file.
func (l lines) occurrencesIn(path string, file lines) []occurrence {
	var matches []occurrence
	for at := 0; at+len(l) <= len(file); at++ {
		if slices.Equal(file[at:at+len(l)], l) {
			matches = append(matches, occurrence{scoring.Span{Path: path, First: at + 1, Last: at + len(l)}, file})
		}
	}
	return matches
}

func (s occurrence) inside(span scoring.Span) bool {
	return span.First <= s.First && s.Last <= span.Last
}

// sharedContext counts the lines above and below on which two matches agree.
func (s occurrence) sharedContext(other occurrence) int {
	above := agreeing(s.file, other.file, s.First-2, other.First-2, -1)
	below := agreeing(s.file, other.file, s.Last, other.Last, 1)
	return above + below
}

func (l lines) has(index int) bool { return index >= 0 && index < len(l) }

// agreeing counts the equal lines from a[i] and b[j] on, in one direction, skipping blank ones.
func agreeing(a, b lines, i, j, step int) int {
	count := 0
	for count < maxContext && a.has(i) && b.has(j) {
		switch {
		case a[i] == "":
			i += step
		case b[j] == "":
			j += step
		case a[i] != b[j]:
			return count
		default:
			count++
			i += step
			j += step
		}
	}
	return count
}
