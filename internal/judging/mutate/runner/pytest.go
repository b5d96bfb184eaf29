package runner

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// pytest reads the JUnit report of pytest.
func pytest() *runner {
	return &runner{
		name: "pytest", extensions: []string{".py"}, prepare: preparePython, read: readPytest,
		claim: func(p Project, file string) (string, []string) {
			dir := pythonRoot(p, file)
			return dir, append(python(p, dir), "-m", "pytest", "--tb=short")
		},
		arguments: func(s Suite, t Target, scratch string) []string {
			nodes := t.each(func(test Test) string {
				return "./" + s.relative(t.File) + "::" + strings.Join(test, "::")
			})
			return append(nodes, "--junitxml="+filepath.Join(scratch, reportName))
		},
	}
}

func pythonRoot(p Project, file string) string {
	return p.nearest(file, "pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "requirements.txt")
}

// python is the interpreter. Only Poetry keeps its environment outside the project's folder.
func python(p Project, dir string) []string {
	if p.has(path.Join(dir, "poetry.lock")) {
		return []string{"poetry", "run", "python"}
	}
	return []string{"python3"}
}

// preparePython has the copy imported, and not a version that is installed.
func preparePython(s Suite, f Folders) ([]string, error) {
	dir := filepath.Join(f.Copy, s.Dir)
	folders := []string{dir, f.Scratch}
	if !s.project.has(path.Join(s.Dir, "src", "__init__.py")) {
		folders = append(folders, filepath.Join(dir, "src"))
	}
	folders = slices.Concat(folders, filepath.SplitList(os.Getenv("PYTHONPATH")))
	return []string{"PYTHONPATH=" + strings.Join(folders, string(os.PathListSeparator))}, nil
}

func readPytest(_ Suite, _ Target, o Output) Report {
	data, err := fs.ReadFile(o.Scratch, reportName)
	if err != nil {
		return Report{Broken: o.Text}
	}
	var report Report
	for _, c := range junitCases(data) {
		// A module that cannot be collected is reported as a test of no class.
		if c.Class == "" && c.Error != nil {
			report.Broken += c.Error.Trace + "\n"
		} else {
			report.add(c.Name, c)
		}
	}
	return report
}
