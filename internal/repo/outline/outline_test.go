package outline

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

const samples = "testdata/languages.txtar"

func readSamples(t testing.TB) *txtar.Archive {
	archive, err := txtar.ParseFile(samples)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func parseText(name, text string) *Outline { return Parse(name, strings.Split(text, "\n")) }

func describe(o *Outline) string {
	var out strings.Builder
	for node := range o.All() {
		if node.Label != "" && node.Kind != Case {
			fmt.Fprintf(&out, "%d-%d %s\n", node.First, node.Last, node.Label)
		}
	}
	for _, test := range o.Tests {
		fmt.Fprintf(&out, "%d-%d test [%s] %s x%d\n", test.First, test.Last, test.Group, test.Name, test.Count)
	}
	return out.String()
}

func TestLanguages(t *testing.T) {
	archive := readSamples(t)
	for i := 0; i < len(archive.Files); i += 2 {
		source, want := archive.Files[i], &archive.Files[i+1]
		got := describe(parseText(source.Name, string(source.Data)))
		if os.Getenv("UPDATE_GOLDEN") != "" {
			want.Data = []byte(got)
		} else if got != string(want.Data) {
			t.Errorf("%s:\n%swant:\n%s", source.Name, got, want.Data)
		}
	}
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(samples, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEnclosingWidensStepByStep(t *testing.T) {
	for _, c := range []struct {
		name, text string
		line       int
		want       string
	}{
		{"a.go", "func f() {\n\tif ok {\n\t\tcall(a,\n\t\t\tb)\n\t\tother()\n\t}\n}", 4, "3-4 2-6 1-7"},
		{"a.go", "// f is.\nfunc f() {\n\tg()\n}", 1, "1-4"},
		{"a.go", "func f() {\nif ok {\ng()\n}\n}", 3, "2-4 1-5"},
		{"a.go", "func f() {\n\tswitch {\n\tcase a:\n\t\tg()\n\t\th()\n\tcase b:\n\t}\n}", 5, "3-5 2-7 1-8"},
		{"a.ts", "function f() {\n  if (a) {\n    g()\n    h()\n  } else {\n    k()\n  }\n}", 3, "2-5 2-7 1-8"},
		{"a.py", "class A:\n    @cached\n    def f(self):\n        if a:\n            g()\n\n        h()\nx = 1", 5, "4-5 2-7 1-7"},
		{"a.py", "class A:\n    def f(self):\n        ...\n    def g(self):\n        ...", 5, "4-5 1-5"},
		{"a.ts", "function f<\n  T,\n>(a: T) {\n  g()\n}", 4, "1-5"},
		{"a.rb", "def f\n  items.each do |i|\n    g i\n  end\nend", 3, "2-4 1-5"},
		{"a.cs", "void F()\n{\n    if (a)\n    {\n        G();\n    }\n}", 5, "3-6 1-7"},
		{"a.md", "# A\n## B\n- one\n  wraps\n  - two\n- three\n## C", 5, "3-5 2-6 1-7"},
		{"a.txt", "a\n  b\n    c\n  d\ne", 3, "2-3 1-4"},
		{"a.go", "var a = 1\n\nvar b = 2", 2, ""},
		{"a.go", "func broken( {\n\tg()\n}\n\nfunc f() {\n\tg()\n}", 6, "5-7"},
		{"a.py", "def broken(:\n    g()\n\ndef f():\n    g()", 5, "4-5"},
	} {
		o := parseText(c.name, c.text)
		var steps []string
		for first, last, ok := o.Enclosing(c.line, c.line); ok; first, last, ok = o.Enclosing(first, last) {
			steps = append(steps, fmt.Sprintf("%d-%d", first, last))
		}
		if got := strings.Join(steps, " "); got != c.want {
			t.Errorf("from line %d of\n%s\ngot %q, want %q", c.line, c.text, got, c.want)
		}
	}
}

func TestNameAt(t *testing.T) {
	o := parseText("a.ts", "class A {\n  f() {\n    log('x', {\n      a: 1,\n    })\n  }\n}\n\napp.get('/a', () => {\n  g()\n})")
	for line, want := range map[int]string{-1: "", 1: "class A", 4: "func f", 8: "", 10: "get /a", 99: ""} {
		if got := o.NameAt(line); got != want {
			t.Errorf("line %d is in %q, want %q", line, got, want)
		}
	}
}

// The Go parser is the oracle, on this project's own source.
func TestFunctionsAgreeWithTheGoParser(t *testing.T) {
	names, _ := filepath.Glob("../../*/*/*.go")
	if len(names) == 0 {
		t.Fatal("found no source")
	}
	for _, name := range names {
		content, _ := os.ReadFile(name)
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, name, content, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		var got, want []string
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok {
				want = append(want, fmt.Sprint(f.Name.Name, " ", positions.Position(f.Pos()).Line, positions.Position(f.End()).Line))
			}
		}
		for _, node := range parseText(name, string(content)).Nodes {
			if strings.HasPrefix(node.Label, "func ") {
				got = append(got, fmt.Sprint(node.Name, " ", node.First, node.Last))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
	}
}

func checkNesting(t *testing.T, nodes []*Node, after, last int) {
	for _, node := range nodes {
		if node.Doc <= after || node.First < node.Doc || node.Last < node.First || node.Last > last {
			t.Fatalf("node %d/%d-%d is not within %d-%d", node.Doc, node.First, node.Last, after+1, last)
		}
		checkNesting(t, node.Children, node.First, node.Last)
		after = node.Last
	}
}

func checkShape(t *testing.T, name, text string) {
	o, lines := parseText(name, text), strings.Count(text, "\n")+1
	checkNesting(t, o.Nodes, 0, lines)
	for _, test := range o.Tests {
		if test.Count < 1 || test.First < 1 || test.Last > lines || strings.TrimSpace(test.Name) == "" {
			t.Fatalf("%s: bad test %+v", name, test)
		}
	}
}

func TestEveryTruncationHasASoundOutline(t *testing.T) {
	for source := range slices.Chunk(readSamples(t).Files, 2) {
		name, text := source[0].Name, string(source[0].Data)
		for i := range len(text) {
			checkShape(t, name, text[:i])
			checkShape(t, name, text[i:])
		}
	}
}

func FuzzParse(f *testing.F) {
	for source := range slices.Chunk(readSamples(f).Files, 2) {
		f.Add(filepath.Ext(source[0].Name), string(source[0].Data))
	}
	f.Fuzz(checkShape)
}

// BenchmarkParse reports the speed on real code and on text made to be slow.
// A linear parser has a like speed at both sizes.
func BenchmarkParse(b *testing.B) {
	ordinary, _ := os.ReadFile("tables.go")
	for _, c := range [][3]string{
		{"ordinary", "a.go", string(ordinary)},
		{"open brackets", "a.ts", "it('a', () => {\n"},
		{"open templates", "a.ts", "`${"},
		{"open regexps", "a.ts", "(/["},
		{"open heredocs", "a.rb", "x <<~A\n"},
		{"annotations", "a.java", "@Test\n"},
		{"one table", "a.ts", "const c = [1]\nit.each(c)('a', () => {})\n"},
	} {
		for _, size := range []int{100_000, 1_000_000} {
			lines := strings.Split(strings.Repeat(c[2], size/len(c[2])), "\n")
			b.Run(fmt.Sprint(c[0], "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					Parse(c[1], lines)
				}
			})
		}
	}
}
