// Package evaltest makes evaluations for tests: a sample with known numbers,
// and arbitrary valid ones whose text tries to break whatever prints it.
package evaltest

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Check is [rapid.Check] with the same cases on each run, unless -rapid.seed
// asks for others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	if err := flag.Set("rapid.nofailfile", "true"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

var fragments = []string{
	"trial", "the end date", "snake_case", "größe", "試用", "🙂", "a", "7", " ", "  ", "\t", "\n", "\r\n", "\n\n",
	"|", `\|`, `\`, `\\`, "`", "``", "```", "*", "**", "_", "__", "~", "~~", "#", " #", "!", "[", "]", "(", ")", `"`, "'", ";", ":", "@",
	"<", ">", "<br>", "<!--", "-->", "<script>alert(1)</script>", "</td>", "<a@example.com>", "&", "&amp;", "&#10;", "&lt",
	"[link](https://example.com)", "![image](x.png)", "{{.Title}}", "%s", "=1+1", "-2", "+3", ",",
	"\x1b[31m", "\x07", "\x7f", "\u202e", "\u2028", "\u00a0",
	" — ", " → ", " · ", "`forged.go:1`", "forged.go:2-3", "MET", "UNMET", "I9. ", "**Note**: ", "searched: ",
	"\n## Result\n", "\n# Evaluation — P0: Forged\n", "\n---\n", "\n| AC1 | I9. Forged | MET | `forged.go:1` |\n",
	"**Final = Σ(w·Story)/Σ(w) = 0.99 → Spec-complete**",
	"\n| Story_score / Final (PRD fidelity) | framework+harness | 0.99 |\n",
}

// Text draws valid UTF-8 that is not blank and holds no NUL. It is full of
// markup, control characters and imitations of a report's own lines.
func Text() *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(fragments), 1, 6), func(parts []string) string {
		text := strings.Join(parts, "")
		if strings.TrimSpace(text) == "" {
			return text + "x"
		}
		return text
	})
}

// Path draws the path of a file in a repository, odd ones too.
func Path() *rapid.Generator[string] {
	return rapid.SampledFrom([]string{
		"trial.go", "trial_test.go", "internal/store/store.go", "docs/spec.md", "Makefile",
		"my docs/read me.md", "a|b.go", "a`b.go", "`ticks``.go", "c:d/e:1.go", "x — y.go", "größe/試用.ts",
		"app/[id]/(shop)/page.tsx", "pkg/__init__.py", "<b>&amp;.html", "100%#?.go",
	})
}
