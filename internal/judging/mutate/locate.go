package mutate

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/mutate/runner"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// maxFailures is as many as a judge would look through for hints.
const maxFailures = 8

// locate finds where each test failed that passed on the unbroken code. Failed assertions come first.
// It reports a crash if every failure came from inside the code under test.
func (a *attempt) locate(s selection, failures []runner.Failure, unbroken run) ([]scoring.TestFailure, bool) {
	var asserted, crashed []scoring.TestFailure
	for _, f := range failures {
		// Go also fails the parent of a failing subtest.
		isParent := slices.ContainsFunc(failures, func(o runner.Failure) bool {
			return strings.HasPrefix(o.Test, f.Test+"/")
		})
		failedBefore := slices.ContainsFunc(unbroken.Failures, func(o runner.Failure) bool { return o.Test == f.Test })
		if failedBefore || isParent && f.Trace == "" {
			continue
		}
		at, inCode := a.failingLine(s, f)
		located := scoring.TestFailure{
			Test: shorten(f.Test), Path: at.Path, Line: at.First, Message: shorten(f.Message),
		}
		if inCode && s.shell == "" {
			crashed = append(crashed, located)
		} else {
			asserted = append(asserted, located)
		}
	}
	all := slices.Concat(asserted, crashed)
	return all[:min(len(all), maxFailures)], len(asserted) == 0
}

// frame matches a place in a trace, as the runners write it: "a/b.go:12", or `File "a/b.py", line 12`.
var frame = text.Pattern(`((?:[^\s"'():]|:\\)+\.[a-z]+)(?::|", line )(\d+)`)

// failingLine picks from a trace a cited line, else a line of a test, else one of a test's helper.
// It also reports whether the trace passes through the code under test.
func (a *attempt) failingLine(s selection, f runner.Failure) (at scoring.Span, inCode bool) {
	best := 0
	for _, match := range frame().FindAllStringSubmatch(f.Trace, 200) {
		line, _ := strconv.Atoi(match[2])
		span := scoring.Span{Path: a.resolve(match[1], f.Dir, s), First: line, Last: line}
		fit := 1
		switch {
		case span.Path == "" || line < 1 || line > len(a.plan.code.lines(span.Path)):
			continue
		case slices.ContainsFunc(a.cited, func(c scoring.Citation) bool { return c.Overlaps(span) }):
			fit = 3
		case len(a.plan.code.testsAt(span)) > 0:
			fit = 2
		case !a.plan.code.isTest(span.Path, line):
			inCode = true
			continue
		}
		if fit > best {
			best, at = fit, span
		}
	}
	return at, inCode
}

// resolve finds the file of the subject that a trace names, or is empty.
func (a *attempt) resolve(name, dir string, s selection) string {
	files := a.plan.code.project.Files
	name = filepath.ToSlash(name)
	// The copy's path may be written through a link, but it always ends in the same two folders.
	root := filepath.ToSlash(a.bench.sandbox.Dir())
	if _, inside, found := strings.Cut(name, path.Base(path.Dir(root))+"/"+path.Base(root)+"/"); found {
		name, dir = inside, "."
	}
	if path.IsAbs(name) {
		return ""
	}
	for _, folder := range []string{dir, s.suite.Dir, ".", path.Dir(s.target.File)} {
		if _, found := slices.BinarySearch(files, path.Join(folder, name)); found && folder != "" {
			return path.Join(folder, name)
		}
	}
	// Java names only the file.
	named := slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return !strings.HasSuffix(file, "/"+name)
	})
	if len(named) != 1 {
		return ""
	}
	return named[0]
}
