// Package mutant makes small changes to single lines of code. It prefers those that keep the program
// running and make it do something else, since every test notices a crash.
//
// It reads masked code and knows no types. Where it needs "another value of the same type", the changed
// line calls a helper that [Apply] adds to the end of the file.
package mutant

import (
	"bytes"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/scoring"
)

// A Change is one way to break one line.
type Change struct {
	scoring.Mutant
	// Weight, from 0 to 1, is how much a change of this kind tends to tell about a test.
	Weight float64
	// Subject is the text that says what the change breaks, and Context the text around it.
	Subject, Context string
	// Drops is set when the change drops a whole statement, and Stores when that one stores something.
	Drops, Stores bool
	// Rewords is set when it replaces the words of a string.
	Rewords bool
}

// A File is source code that can be changed.
type File struct {
	path     string
	language language
	source   *outline.Source
	lines    []line
}

// A line is a line of the file. Offsets fit both its text and its code.
type line struct {
	number int
	// code has no comments, and each literal in it is a quote mark and filler.
	text, code string
	// from and to bound the code, less the white space around it.
	from, to int
	// inside is the innermost bracket that is open where the line starts, or 0.
	inside byte
}

func (l line) trimmed() string { return l.code[l.from:l.to] }

// Parse reads a file in the language that its name gives.
func Parse(path string, lines []string) *File {
	f := &File{path: path, language: languageOf(path), source: outline.ParseSource(path, lines)}
	open := []byte{0}
	for i, text := range lines {
		code := strings.TrimSuffix(f.source.Code(i+1, i+1), "\n")
		if !outline.IsProgram(path) {
			code = maskPlain(text)
		}
		to := len(strings.TrimRight(code, " \t"))
		from := to - len(strings.TrimLeft(code[:to], " \t"))
		f.lines = append(f.lines, line{i + 1, text, code[:to], from, to, open[len(open)-1]})
		for _, c := range []byte(code) {
			if isOpener(c) {
				open = append(open, c)
			} else if isCloser(c) && len(open) > 1 {
				open = open[:len(open)-1]
			}
		}
	}
	return f
}

// Outline is the file's structure.
func (f *File) Outline() *outline.Outline { return f.source.Outline }

// Changes lists the ways to break the lines, in the file's order. It leaves imports and tests alone.
func (f *File) Changes(first, last int) []Change {
	var changes []Change
	for _, l := range f.lines[min(first-1, len(f.lines)):min(last, len(f.lines))] {
		isReadable := l.from < l.to && len(l.text) <= maxLineLength
		if !isReadable || f.source.IsPreamble(l.number) || f.isIn(l, outline.Case) {
			continue
		}
		edits := slices.Concat(f.conditions(l), f.values(l), f.literals(l), f.operators(l), f.effects(l))
		for _, e := range edits {
			changes = append(changes, f.change(l, e))
		}
	}
	return changes
}

// maxLineLength leaves out minified code, whose diff nobody could read.
const maxLineLength = 1000

// An edit replaces a part of a line.
type edit struct {
	from, to int
	with     string
	weight   float64
	subject  string
	drops    bool
	rewords  bool
	stores   bool
}

func (f *File) change(l line, e edit) Change {
	after := l.text[:e.from] + e.with + l.text[e.to:]
	if logs().MatchString(l.code) {
		e.weight, e.stores = e.weight*0.3, false
	}
	context := l.text + " " + f.source.NameAt(l.number)
	if l.number > 1 && f.source.IsComment(l.number-1) {
		context += " " + f.lines[l.number-2].text
	}
	return Change{
		Mutant: scoring.Mutant{Path: f.path, Line: l.number, Before: l.text, After: after},
		Weight: e.weight, Subject: e.subject, Context: context, Drops: e.drops, Stores: e.stores, Rewords: e.rewords,
	}
}

func (f *File) isIn(l line, kind outline.Kind) bool {
	for node := range f.source.Around(l.number, l.number) {
		if node.Kind == kind {
			return true
		}
	}
	return false
}

// neighbour is the nearest line with code, before (-1) or after (1) a line. It is empty at the file's ends.
func (f *File) neighbour(l line, step int) line {
	for i := l.number - 1 + step; i >= 0 && i < len(f.lines); i += step {
		if other := f.lines[i]; other.from < other.to {
			return other
		}
	}
	return line{}
}

// Apply gives a file's content with the mutant in it. It reports false if the line is not as the mutant found it.
func Apply(content []byte, m scoring.Mutant) ([]byte, bool) {
	lines := bytes.SplitAfter(content, []byte("\n"))
	if m.Line > len(lines) {
		return nil, false
	}
	old := lines[m.Line-1]
	bare := bytes.TrimPrefix(bytes.TrimRight(old, "\r\n"), []byte("\ufeff"))
	if string(bare) != m.Before {
		return nil, false
	}
	lines[m.Line-1] = bytes.Replace(old, bare, []byte(m.After), 1)
	if lang := languageOf(m.Path); lang.another != "" && strings.Contains(m.After, lang.another+"(") {
		lines = append(lines, []byte("\n\n"), lang.helper())
	}
	return bytes.Join(lines, nil), true
}
