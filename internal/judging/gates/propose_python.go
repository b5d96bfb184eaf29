package gates

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

func proposePython(p project, file string) map[Name]string {
	// With no test to run, pytest fails; and a list of requirements may be only for the docs.
	tested := slices.ContainsFunc(p.files, isPythonTest)
	if !tested && file != "pyproject.toml" {
		return nil
	}
	manifest := p.read(file) + "\n" + p.read("requirements-dev.txt")
	mentions := func(word string) bool { return strings.Contains(manifest, word) }
	uses := func(name string) bool { return mentions(name) || p.has(name+".toml", "."+name+".toml", "."+name) }
	linter := firstOf("", uses, "ruff", "flake8", "mypy")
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
		unit:  python + " -m unittest discover" + firstOf(" -s ", p.hasFolder, "tests", "test"),
	}
	if linter != "" {
		arguments := map[string]string{"ruff": "check .", "flake8": "--extend-exclude .venv", "mypy": "."}
		commands[lint] = python + " -m " + linter + " " + arguments[linter]
	}
	if !tested {
		delete(commands, unit)
	}
	if !tested || !usesPytest {
		return commands
	}
	commands[unit] = python + " -m pytest"
	if folder := e2eFolder(p, ".py"); folder != "" {
		commands[e2e] = commands[unit] + " " + folder
		commands[unit] += " --ignore " + folder
	}
	return commands
}

func isPythonTest(file string) bool {
	name, isPython := strings.CutSuffix(path.Base(file), ".py")
	return isPython && (strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test") || name == "tests")
}

func usesUnittest(p project) bool {
	tests := slices.Concat(p.under("tests"), p.under("test"))
	return slices.ContainsFunc(tests[:min(len(tests), 20)], func(file string) bool {
		return strings.Contains(p.read(file), "unittest.TestCase")
	})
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
	if strings.Contains(manifest, "[project]") || strings.Contains(manifest, "[build-system]") || p.has("setup.py") {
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
	python = ".venv/bin/python"
	return "python3 -m venv .venv && " + python + " -m pip install " + strings.Join(needed, " "), python
}
