package mutant_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/mutate/mutant"
	"github.com/specjudge/specjudge/scoring"
)

func TestChanges(t *testing.T) {
	heads := map[string]string{"go": "func f() {", "ts": "function f() {", "py": "def f():", "rs": "fn f() {", "java": "void f() {"}
	for _, c := range []struct{ language, line, want string }{
		{"go", `if v, ok := m[k]; ok {`, `if v, ok := m[k]; false && (ok) {`},
		{"go", `return T{}, ErrHeld // why`, `return T{}, anotherValue(ErrHeld) // why`},
		{"go", `err = fmt.Errorf("no tool %q: %w", id, err)`, `err = fmt.Errorf("mutant %q: %w", id, err)`},
		{"go", `s.Save(r)`, `if false { s.Save(r) }`},
		{"go", `return nil`, ``},
		{"go", `// x = 1`, ``},
		{"ts", `res.json({ id: make(a, b), n })`, `res.json({ id: anotherValue(make(a, b)), n })`},
		{"ts", `if (!user) throw new Error("no")`, `if (false) throw new Error("no")`},
		{"ts", `import { a } from "./b"`, ``},
		{"py", `if total > 100:`, `if False:`},
		{"py", `return Order(total=net, id=1)`, `return Order(total=another_value(net), id=1)`},
		{"py", `raise ValueError("no")`, `if False: raise ValueError("no")`},
		{"py", `rate = 0.25`, `rate = 1.25`},
		{"rs", `total.min(cap)`, `another_value(total.min(cap))`},
		{"rs", `if let Some(x) = y {`, ``},
		{"java", `return a.equals('x');`, `return AnotherValue.of(a.equals('x'));`},
		{"sh", `[ "$1" -gt "$max" ]`, `[ "$1" -le "$max" ]`},
	} {
		var got []string
		file := mutant.Parse("a."+c.language, []string{heads[c.language], "    " + c.line, "}"})
		for _, change := range file.Changes(2, 2) {
			got = append(got, strings.TrimSpace(change.After))
		}
		if !slices.Contains(got, c.want) && (c.want != "" || len(got) > 0) {
			t.Errorf("%s gives %q, want %q", c.line, got, c.want)
		}
	}
}

func TestAnyLineCanBeRead(t *testing.T) {
	const line = `} else if (a: "b\{c}%d", x = [1.5, 'é'] => return f(k=_1) { y, z; ` + "`t`"
	for _, name := range []string{"a.go", "a.ts", "a.py", "a.rs", "a.java", "a.rb", "a.sh"} {
		for from := range line {
			for to := from; to <= len(line); to += 3 {
				for _, change := range mutant.Parse(name, []string{line[from:to]}).Changes(1, 1) {
					if change.After == change.Before {
						t.Fatalf("%s: %q is not changed", name, change.Before)
					}
				}
			}
		}
	}
}

func TestApplyKeepsTheRestOfTheFile(t *testing.T) {
	m := scoring.Mutant{Path: "a.rb", Line: 1, Before: "a = 1", After: "a = 2"}
	if got, _ := mutant.Apply([]byte("\ufeffa = 1\r\na = 1\r\n"), m); string(got) != "\ufeffa = 2\r\na = 1\r\n" {
		t.Errorf("got %q", got)
	}
	if _, fits := mutant.Apply([]byte("a = 3\n"), m); fits {
		t.Error("another line was changed")
	}
}
