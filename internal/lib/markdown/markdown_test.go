package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func outline(doc *Document) string {
	var lines []string
	for _, b := range doc.Blocks {
		line := fmt.Sprintf("%c%d-%d/%d %q", "PHIRFT"[b.Kind], b.Line, b.Last, b.Depth, b.Text)
		if b.Table != nil {
			line += fmt.Sprintf(" %q", b.Table.Header.Cells)
			for _, row := range b.Table.Rows {
				line += fmt.Sprintf(" %d%q", row.Line, row.Cells)
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

var blockCases = []struct{ name, source, want string }{
	{"headings and rules", "# A #\ntext\n---\n#no", `H1-1/0 "A"; P2-2/0 "text"; R3-3/0 ""; P4-4/0 "#no"`},
	{"lists", "x\n4. [x] a\n   b\n    - c\n-\n* d", `P1-1/0 "x"; I2-3/0 "a\n   b"; I4-4/1 "c"; I5-5/0 ""; I6-6/0 "d"`},
	{"fences", "      ````md\n```\n~~~~\n# no\n````\n# yes", "F1-5/0 \"```\\n~~~~\\n# no\"; H6-6/0 \"yes\""},
	{"comments", "a <!-- b --> `<!-- c -->`\n<!--\n# no\n\n-->\nd <!-- e", "P1-1/0 \"a  `<!-- c -->`\"; P6-6/0 \"d <!-- e\""},
	{"front matter under a title", "Title\n\n---\na: 1\n---\n# A", `P1-1/0 "Title"; H6-6/0 "A"`},
	{"rules are no front matter", "---\n# A\n---", `R1-1/0 ""; H2-2/0 "A"; R3-3/0 ""`},
	{"table", "x\n| a | b |\n|-|-|\n| `1|2` | 3\\|4 |\n| 5 |\n| 6 | 7 | 8 |\n\n| 9 | 0 |\n\n| c | d |\n|--|--|",
		"P1-1/0 \"x\"; T2-8/0 \"\" [\"a\" \"b\"] 4[\"`1|2`\" \"3|4\"] 5[\"5\"] 6[\"6\" \"7\" \"8\"] 8[\"9\" \"0\"]; T10-11/0 \"\" [\"c\" \"d\"]"},
	{"stray backticks", "a|b\n--|--\n`x|y`", "T1-3/0 \"\" [\"a\" \"b\"] 3[\"`x\" \"y`\"]"},
	{"no-break spaces", "#\u00a0A\n-\u00a0b", `H1-1/0 "A"; I2-2/0 "b"`},
	{"quote", "> - a\n>   - b", `I1-1/0 "a"; I2-2/1 "b"`},
}

func TestBlocks(t *testing.T) {
	for _, c := range blockCases {
		for _, source := range []string{c.source, "\ufeff" + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			doc, err := Parse("a.md", source)
			if err != nil {
				t.Fatal(err)
			}
			if got := outline(doc); got != c.want {
				t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
			}
		}
	}
}

func TestContext(t *testing.T) {
	doc, _ := Parse("a.md", "---\nPriority: 'P1' # top\n---\n# A\n### B\n## C\n- x\n  y\n")
	if value, line := doc.FrontMatter.Value("priority"); value != "P1" || line != 2 {
		t.Errorf("priority %q on line %d", value, line)
	}
	last := slices.Collect(doc.ByLine)[4]
	if last.Text != "y" || last.Line != 8 || last.Depth != 1 || last.Under.Text != "C" || last.Under.Parent.Text != "A" {
		t.Errorf("got %+v", last)
	}
}

func TestNestingLimit(t *testing.T) {
	var stairs strings.Builder
	for i := range MaxDepth + 1 {
		stairs.WriteString(strings.Repeat("  ", i) + "- a\n")
	}
	for _, source := range []string{strings.Repeat(">", 5000), strings.Repeat("- ", 5000) + "a", stairs.String()} {
		if _, err := Parse("a.md", source); err == nil || !strings.Contains(err.Error(), "100 deep") {
			t.Errorf("%.10q: %v", source, err)
		}
	}
}

func TestPlain(t *testing.T) {
	for source, want := range map[string]string{
		"**MET** — `a_b*` [x](y)":      "MET — a_b* x",
		"snake_case_name <id>a<br>b":   "snake_case_name <id>a b",
		`\*a\* &amp;lt; \&amp; &#124;`: "*a* &lt; &amp; |",
	} {
		if got := Plain(source); got != want {
			t.Errorf("Plain(%q) = %q, want %q", source, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range blockCases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		doc, err := Parse("a.md", source)
		if err != nil {
			return
		}
		last := 0
		for block := range doc.ByLine {
			if block.Line <= last || block.Last < block.Line || block.Last > len(doc.Lines) {
				t.Fatalf("block %+v after line %d", block, last)
			}
			last = block.Last
			Plain(block.Text)
		}
	})
}

// BenchmarkHostile shows that ten times the input costs about ten times as much.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range []string{"[a](", "*a _", "`a``", "a <!--\n", "- a\n", "|a|\n|-|\n", "a\n", "<a:"} {
		for _, n := range []int{10_000, 100_000} {
			source := strings.Repeat(unit, n)
			b.Run(fmt.Sprintf("%q/%d", unit, n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					doc, _ := Parse("a.md", source)
					Plain(doc.Blocks[0].Text)
				}
			})
		}
	}
}
