package mutate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/mutate/runner"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/scoring"
)

// A selection is the tests of one run.
type selection struct {
	suite  runner.Suite
	target runner.Target
	// shell is the user's own command, which stands in for the suite.
	shell string
}

func (s selection) command() gates.Command {
	if s.shell != "" {
		return gates.Command{Name: testCommand, Line: s.shell, Source: gates.Given}
	}
	line := shellquote.Join(s.suite.Command...) + " TESTS"
	if s.suite.Dir != "." {
		line = "cd " + shellquote.Join(s.suite.Dir) + " && " + line
	}
	from := "the tests' files, for " + s.suite.Name()
	return gates.Command{Name: testCommand, Line: line, Source: gates.Proposed, From: from}
}

// key is the same for selections that run the same tests in the same way.
func (s selection) key() string {
	// A command that does not ask which test is cited runs the same for all.
	if s.shell != "" && !strings.Contains(s.shell, "SPECJUDGE_TEST_") {
		return s.shell
	}
	return fmt.Sprintf("%q %q", s.command().Line, s.target)
}

// selections gives a run for each file that a check cites tests in, or says why there is none.
func (c *code) selections(t trial, shell string) ([]selection, string) {
	targets := c.targets(t.cited)
	switch {
	case shell != "" && len(targets) == 0:
		return []selection{{shell: shell}}, ""
	case len(t.cited) == 0:
		return c.suitesNear(t.changes.best[0].Path)
	}
	var selections []selection
	obstacle := ""
	for _, target := range targets {
		suite, found := runner.Find(c.project, target.File)
		switch {
		case shell != "":
			selections = append(selections, selection{target: target, shell: shell})
		case !found:
			obstacle = "no runner is known for " + target.File + "; give `specjudge mutate` its command with --test"
		case len(target.Tests) == 0:
			obstacle = "the cited lines of " + target.File + " are in no test; cite the assertion"
		default:
			selections = append(selections, selection{suite: suite, target: target})
		}
	}
	if len(selections) > 0 {
		obstacle = ""
	}
	return selections, obstacle
}

// targets groups the cited tests by their files.
func (c *code) targets(cited []scoring.Citation) []runner.Target {
	var targets []runner.Target
	for _, citation := range cited {
		at := slices.IndexFunc(targets, func(t runner.Target) bool { return t.File == citation.Path })
		if at < 0 {
			at, targets = len(targets), append(targets, runner.Target{File: citation.Path})
		}
		for _, test := range c.testsAt(citation.Span) {
			targets[at].Tests = append(targets[at].Tests, c.titles(citation.Path, test))
		}
	}
	return targets
}

// testsAt finds the tests that share a line with the span, or have a row of their table in it.
// Lines in a Go test that are in none of its subtests stand for all of those.
func (c *code) testsAt(span scoring.Span) []outline.Test {
	overlaps := func(first, last int) bool { return first <= span.Last && span.First <= last }
	structure := c.parsed(span.Path).Outline()
	var tests []outline.Test
	for _, test := range structure.Tests {
		hasRow := slices.ContainsFunc(test.Rows, func(row outline.Row) bool { return overlaps(row.First, row.Last) })
		if hasRow || overlaps(test.First, test.Last) {
			tests = append(tests, test)
		}
	}
	for node := range structure.Around(span.First, span.First) {
		if len(tests) == 0 && node.Kind == outline.Group && path.Ext(span.Path) == ".go" {
			tests = append(tests, outline.Test{Name: node.Name, First: node.First, Last: node.Last})
		}
	}
	return tests
}

func (c *code) titles(file string, test outline.Test) runner.Test {
	var titles runner.Test
	for node := range c.parsed(file).Outline().Around(test.First, test.Last) {
		isItself := node.First == test.First && node.Name == test.Name
		if node.Kind == outline.Group && !isItself {
			titles = append(titles, node.Name)
		}
	}
	return append(titles, test.Name)
}

// suitesNear gives the suites of the innermost folder around a file that has any tests in a suite around it.
func (c *code) suitesNear(file string) ([]selection, string) {
	around := runner.Ancestors(path.Dir(file))
	byDir := map[string][]selection{}
	seen := map[string]bool{}
	for _, other := range c.project.Files {
		// One file speaks for its folder, which spares reading every test.
		kind := path.Dir(other) + path.Ext(other)
		if seen[kind] || !outline.MayHoldTests(other, c.subject.Kind(other)) || !c.holdsTests(other, file) {
			continue
		}
		seen[kind] = true
		suite, found := runner.Find(c.project, other)
		s := selection{suite: suite}
		if found && !slices.ContainsFunc(byDir[suite.Dir], func(old selection) bool { return old.key() == s.key() }) {
			byDir[suite.Dir] = append(byDir[suite.Dir], s)
		}
	}
	for _, dir := range around {
		if len(byDir[dir]) > 0 {
			return byDir[dir], ""
		}
	}
	return nil, "no tests with a known runner were found around " + file + "; cite a test"
}

// holdsTests reports whether a file has tests in the language of another.
func (c *code) holdsTests(file, like string) bool {
	family := func(name string) string {
		return strings.NewReplacer("t", "j", "x", "", "m", "", "c", "").Replace(path.Ext(name)) // .tsx is like .mjs
	}
	return family(file) == family(like) && len(c.parsed(file).Outline().Tests) > 0
}
