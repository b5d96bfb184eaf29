package navigate

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A query is the work on one question, with what it has found out so far.
type query struct {
	*Navigator
	ctx context.Context
	// err is the first failure to read. What could not be read counts as empty until the query ends.
	err error

	meanings  map[position]meaning
	receivers map[position][]shape
	shapes    map[*declaration][]shape
	// asking and exporting hold the shapes and files that are being looked in, since either may include itself.
	asking    map[shape]bool
	exporting map[string]bool
	// depth and steps bound the work on one name.
	depth, steps int
}

const (
	maxDepth = 120
	maxSteps = 20_000
)

// descend counts one more level of inference, and reports whether that is allowed.
func (q *query) descend() bool {
	if q.depth == 0 {
		q.steps = 0
	}
	if q.depth >= maxDepth || q.steps >= maxSteps {
		return false
	}
	q.depth++
	q.steps++
	return true
}

func (q *query) ascend() { q.depth-- }

// A cachedFile is a file's lines, and its declarations once they were needed.
type cachedFile struct {
	lines   []string
	text    string
	parsed  *file
	outline *outline.Outline
}

func (q *query) cached(path string) *cachedFile {
	if kept := q.files[path]; kept != nil {
		return kept
	}
	read, err := q.source.Read(q.ctx, path)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			q.err = cmp.Or(q.err, err)
		}
		return &cachedFile{}
	}
	kept := &cachedFile{lines: read.Lines, text: strings.Join(read.Lines, "\n")}
	q.files[path] = kept
	q.cachedBytes += len(kept.text)
	return kept
}

func (q *query) parsed(path string) *file {
	kept := q.cached(path)
	if kept.parsed == nil {
		kept.parsed = parse(path, kept.lines)
		q.cachedBytes += bytesPerToken * len(kept.parsed.tokens)
	}
	return kept.parsed
}

func (q *query) outlined(f *file) *outline.Outline {
	kept := q.cached(f.path)
	if kept.outline == nil {
		kept.outline = outline.Parse(f.path, f.lines)
	}
	return kept.outline
}

// mayParse reports whether a file that merely holds a name is worth parsing. A bundle
// is not, and nothing is once the query has filled the cache twice over.
func (q *query) mayParse(path string) bool {
	const largest = 512 << 10
	return q.cachedBytes < 2*maxCachedBytes && len(q.cached(path).text) <= largest
}

// A mention says how a text holds a name.
type mention int

const (
	notMentioned mention = iota
	asMember             // only after a dot
	asBareName
	afterKeyword // as most functions and types are declared
)

// mentionIn is the strongest way in which a text holds a name as a whole word.
func mentionIn(text, name string) mention {
	strongest := notMentioned
	for from := 0; strongest < afterKeyword; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		before := text[:from+at]
		from += at + len(name)
		if !endsInWord(before) && !endsInWord(text[from:min(from+1, len(text))]) {
			strongest = max(strongest, mentionAfter(before))
		}
	}
	return strongest
}

func mentionAfter(before string) mention {
	if strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "self.") {
		return asMember
	}
	keywords := []string{"func ", ") ", "type ", "class ", "const ", "var ", "def ", "function ", "fn ", "fun "}
	for _, keyword := range keywords {
		if strings.HasSuffix(before, keyword) {
			return afterKeyword
		}
	}
	return asBareName
}

func endsInWord(text string) bool { return text != "" && isWordRune(rune(text[len(text)-1])) }

func isWordRune(r rune) bool {
	return r == '_' || r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// declarationsIn finds the wanted declarations of a name. It parses only the
// files that may hold one, and the less likely only until one is found.
func (q *query) declarationsIn(paths []string, name string, wanted func(*declaration) bool) []*declaration {
	var found []*declaration
	look := func(path string) {
		for _, d := range q.parsed(path).named[name] {
			if wanted(d) {
				found = append(found, d)
			}
		}
	}
	var lessLikely []string
	for _, path := range paths {
		switch kept := q.cached(path); {
		case kept.parsed != nil:
			look(path)
		case mentionIn(kept.text, name) == afterKeyword:
			look(path)
		case mentionIn(kept.text, name) == asBareName:
			lessLikely = append(lessLikely, path)
		}
	}
	for _, path := range lessLikely {
		if len(found) == 0 {
			look(path)
		}
	}
	return found
}

// A mentioner is a program file that holds a name.
type mentioner struct {
	path     string
	hits     []subject.Hit
	mention  mention
	nearness int
}

// guesses takes every line that holds the name for a use.
func (m *mentioner) guesses(name string) []Place {
	places := make([]Place, len(m.hits))
	for i, hit := range m.hits {
		places[i] = Place{
			Name: Name{Text: name, Path: m.path, Line: hit.Line, Column: -1},
			Code: strings.TrimSpace(hit.Text), IsTest: hit.Kind == scoring.TestFile, IsGuess: true,
		}
	}
	return places
}

// mentioners searches the repository for a name. Files of the asking file's
// language come first, and among them the nearest.
func (q *query) mentioners(from *file, name string) []*mentioner {
	var all []*mentioner
	isProgram := outline.IsProgram(from.path)
	_, err := q.source.Search(q.ctx, subject.Query{Term: name}, func(hits []subject.Hit) {
		for _, hit := range hits {
			how := mentionIn(hit.Text, name)
			if how == notMentioned {
				continue
			}
			if len(all) == 0 || all[len(all)-1].path != hit.Path {
				all = append(all, &mentioner{path: hit.Path, nearness: nearness(from.path, hit.Path)})
			}
			last := all[len(all)-1]
			last.hits, last.mention = append(last.hits, hit), max(last.mention, how)
		}
	})
	q.err = cmp.Or(q.err, err)
	all = slices.DeleteFunc(all, func(m *mentioner) bool {
		return !outline.IsProgram(m.path) || isProgram && outline.NamingOf(m.path) != from.naming
	})
	slices.SortStableFunc(all, func(a, b *mentioner) int { return b.nearness - a.nearness })
	return all
}

// everyDeclaration finds a name's declarations in the files likeliest to hold one, up to a limit of files.
func (q *query) everyDeclaration(from *file, name string, maxFiles int) []*declaration {
	files := slices.DeleteFunc(q.mentioners(from, name), func(m *mentioner) bool { return m.mention < asBareName })
	if len(files) > maxFiles {
		slices.SortStableFunc(files[maxFiles/2:], func(a, b *mentioner) int { return int(b.mention - a.mention) })
		files = files[:maxFiles]
	}
	var found []*declaration
	for _, m := range files {
		if q.mayParse(m.path) {
			found = append(found, q.parsed(m.path).named[name]...)
		}
	}
	return found
}

// guess lists the declarations that have the name at a token, likeliest first. The token is -1 for a word of prose.
func (q *query) guess(f *file, i int, name string) []*declaration {
	const maxFiles = 60
	found := slices.DeleteFunc(q.everyDeclaration(f, name, maxFiles), func(d *declaration) bool {
		isLocal := !d.top && !d.isMember() && d.kind != functionKind
		return isLocal || d.kind == importKind || d.kind == extensionKind
	})
	var imported []string
	for _, d := range f.declarations {
		if d.kind == importKind {
			imported = append(imported, q.modules.of(d)...)
		}
	}
	scores := map[*declaration]int{}
	for _, d := range found {
		scores[d] = q.likelihood(f, i, d, slices.Contains(imported, d.file.path))
	}
	slices.SortStableFunc(found, func(a, b *declaration) int { return scores[b] - scores[a] })
	return found
}

// likelihood scores a declaration as the meaning of a name, by signs of which none is proof.
func (q *query) likelihood(f *file, i int, d *declaration, isImported bool) int {
	receiver := ""
	if f.is(i-1, ".") {
		receiver = fold(f.text(i - 2))
	}
	owner := fold(d.owner)
	wantsMember := f.is(i-1, ".") || f.isKey(i) || f.keys[i] != nil || f.tagAround(i) >= 0
	score := nearness(f.path, d.file.path) / 2
	for _, sign := range []struct {
		holds  bool
		weight int
	}{
		{wantsMember == d.isMember(), 40},
		{d.owner != "" || d.top || d.body > 0 && d.file.isInType(d.body), 25},
		{f.is(i+1, "(") == (d.kind == typeKind || d.callable() != nil), 15},
		{owner != "" && receiver != "" && (strings.Contains(owner, receiver) || strings.Contains(receiver, owner)), 20},
		{d.owner != "" && strings.Contains(q.cached(f.path).text, d.owner), 15},
		{isImported, 12},
		{q.source.Kind(d.file.path) == scoring.CodeFile || d.file == f, 15},
	} {
		if sign.holds {
			score += sign.weight
		}
	}
	return score
}
