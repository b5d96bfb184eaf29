package gates

import (
	"cmp"
	"encoding/json"
	"strings"
)

type packageJSON struct {
	Scripts         map[string]json.RawMessage
	PackageManager  string
	Dependencies    map[string]json.RawMessage
	DevDependencies map[string]json.RawMessage
	Workspaces      json.RawMessage
}

func proposeNode(p project, file string) map[Name]string {
	var manifest packageJSON
	_ = json.Unmarshal([]byte(p.read(file)), &manifest) // What cannot be read proposes nothing.
	manager, install := packageManager(p, manifest.PackageManager)
	script := func(names ...string) string {
		return firstOf(manager+" run ", func(name string) bool {
			body, found := manifest.Scripts[name]
			return found && !strings.Contains(string(body), "no test specified")
		}, names...)
	}
	commands := map[Name]string{
		build: script("build", "compile", "typecheck", "type-check"),
		lint:  script("lint:check", "lint", "eslint", "check"),
		unit:  script("test:unit", "test-unit", "unit", "test:run", "test"),
		e2e:   script("test:e2e", "test-e2e", "e2e", "test:integration", "test-integration", "integration"),
	}
	hasPackages := len(manifest.Dependencies)+len(manifest.DevDependencies)+len(manifest.Workspaces) > 0
	if hasPackages || p.has("pnpm-workspace.yaml") {
		commands[Setup] = install
	}
	return commands
}

func packageManager(p project, declared string) (manager, install string) {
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
	}
	isDeclared := func(name string) bool { return strings.HasPrefix(declared, name+"@") }
	manager = cmp.Or(firstOf("", isDeclared, "pnpm", "yarn", "bun"), "npm")
	return manager, manager + " install"
}
