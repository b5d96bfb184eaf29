package gates

import (
	"cmp"
	"encoding/json"
	"go/build/constraint"
	"regexp"
	"slices"
	"strings"
)

func proposeMake(p project, file string) map[Name]string {
	targets := makeTargets(p.read(file))
	target := func(names ...string) string {
		return firstOf("make ", func(name string) bool { return slices.Contains(targets, name) }, names...)
	}
	commands := map[Name]string{
		Setup: target("deps", "install-deps"),
		build: target("build", "compile"),
		lint:  target("lint", "vet"),
		unit:  target("test-unit", "unit-test", "unit-tests", "unittest", "unit", "test", "tests"),
		e2e:   target("test-e2e", "e2e", "e2e-test", "e2e-tests", "test-integration", "integration-test", "integration-tests", "integration"),
	}
	// Beside a language's own commands, "all" and "check" could mean anything.
	if !slices.ContainsFunc(tools()[1:], func(t tool) bool { return p.has(t.files...) }) {
		commands[build], commands[unit] = cmp.Or(commands[build], target("all")), cmp.Or(commands[unit], target("check"))
	}
	return commands
}

// makeTargets reads the rules from the text: asking make would run the file's $(shell …).
func makeTargets(makefile string) []string {
	var targets []string
	for line := range strings.Lines(makefile) {
		names, rest, isRule := strings.Cut(line, ":")
		if isRule && !strings.HasPrefix(line, "\t") && !strings.ContainsAny(names, "#=") && !strings.HasPrefix(strings.TrimLeft(rest, ":"), "=") {
			targets = append(targets, strings.Fields(names)...)
		}
	}
	return targets
}

func proposeGo(p project, _ string) map[Name]string {
	commands := map[Name]string{build: "go build ./...", lint: "go vet ./...", unit: "go test ./..."}
	if p.has(".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json") {
		commands[lint] = "golangci-lint run"
	}
	for _, file := range p.files {
		if !strings.HasSuffix(file, "_test.go") || !strings.Contains(file, "e2e") && !strings.Contains(file, "integration") {
			continue
		}
		if tag := testTag(p.read(file)); tag != "" {
			commands[e2e] = "go test -tags " + tag + " ./..."
			return commands
		}
	}
	if folder := e2eFolder(p, "_test.go"); folder != "" {
		commands[e2e] = "go test ./" + folder + "/..."
	}
	return commands
}

// testTag is the build tag that switches a Go test file on.
func testTag(source string) string {
	header, _, _ := strings.Cut(source, "\npackage ")
	for line := range strings.Lines(header) {
		if expr, err := constraint.Parse(strings.TrimSpace(line)); err == nil && !expr.Eval(func(string) bool { return false }) {
			return firstOf("", func(tag string) bool { return expr.Eval(func(its string) bool { return its == tag }) }, "e2e", "integration")
		}
	}
	return ""
}

func e2eFolder(p project, suffix string) string {
	return firstOf("", func(folder string) bool {
		return slices.ContainsFunc(p.under(folder), func(file string) bool { return strings.HasSuffix(file, suffix) })
	}, "e2e", "test/e2e", "tests/e2e", "integration", "test/integration", "tests/integration")
}

func proposeCargo(p project, file string) map[Name]string {
	all := ""
	if strings.Contains(p.read(file), "[workspace]") {
		all = " --workspace"
	}
	return map[Name]string{
		build: "cargo build" + all,
		lint:  "cargo clippy" + all + " --all-targets",
		unit:  "cargo test" + all,
		e2e:   firstOf("cargo test --test ", func(name string) bool { return p.has("tests/"+name+".rs", "tests/"+name+"/main.rs") }, "e2e", "integration"),
	}
}

func proposePython(p project, file string) map[Name]string {
	manifest := p.read(file)
	mentions := func(word string) bool { return strings.Contains(manifest, word) }
	linter := firstOf("", func(name string) bool { return mentions(name) || p.has(name+".toml", "."+name+".toml", "."+name) }, "ruff", "flake8", "mypy")
	usesPytest := mentions("pytest") || p.has("pytest.ini", "conftest.py", "tests/conftest.py") || !usesUnittest(p)
	var needed []string
	if usesPytest {
		needed = append(needed, "pytest")
	}
	if linter != "" {
		needed = append(needed, linter)
	}
	setup, python := pythonEnvironment(p, manifest, needed)
	commands := map[Name]string{
		Setup: setup,
		build: python + ` -m compileall -q -x "[/\\\\][.]" .`,
		unit:  python + " -m unittest discover" + firstOf(" -s ", func(folder string) bool { return len(p.under(folder)) > 0 }, "tests", "test"),
	}
	if linter != "" {
		commands[lint] = python + " -m " + map[string]string{"ruff": "ruff check .", "flake8": "flake8 --extend-exclude .venv", "mypy": "mypy ."}[linter]
	}
	if !usesPytest {
		return commands
	}
	commands[unit] = python + " -m pytest"
	if folder := e2eFolder(p, ".py"); folder != "" {
		commands[e2e] = commands[unit] + " " + folder
		commands[unit] += " --ignore " + folder
	}
	return commands
}

func usesUnittest(p project) bool {
	tests := slices.Concat(p.under("tests"), p.under("test"))
	return slices.ContainsFunc(tests[:min(len(tests), 20)], func(file string) bool { return strings.Contains(p.read(file), "unittest.TestCase") })
}

// pythonEnvironment never installs into the user's own Python.
func pythonEnvironment(p project, manifest string, needed []string) (setup, python string) {
	switch {
	case p.has("uv.lock"):
		return "uv sync --frozen --all-extras", "uv run --no-sync python"
	case p.has("poetry.lock"), strings.Contains(manifest, "[tool.poetry]"):
		return "poetry install", "poetry run python"
	case p.has("pdm.lock"):
		return "pdm sync", "pdm run python"
	}
	for _, file := range []string{"requirements.txt", "requirements-dev.txt"} {
		if p.has(file) {
			needed = append(needed, "-r", file)
		}
	}
	if strings.Contains(manifest, "[project]") || strings.Contains(manifest, "[build-system]") {
		_, extras, _ := strings.Cut(manifest, "[project.optional-dependencies]")
		extras, _, _ = strings.Cut(extras, "\n[")
		if extra := regexp.MustCompile(`(?m)^(tests?|testing|dev)\s*=`).FindStringSubmatch(extras); extra != nil {
			needed = append(needed, "-e", `".[`+extra[1]+`]"`)
		} else {
			needed = append(needed, "-e", ".")
		}
	}
	if len(needed) == 0 {
		return "", "python3"
	}
	return "python3 -m venv .venv && .venv/bin/python -m pip install " + strings.Join(needed, " "), ".venv/bin/python"
}

func proposeJVM(p project, file string) map[Name]string {
	manifest := p.read(file)
	mentions := func(word string) bool { return strings.Contains(manifest, word) }
	wrapped := func(wrapper, program string) string {
		if p.has(wrapper) {
			return "./" + wrapper
		}
		return program
	}
	if file == "pom.xml" {
		maven := wrapped("mvnw", "mvn") + " -B "
		commands := map[Name]string{build: maven + "-DskipTests package", unit: maven + "test"}
		if linter := firstOf(maven, mentions, "checkstyle", "spotless", "pmd"); linter != "" {
			commands[lint] = linter + ":check"
		}
		if mentions("failsafe") {
			commands[e2e] = maven + "verify"
		}
		return commands
	}
	// A daemon would outlive the gate, in a folder that is gone.
	gradle := wrapped("gradlew", "gradle") + " --no-daemon "
	commands := map[Name]string{build: gradle + "assemble", unit: gradle + "test", e2e: firstOf(gradle, mentions, "e2eTest", "integrationTest")}
	if slices.ContainsFunc([]string{"checkstyle", "spotless", "pmd", "detekt", "ktlint"}, mentions) {
		commands[lint] = gradle + "check -x test"
	}
	return commands
}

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
	if len(manifest.Dependencies)+len(manifest.DevDependencies)+len(manifest.Workspaces) > 0 || p.has("pnpm-workspace.yaml") {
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
	manager = cmp.Or(firstOf("", func(name string) bool { return strings.HasPrefix(declared, name+"@") }, "pnpm", "yarn", "bun"), "npm")
	return manager, manager + " install"
}
