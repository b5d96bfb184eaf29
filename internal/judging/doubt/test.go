package doubt

import (
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/scoring"
)

var wordPattern = text.Pattern(`[\pL_][\pL\d_]*`)

func (x *Examiner) doubtTest(ctx context.Context, q question, cited passage) *scoring.Doubt {
	tests := cited.tests()
	if len(tests) == 0 || cited.fragment {
		return doubtOutsideTests(cited, len(tests) > 0)
	}
	// Lines that span several tests are sound if one of them is.
	var first *scoring.Doubt
	for _, test := range tests {
		doubt := x.doubtOneTest(ctx, q, cited, test)
		if doubt == nil {
			return nil
		}
		if first == nil {
			first = doubt
		}
	}
	return first
}

// tests lists the tests that the lines, or the rows of whose tables, are part of.
func (p passage) tests() []outline.Test {
	overlaps := func(first, last int) bool { return first <= p.last && p.first <= last }
	var tests []outline.Test
	for _, test := range p.Tests {
		inRows := slices.ContainsFunc(test.Rows, func(row outline.Row) bool { return overlaps(row.First, row.Last) })
		if inRows || overlaps(test.First, test.Last) {
			tests = append(tests, test)
		}
	}
	return tests
}

// doubtOutsideTests is for lines around which no whole test is known.
func doubtOutsideTests(cited passage, startsTest bool) *scoring.Doubt {
	asserts := cited.Asserts(cited.Code(cited.first, cited.last))
	mayBeInlineTest := cited.fragment && asserts && outline.MayHoldTests(cited.path, cited.kind)
	switch {
	case startsTest && cited.IsDisabled(cited.first, cited.last):
		return doubtf(Skipped, "the test at %s is skipped", cited.span)
	case startsTest, mayBeInlineTest:
		return nil
	case !cited.inTestCode():
		return doubtf(NotATest, "%s is not a test's code", cited.span)
	case cited.fragment, asserts, len(cited.Tests) == 0:
		// It may be a helper that asserts, a fixture, or a test of a framework that the outline lacks.
		return nil
	default:
		return doubtf(NotATest, "%s is set-up, outside any test", cited.span)
	}
}

func (x *Examiner) doubtOneTest(ctx context.Context, q question, cited passage, test outline.Test) *scoring.Doubt {
	name := "the test " + quoted(test.Name)
	body := cited.body(test)
	switch {
	case cited.IsDisabled(test.First, test.Last):
		return doubtf(Skipped, "%s is skipped", name)
	case !cited.assertsThroughHelpers(body, map[string]bool{test.Name: true}):
		return doubtf(NoAssertion, "%s has no assertion", name)
	case !cited.mayReachProduction(test):
		return doubtf(NoProduction, "%s calls no production code: it asserts on values that it makes itself", name)
	}
	if double := x.doubleOfImplementation(ctx, q, cited, test); double != "" {
		return doubtf(Mocked, "%s mocks %s, which the I-checks cite", name, double)
	}
	if q.Level == scoring.Outcome && cited.assertsOnlyOnMocks(test) {
		return doubtf(MockOnly, "%s asserts only on a mock, and the check asks for the outcome", name)
	}
	return nil
}

func quoted(name string) string {
	const longest = 40
	if runes := []rune(name); len(runes) > longest {
		name = string(runes[:longest-1]) + "…"
	}
	return `"` + name + `"`
}

// body is the test's masked code without its name, which may well hold "should" or "verify".
func (f *file) body(test outline.Test) string {
	code := f.Code(test.First, test.Last)
	if test.Name == "" {
		return code
	}
	code = strings.Replace(code, "`"+test.Name+"`", "", 1)
	before, after, found := strings.Cut(code, test.Name+"(")
	if !found {
		return code
	}
	return before + "(" + after
}

// assertsThroughHelpers reports whether the code asserts, or a function of the file that it names does.
func (f *file) assertsThroughHelpers(code string, seen map[string]bool) bool {
	if f.Asserts(code) {
		return true
	}
	for _, word := range wordPattern().FindAllString(code, -1) {
		if seen[word] {
			continue
		}
		seen[word] = true
		for _, helper := range f.functions()[word] {
			if f.assertsThroughHelpers(f.Code(helper.First, helper.Last), seen) {
				return true
			}
		}
	}
	return false
}

// functions are the helpers of the file's tests, by name.
func (f *file) functions() map[string][]*outline.Node {
	if f.named == nil {
		f.named = map[string][]*outline.Node{}
		for node := range f.All() {
			lines := passage{file: f, kind: filekind.Of(f.path), first: node.First, last: node.Last}
			if node.Kind == outline.Function && lines.inTestCode() {
				f.named[node.Name] = append(f.named[node.Name], node)
			}
		}
	}
	return f.named
}
