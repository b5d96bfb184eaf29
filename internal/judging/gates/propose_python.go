package gates

import (
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/scoring"
)

func pythonFiles() []string {
	return []string{"pyproject.toml", "setup.py", "requirements.txt", "manage.py"}
}

func proposePython(p project, file string) map[Name]string {
	tests := slices.DeleteFunc(slices.Clone(p.files), func(file string) bool { return !isPythonTest(file) })
	// With no test to run, a runner fails; and a list of requirements may be only for the docs.
	if len(tests) == 0 && file != "pyproject.toml" {
		return nil
	}
	runner := pythonRunner(p, tests)
	setup, python := pythonEnvironment(p, runner)
	commands := map[Name]string{Setup: setup}
	if packages := pythonPackages(p); len(packages) > 0 {
		commands[build] = python + " -m compileall -q " + shellquote.Join(packages...)
	}
	if linter := pythonLinter(p); linter != "" {
		commands[lint] = python + " -m " + linter
	}
	if runner != "" {
		commands[unit] = python + " " + runner
	}
	// With this storage no page renders until the static files have been collected.
	if runner == django && strings.Contains(djangoSettings(p), "ManifestStaticFilesStorage") {
		commands[unit] = python + " manage.py collectstatic --noinput && " + commands[unit]
	}
	var folders []string
	for _, test := range tests {
		if folder := e2eFolderOf(test); folder != "" && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	if runner != pytest || len(folders) == 0 {
		return commands
	}
	commands[e2e] = commands[unit] + " " + shellquote.Join(folders...)
	for _, folder := range folders {
		commands[unit] += " --ignore " + shellquote.Join(folder)
	}
	if !slices.ContainsFunc(tests, func(test string) bool { return e2eFolderOf(test) == "" }) {
		delete(commands, unit)
	}
	return commands
}

func isPythonTest(file string) bool {
	name, isPython := strings.CutSuffix(path.Base(file), ".py")
	return isPython && (strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test") || name == "tests")
}

// Python's arguments for three of the test runners.
const (
	django = "manage.py test --noinput"
	pytest = "-m pytest"
	tox    = "-m tox -e py"
)

// pythonRunner gives Python's arguments that run the tests, or nothing if no runner would find one.
func pythonRunner(p project, tests []string) string {
	settings := p.readAll("pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini")
	collected := strings.Contains(settings, "python_files") ||
		slices.ContainsFunc(tests, func(file string) bool { return path.Base(file) != "tests.py" })
	asksForPytest := strings.Contains(settings, "pytest") || p.declares("pytest") ||
		p.has("pytest.ini", "conftest.py", "tests/conftest.py")
	switch {
	case len(tests) == 0:
		return ""
	case p.has("manage.py") && (!collected || !p.declares("pytest-django")):
		return django
	case collected && asksForPytest && onlyToxKnowsDependencies(p):
		return tox
	case collected && (asksForPytest || !usesUnittest(p, tests)):
		return pytest
	case !usesUnittest(p, tests):
		return ""
	}
	// Discovery enters only packages.
	top, _, inFolder := strings.Cut(tests[0], "/")
	switch {
	case !inFolder || p.has(top+"/__init__.py"):
		return "-m unittest discover"
	case path.Dir(tests[0]) == top || p.has(path.Dir(tests[0])+"/__init__.py"):
		return "-m unittest discover -s " + shellquote.Join(top)
	default:
		return ""
	}
}

func onlyToxKnowsDependencies(p project) bool {
	return strings.Contains(section(p.read("tox.ini"), "[testenv]"), "deps") && !p.declares("pytest")
}

// usesUnittest reports whether unittest can run each of the first test files.
func usesUnittest(p project, tests []string) bool {
	return !slices.ContainsFunc(tests[:min(len(tests), 20)], func(file string) bool {
		source := p.read(file)
		needsPytest := strings.Contains(source, "import pytest") || strings.Contains(source, "\ndef test")
		return needsPytest || !strings.Contains(source, "class ") || !strings.HasPrefix(path.Base(file), "test")
	}) && slices.ContainsFunc(tests, func(file string) bool { return strings.Contains(p.read(file), "TestCase") })
}

// pythonPackages are the product's packages. Other folders may hold templates, or old or broken samples.
func pythonPackages(p project) (folders []string) {
	for _, file := range p.files {
		folder, isPackage := strings.CutSuffix(file, "/__init__.py")
		isOutermost := !strings.Contains(strings.TrimPrefix(folder, "src/"), "/")
		if !isPackage || !isOutermost {
			continue
		}
		if filekind.Of(file) != scoring.TestFile && !isAside(folder) {
			folders = append(folders, "./"+folder)
		}
	}
	return folders
}

// pythonLinter is a linter that the project both configures and depends on, with its arguments.
func pythonLinter(p project) string {
	settings := p.readAll("pyproject.toml", "setup.cfg", "tox.ini", ".flake8", "mypy.ini")
	mypy := section(settings, "[tool.mypy]") + section(settings, "[mypy]")
	switch {
	case p.declares("ruff") && (p.has("ruff.toml", ".ruff.toml") || strings.Contains(settings, "[tool.ruff")):
		return "ruff check ."
	case p.declares("flake8") && strings.Contains(settings, "[flake8]"):
		// Naming what to check keeps .venv out. A flag for that would replace the project's own setting.
		return "flake8 " + shellquote.Join(pythonEntries(p)...)
	case p.declares("mypy") && len(keysOf(mypy, "files", "packages")) > 0:
		return "mypy"
	default:
		return ""
	}
}

// pythonEntries are the files and folders at the top that are or hold Python code.
func pythonEntries(p project) (entries []string) {
	for _, file := range p.files {
		top, _, _ := strings.Cut(file, "/")
		if strings.HasSuffix(file, ".py") && !slices.Contains(entries, "./"+top) {
			entries = append(entries, "./"+top)
		}
	}
	return entries
}

// djangoNeedsServer reports whether a Django project's settings name a database server and never SQLite.
func djangoNeedsServer(p project) bool {
	settings := djangoSettings(p)
	return strings.Contains(settings, "DATABASES") && !strings.Contains(settings, "sqlite")
}

func djangoSettings(p project) (settings string) {
	for _, file := range p.files {
		if strings.Contains(file, "settings") && strings.HasSuffix(file, ".py") {
			settings += p.read(file)
		}
	}
	return settings
}

// pythonForMake goes before a make command, so that its recipes find what the setup installed.
func pythonForMake(p project) string {
	file := p.find(pythonFiles())
	if file == "" {
		return ""
	}
	switch setup := proposePython(p, file)[Setup]; setup {
	case "":
		return ""
	case poetryInstall:
		return "poetry run "
	default:
		return `PATH="$PWD/.venv/bin:$PATH" `
	}
}

const poetryInstall = "poetry install"

// pythonEnvironment never installs into the user's own Python.
func pythonEnvironment(p project, runner string) (setup, python string) {
	manifest := p.read("pyproject.toml")
	var groups string
	for _, group := range keysOf(section(manifest, "[dependency-groups]"), developmentNames()...) {
		groups += " --group " + group
	}
	switch {
	case p.has("uv.lock"):
		return "uv sync --frozen --all-extras" + groups, "uv run --no-sync python"
	case p.has("poetry.lock"), strings.Contains(manifest, "[tool.poetry]"):
		return poetryInstall, "poetry run python"
	case p.has("pdm.lock"):
		return "pdm sync", "pdm run python"
	}
	needed := map[string]string{pytest: " pytest", tox: " tox"}[runner]
	for _, file := range requirementFiles() {
		if p.has(file) {
			needed += " -r " + file
		}
	}
	if strings.Contains(manifest, "[project]") || strings.Contains(manifest, "[build-system]") || p.has("setup.py") {
		needed += " -e " + ownPackage(p)
	}
	if needed+groups == "" {
		return "", "python3"
	}
	python = ".venv/bin/python"
	install := " && " + python + " -m pip install"
	if groups != "" {
		install += ` "pip>=25.1"` + install // The first that knows of groups.
	}
	return "python3 -m venv .venv" + install + needed + groups, python
}
