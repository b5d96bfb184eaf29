// Package scope cuts a change into pieces, about one for each function, and finds
// those that nothing cites. Work that the spec did not ask for is among them.
package scope

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A Piece is the changed lines of one function, or all the others of a file.
type Piece struct {
	Path, Name string
	// Spans is empty for a file that is gone, or has no line to cite.
	Spans []scoring.Span
	// OutsideFunctions is set on a file's lines outside its functions.
	OutsideFunctions bool

	// file lets a thousand pieces be cited at once, with no file read again.
	file *subject.File
}

// Citations are the piece's spans with their text.
func (p Piece) Citations() []scoring.Citation {
	var citations []scoring.Citation
	for _, span := range p.Spans {
		cited := strings.Join(p.file.Lines[span.First-1:span.Last], "\n")
		citations = append(citations, scoring.Citation{Span: span, Text: cited})
	}
	return citations
}

// Lines counts the piece's lines.
func (p Piece) Lines() int {
	total := 0
	for _, span := range p.Spans {
		total += span.Last - span.First + 1
	}
	return total
}

// Behaviour is how a scope entry names the piece.
func (p Piece) Behaviour() string { return p.Name + " in " + p.Path }

// Pieces cuts up the changed code files, in the order of their paths.
func Pieces(ctx context.Context, s *subject.Subject) ([]Piece, error) {
	changes, err := s.Changes(ctx)
	if err != nil {
		return nil, err
	}
	byFile := make([][]Piece, len(changes))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for i, change := range changes {
		if change.Kind == scoring.CodeFile {
			group.Go(func() (err error) {
				byFile[i], err = piecesOf(ctx, s, change)
				return err
			})
		}
	}
	err = group.Wait()
	return slices.Concat(byFile...), err
}

func piecesOf(ctx context.Context, s *subject.Subject, change subject.Change) ([]Piece, error) {
	switch {
	case change.Status == subject.Deleted:
		return []Piece{{Path: change.Path, Name: "all that was"}}, nil
	case change.Binary:
		return []Piece{{Path: change.Path, Name: "binary data"}}, nil
	case change.Added == 0 && change.Deleted == 0:
		return nil, nil
	}
	file, err := s.Read(ctx, change.Path)
	if err == nil && len(file.Lines) <= 1 {
		_, err = s.Cite(ctx, scoring.Span{Path: change.Path, First: 1, Last: 1})
	}
	if err != nil {
		// A submodule or a link, say, which has no line to cite.
		return []Piece{{Path: change.Path, Name: "the change"}}, ctx.Err()
	}
	hunks, err := s.Hunks(ctx, change.Path)
	return cut(file, hunks), err
}

// cut groups a file's changed lines by the function that they are in.
func cut(file *subject.File, hunks []subject.Hunk) []Piece {
	parsed := outline.Parse(file.Path, file.Lines)
	imported := importedNames(file.Lines)
	var pieces []Piece
	place := map[*outline.Node]int{}
	for _, hunk := range hunks {
		// A removal is cited by the line that follows it.
		first := min(hunk.NewFirst, len(file.Lines))
		for line := first; line < first+max(1, hunk.NewCount); line++ {
			function := functionAt(parsed, line)
			isLooseAddition := function == nil && hunk.NewCount > 0
			isImport := imported[line] && outline.IsProgram(file.Path)
			if isLooseAddition && (isImport || isBoilerplate(file.Path, file.Lines[line-1])) {
				continue
			}
			if _, seen := place[function]; !seen {
				place[function] = len(pieces)
				pieces = append(pieces, newPiece(file, function))
			}
			pieces[place[function]].add(line)
		}
	}
	return pieces
}

func newPiece(file *subject.File, function *outline.Node) Piece {
	piece := Piece{Path: file.Path, Name: "changed lines", OutsideFunctions: function == nil, file: file}
	if function != nil {
		piece.Name = function.Label
	} else if outline.IsProgram(file.Path) {
		piece.Name = "declarations"
	}
	return piece
}

// add puts a line in the piece. A short gap, such as a blank or a comment, does not start a new span.
func (p *Piece) add(line int) {
	const gap = 3
	if n := len(p.Spans); n > 0 && line-p.Spans[n-1].Last <= gap {
		p.Spans[n-1].Last = line
		return
	}
	p.Spans = append(p.Spans, scoring.Span{Path: p.Path, First: line, Last: line})
}

func functionAt(parsed *outline.Outline, line int) *outline.Node {
	for node := range parsed.Around(line, line) {
		if node.Kind == outline.Function && node.Label != "" {
			return node
		}
	}
	return nil
}

// isBoilerplate is true of blanks, and of a program's comments and imports.
func isBoilerplate(path, line string) bool {
	line = strings.TrimSpace(line)
	if strings.Trim(line, "(){}[];,") == "" {
		return true
	}
	quoted := strings.HasPrefix(line, `"`) && strings.HasSuffix(line, `"`) && strings.HasSuffix(path, ".go")
	return outline.IsProgram(path) && (quoted || slices.ContainsFunc(
		[]string{"//", "/*", "*", "# ", "import ", "from ", "package ", "using ", "use ", "require "},
		func(prefix string) bool { return strings.HasPrefix(line, prefix) }))
}

// importedNames marks the lines of each import that runs over several.
func importedNames(lines []string) map[int]bool {
	marked, inside := map[int]bool{}, false
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if inside {
			marked[i+1] = true
			inside = !strings.ContainsAny(line, ")}")
			continue
		}
		word, _, _ := strings.Cut(line, " ")
		opensList := strings.HasSuffix(line, "(") || strings.HasSuffix(line, "{")
		inside = opensList && slices.Contains([]string{"import", "from", "use"}, word)
	}
	return marked
}

// longRun is how many uncited lines in a row could hide a behaviour of their
// own inside a function that is cited elsewhere.
const longRun = 15

// Uncited gives the parts of the pieces that no check and no scope entry cites.
func Uncited(pieces []Piece, e *scoring.Evaluation) []Piece {
	cited, named := map[string][]scoring.Span{}, map[string]bool{}
	note := func(citations []scoring.Citation) {
		for _, citation := range citations {
			cited[citation.Path] = append(cited[citation.Path], citation.Span)
		}
	}
	for _, judgement := range e.Checks {
		note(judgement.Citations)
	}
	for _, entry := range e.Scope.Entries {
		note(entry.Citations)
		named[entry.Behaviour] = true
	}
	var left []Piece
	for _, piece := range pieces {
		rest := piece.without(cited[piece.Path])
		// A deleted file has no lines, and is accounted for by its name or by a citation of the base.
		accounted := named[piece.Behaviour()] || slices.ContainsFunc(cited[piece.Path], isInBase)
		if len(rest.Spans) > 0 || len(piece.Spans) == 0 && !accounted {
			left = append(left, rest)
		}
	}
	return left
}

func isInBase(span scoring.Span) bool { return span.Base }

// without is the piece less what is cited. One citation accounts for a whole
// function or span, except for its long runs of uncited lines.
func (p Piece) without(cited []scoring.Span) Piece {
	touched := func(span scoring.Span) bool { return slices.ContainsFunc(cited, span.Overlaps) }
	if !slices.ContainsFunc(p.Spans, touched) {
		return p
	}
	var rest []scoring.Span
	for _, span := range p.Spans {
		if p.OutsideFunctions && !touched(span) {
			rest = append(rest, span)
		} else {
			rest = append(rest, longRuns(span, touched)...)
		}
	}
	p.Spans = rest
	if !p.OutsideFunctions {
		p.Name = "the rest of " + p.Name
	}
	return p
}

func longRuns(span scoring.Span, touched func(scoring.Span) bool) []scoring.Span {
	var runs []scoring.Span
	first := span.First
	for line := span.First; line <= span.Last+1; line++ {
		if line <= span.Last && !touched(scoring.Span{Path: span.Path, First: line, Last: line}) {
			continue
		}
		if line-first >= longRun {
			runs = append(runs, scoring.Span{Path: span.Path, First: first, Last: line - 1})
		}
		first = line + 1
	}
	return runs
}
