package gates

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"
)

func projectOf(files map[string]string) project {
	return project{files: slices.Sorted(maps.Keys(files)), read: func(name string) string { return files[name] }}
}

func TestProposals(t *testing.T) {
	const node = `{"scripts": {"build": "tsc", "test": "vitest", "test:e2e": "playwright"}, "devDependencies": {"vitest": "1"}}`
	type files = map[string]string
	// Each want is setup, build, lint, unit and e2e.
	for want, c := range map[string]files{
		"||||": {"README.md": "", "package.json": `{"scripts": {"test": "echo no test specified"}, "dependencies": {"a": "1"}}`},
		"|go build ./...|go vet ./...|go test ./...|go test ./e2e/...":                                                                                    {"go.mod": "", "e2e/a_test.go": "package a", "package.json": "{"},
		"|go build ./...|golangci-lint run|go test ./...|go test -tags e2e ./...":                                                                         {"go.mod": "", ".golangci.yml": "", "a_e2e_test.go": "//go:build e2e\n\npackage a"},
		"|go build ./...|make lint|make test|":                                                                                                            {"go.mod": "", "Makefile": ".PHONY: e2e\nbuild := 1\nall: x\nlint test: a\n\techo build: x\n# build:\n"},
		"|make all||make check|":                                                                                                                          {"Makefile": "all: a.o\ncheck: all\n"},
		"npm ci|npm run build||npm run test|npm run test:e2e":                                                                                             {"package.json": node, "package-lock.json": ""},
		"npm install|npm run build||npm run test|npm run test:e2e":                                                                                        {"package.json": node},
		"pnpm install --frozen-lockfile|pnpm run build||pnpm run test|pnpm run test:e2e":                                                                  {"package.json": node, "pnpm-lock.yaml": ""},
		"yarn install --immutable|yarn run build||yarn run test|yarn run test:e2e":                                                                        {"package.json": node, "yarn.lock": "", ".yarnrc.yml": ""},
		"bun install --frozen-lockfile|bun run build||bun run test|bun run test:e2e":                                                                      {"package.json": node, "bun.lockb": ""},
		"|go build ./...|go vet ./... && yarn run lint|go test ./...|":                                                                                    {"go.mod": "", "package.json": `{"packageManager": "yarn@4", "scripts": {"lint": "x"}}`},
		"|cargo build --workspace|cargo clippy --workspace --all-targets|cargo test --workspace|cargo test --test e2e":                                    {"Cargo.toml": "[workspace]", "tests/e2e.rs": ""},
		"|./mvnw -B -DskipTests package|./mvnw -B spotless:check|./mvnw -B test|./mvnw -B verify":                                                         {"pom.xml": "spotless failsafe", "mvnw": ""},
		"|gradle --no-daemon assemble||gradle --no-daemon test|gradle --no-daemon integrationTest":                                                        {"build.gradle.kts": "integrationTest"},
		"|(cd './my app' && make build)|||":                                                                                                               {"my app/Makefile": "build:", "my app/src/Makefile": "lint:", "other/go.mod": ""},
		"|go build ./...|go vet ./...|go test ./...|":                                                                                                     {"go.mod": "", "Gemfile": "", "requirements.txt": "mkdocs", "package.json": `{"dependencies": {"a": "1"}}`},
		"|dotnet build './My App.sln' --disable-build-servers||dotnet test './My App.sln' --disable-build-servers|":                                       {"My App.sln": "", "A/a.csproj": ""},
		"flutter pub get||flutter analyze|flutter test test|":                                                                                             {"pubspec.yaml": "sdk: flutter", "test/a_test.dart": "", "my app/build.gradle": ""},
		"composer install --no-interaction||vendor/bin/pint --test|vendor/bin/pest|":                                                                      {"composer.json": `"laravel/pint": "1", "pestphp/pest": "3"`},
		"bundle install||bundle exec rubocop|bundle exec rspec|":                                                                                          {"Gemfile": "", ".rubocop.yml": "", "spec/a_spec.rb": ""},
		"poetry install|poetry run python -m compileall|||":                                                                                               {"pyproject.toml": "[tool.poetry]"},
		"python3 -m venv .venv && .venv/bin/python -m pip install pytest -r requirements.txt|.venv/bin/python -m compileall||.venv/bin/python -m pytest|": {"requirements.txt": "", "test_a.py": ""},
		"poetry install|poetry run python -m compileall|poetry run python -m ruff check .|poetry run python -m pytest --ignore tests/e2e|poetry run python -m pytest tests/e2e": {
			"pyproject.toml": "[tool.poetry]\n[tool.ruff]", "tests/e2e/test_a.py": "",
		},
		`python3 -m venv .venv && .venv/bin/python -m pip install -e ".[dev]"|.venv/bin/python -m compileall||.venv/bin/python -m unittest discover -s tests|`: {
			"pyproject.toml": "[project]\n[project.optional-dependencies]\ndev = []", "tests/test_a.py": "class A(unittest.TestCase)",
		},
	} {
		commands := projectOf(c).proposeFor([]string{"my app/src/a.c"})
		var lines []string
		for _, name := range Names() {
			line, _, _ := strings.Cut(commands[name].Line, " -q -x")
			lines = append(lines, line)
		}
		if got := strings.Join(lines, "|"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func FuzzProposals(f *testing.F) {
	for _, seed := range []string{"a b:: c\n", `{"scripts": {"test": 1}}`, "//go:build e2e\npackage a", "[project]\n[project.optional-dependencies]\ntest="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		const smuggled = "smuggled"
		files := map[string]string{"e2e/a_test.go": content}
		for _, tool := range tools() {
			files[tool.files[0]] = strings.ReplaceAll(content, "X", smuggled)
		}
		for _, command := range projectOf(files).propose() {
			if strings.Contains(command.Line, smuggled) || strings.Contains(command.Line, "\n") {
				t.Errorf("a file's text reached %q", command.Line)
			}
		}
	})
}

func TestPinsAsPeopleSaveThem(t *testing.T) {
	const written = "# ours\n\nLint: ! grep -r TODO . # none\nunit = A=1 go test\ne2e =\nTimeout = 90\n"
	wide := []byte{0xff, 0xfe}
	for _, b := range []byte(written) {
		wide = append(wide, b, 0)
	}
	for _, content := range []string{written, "\ufeff" + strings.ReplaceAll(written, "\n", "\r\n"), string(wide)} {
		path := filepath.Join(t.TempDir(), PinsFileName)
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		got, err := readPins(path)
		if want := (map[Name]string{lint: "! grep -r TODO . # none", unit: "A=1 go test"}); err != nil || !maps.Equal(got.lines, want) || got.timeout != 90*time.Second {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestPinFaultsComeAtOnce(t *testing.T) {
	_, err := parsePins("p", "lint = a\nlint = b\napproved = yes\ntimeout = soon\ngo test\nunit = go\u00a0test\n")
	for _, want := range []string{"p:2: lint is set on line 1 too", `p:3: "approved = yes" is no entry`, `p:4: "soon" is no time limit`, "p:5:", "p:6: the command has a no-break space"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %s", err, want)
		}
	}
}

func FuzzPins(f *testing.F) {
	f.Add("# ours\nlint: a=b\ntimeout = 1m\n")
	f.Add("UNIT=\n=\n")
	f.Fuzz(func(t *testing.T, content string) {
		first, err := parsePins("p", content)
		if err != nil || strings.Contains(content, "\r") {
			return
		}
		rewritten, err := first.rewrite(pinsHeader)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parsePins("p", rewritten); err != nil || !maps.Equal(again.lines, first.lines) {
			t.Errorf("%q reads back as %+v, %v", rewritten, again, err)
		}
	})
}

func inPieces(output string, size int) string {
	var shown strings.Builder
	live := liveOutput{show: func(text string) { shown.WriteString(text) }}
	for piece := range slices.Chunk([]byte(output), size) {
		live.write(piece)
	}
	live.flush()
	return shown.String()
}

func TestLiveOutput(t *testing.T) {
	const output, want = "\x1b[1;31m€rr\x1b[0m\r\n10%\r20%\x1b]0;title\a\x1b[2J\u009b\xff\x1b[", "€rr\n10%\n20%␛]0;title␇␛[2J��␛["
	for size := 1; size <= len(output); size++ {
		if got := inPieces(output, size); got != want {
			t.Fatalf("in pieces of %d: got %q", size, got)
		}
	}
	if got := inPieces(strings.Repeat("y", maxLive+1<<20), 1<<15); len(got) > maxLive+1<<16 || !strings.Contains(got, "too much output") {
		t.Errorf("a flood showed %d bytes", len(got))
	}
}

func FuzzLiveOutput(f *testing.F) {
	f.Add("\x1b\x1b[0m[2J\xc2\x1b[m\x9b", uint8(2))
	f.Fuzz(func(t *testing.T, output string, size uint8) {
		got := inPieces(output, int(size)+1)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Errorf("%q shows as %q", output, got)
		}
	})
}
