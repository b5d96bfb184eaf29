package runner

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// jest reads the report of `jest --json`.
func jest() *runner {
	return &runner{
		name: "Jest", extensions: scriptExtensions, claim: claimJest, prepare: prepareJest, read: readJestJSON,
		arguments: func(s Suite, t Target, scratch string) []string {
			arguments := []string{"--outputFile=" + filepath.Join(scratch, reportName)}
			if t.File == "" {
				return arguments
			}
			pattern := "--testNamePattern=" + fullNamePattern(s, t)
			return append(arguments, pattern, "--runTestsByPath", "./"+s.relative(t.File))
		},
	}
}

func claimJest(p Project, file string) (string, []string) {
	var command []string
	switch scriptRunnerOf(p, file) {
	case "jest":
		command = []string{"jest"}
	case "react-scripts":
		command = []string{"react-scripts", "test"}
	default:
		return "", nil
	}
	dir := jestRoot(p, file)
	command = append(command, "--json", "--coverage=false")
	if config := jestConfig(p, dir, file); config != "" {
		command = append(command, "--config="+config)
	}
	return dir, command
}

// jestRoot is the nearest folder that sets Jest up. A package that does not is run from the monorepo's root.
func jestRoot(p Project, file string) string {
	for _, dir := range p.above(file, append(configured("jest.config"), "package.json")...) {
		manifest := path.Join(dir, "package.json")
		hasConfig := slices.ContainsFunc(configured("jest.config"), func(name string) bool {
			return p.has(path.Join(dir, name))
		})
		if hasConfig || scriptRunner().MatchString(p.Read(manifest)) {
			return dir
		}
	}
	return "."
}

var jestConfigFlag = text.Pattern(`\bjest\b.* (?:--config|-c)[ =](\S+)`)

// jestConfig is the configuration that the package's scripts name for its end-to-end tests or for the others.
func jestConfig(p Project, dir, file string) string {
	all := scripts(p, dir)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		flag := jestConfigFlag().FindStringSubmatch(all[name])
		isE2E := strings.Contains(name, "e2e")
		runsTests := isE2E || name == "test"
		if flag != nil && runsTests && isE2E == strings.Contains(file, "e2e") {
			return flag[1]
		}
	}
	return ""
}

// prepareJest lets Jest load ES modules, where the package's own script does.
func prepareJest(s Suite, _ Folders) ([]string, error) {
	const modules = "--experimental-vm-modules"
	if !strings.Contains(testScript(s.project, s.Dir), modules) {
		return nil, nil
	}
	return []string{"NODE_OPTIONS=" + os.Getenv("NODE_OPTIONS") + " " + modules}, nil
}
