package runner

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// goTest reads the events of `go test -json`.
func goTest() *runner {
	return &runner{
		name: "go test", extensions: []string{".go"}, arguments: goArguments, read: readGo,
		claim: func(p Project, file string) (string, []string) {
			// Vet would refuse some mutants that build.
			return p.nearest(file, "go.mod"), []string{"go", "test", "-json", "-vet=off", "-count=1"}
		},
	}
}

var (
	goBuildTag = text.Pattern(`(?m)^//go:build (\w+)`)
	goModule   = text.Pattern(`(?m)^module\s+"?([^\s"]+)`)
)

func goArguments(s Suite, t Target, _ string) []string {
	if t.File == "" {
		return []string{"./..."}
	}
	source := s.project.Read(t.File)
	patterns := t.each(func(test Test) string { return goPattern(test, source) })
	arguments := []string{"-run=" + strings.Join(patterns, "|"), "./" + path.Dir(s.relative(t.File))}
	if tag := goBuildTag().FindStringSubmatch(source); tag != nil {
		return slices.Insert(arguments, 0, "-tags="+tag[1])
	}
	return arguments
}

// goPattern selects a test function and its subtest. The method of a suite is a subtest of some function.
func goPattern(test Test, source string) string {
	var levels []string
	if !strings.Contains(source, "func "+test[0]+"(") {
		levels = append(levels, ".")
	}
	for i, title := range test {
		if i > 0 && !strings.Contains(source, `"`+title+`",`) {
			break // Its name is known only when it runs.
		}
		for part := range strings.SplitSeq(strings.ReplaceAll(title, " ", "_"), "/") {
			levels = append(levels, "^"+regexp.QuoteMeta(part)+"$")
		}
	}
	return strings.Join(levels, "/")
}

type goEvent struct{ Action, Package, Test, Output string }

func readGo(s Suite, t Target, o Output) Report {
	var report Report
	printed := map[string]string{}
	for line := range strings.Lines(o.Text) {
		var event goEvent
		if json.Unmarshal([]byte(line), &event) != nil {
			event = goEvent{Action: "build-output", Output: line} // Before Go 1.24 the compiler's words are plain.
		}
		key := event.Package + " " + event.Test
		switch {
		case event.Action == "build-output":
			report.Broken += event.Output
		case event.Action == "output" && !goFraming().MatchString(event.Output):
			printed[key] += event.Output
		case event.Test == "" || !isGoTarget(s, t, event.Test):
		case event.Action == "pass":
			report.Passed = append(report.Passed, event.Test)
		case event.Action == "fail":
			failure := Failure{Test: event.Test, Trace: key, Dir: goDir(s, event.Package)}
			report.Failures = append(report.Failures, failure)
		}
	}
	// A panic is printed after its test has been called a failure.
	for i := range report.Failures {
		failure := &report.Failures[i]
		failure.Trace = printed[failure.Trace]
		failure.Message = goPlace().ReplaceAllString(failure.Trace, "")
	}
	if len(report.Passed)+len(report.Failures) > 0 {
		report.Broken = ""
	}
	return report
}

var (
	goFraming = text.Pattern(`^\s*(?:===|---) [A-Z]+`)
	goPlace   = text.Pattern(`^\s*\S+\.go:\d+:`)
)

// isGoTarget leaves out the functions that ran only as the parents of a chosen subtest.
func isGoTarget(s Suite, t Target, name string) bool {
	source := s.project.Read(t.File)
	return t.File == "" || slices.ContainsFunc(t.Tests, func(test Test) bool {
		return regexp.MustCompile(goNamePattern(goPattern(test, source))).MatchString(name)
	})
}

// goNamePattern turns the levels of a -run pattern into one pattern for a whole name.
func goNamePattern(levels string) string {
	levels = strings.NewReplacer("$/^", "/", "./^", "^[^/]+/").Replace(levels)
	return strings.TrimSuffix(levels, "$") + "(?:/|$)"
}

func goDir(s Suite, importPath string) string {
	module := goModule().FindStringSubmatch(s.project.Read(path.Join(s.Dir, "go.mod")))
	if module == nil {
		return ""
	}
	return path.Join(s.Dir, strings.TrimPrefix(importPath, module[1]))
}
