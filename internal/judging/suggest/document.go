package suggest

import (
	"path"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/scoring"
)

// maxLineLength is how much of a line is indexed. More is data, not code.
const maxLineLength = 400

// A document is one indexed file.
type document struct {
	path, stem string
	kind       scoring.FileKind
	changed    bool
	text       []string
	// tokens are those of all its lines; line n has tokens[starts[n-1]:starts[n]].
	tokens []token
	starts []int32
	lines  []lineKind
	// addedUpTo counts, up to each line, the lines that the change wrote. It is nil if all or none are new.
	addedUpTo []int32
	passages  []*passage
}

// A lineKind says how much the words of a line count.
type lineKind uint8

const (
	codeLine lineKind = iota
	commentLine
	assertionLine
	annotationLine
	importLine
	blankLine
)

// A role says what a passage can be evidence of, and how likely it is to be.
type role uint8

const (
	logic         role = iota // a function, or statements
	declaration               // types, constants
	configuration             // a file that is no program
	testCase
	testSupport // fixtures and helpers
	prose
)

// A passage is a span that may be offered as a hint.
type passage struct {
	*document
	first, last int
	// doc is where its words start: at the comment above it.
	doc   int
	role  role
	label string
	// symbol names the function that it is, or is part of, and name is the term for that.
	symbol string
	name   term
	// title is its own name; context the names of what holds it, and its file's.
	title, context []token
	level          scoring.Level
	// place is its index in its corpus.
	place int
	// prior is how likely it is to be evidence, whatever the check.
	prior float64
}

func (p *passage) span() scoring.Span {
	return scoring.Span{Path: p.path, First: p.first, Last: p.last}
}

func (d *document) tokensOf(first, last int) []token {
	first, last = max(first, 1), min(last, len(d.lines))
	if first > last {
		return nil
	}
	return d.tokens[d.starts[first-1]:d.starts[last]]
}

// lineText is as much of a line as is indexed.
func (d *document) lineText(line int) string {
	text := strings.TrimSpace(d.text[line-1])
	return text[:min(len(text), maxLineLength)]
}

// addedLines counts those of the lines that the change wrote.
func (d *document) addedLines(first, last int) int {
	switch {
	case !d.changed:
		return 0
	case d.addedUpTo == nil:
		return last - first + 1
	default:
		return int(d.addedUpTo[last] - d.addedUpTo[first-1])
	}
}

func newDocument(name string, kind scoring.FileKind, lines []string) *document {
	d := &document{
		path:   name,
		stem:   fileStem(name),
		kind:   kind,
		text:   lines,
		starts: make([]int32, 1, len(lines)+1),
		lines:  make([]lineKind, len(lines)),
	}
	size := 0
	for _, line := range lines {
		size += min(len(line), maxLineLength)
	}
	d.tokens = make([]token, 0, size/6)
	structure := outline.Parse(name, lines)
	hasTests := kind == scoring.TestFile || len(structure.Tests) > 0
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if kind != scoring.SpecFile {
			line = line[:min(len(line), maxLineLength)]
			d.lines[i] = kindOfLine(line, structure.IsComment(i+1), hasTests)
		}
		if d.lines[i] != importLine {
			d.tokens = appendTokens(d.tokens, line)
		}
		d.starts = append(d.starts, int32(len(d.tokens)))
	}
	c := splitter{document: d}
	if hasTests {
		c.level = filekind.FileLevel(name, lines)
	}
	c.splitFile(structure, appendTokens(nil, fileTitle(name)))
	return d
}

// fileTitle is a file's name with its folder, which often says more: users/index.ts.
func fileTitle(name string) string {
	return path.Base(path.Dir(name)) + " " + strings.TrimSuffix(path.Base(name), path.Ext(name))
}

func kindOfLine(line string, isComment, inTests bool) lineKind {
	if isComment {
		return commentLine
	}
	if line == "" {
		return blankLine
	}
	switch line[0] {
	case '@', '#':
		return annotationLine
	case 'i', 'f', 'u', 'p', 'r':
		if isImport(line) {
			return importLine
		}
	}
	if inTests && isAssertion(line) {
		return assertionLine
	}
	return codeLine
}

func isImport(line string) bool {
	switch word, rest, _ := strings.Cut(line, " "); word {
	case "import", "package", "require":
		return true
	case "from":
		return strings.Contains(rest, " import ")
	case "use", "using":
		return strings.HasSuffix(rest, ";") && !strings.Contains(rest, "=")
	}
	return false
}

// assertionMarks lack their first letter where it may be in either case.
var assertionMarks = []string{"ssert", "xpect", "t.Error", "t.Fatal", "require.", "hould", "verify", "raises"}

func isAssertion(line string) bool {
	for _, mark := range assertionMarks {
		if strings.Contains(line, mark) {
			return true
		}
	}
	return false
}

// markAdded notes which lines the base version lacks. Comparing sets of lines
// is much quicker than a diff, and takes moved code for old.
func (d *document) markAdded(lines, base []string) {
	old := make(map[string]struct{}, len(base))
	for _, line := range base {
		old[strings.TrimSpace(line)] = struct{}{}
	}
	d.addedUpTo = make([]int32, len(lines)+1)
	isAdded := false
	for i, line := range lines {
		// Brackets and blanks go with the line before them.
		line = strings.TrimSpace(line)
		if len(line) > 3 {
			_, isOld := old[line]
			isAdded = !isOld
		}
		d.addedUpTo[i+1] = d.addedUpTo[i]
		if isAdded {
			d.addedUpTo[i+1]++
		}
	}
}
