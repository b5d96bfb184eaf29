package gates

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

type files = map[string]string

func projectOf(all files) project {
	return project{files: slices.Sorted(maps.Keys(all)), read: func(name string) string { return all[name] }}
}

// wantProposal compares setup, build, lint, unit and e2e. A command that is only offered starts with "?".
func wantProposal(t *testing.T, want string, all files, changed ...string) {
	t.Helper()
	proposed := projectOf(all).proposeFor(changed)
	var lines []string
	for _, name := range Names() {
		command := proposed.joined(name)
		if command.Source == Offered {
			command.Line = "?" + command.Line
		}
		lines = append(lines, command.Line)
	}
	short := strings.NewReplacer("python3 -m venv .venv && .venv/bin/python -m pip install", "PIP", ".venv/bin/python", "PY", "uv run --no-sync python", "UV")
	if got := short.Replace(strings.Join(lines, "|")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestProposals(t *testing.T) {
	const node = `{"scripts": {"build": "tsc", "test": "tap", "test:e2e": "tap e2e"}, "devDependencies": {"tap": "1"}}`
	for want, all := range map[string]files{
		"||||": {"README.md": "", "package.json": `{"scripts": {"test": "echo no test specified"}, "dependencies": {"a": "1"}}`},
		"|go build ./...|golangci-lint run|go test ./...|?go test -tags e2e ./...":                                      {"go.mod": "", ".golangci.yml": "", "a_e2e_test.go": "//go:build e2e\n\npackage a"},
		"|go build ./...|make lint|make test|":                                                                          {"go.mod": "", "Makefile": ".PHONY: e2e\nbuild := 1\nall: x\nlint test: a\n\techo build: x\n# build:\n"},
		"|make all||make check|":                                                                                        {"Makefile": "all: a.o\ncheck: all\n"},
		"npm ci|npm run build||npm run test|npm run test:e2e":                                                           {"package.json": node, "package-lock.json": ""},
		"npm install|npm run build||npm run test|npm run test:e2e":                                                      {"package.json": node},
		"pnpm install --frozen-lockfile|pnpm run build||pnpm run test|pnpm run test:e2e":                                {"package.json": node, "pnpm-lock.yaml": ""},
		"yarn install --immutable|yarn run build||yarn run test|yarn run test:e2e":                                      {"package.json": node, "yarn.lock": "", ".yarnrc.yml": ""},
		"bun install --frozen-lockfile|bun run build||bun run test|bun run test:e2e":                                    {"package.json": node, "bun.lockb": ""},
		"|go build ./...|go vet ./... && yarn run lint|go test ./...|":                                                  {"go.mod": "", "package.json": `{"packageManager": "yarn@4", "scripts": {"lint": "x"}}`},
		"|cargo build --workspace|cargo clippy --workspace --all-targets|cargo test --workspace|?cargo test --test e2e": {"Cargo.toml": "[workspace]", "tests/e2e.rs": ""},
		"|./mvnw -B -DskipTests package|./mvnw -B spotless:check|./mvnw -B test|?./mvnw -B verify":                      {"pom.xml": "spotless failsafe", "mvnw": ""},
		"|gradle --no-daemon assemble||gradle --no-daemon test|?gradle --no-daemon integrationTest":                     {"build.gradle.kts": "integrationTest"},
		"|(cd './my app' && make build)|||":                                                                             {"my app/Makefile": "build:", "my app/src/Makefile": "lint:", "other/go.mod": ""},
		"|go build ./...|go vet ./...|go test ./...|":                                                                   {"go.mod": "", "Gemfile": "", "requirements.txt": "mkdocs", "package.json": `{"dependencies": {"a": "1"}}`},
		"|dotnet build './My App.sln' --disable-build-servers||dotnet test './My App.sln' --disable-build-servers|":     {"My App.sln": "", "A/a.csproj": ""},
		"flutter pub get||flutter analyze|flutter test test|":                                                           {"pubspec.yaml": "sdk: flutter", "test/a_test.dart": ""},
		"composer install --no-interaction||vendor/bin/pint --test|vendor/bin/pest|":                                    {"composer.json": `"laravel/pint": "1", "pestphp/pest": "3"`},
		"bundle install||bundle exec rubocop|bundle exec rspec|":                                                        {"Gemfile": "", ".rubocop.yml": "", "spec/a_spec.rb": ""},
	} {
		wantProposal(t, want, all, "my app/src/a.c")
	}
}

func TestNoProposalIsRedOnAHealthyProject(t *testing.T) {
	const unittest = "class A(TestCase): pass"
	for _, c := range []struct {
		want string
		all  files
	}{
		{`|go build ./...|go vet ./...|go test $(go list ./... | grep -vxF "$(go list ./e2e/...)")|?go test ./e2e/...`,
			files{"go.mod": "", "e2e/a_test.go": "package a", "internal/integration/a_test.go": "package a"}},
		{"|go build -o /dev/null ./...|?go vet ./...|go test ./...|", files{"go.mod": "", "server/main.go": "", ".github/workflows/ci.yml": "go test"}},
		{"|||?make test|?make e2e", files{"Makefile": "test: up\n\tgo test\nup:\n\t@docker compose up\ne2e:\n\t./e2e", "compose.yml": ""}},
		{"|||npm run test -- --watch=false --watchAll=false|", files{"package.json": `{"scripts": {"test": "jest --watchAll"}}`, "a.test.js": ""}},
		{"|?npm run build||npm run test:ci|?npm run e2e", files{"test/a.js": "",
			"package.json": `{"scripts": {"build": "tsc -w", "test": "mocha --watch", "test:ci": "mocha", "e2e": "playwright test"}}`}},
		{"PIP -r requirements.txt|PY -m compileall -q ./app||PY manage.py test --noinput|",
			files{"manage.py": "", "requirements.txt": "Django", "app/__init__.py": "", "app/tests.py": unittest}},
		{"|||?python3 manage.py test --noinput|", files{"manage.py": "", "app/tests.py": unittest, "site/settings.py": "DATABASES = postgresql"}},
		{"|||python3 manage.py collectstatic --noinput && python3 manage.py test --noinput|",
			files{"manage.py": "", "app/tests.py": unittest, "site/settings.py": "STATIC_ROOT CompressedManifestStaticFilesStorage"}},
		{"|||python3 -m unittest discover|", files{"pyproject.toml": "", "tests.py": unittest}},
		{"uv sync --frozen --all-extras --group tests|||UV -m pytest|",
			files{"uv.lock": "", "pyproject.toml": "[dependency-groups]\ntests = [\"pytest\"]\n[tool.ruff]\n# \"ruff\"", "test_a.py": ""}},
		{"poetry install||poetry run python -m ruff check .|poetry run python -m pytest --ignore tests/e2e|?poetry run python -m pytest tests/e2e",
			files{"pyproject.toml": "[tool.poetry]\nruff = \"1\"\n[tool.ruff]", "tests/e2e/test_a.py": "", "tests/test_b.py": ""}},
		{"PIP pytest -r requirements.txt||PY -m flake8 ./old ./test_a.py|PY -m pytest|",
			files{"requirements.txt": "flake8==7", ".flake8": "[flake8]\nextend-exclude = old", "old/a.py": "", "test_a.py": ""}},
		{`PIP -e ".[test,dev]"|||PY -m unittest discover -s tests|`,
			files{"pyproject.toml": "[project]\n[project.optional-dependencies]\ntest = []\ndev = []", "tests/test_a.py": unittest}},
		{"PIP tox -e .|||PY -m tox -e py|", files{"setup.py": "", "tox.ini": "[testenv]\ndeps = pytest", "test_a.py": ""}},
		{`PIP pytest -r requirements.txt|||PATH="$PWD/.venv/bin:$PATH" make test|`, files{"requirements.txt": "", "test_a.py": "", "Makefile": "test:\n\tpytest"}},
	} {
		wantProposal(t, c.want, c.all)
	}
}

func monorepo() files {
	return files{
		"package-lock.json": "", "worker/go.mod": "", "examples/a/package.json": `{"scripts": {"test": "x"}}`,
		"package.json": `{"workspaces": ["apps/*"], "scripts": {"build": "npm run build -w web", "lint": "eslint .", "prepare": "husky",
			"test": "npm test --workspaces", "e2e": "cd apps/web && npm run e2e"}}`,
		"apps/web/package.json":    `{"name": "web", "scripts": {"prebuild": "gen", "build": "vite build", "e2e": "tap"}}`,
		"apps/api/package.json":    `{"name": "api", "scripts": {"build": "tsc", "test": "run-s test:*", "test:a": "tap"}, "dependencies": {"shared": "*"}}`,
		"apps/shared/package.json": `{"name": "shared", "scripts": {"build": "tsc"}}`,
	}
}

func TestProposalsFollowTheChange(t *testing.T) {
	wantProposal(t, "npm ci && (cd ./apps/shared && npm run build)|(cd ./apps/api && npm run build)|npm run lint|(cd ./apps/api && npm run test)|?npm run e2e",
		monorepo(), "apps/api/src/a.ts", "README.md", "package-lock.json")
	wantProposal(t, "|(cd ./worker && go build ./...)|(cd ./worker && go vet ./...)|(cd ./worker && go test ./...)|", monorepo(), "worker/a.go")
	wantProposal(t, "npm ci|?npm run build|npm run lint|?npm run test|?npm run e2e", monorepo(), "server/a.js", "examples/a/a.js")
	wantProposal(t, "|cargo build --workspace|cargo clippy --workspace --all-targets|cargo test --workspace|",
		files{"Cargo.toml": "[workspace]", "a/Cargo.toml": ""}, "a/src/lib.rs")
	wantProposal(t, "|(cd ./api && go build ./...)|(cd ./api && go vet ./...)|make test|",
		files{"Makefile": "build:\n\tcd web && vite\ntest:\n\tcd api && go test -short ./...", "api/go.mod": "", "web/a.js": ""}, "api/a.go")
}

func TestScriptsAreExpanded(t *testing.T) {
	for line, want := range map[string]string{
		"npm ci && npm run build": `package.json "prepare": husky|package.json "build": npm run build -w web|` +
			`apps/web/package.json "prebuild": gen|apps/web/package.json "build": vite build`,
		"(cd ./apps/api && CI=1 yarn test) && pnpm lint": `apps/api/package.json "test": run-s test:*|` +
			`apps/api/package.json "test:a": tap|package.json "lint": eslint .`,
		"pnpm --filter=shared build": `apps/shared/package.json "build": tsc`,
		"go test ./...":              "",
	} {
		if got := strings.Join(projectOf(monorepo()).expand(line).scripts, "|"); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", line, got, want)
		}
	}
	looping := projectOf(files{"package.json": `{"scripts": {"a": "npm run a \u001b[2J"}}`}).expand("npm run a").scripts
	if len(looping) != 1 || strings.Contains(looping[0], "\x1b") {
		t.Errorf("got %q", looping)
	}
}

func TestMissingTool(t *testing.T) {
	for output, want := range map[string]string{
		"/tmp/a b/.venv/bin/python3: No module named ruff\n":                                            "ruff",
		"lint run\nmake: lint: No such file or directory\nmake: *** [Makefile:2: lint] Error 127\n":     "lint",
		"sh: 1: eslint: not found\n\u2009ELIFECYCLE\u2009 Command failed.\n":                            "eslint",
		"'go' is not recognized as an internal or external command,\noperable program or batch file.\n": "go",
		"error: Failed to spawn: `ruff`\n  Caused by: No such file or directory (os error 2)\n":         "ruff",
		"error: no such command: `clippy`\n\nhelp: view all\n":                                          "clippy",
		"sh: 1: helper: not found\n--- FAIL: TestA\nFAIL\nmake: *** [Makefile:2: test] Error 1\n":       "",
		"ModuleNotFoundError: No module named 'shop'\n":                                                 "",
	} {
		if got := missingTool(output); got != want {
			t.Errorf("%q: got %q", output, got)
		}
	}
}

func TestPlaces(t *testing.T) {
	const output = `    a_test.go:12: wrong
./api/a.go:3:1: undefined
src/b.ts(4,2): error TS2322
  File "/tmp/copy/app/c d.py", line 5, in f
    at f (/tmp/copy/node_modules/x/src/b.ts:9:1)
/tmp/copy/web/src/b.ts
  6:1  error  no-undef
[ERROR] /tmp/copy/A.java:[7,1] cannot find symbol
http://localhost:80 gone.go:1`
	all := []string{"api/a.go", "api/a_test.go", "cli/a_test.go", "web/src/b.ts", "app/c d.py", "A.java"}
	var got []string
	for _, place := range Places(output, all, []string{"cli/main.go"}) {
		got = append(got, fmt.Sprint(place.Span))
	}
	if want := "cli/a_test.go:12 api/a.go:3 web/src/b.ts:4 app/c d.py:5 web/src/b.ts:6 A.java:7"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}
