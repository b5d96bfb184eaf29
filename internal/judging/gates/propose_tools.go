package gates

import (
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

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
