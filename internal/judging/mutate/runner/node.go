package runner

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// nodeTest reads the JUnit report of `node --test`.
func nodeTest() *runner {
	return &runner{
		name: "node --test", extensions: scriptExtensions, claim: claimNode, arguments: nodeArguments, read: readNode,
	}
}

// nodeLoader matches the flags by which a package's script lets Node read its sources.
var nodeLoader = text.Pattern(`--(?:import|loader|require)[ =][\w./@-]+|--experimental-[\w-]+-(?:types|mocks)`)

func claimNode(p Project, file string) (string, []string) {
	if scriptRunnerOf(p, file) != "node:test" {
		return "", nil
	}
	dir := p.nearest(file, "package.json")
	script := testScript(p, dir)
	command := []string{"node"}
	if strings.HasPrefix(script, "tsx ") {
		command = []string{"tsx"}
	}
	for _, flag := range nodeLoader().FindAllString(script, -1) {
		command = append(command, strings.Replace(flag, " ", "=", 1))
	}
	return dir, append(command, "--test", "--test-reporter=junit")
}

func nodeArguments(s Suite, t Target, scratch string) []string {
	arguments := []string{"--test-reporter-destination=" + filepath.Join(scratch, reportName)}
	if t.File == "" {
		return arguments
	}
	source := s.project.Read(t.File)
	for _, test := range t.Tests {
		titles := test[len(test)-1:]
		if strings.Contains(source, ".test(") {
			titles = test // A subtest runs only if its parent does.
		}
		for _, title := range titles {
			arguments = append(arguments, "--test-name-pattern=^"+titlePattern(title, source)+"$")
		}
	}
	return append(arguments, "./"+s.relative(t.File))
}

func readNode(s Suite, t Target, o Output) Report {
	data, _ := fs.ReadFile(o.Scratch, reportName)
	source := s.project.Read(t.File)
	titles := t.each(func(test Test) string { return titlePattern(test.Name(), source) })
	chosen := regexp.MustCompile("^(?:" + strings.Join(titles, "|") + ")$")
	var report Report
	for _, c := range junitCases(data) {
		// Node reports a file as a test when it could not load it, or found no test in it.
		isFile := slices.Contains(scriptExtensions, path.Ext(c.Name)) && !strings.Contains(source, c.Name)
		switch {
		case isFile && c.fault() != nil:
			report.Broken += o.Text + path.Base(c.Name) + " failed outside its tests\n"
		case !isFile && (t.File == "" || slices.ContainsFunc(append(c.suites, c.Name), chosen.MatchString)):
			report.add(c.Name, c)
		}
	}
	if len(data) == 0 {
		report.Broken = o.Text
	}
	return report
}
