package gates

import (
	"cmp"
	"go/build/constraint"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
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
		e2e: target("test-e2e", "e2e", "e2e-test", "e2e-tests",
			"test-integration", "integration-test", "integration-tests", "integration"),
	}
	// Beside a language's own commands, "all" and "check" could mean anything.
	if !p.usesAny(tools()[1:]) {
		commands[build] = cmp.Or(commands[build], target("all"))
		commands[unit] = cmp.Or(commands[unit], target("check"))
	}
	return commands
}

// makeTargets reads the rules from the text: asking make would run the file's $(shell …).
func makeTargets(makefile string) []string {
	var targets []string
	for line := range strings.Lines(makefile) {
		names, rest, hasColon := strings.Cut(line, ":")
		isRecipeOrComment := strings.HasPrefix(line, "\t") || strings.Contains(names, "#")
		isAssignment := strings.Contains(names, "=") || strings.HasPrefix(strings.TrimLeft(rest, ":"), "=")
		if hasColon && !isRecipeOrComment && !isAssignment {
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
		looksE2E := strings.Contains(file, "e2e") || strings.Contains(file, "integration")
		if !looksE2E || !strings.HasSuffix(file, "_test.go") {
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
		expr, err := constraint.Parse(strings.TrimSpace(line))
		if err != nil {
			continue
		}
		buildsWith := func(tag string) bool {
			return expr.Eval(func(required string) bool { return required == tag })
		}
		if !buildsWith("") {
			return firstOf("", buildsWith, "e2e", "integration")
		}
	}
	return ""
}

func e2eFolder(p project, suffix string) string {
	return firstOf("", func(folder string) bool { return p.hasFileEnding(folder, suffix) },
		"e2e", "test/e2e", "tests/e2e", "integration", "test/integration", "tests/integration")
}

func proposeCargo(p project, file string) map[Name]string {
	all := ""
	if strings.Contains(p.read(file), "[workspace]") {
		all = " --workspace"
	}
	hasTest := func(name string) bool { return p.has("tests/"+name+".rs", "tests/"+name+"/main.rs") }
	return map[Name]string{
		build: "cargo build" + all,
		lint:  "cargo clippy" + all + " --all-targets",
		unit:  "cargo test" + all,
		e2e:   firstOf("cargo test --test ", hasTest, "e2e", "integration"),
	}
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
	commands := map[Name]string{
		build: gradle + "assemble",
		unit:  gradle + "test",
		e2e:   firstOf(gradle, mentions, "e2eTest", "integrationTest"),
	}
	if slices.ContainsFunc([]string{"checkstyle", "spotless", "pmd", "detekt", "ktlint"}, mentions) {
		commands[lint] = gradle + "check -x test"
	}
	return commands
}

func proposeDotnet(_ project, file string) map[Name]string {
	// A build server would outlive the gate, in a folder that is gone.
	target := shellquote.Join("./"+file) + " --disable-build-servers"
	return map[Name]string{build: "dotnet build " + target, unit: "dotnet test " + target}
}

func proposeDart(p project, file string) map[Name]string {
	program := "dart "
	if strings.Contains(p.read(file), "sdk: flutter") {
		program = "flutter "
	}
	return map[Name]string{
		Setup: program + "pub get",
		lint:  program + "analyze",
		unit:  firstOf(program+"test ", p.hasFolder, "test"),
		e2e:   firstOf(program+"test ", p.hasFolder, "integration_test"),
	}
}

func proposePHP(p project, file string) map[Name]string {
	manifest := p.read(file)
	requires := func(program string) bool { return strings.Contains(manifest, "/"+program+`"`) }
	commands := map[Name]string{
		Setup: "composer install --no-interaction",
		unit:  firstOf("vendor/bin/", requires, "pest", "phpunit"),
	}
	if p.has("phpstan.neon", "phpstan.neon.dist", "phpstan.dist.neon") {
		commands[lint] = "vendor/bin/phpstan analyse --no-progress"
	} else if requires("pint") {
		commands[lint] = "vendor/bin/pint --test"
	}
	return commands
}

func proposeRuby(p project, _ string) map[Name]string {
	commands := map[Name]string{Setup: "bundle install"}
	if p.has(".rubocop.yml") {
		commands[lint] = "bundle exec rubocop"
	}
	switch {
	case p.hasFileEnding("spec", "_spec.rb"):
		commands[unit] = "bundle exec rspec"
	case p.hasFileEnding("test", ".rb"):
		commands[unit] = "bundle exec rake test"
	}
	return commands
}
