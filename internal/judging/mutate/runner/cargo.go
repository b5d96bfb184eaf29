package runner

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// cargo reads the compiler's JSON messages, and the lines of Rust's test harness, whose JSON is not stable yet.
func cargo() *runner {
	return &runner{
		name: "cargo test", extensions: []string{".rs"}, arguments: cargoArguments, read: readCargo,
		claim: func(p Project, file string) (string, []string) {
			return p.nearest(file, "Cargo.toml"), []string{"cargo", "test", "--no-fail-fast", "--message-format=json"}
		},
	}
}

func cargoArguments(s Suite, t Target, _ string) []string {
	if t.File == "" {
		return []string{"--tests"}
	}
	return slices.Concat([]string{cargoTarget(s, t.File), "--"}, t.each(Test.Name))
}

// cargoTarget is the one binary that holds a file's tests, where the layout tells it, so that no other is built.
func cargoTarget(s Suite, file string) string {
	file = s.relative(file)
	manifest := s.project.Read(path.Join(s.Dir, "Cargo.toml"))
	isBinary := file == "src/main.rs" || strings.HasPrefix(file, "src/bin/")
	switch {
	case path.Dir(file) == "tests" && !strings.Contains(manifest, "[[test]]"):
		return "--test=" + strings.TrimSuffix(path.Base(file), ".rs")
	case strings.HasPrefix(file, "src/") && !isBinary && s.project.has(path.Join(s.Dir, "src/lib.rs")):
		return "--lib"
	default:
		return "--tests"
	}
}

var (
	cargoResult = text.Pattern(`^test (\S+)(?: - should panic)? \.\.\. (ok|FAILED)`)
	cargoPanic  = text.Pattern(`(?s)^.*?panicked at \S+\n|\n(?:note: run with|stack backtrace).*`)
)

func readCargo(_ Suite, t Target, o Output) Report {
	var report Report
	for line := range strings.Lines(o.Text) {
		var event struct {
			Message struct{ Level, Rendered string }
		}
		if json.Unmarshal([]byte(line), &event) == nil && event.Message.Level == "error" {
			report.Broken += event.Message.Rendered
		}
		result := cargoResult().FindStringSubmatch(line)
		switch {
		case result == nil || !isCargoTarget(t, result[1]):
		case result[2] == "ok":
			report.Passed = append(report.Passed, result[1])
		default:
			_, trace, _ := strings.Cut(o.Text, "---- "+result[1]+" stdout ----\n")
			trace, _, _ = strings.Cut(trace, "\n---- ")
			trace, _, _ = strings.Cut(trace, "\nfailures:")
			message := cargoPanic().ReplaceAllString(trace, "")
			report.Failures = append(report.Failures, Failure{Test: result[1], Message: message, Trace: trace})
		}
	}
	return report
}

// isCargoTarget leaves out the tests that ran because a chosen name is a part of theirs.
func isCargoTarget(t Target, name string) bool {
	return t.File == "" || slices.ContainsFunc(t.Tests, func(test Test) bool {
		return strings.Contains("::"+name+"::", "::"+strings.Join(test, "::")+"::")
	})
}
