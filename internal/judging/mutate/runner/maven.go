package runner

import (
	"io/fs"
	"os"
	"path"
	"strings"
)

// maven reads the JUnit reports of Surefire.
func maven() *runner {
	return &runner{
		name: "Maven", extensions: []string{".java", ".kt"},
		claim: claimMaven, prepare: prepareMaven, arguments: mavenArguments, read: readMaven,
	}
}

// claimMaven runs a module from the outermost project that lists it, so that the modules it needs are built too.
func claimMaven(p Project, file string) (string, []string) {
	dirs := p.above(file, "pom.xml")
	if len(dirs) == 0 {
		return "", nil
	}
	command := []string{"mvn", "--batch-mode", "--quiet", "test"}
	module, root := dirs[0], dirs[0]
	for _, dir := range dirs[1:] {
		if strings.Contains(p.Read(path.Join(dir, "pom.xml")), strings.TrimPrefix(root, dir+"/")+"</module>") {
			root = dir
		}
	}
	if root != module {
		command = append(command, "--also-make", "--projects", "./"+strings.TrimPrefix(module, root+"/"))
	}
	return root, command
}

// mavenReports lists the folders in which the project's modules report.
func mavenReports(s Suite) []string {
	var dirs []string
	for _, file := range s.project.Files {
		if path.Base(file) == "pom.xml" {
			dirs = append(dirs, path.Join(path.Dir(file), "target", "surefire-reports"))
		}
	}
	return dirs
}

// prepareMaven removes the reports of the run before. No link can lead that outside the copy.
func prepareMaven(s Suite, f Folders) ([]string, error) {
	root, err := os.OpenRoot(f.Copy)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	for _, dir := range mavenReports(s) {
		if err := root.RemoveAll(dir); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func mavenArguments(_ Suite, t Target, _ string) []string {
	// The modules that are built first have none of the chosen tests.
	arguments := []string{"-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false", "-DtrimStackTrace=false"}
	if t.File == "" {
		return append(arguments, "-Dmaven.test.failure.ignore=true")
	}
	selectors := t.each(func(test Test) string {
		// JUnit 4 adds the row to the name of a test with parameters.
		return strings.Join(test[:len(test)-1], "$") + "#" + test.Name() + "+" + test.Name() + "[*]"
	})
	return append(arguments, "-Dtest="+strings.Join(selectors, ","))
}

func readMaven(s Suite, _ Target, o Output) Report {
	var report Report
	reported := false
	for _, dir := range mavenReports(s) {
		entries, _ := fs.ReadDir(o.Copy, dir)
		for _, entry := range entries {
			data, _ := fs.ReadFile(o.Copy, path.Join(dir, entry.Name()))
			for _, c := range junitCases(data) {
				reported = true
				report.add(c.Class[strings.LastIndexByte(c.Class, '.')+1:]+"."+c.Name, c)
			}
		}
	}
	if !reported {
		report.Broken = o.Text
	}
	return report
}
