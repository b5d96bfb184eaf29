// Package navigate goes from a name to its definition, its uses and its implementations.
//
// It is no compiler, and runs nothing. A file is read into declarations with their scopes (read_*.go).
// A name is looked up by scope and imports (resolve.go, modules.go), and a member by a rough type of the
// value before it (shapes.go). Where those do not tell, the repository is searched for
// declarations of the name (query.go), and the answer is marked as a guess.
package navigate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A Source is the code being judged, such as a [subject.Subject].
type Source interface {
	Files(context.Context) ([]string, error)
	Kind(path string) scoring.FileKind
	Read(ctx context.Context, path string) (*subject.File, error)
	Search(context.Context, subject.Query, func([]subject.Hit)) (scoring.Search, error)
}

// A Name is a word at a place. Line counts from 1, and Column is a byte of the line, from 0.
type Name struct {
	Text, Path   string
	Line, Column int
}

// A Place is one answer.
type Place struct {
	Name
	// Code is the line's text.
	Code string
	// Label names a definition ("Server.Start"), or the function around a use. It may be empty.
	Label  string
	IsTest bool
	// IsGuess is set if only the spelling ties the place to the name.
	IsGuess bool
}

// A Definition is where a name is defined.
type Definition struct {
	// Places are the fits, likeliest first. For a name from outside they hold at most its import.
	Places []Place
	// IsOutside is set if the name comes from outside the repository.
	IsOutside bool
	// IsAbstract is set for an interface and its methods, which have implementations.
	IsAbstract bool
}

const (
	// maxCachedBytes bounds the text and tokens that are kept between questions.
	maxCachedBytes = 48 * text.MiB
	bytesPerToken  = 80
)

// A Navigator answers questions about one version of the code, one at a time. It keeps the files that it has read.
type Navigator struct {
	source Source

	mutex       sync.Mutex
	modules     *modules
	files       map[string]*cachedFile
	cachedBytes int
}

// New makes a navigator. It reads nothing until it is asked.
func New(source Source) *Navigator { return &Navigator{source: source} }

// ask runs one query.
func ask[T any](ctx context.Context, n *Navigator, answer func(*query) T) (T, error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.files == nil || n.cachedBytes > maxCachedBytes {
		n.files, n.cachedBytes = map[string]*cachedFile{}, 0
	}
	q := &query{
		Navigator: n, ctx: ctx, meanings: map[position]meaning{}, receivers: map[position][]shape{},
		shapes: map[*declaration][]shape{}, asking: map[shape]bool{}, exporting: map[string]bool{},
	}
	if n.modules == nil {
		n.modules = &modules{}
		n.modules.paths, q.err = n.source.Files(ctx)
	}
	n.modules.read = func(path string) []string { return q.cached(path).lines }
	result := answer(q)
	err := cmp.Or(q.err, ctx.Err())
	if err != nil {
		n.modules = nil // It may have taken an unread file for an empty one.
	}
	return result, err
}

// Names lists the names on a line, each spelling once. The name that the line declares comes
// first, then those that it calls. A comment or a line of prose gives its words.
func (n *Navigator) Names(ctx context.Context, path string, line int) ([]Name, error) {
	return ask(ctx, n, func(q *query) []Name {
		f := q.parsed(path)
		var tokens []int
		for i := f.firstOn(line); i < f.firstOn(line+1); i++ {
			if f.isName(i) && !f.is(i, "_") && !f.isStringPrefix(i) {
				tokens = append(tokens, i)
			}
		}
		slices.SortStableFunc(tokens, func(a, b int) int { return f.prominence(b) - f.prominence(a) })
		var names []Name
		for _, i := range tokens {
			names = append(names, f.nameAt(i))
		}
		if len(names) == 0 && line >= 1 && line <= len(f.lines) {
			names = f.wordsOn(line)
		}
		seen := map[string]bool{}
		return slices.DeleteFunc(names, func(name Name) bool {
			isRepeat := seen[name.Text]
			seen[name.Text] = true
			return isRepeat
		})
	})
}

// isStringPrefix recognizes the letters of r"…" and f"…".
func (f *file) isStringPrefix(i int) bool {
	return len(f.text(i)) <= 2 && f.token(i+1).Kind == outline.Literal && f.token(i+1).Tight
}

// prominence is greater for a name that a reader of its line is likelier to ask about.
func (f *file) prominence(i int) int {
	switch d := f.declaredAt[i]; {
	case d != nil && (d.kind == functionKind || d.top || d.owner != ""):
		return 4
	case d != nil:
		return 0
	case f.is(f.pastGenerics(i+1), "("):
		return 3
	case f.is(i+1, "."):
		return 1
	default:
		return 2
	}
}

// wordsOn is the words of a line that are not keywords, the longest first.
func (f *file) wordsOn(line int) []Name {
	var names []Name
	for word := range strings.FieldsFuncSeq(f.lines[line-1], func(r rune) bool { return !isWordRune(r) }) {
		if !f.keywords[word] {
			names = append(names, Name{Text: word, Path: f.path, Line: line, Column: -1})
		}
	}
	slices.SortStableFunc(names, func(a, b Name) int { return len(b.Text) - len(a.Text) })
	return names
}

func (f *file) nameAt(i int) Name {
	token := f.token(i)
	return Name{Text: token.Text, Path: f.path, Line: token.Line, Column: token.Column}
}

// tokenOf is the token of a name, or -1 if it is not in code.
func (f *file) tokenOf(name Name) int {
	for i := f.firstOn(name.Line); f.token(i).Line == name.Line; i++ {
		if f.token(i).Column == name.Column {
			return i
		}
	}
	return -1
}

// Define finds where a name is defined.
func (n *Navigator) Define(ctx context.Context, name Name) (Definition, error) {
	return ask(ctx, n, func(q *query) Definition {
		found, isGuess := q.define(name)
		definition := Definition{IsOutside: found.outside}
		for _, d := range found.declarations {
			definition.Places = append(definition.Places, q.placeOf(d, isGuess))
		}
		if len(found.declarations) > 0 {
			definition.IsAbstract = found.declarations[0].interfaceOf() != nil
		}
		return definition
	})
}

func (q *query) define(name Name) (found meaning, isGuess bool) {
	f := q.parsed(name.Path)
	i := f.tokenOf(name)
	if i >= 0 {
		found = q.resolve(f, i)
	}
	if len(found.declarations) > 0 || found.outside && f.isSureOfOutside() {
		return found, false
	}
	if own := f.declaredAt[i]; own != nil && own.kind != importKind && own.key == "" {
		return meaningOf(own), false
	}
	guesses := q.guess(f, i, name.Text)
	return meaning{declarations: guesses, outside: found.outside && len(guesses) == 0}, true
}

func (q *query) placeOf(d *declaration, isGuess bool) Place {
	place := q.placeAt(d.file, d.at, isGuess)
	place.Text, place.Label = d.name, d.label()
	return place
}

func (q *query) placeAt(f *file, i int, isGuess bool) Place {
	const longest = 240
	name := f.nameAt(i)
	code := strings.TrimSpace(f.lines[name.Line-1])
	return Place{
		Name: name, Code: strings.ToValidUTF8(code[:min(len(code), longest)], ""),
		IsTest: q.source.Kind(f.path) == scoring.TestFile, IsGuess: isGuess,
	}
}

func (d *declaration) label() string {
	if d.owner == "" {
		return d.name
	}
	return d.owner + "." + d.name
}
