package scoring

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// A Span is a run of lines in a file of the subject.
type Span struct {
	// Path is relative to the repository's root, with forward slashes.
	Path string `json:"path"`
	// First and Last count from 1, and both belong to the span.
	First int `json:"first"`
	Last  int `json:"last"`
	// Base is set for lines as they stood in the base: code that the change removed.
	Base bool `json:"base,omitempty"`
}

// baseSuffix ends a span of the base, as it is written.
const baseSuffix = "@base"

var spanPattern = regexp.MustCompile(`^(.+):(\d+)(?:\s*[-–]\s*(\d+))?$`)

// ParseSpan reads "path:line" or "path:first-last", either of which may end in "@base". The path
// may hold colons.
func ParseSpan(text string) (Span, error) {
	lines, inBase := strings.CutSuffix(strings.TrimSpace(text), baseSuffix)
	match := spanPattern.FindStringSubmatch(lines)
	if match == nil {
		return Span{}, fmt.Errorf("%q is no citation; write path:line or path:first-last", text)
	}
	if match[3] == "" {
		match[3] = match[2]
	}
	first, firstErr := strconv.Atoi(match[2])
	last, lastErr := strconv.Atoi(match[3])
	if firstErr != nil || lastErr != nil {
		return Span{}, fmt.Errorf("%q: the line number is too large; cite a line of the file", text)
	}
	span := Span{Path: match[1], First: first, Last: last, Base: inBase}
	return span, span.checkLines()
}

func (s Span) String() string {
	written := s.Path + ":" + strconv.Itoa(s.First)
	if s.Last != s.First {
		written += "-" + strconv.Itoa(s.Last)
	}
	if s.Base {
		written += baseSuffix
	}
	return written
}

// Overlaps reports whether the spans share a line.
func (s Span) Overlaps(other Span) bool {
	return s.Path == other.Path && s.Base == other.Base && s.First <= other.Last && other.First <= s.Last
}

func (s Span) checkLines() error {
	if s.First < 1 || s.Last < s.First {
		return fmt.Errorf("%s: lines count from 1, and the first comes before the last", s)
	}
	return nil
}

// A Citation is a span with the text that stood there when it was cited.
type Citation struct {
	Span
	// Text is the cited lines joined by newlines.
	Text string `json:"text"`
	// Outside is set when the file is not in the diff surface.
	Outside bool `json:"outside_diff,omitempty"`
}

func checkCitations(citations []Citation) error {
	for _, citation := range citations {
		if !fs.ValidPath(citation.Path) || citation.Path == "." {
			return fmt.Errorf("%s is outside the repository; give a path from its root", citation.Span)
		}
		if err := citation.checkLines(); err != nil {
			return err
		}
	}
	return nil
}

// A FileKind says what a file is for.
type FileKind string

// The kinds of file. Lock files are generated.
const (
	CodeFile      FileKind = "code"
	TestFile      FileKind = "test"
	SpecFile      FileKind = "spec"
	GeneratedFile FileKind = "generated"
)

// Hits counts matching lines by kind of file.
type Hits struct {
	Code      int `json:"code"`
	Test      int `json:"test"`
	Spec      int `json:"spec"`
	Generated int `json:"generated"`
}

// Add counts n more lines in files of the kind.
func (h *Hits) Add(kind FileKind, n int) {
	switch kind {
	case TestFile:
		h.Test += n
	case SpecFile:
		h.Spec += n
	case GeneratedFile:
		h.Generated += n
	default:
		h.Code += n
	}
}

// Total is the count over all kinds.
func (h Hits) Total() int { return h.Code + h.Test + h.Spec + h.Generated }

// A SearchScope says which files a search read. Both cover the diff surface.
type SearchScope string

// The scopes of a search.
const (
	DiffSurface SearchScope = "diff surface"
	WholeTree   SearchScope = "whole tree"
)

// A Search is the record of looking for something: the evidence of an UNMET.
type Search struct {
	Term   string      `json:"term"`
	Regexp bool        `json:"regexp,omitempty"`
	Scope  SearchScope `json:"scope"`
	Hits   Hits        `json:"hits"`
}

func (s Search) check() error {
	if blank(s.Term) {
		return errors.New("a search needs a term")
	}
	return checkEnum("search scope", s.Scope, DiffSurface, WholeTree)
}
