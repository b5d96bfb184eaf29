// Package specdoc parses the three Markdown files of a Kiro spec, line by line
// and exactly as SpecBridge defines them: hashes and line numbers that it
// stored must come out the same, which a CommonMark parser would not give.
package specdoc

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A line is a line of a document, outside any fenced code block.
type line struct {
	number int
	// offset is where text starts in the content.
	offset int
	text   string
}

// decode reads UTF-8 as JavaScript does, since fingerprints depend on it, and UTF-16 too.
func decode(data []byte) string {
	if bytes.IndexByte(data, 0) >= 0 {
		if narrow, err := text.ToUTF8(data); err == nil {
			return string(narrow)
		}
	}
	valid, _ := unicode.UTF8.NewDecoder().Bytes(data)
	return string(valid)
}

// unfenced splits content into lines, and leaves out fenced code blocks.
func unfenced(content string) []line {
	var lines []line
	open := ""
	offset := len(content) - len(strings.TrimPrefix(content, "\ufeff"))
	for number := 1; offset < len(content); number++ {
		rest := content[offset:]
		end := strings.IndexAny(rest, "\r\n")
		if end < 0 {
			end = len(rest)
		}
		fence, after := fenceOf(rest[:end])
		switch {
		case open != "":
			if strings.HasPrefix(fence, open) && strings.TrimSpace(after) == "" {
				open = ""
			}
		case fence != "" && (fence[0] == '~' || !strings.Contains(after, "`")):
			open = fence
		default:
			lines = append(lines, line{number, offset, rest[:end]})
		}
		if strings.HasPrefix(rest[end:], "\r\n") {
			end++
		}
		offset += end + 1
	}
	return lines
}

// lookalikes are the lines that would fit if their no-break spaces were plain ones.
func lookalikes(lines []line, fits func(string) bool) (numbers []int) {
	for _, l := range lines {
		plain := strings.ReplaceAll(l.text, "\u00a0", " ")
		if plain != l.text && fits(plain) && !fits(l.text) {
			numbers = append(numbers, l.number)
		}
	}
	return numbers
}

// dedent drops the three spaces that may come before a fence or a heading.
func dedent(s string) string {
	for range 3 {
		s = strings.TrimPrefix(s, " ")
	}
	return s
}

func fenceOf(s string) (fence, after string) {
	s = dedent(s)
	if !strings.HasPrefix(s, "```") && !strings.HasPrefix(s, "~~~") {
		return "", ""
	}
	after = strings.TrimLeft(s, s[:1])
	return s[:len(s)-len(after)], after
}

type heading struct {
	level, line int
	title       string
	// body runs to the next heading, and section to the next one that is no deeper.
	body, section []line
}

func headings(lines []line) []heading {
	var found []heading
	// open indexes the headings whose sections have not ended, outermost first.
	var open []int
	for i, l := range lines {
		level, title := headingOf(l.text)
		if level == 0 {
			continue
		}
		// Each body and section first runs to the end of the file, and is cut where it ends.
		cut := func(rest []line) []line { return rest[:len(rest)-(len(lines)-i)] }
		if len(found) > 0 {
			found[len(found)-1].body = cut(found[len(found)-1].body)
		}
		for len(open) > 0 && found[open[len(open)-1]].level >= level {
			ended := &found[open[len(open)-1]]
			ended.section = cut(ended.section)
			open = open[:len(open)-1]
		}
		open = append(open, len(found))
		found = append(found, heading{level, l.number, title, lines[i+1:], lines[i+1:]})
	}
	return found
}

func headingOf(s string) (level int, title string) {
	s = dedent(s)
	title = strings.TrimLeft(s, "#")
	level = len(s) - len(title)
	separated := title == "" || title[0] == ' ' || title[0] == '\t'
	if level == 0 || level > 6 || !separated {
		return 0, ""
	}
	title = strings.TrimSpace(title)
	if bare := strings.TrimRight(title, "#"); strings.HasSuffix(bare, " ") {
		title = strings.TrimSpace(bare)
	}
	return level, title
}

// containsAny reports whether s has any of the lowercase words, in any letter case. It is
// much quicker than a pattern, so callers try it first.
func containsAny(s string, words ...string) bool {
	s = strings.ToLower(s)
	for _, word := range words {
		if strings.Contains(s, word) {
			return true
		}
	}
	return false
}

var testWord = text.Pattern(`(?i)\btest(s|ed|ing)?\b`)

func mentionsTests(s string) bool { return containsAny(s, "test") && testWord().MatchString(s) }
