package runner

import "path/filepath"

// vitest reads the report that Vitest writes in Jest's format.
func vitest() *runner {
	return &runner{
		name: "Vitest", extensions: scriptExtensions, read: readJestJSON,
		claim: func(p Project, file string) (string, []string) {
			if scriptRunnerOf(p, file) != "vitest" {
				return "", nil
			}
			marks := append(configured("vitest.config", "vite.config"), "package.json")
			return p.nearest(file, marks...), []string{"vitest", "run", "--reporter=json", "--coverage.enabled=false"}
		},
		arguments: func(s Suite, t Target, scratch string) []string {
			arguments := []string{"--outputFile=" + filepath.Join(scratch, reportName)}
			if t.File == "" {
				return arguments
			}
			return append(arguments, "--testNamePattern="+fullNamePattern(s, t), "./"+s.relative(t.File))
		},
	}
}
