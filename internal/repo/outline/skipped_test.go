package outline

import (
	"strings"
	"testing"
)

func TestIsSwitchedOff(t *testing.T) {
	// The line that calls check is asked about, with the mark and without it.
	for _, c := range [][3]string{
		{"a.ts", "describe%('a', () => {\n  it('b', () => {\n    check()\n  })\n})", ".skip"},
		{"a.ts", "%it('b', () => {\n  check()\n})", "x"},
		{"a.ts", "%\ncheck()\n// */", "/*"},
		{"a.go", "func TestA(t *testing.T) {\n\t%\n\tif slow {\n\t\tt.Skip()\n\t}\n\tcheck()\n}", "t.Skip(`later`)"},
		{"a.py", "%\n@pytest.mark.skipif(slow)\nclass TestA:\n    def test_a(self):\n        check()", "@pytest.mark.skip(reason='x')"},
		{"a.java", "class A {\n  @Test %\n  void a() {\n    check();\n  }\n}", "@Disabled"},
		{"a.cs", "class A {\n  [Fact%]\n  void A() {\n    check();\n  }\n}", `(Skip = "x")`},
		{"a.rs", "#[test]\n%\nfn a() {\n    check();\n}", "#[ignore]"},
		{"a.php", "it('a', function () {\n    check();\n})%;", "->skip()"},
		{"a.dart", "test(\n  'a',\n  () {\n    check();\n  },\n  %\n);", "skip: true,"},
		{"a.rb", "it 'a' do\n  %\n  check()\nend", "skip 'later'"},
	} {
		above, _, _ := strings.Cut(c[1], "check()")
		line := strings.Count(above, "\n") + 1
		for mark, want := range map[string]bool{c[2]: true, "": false} {
			text := strings.Replace(c[1], "%", mark, 1)
			if got := parseText(c[0], text).IsDisabled(line, line); got != want {
				t.Errorf("got %v for\n%s", got, text)
			}
		}
	}
	if parseText("a.ts", "// one\ncheck()\n// two").IsDisabled(1, 3) {
		t.Error("code between comments is off")
	}
}
