package runner

import (
	"encoding/json"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// This file holds what the runners of JavaScript and TypeScript share.

var scriptExtensions = []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"}

var scriptRunner = text.Pattern(`\b(vitest|jest|react-scripts)\b`)

// scriptRunnerOf names the runner that a test file imports, or else that the nearest package.json mentions.
func scriptRunnerOf(p Project, file string) string {
	if name := importedRunner().FindStringSubmatch(p.Read(file)); name != nil {
		return name[1]
	}
	for _, dir := range p.above(file, "package.json") {
		manifest := p.Read(path.Join(dir, "package.json"))
		for _, part := range []string{testScript(p, dir), manifest} {
			if name := scriptRunner().FindString(part); name != "" {
				return name
			}
		}
	}
	return ""
}

var importedRunner = text.Pattern(`(?:from |require\()["']@?(vitest|jest|node:test|playwright|bun:test)["'/]`)

func testScript(p Project, dir string) string { return scripts(p, dir)["test"] }

func scripts(p Project, dir string) map[string]string {
	var manifest struct{ Scripts map[string]string }
	_ = json.Unmarshal([]byte(p.Read(path.Join(dir, "package.json"))), &manifest) // What cannot be read has none.
	return manifest.Scripts
}

// configured lists the files of a tool's configuration, with every ending.
func configured(names ...string) []string {
	var files []string
	for _, name := range names {
		for _, extension := range slices.Concat(scriptExtensions, []string{".json"}) {
			files = append(files, name+extension)
		}
	}
	return files
}

// titleHole matches what a table or a template fills into a title, and the end of a title that was cut short.
var titleHole = text.Pattern(`%[a-z#$]|\$\{[^}]*\}|\$[\w.]+|…$|\\.`)

// titlePattern matches a title as the runner has it. One that is no string in the source may be anything.
func titlePattern(title, source string) string {
	parts := titleHole().Split(title, -1)
	firstWord, _, _ := strings.Cut(parts[0], " ")
	quoted := regexp.MustCompile("[\"'`]\\s*" + regexp.QuoteMeta(firstWord))
	isName := !strings.Contains(title, " ") && regexp.MustCompile(`\(`+regexp.QuoteMeta(title)+`,`).MatchString(source)
	if isName || !quoted.MatchString(source) {
		return ".*"
	}
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(regexp.QuoteMeta(part), " ", `\s+`)
	}
	return strings.Join(parts, ".*")
}

// fullNamePattern matches the target's tests by their titles, joined to those of their groups.
func fullNamePattern(s Suite, t Target) string {
	source := s.project.Read(t.File)
	patterns := t.each(func(test Test) string {
		var titles []string
		for _, title := range test {
			titles = append(titles, titlePattern(title, source))
		}
		return strings.Join(titles, `\s+(>\s)?`)
	})
	return `^\s*(` + strings.Join(patterns, "|") + `)\s*$`
}

// jestReport is the JSON that Jest writes, and Vitest too.
type jestReport struct {
	TestResults []struct {
		Message, Status  string
		AssertionResults []struct {
			FullName, Status string
			FailureMessages  []string
		}
	}
}

func readJestJSON(_ Suite, _ Target, o Output) Report {
	var written jestReport
	data, _ := fs.ReadFile(o.Scratch, reportName)
	if json.Unmarshal(data, &written) != nil {
		return Report{Broken: o.Text}
	}
	var report Report
	for _, file := range written.TestResults {
		failedBefore := len(report.Failures)
		for _, test := range file.AssertionResults {
			name, trace := strings.TrimSpace(test.FullName), strings.Join(test.FailureMessages, "\n")
			switch test.Status {
			case "passed":
				report.Passed = append(report.Passed, name)
			case "failed":
				message, _, _ := strings.Cut(trace, "\n    at ")
				report.Failures = append(report.Failures, Failure{Test: name, Message: message, Trace: trace})
			}
		}
		if file.Status == "failed" && len(report.Failures) == failedBefore {
			report.Broken += file.Message + "\n"
		}
	}
	return report
}
