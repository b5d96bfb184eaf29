// Package runner knows how to run chosen tests with each test runner, and how to read what it reports.
// It starts nothing itself. To add a runner, describe it in a file of its own and add a row to runners.
package runner

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// runners is the table of test runners. The first that claims a file runs it.
func runners() []*runner {
	return []*runner{goTest(), nodeTest(), vitest(), jest(), unittest(), pytest(), cargo(), maven()}
}

type runner struct {
	name       string
	extensions []string
	// claim gives the folder to run a test file from, and the start of the command. It is nil for another's file.
	claim func(p Project, file string) (dir string, command []string)
	// arguments choose the target's tests, and send the report to the scratch folder.
	arguments func(s Suite, t Target, scratch string) []string
	read      func(s Suite, t Target, o Output) Report
	// prepare, if set, readies the copy for a run, and gives variables for its environment.
	prepare func(s Suite, f Folders) ([]string, error)
}

// A Project is the judged version's files.
type Project struct {
	// Files are sorted.
	Files []string
	// Read gives nothing for a file that is missing.
	Read func(name string) string
}

func (p Project) has(name string) bool {
	_, found := slices.BinarySearch(p.Files, name)
	return found
}

// above lists the folders around a file that hold one of the names, innermost first.
func (p Project) above(file string, names ...string) []string {
	return slices.DeleteFunc(Ancestors(path.Dir(file)), func(dir string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return p.has(path.Join(dir, name)) })
	})
}

// nearest is the innermost of those folders, or the root.
func (p Project) nearest(file string, names ...string) string {
	return append(p.above(file, names...), ".")[0]
}

// Ancestors lists a folder of the project and those around it, up to ".".
func Ancestors(dir string) []string {
	dirs := []string{dir}
	for dir != "." && dir != "/" {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// A Suite is one runner in one folder.
type Suite struct {
	// Dir is named from the project's root.
	Dir string
	// Command is what the user approves. Only the choice of tests and the report's place are added to it.
	Command []string
	runner  *runner
	project Project
}

// Find gives the suite that runs a test file.
func Find(p Project, file string) (Suite, bool) {
	for _, r := range runners() {
		if !slices.Contains(r.extensions, path.Ext(file)) {
			continue
		}
		if dir, command := r.claim(p, file); command != nil {
			return Suite{Dir: dir, Command: command, runner: r, project: p}, true
		}
	}
	return Suite{}, false
}

// Name is the runner's.
func (s Suite) Name() string { return s.runner.name }

// relative names a file of the project from the suite's folder.
func (s Suite) relative(file string) string { return strings.TrimPrefix(file, s.Dir+"/") }

// A Target is some tests of one file. With no file it is all of the suite's tests.
type Target struct {
	File  string
	Tests []Test
}

// A Test is the titles of its groups, outermost first, and then its own.
type Test []string

// Name is the test's own title.
func (t Test) Name() string { return t[len(t)-1] }

// Folders are the absolute paths of the copy, and of an empty folder for the runner's report.
type Folders struct{ Copy, Scratch string }

// Prepare readies a run of the target, and gives its whole command and the variables that it needs.
func (s Suite) Prepare(t Target, f Folders) (command, env []string, err error) {
	if s.runner.prepare != nil {
		env, err = s.runner.prepare(s, f)
	}
	return slices.Concat(s.Command, s.runner.arguments(s, t, f.Scratch)), env, err
}

// An Output is what a run left behind.
type Output struct {
	Text          string
	Copy, Scratch fs.FS
}

// Read says which of the target's tests passed and failed.
func (s Suite) Read(t Target, o Output) Report { return s.runner.read(s, t, o) }

// A Report is the outcome of a run. Skipped tests are in neither list.
type Report struct {
	Passed   []string
	Failures []Failure
	// Broken is what the runner said, if some code did not build or load.
	Broken string
}

// A Failure is a test that ran and failed.
type Failure struct {
	Test, Message string
	// Trace names the lines that led to the failure. Dir is where its bare file names are, if the runner knows.
	Trace, Dir string
}

// reportName is the file in the scratch folder that a runner writes to.
const reportName = "report"

func unique(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// each gives the distinct ways in which the target's tests are written.
func (t Target) each(write func(Test) string) []string {
	var written []string
	for _, test := range t.Tests {
		written = append(written, write(test))
	}
	return unique(written)
}
