package gates

import (
	"regexp"
	"slices"
	"strings"
)

// developmentNames are the usual names of the extras and groups that tests and linters need.
func developmentNames() []string { return []string{"test", "tests", "testing", "dev", "lint"} }

func requirementFiles() []string {
	files := []string{"requirements.txt", "tests/requirements.txt"}
	for _, name := range developmentNames() {
		files = append(files, "requirements-"+name+".txt", "requirements_"+name+".txt",
			name+"-requirements.txt", name+"_requirements.txt", "requirements/"+name+".txt")
	}
	return files
}

func (p project) readAll(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		if p.has(name) {
			all.WriteString(p.read(name) + "\n")
		}
	}
	return all.String()
}

// declares reports whether a Python project depends on a package: it is quoted in a list, or starts a line.
func (p project) declares(name string) bool {
	manifests := p.readAll(append(requirementFiles(), "pyproject.toml", "setup.py", "setup.cfg")...)
	requirement := regexp.MustCompile(`(?im)^(?:[^#\n]*["']|\s*)` + name + `\s*(?:["'=<>~!\[;#]|$)`)
	return requirement.MatchString(manifests)
}

// section is the text under a heading of a TOML or INI file.
func section(content, heading string) string {
	_, body, _ := strings.Cut(content, heading)
	body, _, _ = strings.Cut(body, "\n[")
	return body
}

// keysOf gives those of the names that a section sets.
func keysOf(section string, names ...string) (keys []string) {
	for line := range strings.Lines(section) {
		key, _, isSet := strings.Cut(line, "=")
		key = strings.TrimSpace(key)
		if isSet && slices.Contains(names, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// ownPackage is pip's name for the project itself, with its extras for development.
func ownPackage(p project) string {
	listed := section(p.read("pyproject.toml"), "[project.optional-dependencies]") +
		section(p.read("setup.cfg"), "[options.extras_require]")
	extras := keysOf(listed, developmentNames()...)
	_, inCode, _ := strings.Cut(strings.ReplaceAll(p.read("setup.py"), "'", `"`), "extras_require")
	for _, name := range developmentNames() {
		if strings.Contains(inCode, `"`+name+`":`) {
			extras = append(extras, name)
		}
	}
	if len(extras) == 0 {
		return "."
	}
	return `".[` + strings.Join(extras, ",") + `]"`
}
