package gates

import (
	"cmp"
	"slices"
	"strings"
)

func proposeNode(p project, _ string) map[Name]string {
	manifest := p.manifest(".")
	manager, install := packageManager(p)
	if p.workspace != nil {
		manager, _ = packageManager(*p.workspace)
		install = ""
	}
	script := func(names ...string) string {
		var lines []string
		for _, name := range names {
			if body := manifest.script(name); body != "" && !strings.Contains(body, "no test specified") {
				lines = append(lines, withoutWatching(manager, name, body))
			}
		}
		ends := func(line string) bool { return !p.expand(line).watches(line) }
		return cmp.Or(firstOf("", ends, lines...), cmp.Or(lines...))
	}
	commands := map[Name]string{
		build: script("build", "compile", "typecheck", "type-check"),
		lint:  script("lint:check", "lint", "eslint", "check"),
		unit:  script("test:unit", "test-unit", "unit", "test:run", "test", "test:ci"),
		e2e:   script("test:e2e", "test-e2e", "e2e", "test:integration", "test-integration", "integration"),
	}
	hasPackages := len(manifest.Dependencies)+len(manifest.DevDependencies)+len(manifest.Workspaces) > 0
	if hasPackages || p.has("pnpm-workspace.yaml") {
		commands[Setup] = install
	}
	return commands
}

// stopWatching undoes either of Jest's flags for watching.
const stopWatching = " --watch=false --watchAll=false"

// withoutWatching is the line that runs a script. If that ends in a watching Jest, the line turns watching off.
func withoutWatching(manager, name, body string) string {
	line := manager + " run " + name
	parts := separator().Split(body, -1)
	last := program{words: commandWords(parts[len(parts)-1])}
	switch {
	case !last.has("jest", "react-scripts") || !last.has("--watch", "--watchAll"):
		return line
	case manager == "npm":
		return line + " --" + stopWatching
	default:
		return line + stopWatching
	}
}

// watches reports whether the line, of which this is the expansion, would wait for changes for ever.
func (x *expansion) watches(line string) bool {
	return !strings.HasSuffix(line, stopWatching) && slices.ContainsFunc(x.programs, func(p program) bool {
		hasShortFlag := p.has("-w") && p.has("tsc", "mocha", "vitest", "rollup", "webpack", "ava")
		return hasShortFlag || p.has("--watch", "--watchAll", "--watch=true", "watch", "nodemon", "--ui")
	})
}

func packageManager(p project) (manager, install string) {
	switch {
	case p.has("pnpm-lock.yaml"):
		return "pnpm", "pnpm install --frozen-lockfile"
	case p.has("yarn.lock") && p.has(".yarnrc.yml"):
		return "yarn", "yarn install --immutable"
	case p.has("yarn.lock"):
		return "yarn", "yarn install --frozen-lockfile"
	case p.has("bun.lock", "bun.lockb"):
		return "bun", "bun install --frozen-lockfile"
	case p.has("package-lock.json", "npm-shrinkwrap.json"):
		return "npm", "npm ci"
	case p.has("pnpm-workspace.yaml"):
		return "pnpm", "pnpm install"
	}
	declared := p.manifest(".").PackageManager
	isDeclared := func(name string) bool { return strings.HasPrefix(declared, name+"@") }
	manager = cmp.Or(firstOf("", isDeclared, "pnpm", "yarn", "bun"), "npm")
	return manager, manager + " install"
}
