package runner

import (
	_ "embed" // for the reporter
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// unittestReporter runs unittest and writes a [Report] as JSON, since unittest has no format for machines.
//
//go:embed unittest_report.py
var unittestReporter []byte

// unittest runs the test cases of a project that does not use pytest.
func unittest() *runner {
	return &runner{
		name: "unittest", extensions: []string{".py"}, claim: claimUnittest, read: readUnittest,
		prepare: func(s Suite, f Folders) ([]string, error) {
			module := filepath.Join(f.Scratch, "specjudge_unittest.py")
			if err := os.WriteFile(module, unittestReporter, 0o600); err != nil {
				return nil, err
			}
			return preparePython(s, f)
		},
		arguments: func(s Suite, t Target, scratch string) []string {
			arguments := []string{filepath.Join(scratch, reportName)}
			if t.File == "" {
				return arguments
			}
			arguments = append(arguments, s.relative(t.File))
			return append(arguments, t.each(func(test Test) string { return strings.Join(test, ".") })...)
		},
	}
}

func claimUnittest(p Project, file string) (string, []string) {
	dir, source := pythonRoot(p, file), p.Read(file)
	mentions := source
	manifests := []string{"pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"}
	for _, name := range manifests {
		mentions += p.Read(path.Join(dir, name))
	}
	usesPytest := strings.Contains(mentions, "pytest") || len(p.above(file, "conftest.py", "pytest.ini")) > 0
	if usesPytest || !strings.Contains(source, "TestCase") {
		return "", nil
	}
	return dir, append(python(p, dir), "-m", "specjudge_unittest")
}

func readUnittest(_ Suite, _ Target, o Output) Report {
	var report Report
	data, _ := fs.ReadFile(o.Scratch, reportName)
	if json.Unmarshal(data, &report) != nil {
		return Report{Broken: o.Text}
	}
	return report
}
