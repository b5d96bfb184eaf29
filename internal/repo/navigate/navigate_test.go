package navigate_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/navigate"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

func open(t testing.TB, dir string) *subject.Subject {
	s, err := subject.Open(t.Context(), subject.Options{Repo: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func navigatorOf(t *testing.T, files map[string]string) *navigate.Navigator {
	repo := gittest.New(t)
	repo.Commit("Add the code", files)
	return navigate.New(open(t, repo.Dir))
}

// samples are the files of testdata/languages.txtar without their marks, and where the marks were.
type samples struct {
	files       map[string]string
	uses        map[navigate.Name]string
	definitions map[string]navigate.Name
}

func readSamples(t *testing.T) samples {
	archive, err := txtar.ParseFile("testdata/languages.txtar")
	if err != nil {
		t.Fatal(err)
	}
	s := samples{map[string]string{}, map[navigate.Name]string{}, map[string]navigate.Name{}}
	mark := regexp.MustCompile(`([«‹])([$\w]+):(\d)[»›]`)
	for _, file := range archive.Files {
		folder, _, _ := strings.Cut(file.Name, "/")
		for n, line := range strings.Split(string(file.Data), "\n") {
			for found := mark.FindStringSubmatch(line); found != nil; found = mark.FindStringSubmatch(line) {
				name := navigate.Name{Text: found[2], Path: file.Name, Line: n + 1, Column: strings.Index(line, found[0])}
				key := folder + " " + strings.TrimPrefix(found[2], "$") + found[3]
				if found[1] == "«" {
					s.uses[name] = key
				} else {
					s.definitions[key] = name
				}
				line = strings.Replace(line, found[0], found[2], 1)
			}
			s.files[file.Name] += line + "\n"
		}
	}
	return s
}

func describe(places []navigate.Place) string {
	var all []string
	for _, place := range places {
		row := fmt.Sprint(path.Base(place.Path), ":", place.Line, " ", place.Label)
		if place.IsTest {
			row += " (test)"
		}
		if place.IsGuess {
			row += "?"
		}
		all = append(all, row)
	}
	return strings.Join(all, ", ")
}

func expect(t *testing.T, places []navigate.Place, err error, want string) {
	t.Helper()
	if got := describe(places); err != nil || got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestDefinitionsInEveryLanguage(t *testing.T) {
	s := readSamples(t)
	navigator := navigatorOf(t, s.files)
	for use, key := range s.uses {
		got, err := navigator.Define(t.Context(), use)
		want := s.definitions[key]
		first := append(got.Places, navigate.Place{})[0]
		if err != nil || first.Path != want.Path || first.Line != want.Line || first.Column != want.Column || first.IsGuess {
			t.Errorf("%v: got %q (%v), want %v", use, describe(got.Places), err, want)
		}
	}
}

func TestCallersAndImplementations(t *testing.T) {
	s := readSamples(t)
	navigator := navigatorOf(t, s.files)
	callers, err := navigator.Callers(t.Context(), "go/store/memory.go", 7)
	expect(t, callers.Places, err, "main.go:8 func place, main_test.go:7 func TestSave (test)")
	callers, err = navigator.Callers(t.Context(), "go/main.go", 10)
	expect(t, callers.Places, err, "main.go:5 func main")
	callers, err = navigator.Callers(t.Context(), "go/main.go", 5)
	expect(t, append(callers.Places, callers.Of), err, "main.go:5 main")
	callers, err = navigator.Callers(t.Context(), "ts/src/users/service.ts", 7)
	expect(t, callers.Places, err, "page.tsx:5 function page")

	places, err := navigator.Implementations(t.Context(), s.definitions["go Save1"])
	expect(t, places, err, "memory.go:7 Memory.Save")
	places, err = navigator.Implementations(t.Context(), s.definitions["go Store1"])
	expect(t, places, err, "memory.go:3 Memory")
	places, err = navigator.Implementations(t.Context(), navigate.Name{Text: "Finder", Path: "ts/src/users/service.ts", Line: 3, Column: 17})
	expect(t, places, err, "service.ts:4 Service")
}

func TestAnUntypedValueGetsGuessesAndALibraryNone(t *testing.T) {
	navigator := navigatorOf(t, map[string]string{
		"a/cart.js":  "class Cart {\n  total() {}\n}\n",
		"a/order.js": "class Order {\n  total() {}\n}\n",
		"b/use.js":   "export const f = (order) => order.total();\n",
		"main.go":    "package main\n\nimport \"strings\"\n\nfunc Cut() {\n\tstrings.Cut()\n}\n",
		"notes.md":   "See total.\n",
	})
	define := func(path string, line, nth int) (navigate.Definition, error) {
		names, err := navigator.Names(t.Context(), path, line)
		if err != nil {
			t.Fatal(err)
		}
		return navigator.Define(t.Context(), names[nth])
	}
	got, err := define("b/use.js", 1, 1)
	expect(t, got.Places, err, "order.js:2 Order.total?, cart.js:2 Cart.total?")
	got, err = define("notes.md", 1, 0)
	expect(t, got.Places, err, "cart.js:2 Cart.total?, order.js:2 Order.total?")
	if got, _ = define("main.go", 6, 0); !got.IsOutside || len(got.Places) > 0 {
		t.Errorf("strings.Cut is %+v", got)
	}
}

// Half-written code and cycles must neither panic nor hang.
func TestDamagedSourceIsAnswered(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files := map[string]string{
		"loop/a.ts": "export * from './b'; import {x} from './b'; class A extends A { a = this.b.a }; const y = y.y(x.x);",
		"loop/b.ts": "export * from './a'; export {x} from './b'; type T = T & T['a']; let t: T; t.a.a",
	}
	for name, text := range readSamples(t).files {
		for n := range 4 {
			damaged := text
			for range 1 + 3*n {
				cut := random.IntN(len(damaged) + 1)
				damaged = damaged[:cut] + damaged[min(len(damaged), cut+random.IntN(8)):]
			}
			files[fmt.Sprint(n, "/", name)] = damaged[:len(damaged)-random.IntN(1+len(damaged)/4)]
		}
	}
	navigator := navigatorOf(t, files)
	for name, text := range files {
		for line := range strings.Count(text, "\n") + 3 {
			names, err := navigator.Names(t.Context(), name, line)
			if len(names) > 0 {
				_, err = navigator.Uses(t.Context(), names[random.IntN(len(names))])
			}
			if err != nil {
				t.Fatal(name, err)
			}
		}
	}
}
