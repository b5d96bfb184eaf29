package gates

import (
	"cmp"
	"strings"
)

func makefiles() []string { return []string{"GNUmakefile", "makefile", "Makefile"} }

func proposeMake(p project, file string) map[Name]string {
	rules := makeRules(p.read(file))
	run := pythonForMake(p) + "make "
	target := func(names ...string) string {
		return firstOf(run, func(name string) bool { return rules[name] != nil }, names...)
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

// A makeRule is what a makefile says of one target.
type makeRule struct{ prerequisites, recipe []string }

// script is the rule as lines for the shell.
func (r *makeRule) script() string {
	recipe := strings.ReplaceAll(strings.Join(r.recipe, "\n"), "$(MAKE)", "make")
	if len(r.prerequisites) == 0 {
		return recipe
	}
	return strings.TrimSpace("make " + strings.Join(r.prerequisites, " ") + "\n" + recipe)
}

// makeRules reads the rules from the text: asking make would run the file's $(shell …).
func makeRules(makefile string) map[string]*makeRule {
	rules := map[string]*makeRule{}
	var targets []string
	for line := range strings.Lines(strings.ReplaceAll(makefile, "\\\n", " ")) {
		if strings.HasPrefix(line, "\t") {
			for _, target := range targets {
				rules[target].recipe = append(rules[target].recipe, strings.TrimLeft(strings.TrimSpace(line), "@-+"))
			}
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		names, rest, hasColon := strings.Cut(line, ":")
		rest = strings.TrimLeft(rest, ":")
		isAssignment := strings.Contains(names, "=") || strings.HasPrefix(rest, "=")
		if !hasColon || isAssignment {
			continue
		}
		targets = strings.Fields(names)
		for _, target := range targets {
			rules[target] = cmp.Or(rules[target], &makeRule{})
			rules[target].add(rest)
		}
	}
	return rules
}

// add takes what follows a rule's colon: prerequisites and a first command, or a variable of the target's.
func (r *makeRule) add(afterColon string) {
	prerequisites, command, hasCommand := strings.Cut(afterColon, ";")
	if !strings.Contains(prerequisites, "=") {
		r.prerequisites = append(r.prerequisites, strings.Fields(prerequisites)...)
	}
	if hasCommand {
		r.recipe = append(r.recipe, strings.TrimSpace(command))
	}
}
