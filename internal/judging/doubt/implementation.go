package doubt

import (
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

var (
	aboutTests = text.Pattern(`(?i)\b(?:test (?:suite|helper|file|fixture|harness|double)|fixture)s?\b`)
	plainName  = text.Pattern(`^[A-Za-z_]\w*$`)
	// calledByConvention matches the names that a runtime or a framework calls.
	calledByConvention = text.Pattern(`^(?:[Mm]ain|init|initialize|constructor|__\w+|[A-Z]+|(?:lambda_)?handler?|` +
		`middleware|loader|action|load|up|down|upgrade|downgrade|generate(?:Metadata|StaticParams)|get\w+Props|` +
		`Invoke(?:Async)?|Configure\w*|String|Error|Unwrap|ServeHTTP|(?:Unm|M)arshal\w+|Len|Less|Swap)$`)
	// calledFromOutside matches a declaration that is called under another name, or through a base type.
	calledFromOutside = text.Pattern(`\b(?:override|default|extern)\b|exports\.`)
	hasBaseType       = text.Pattern(`\b(?:extends|implements|for)\b|class +\w+ *(?:\(\w|: *\w|< )|\) *: *\w`)
)

// A function is one by its place, since many may share a name.
type function struct {
	path string
	node *outline.Node
}

func (x *Examiner) doubtImplementation(ctx context.Context, q question, cited passage) *scoring.Doubt {
	if cited.inTestCode() && !aboutTests().MatchString(q.Text) {
		return doubtf(TestCode, "%s is test code, and the check is about the implementation", cited.span)
	}
	if cited.fragment || cited.kind != scoring.CodeFile {
		return nil
	}
	node := cited.function()
	if node == nil || x.isUsed(ctx, function{cited.path, node}) {
		return nil
	}
	return doubtf(Unused, "nothing in production code refers to %s", node.Name)
}

// function gives the outermost function that holds the lines, or nil if there is none or if a
// framework may call it without naming it.
func (p passage) function() *outline.Node {
	last := p.last
	for last > p.first && strings.TrimSpace(p.Code(last, last)) == "" {
		last--
	}
	for node := range p.Around(p.first, last) {
		declaration := p.Declaration(node)
		switch {
		case node.Kind < outline.Function, p.IsAnnotated(node), calledFromOutside().MatchString(declaration):
			if !strings.HasPrefix(strings.TrimSpace(declaration), "namespace ") {
				return nil
			}
		case node.Kind == outline.Type && hasBaseType().MatchString(declaration):
			return nil
		case node.Kind == outline.Function:
			if !plainName().MatchString(node.Name) || calledByConvention().MatchString(node.Name) {
				return nil
			}
			return node
		}
	}
	return nil
}

// isUsed reports whether the function's name stands anywhere outside itself, tests, specs and comments.
// A template or a route table counts, since each shows a caller.
func (x *Examiner) isUsed(ctx context.Context, f function) bool {
	used, known := x.used[f]
	if known {
		return used
	}
	refers := func(hit subject.Hit) bool { return x.refersTo(ctx, hit, f) }
	for i, line := range x.files[f.path].lines {
		used = used || refers(subject.Hit{Path: f.path, Line: i + 1, Text: line, Kind: scoring.CodeFile})
	}
	if !used {
		searching, stop := context.WithCancel(ctx)
		defer stop()
		_, err := x.subject.Search(searching, subject.Query{Term: f.node.Name}, func(hits []subject.Hit) {
			if slices.ContainsFunc(hits, refers) {
				used = true
				stop()
			}
		})
		// A search that failed proves nothing.
		used = used || err != nil
	}
	x.used[f] = used
	return used
}

func (x *Examiner) refersTo(ctx context.Context, hit subject.Hit, f function) bool {
	inItself := hit.Path == f.path && hit.Line >= f.node.Doc && hit.Line <= f.node.Last
	if inItself || isSpec(hit.Path, hit.Kind) || !hasWord(hit.Text, f.node.Name) {
		return false
	}
	if hit.Kind == scoring.TestFile || hit.Kind == scoring.SpecFile {
		return x.isLibrary(ctx)
	}
	if !outline.IsProgram(hit.Path) || hit.Kind == scoring.GeneratedFile {
		return true
	}
	holder := x.read(ctx, hit.Path)
	if holder == nil {
		return true
	}
	line := passage{file: holder, kind: hit.Kind, first: hit.Line, last: hit.Line}
	return !holder.IsComment(hit.Line) && (!line.inTestCode() || x.isLibrary(ctx))
}

var (
	entryPoint = text.Pattern(`(?:^|/)(?:(?:main|Main|__main__|Program|manage|server|cli|\w+Application)\.\w+|` +
		`artisan|Dockerfile|Procfile|AndroidManifest\.xml|config\.ru|(?:next|nuxt|svelte)\.config\.\w+)$`)
	sampleFolder = text.Pattern(`(?i)(?:^|/)(?:_?examples?|samples?|docs?|demos?|bench\w*|tools|scripts|\.\w+)/`)
)

// isLibrary reports whether the repository has nothing to start. A library's callers are elsewhere, and
// its tests and documents stand for them.
func (x *Examiner) isLibrary(ctx context.Context) bool {
	if x.library == nil {
		files, _ := x.subject.Files(ctx) // With no list, silence is the safer answer.
		x.library = new(!slices.ContainsFunc(files, func(name string) bool {
			return entryPoint().MatchString(name) && !sampleFolder().MatchString(name) && x.kind(name) == scoring.CodeFile
		}))
	}
	return *x.library
}

func hasWord(code, word string) bool {
	return strings.Contains(code, word) && slices.Contains(wordPattern().FindAllString(code, -1), word)
}
