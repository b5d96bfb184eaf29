package gates

import (
	"slices"
	"strings"
)

// caveat says why a line could be red on a healthy project. Such a line is only offered.
// isOwn is true of the project's own scripts and targets.
func (p project) caveat(name Name, line string, isOwn bool) string {
	const needsServices = "it may need a database, a browser or another service"
	runs := p.expand(line)
	hasServices := p.has("docker-compose.yml", "docker-compose.yaml", "compose.yml", "compose.yaml")
	switch {
	case name == Setup:
		return ""
	case runs.watches(line):
		return "it waits for changes, and would not end"
	case name == e2e && (!isOwn || hasServices):
		return needsServices
	case runs.uses("docker", "docker-compose", "playwright", "cypress", "wdio", "karma"):
		return needsServices
	case name == unit && (runs.uses("ng") || runs.uses("manage.py") && djangoNeedsServer(p)):
		return needsServices
	case name == lint && !isOwn && p.leavesOutOfCI(runs):
		return "the project's own CI does not run it"
	default:
		return ""
	}
}

// leavesOutOfCI reports whether the project has a CI, and that has no use for the language's standard linter.
func (p project) leavesOutOfCI(runs *expansion) bool {
	if p.ci == "" || !runs.uses("vet", "clippy") {
		return false
	}
	isRun := func(linter string) bool { return strings.Contains(p.ci, linter) }
	return !slices.ContainsFunc([]string{"go vet", "golangci", "clippy"}, isRun)
}

// readCI is the text of the repository's CI settings.
func (p project) readCI() string {
	return p.readAll(append([]string{".gitlab-ci.yml", ".circleci/config.yml"}, p.under(".github/workflows")...)...)
}
