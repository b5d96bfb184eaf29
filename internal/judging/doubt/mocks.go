package doubt

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/outline"
)

// keepsOriginal matches a double that still runs the real code, or a part of it.
var keepsOriginal = text.Pattern(`(?:import|require)(?:Actual|Original)|spy: *true|wraps=|and_call_original|` +
	`CALLS_REAL_METHODS|makePartial`)

// doubleOfImplementation names what the test replaces, if that is all the code that the I-checks cite.
// A test that mocks one cited module in order to test another is sound.
func (x *Examiner) doubleOfImplementation(ctx context.Context, q question, cited passage, test outline.Test) string {
	doubles := cited.doublesIn(test)
	if len(doubles) == 0 {
		return ""
	}
	name := ""
	for _, citation := range q.implementation {
		code := x.locate(ctx, citation)
		at := slices.IndexFunc(doubles, func(d outline.Double) bool { return code.isReplacedBy(d, cited.path) })
		if at < 0 {
			return ""
		}
		name = doubles[at].Of
	}
	return name
}

// doublesIn lists the doubles that are in force in a test: its own, and those of the file or of a
// suite around it.
func (f *file) doublesIn(test outline.Test) []outline.Double {
	if f.doubles == nil {
		f.doubles = new(f.Doubles())
	}
	return slices.DeleteFunc(slices.Clone(*f.doubles), func(double outline.Double) bool {
		statement := ""
		for node := range f.Around(double.Line, double.Line) {
			isElsewhere := node.First > test.Last || node.Last < test.First
			if isElsewhere && (node.Kind == outline.Case || node.Kind == outline.Group) {
				return true
			}
			if isElsewhere && node.Kind == outline.Function && !f.runsBefore(test, node) {
				return true
			}
			statement = strings.Join(f.lines[node.First-1:node.Last], "\n")
		}
		return keepsOriginal().MatchString(statement)
	})
}

var setUpName = text.Pattern(`(?i)^(?:set_?up|before|init)`)

// runsBefore reports whether a function of the file is a set-up hook, or one that the test names.
func (f *file) runsBefore(test outline.Test, function *outline.Node) bool {
	return setUpName().MatchString(function.Name) || hasWord(f.Code(test.First, test.Last), function.Name)
}

// isReplacedBy reports whether a double in the test file stands in for the lines: for their module, or
// for a function or a type that holds them.
func (p passage) isReplacedBy(double outline.Double, testPath string) bool {
	module := strings.TrimSuffix(withoutExtension(p.path), "/index")
	target := double.Of
	if outline.IsProgram(target) {
		target = withoutExtension(target)
	}
	if strings.HasPrefix(target, ".") {
		return strings.TrimSuffix(path.Join(path.Dir(testPath), target), "/index") == module
	}
	if _, rest, isPath := strings.Cut(target, "/"); isPath {
		// The first part is an alias, such as @ or src.
		return strings.HasSuffix("/"+module, "/"+rest)
	}
	for node := range p.Around(p.first, p.first) {
		if node.Name == target && (node.Kind == outline.Function || node.Kind == outline.Type) {
			return true
		}
	}
	return false
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// assertsOnlyOnMocks reports whether every assertion of the test is about the calls that a double received.
func (f *file) assertsOnlyOnMocks(test outline.Test) bool {
	found := false
	whole := passage{file: f, first: test.First, last: test.Last}
	covered := 0
	for node := range whole.nodes() {
		if node.Kind > outline.Block || node.First <= covered || node.First < test.First {
			continue
		}
		code := f.Code(node.First, node.Last)
		if len(node.Children) > 0 && !f.Asserts(f.Declaration(node)) {
			continue
		}
		covered = node.Last
		switch {
		case f.AssertsOnMock(code):
			found = true
		case f.assertsThroughHelpers(code, map[string]bool{}):
			return false
		}
	}
	return found
}
