package baseline

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

const sample = `# AC baseline: Courts

## S1 (P0): Book a court

### AC1
A member books a free court.

- I1: The booking is stored
- I2: The reply names the court
- T1 (e2e): The reply is asserted

### AC2
The rules are on the help page.

- I1: The page lists the rules
- T: waived, static text

## S2 (P1, assumed): Cancel

### AC1
A booking can be cancelled.

- I1: The court is freed
- T1 (outcome): The free court is asserted

## Out of scope
- Payment
`

func parse(t testing.TB, content string) *File {
	t.Helper()
	file, err := Parse("b.md", content)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func replaced(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }

func TestWaysOfTypingKeepTheDigest(t *testing.T) {
	want := parse(t, sample).Baseline.Digest()
	for name, content := range map[string]string{
		"letter case":     replaced("S1 (P0)", "s1 (p0)", "AC2", "ac2", "I1:", "i1:", "(e2e)", "(E2E)", "waived", "WAIVED", "Out of scope", "OUT OF SCOPE"),
		"bullets":         replaced("- I1", "* I1", "- I2", "2. I2", "- T1", "    + [ ] T1"),
		"no bullets":      replaced("- I1", "I1", "- I2", "•  I2", "- T1", "-T1"),
		"bold":            replaced("I1:", "**I1:**", "I2:", "**I2**:", "T1 (e2e):", "**T1 (e2e):**", "T1 (outcome)", "**T1** (outcome)", "### AC1", "### **AC1**"),
		"dashes":          replaced("I1:", "I1 -", "I2:", "I2 —", "):", ") –", "T: waived,", "T - waived:"),
		"level elsewhere": replaced("T1 (e2e):", "T1: [end-to-end]", "T1 (outcome):", "T1 outcome:"),
		"wrapped":         replaced("booking is stored", "booking\n  is stored", "names the", "names\nthe", "a free", "a\nfree"),
		"title on top":    "Exported checklist\n\n# Draft 2\n" + sample,
		"priority":        replaced("S1 (P0): Book a court", "S1: Book a court (P0)", "S2 (P1, assumed): Cancel", "S2 Cancel\nPriority: assumed P1"),
		"headings":        replaced("### AC2", "###AC 2", "## S2", "# S-2", "### AC1\n", "### AC1: "),
		"notes":           replaced("- I2", "<!-- - I9: not now -->\n- I2", "### AC2", "A note.\n\n---\n### AC2"),
		"list labels":     replaced("- I1", "I-checks:\n- I1", "- T1", "**T-checks:**\n- T1"),
	} {
		file := parse(t, content)
		if file.Err() != nil || file.Foreign || file.Baseline.Digest() != want {
			t.Errorf("%s: %v\n%s", name, file.Err(), file.Format())
		}
	}
}

func TestNoCheckIsLostInSilence(t *testing.T) {
	for line, problem := range map[string]string{
		"- The reply names the court":  "no check id",
		"- l2: The reply":              "no check id",
		"- I: The reply":               "cannot be read",
		"- I2.1: The reply":            "cannot be read",
		"- ~~I2: The reply~~":          "cannot be read",
		"> - I2: The reply":            "cannot be read",
		"#### I2: The reply":           "cannot be read",
		"- I1: The reply":              "duplicate id, first used on line 8",
		"- I2:":                        "no text",
		"- T2 (integration): It works": "no level",
		"<!-- - I2: The reply":         "never ends",
		"```":                          "never ends",
		"| I2 | The reply |":           "cannot be read",
	} {
		err := parse(t, replaced("- I2: The reply names the court", line)).Err()
		if err == nil || !strings.Contains(err.Error(), "b.md:9: ") || !strings.Contains(err.Error(), problem) {
			t.Errorf("%q: %v", line, err)
		}
	}
}

func TestAllFaultsComeAtOnce(t *testing.T) {
	file := parse(t, replaced("(P0)", "(P7)", "- T: waived, static text", "", "## S2", "## Stroy 2"))
	var lines []int
	for _, fault := range file.Faults {
		lines = append(lines, fault.Line)
	}
	if fmt.Sprint(lines) != "[3 12 20]" {
		t.Errorf("faults on %v:\n%v", lines, file.Err())
	}
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		"---\nspecjudge: 2\n---\n" + sample:                  "b.md:2: the baseline is in layout version 2",
		"---\nspecjudge: 1\nids: [\n---\n" + sample:          `b.md:3: the front matter's "ids"`,
		sample + "<<<<<<< a\n- x\n=======\n- y\n>>>>>>> b\n": "b.md:28: the file holds merge-conflict markers",
	} {
		if _, err := Parse("b.md", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Parse("b.md", "# Notes\n\n## OAuth2\n- a\n"); !errors.Is(err, ErrNotBaseline) {
		t.Errorf("got %v", err)
	}
}

func shape(b scoring.Baseline) string {
	var parts []string
	for _, story := range b.Stories {
		parts = append(parts, fmt.Sprintf("%s/%s/%t", story.ID, story.Priority, story.Assumed))
		for _, ac := range story.ACs {
			parts = append(parts, fmt.Sprintf("%s(%s)", ac.ID, ac.Label))
			for _, check := range ac.Checks {
				parts = append(parts, fmt.Sprintf("%s%s=%s", check.ID, check.Level, check.Text))
			}
			if ac.Waiver != "" {
				parts = append(parts, "waived")
			}
		}
	}
	return strings.Join(parts, " ")
}

var foreignCases = map[string]string{
	"# B\n## Pay\nI-checks:\n- a\n\x1b[1m## AC7 — Ship\x1b[0m\nI-checks:\n- b\n## Pack\n- I1. c\n## Pay\n- T1. d": "S1/P0/true AC1() I1=a T1=d AC2(AC7) I1=b waived AC3() I1=c waived",
	// Stories with ids like an AC's, counts with no wording, and a table of totals.
	"# Frozen AC baseline — Shop\n1. Rules.\n   **AC2's limit is new.**\n## K1 · P1 (w=2) — Pay (P2b) · [ASSUMED] limits\n| AC | Text | I-checks |\n|-|-|-|\n| K1-AC1 | x **and** y | **2** |\n\n" +
		"## K2 · P2 (w=0) — Ship\n| AC | Text | I-checks |\n|-|-|-|\n| K2-AC1 | z | **2**: one per box |\n# Totals\n| Story | ACs | I-checks |\n|-|-|-|\n| K1 Pay | 1 | 2 |\n": "S1/P1/false AC1(K1-AC1) I1=x I2=y waived S2/P2/false AC1(K2-AC1) I1=Part 1 of 2 (one per box): z I2=Part 2 of 2 (one per box): z waived",
	// MoSCoW, several checks in a line, and levels for T-checks.
	"## Epic 1\n### PAY-1 — Pay · Must · **w3**\n**AC-1-1** — *x*\n- I1: a · I2: b\n- T: `T-unit` (c + d) + `T-e2e`\n- *Note:* e\n### PAY-2 — Ship · Should\n**AC-2-1** — y\n- I1: f; I7: g\n- T: h\n": "S1/P0/true AC1(AC-1-1) I1=a I2=b T1unit=A test asserts the AC: T-unit (c + d) T2e2e=A test asserts the AC: T-e2e S2/P1/true AC1(AC-2-1) I1=f; I7: g T1=h",
	"# B\n## Code\n### Story A (P1): Pay\n#### AC1\n- I1. a\n## Tests\n### Story A\n#### AC1\n- T1. (integration, real queue) b\n":                                                                     "S1/P1/false AC1() I1=a T1e2e=(integration, real queue) b",
	"| Story | AC | Id | Check |\n|-|-|-|-|\n| S1 (P1) | AC1 | I1 | a |\n| S1 | AC1 | T1 | b |\n| S2 | AC1 | I1 | c |\n":                                                                               "S1/P1/false AC1() I1=a T1=b S2/P0/true AC1() I1=c waived",
	"## AC-US1 — Pay\nMaps: FR-1. Priority: P1 (ASSUMED).\n\n**I-checks:**\n1. a\n":                                                                                                                    "S1/P1/true AC1(AC-US1) I1=a waived",
	"Priority: ASSUMED P1\n## AC2 — Pay\nI-checks:\n- I1. a\n  b\n- I3. c\n\n**T-checks:**\n- T1. (unit) d\n## Edge cases\n- I1. no\n":                                                                 "S1/P1/true AC2() I1=a b I3=c T1unit=d",
	"## Story 1 — P1: Buy\n### M2-R4 — Pay\n**Implementation checks (binary):**\n1. a\n2. b\n#### T-checks (e2e required)\n1. c\n2. (unit) d\n":                                                        "S1/P1/false AC1(M2-R4) I1=a I2=b T1e2e=c T2unit=d",
	"## CART-01\nPrioridade: P0\n- I-04a: a\n- I-04b: shared with CART-07\n## CART-02\nPrioridade: P2\n- I-05: c\n- T-05: d\n":                                                                         "S1/P0/false AC1(CART-01) I1=a I2=shared with CART-07 waived S2/P2/false AC1(CART-02) I5=c T5=d",
	"All of it is P1.\n\n| AC | Line | Text | I-checks |\n|-|-|-|-|\n| A1-AC3 | 54 | x | **2**: (a) a; (b) b |\n| A1-AC4 | 55 | y | 1 |\n":                                                             "S1/P1/false AC1(A1-AC3) I1=a I2=b waived AC2(A1-AC4) I1=y waived",
	"## Code\n### AC1 — x\n| # | Check |\n|-|-|\n| I1 | a |\n## Tests\n### AC1\n| # | Level | Check |\n|-|-|-|\n| T1 | e2e | b |\n":                                                                    "S1/P0/true AC1() I1=a T1e2e=b",
}

func TestForeignLayouts(t *testing.T) {
	for content, want := range foreignCases {
		file := parse(t, content)
		if got := shape(file.Baseline); got != want || !file.Foreign || file.Err() != nil {
			t.Errorf("%s\n got %s\nwant %s\n%v", content, got, want, file.Err())
		}
		for _, recased := range []string{strings.ToUpper(content), strings.ToLower(content)} {
			if got := shape(parse(t, recased).Baseline); !strings.EqualFold(got, want) && !strings.Contains(content, "\x1b") {
				t.Errorf("%s\n got %s\nwant %s", recased, got, want)
			}
		}
	}
	for content, want := range map[string]string{
		"# B\nI-checks:\n- a\n## AC2\n- I1. b":                               "b.md:3: this check is under no AC",
		"## AC1\nI-checks:\n- a\n\nT-checks:\n- b\n\nShip\n\nI-checks:\n- c": "b.md:10: these I-checks come after",
	} {
		if err := parse(t, content).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
	miscounted := "| AC | Text | I-checks |\n|-|-|-|\n| AC1 | x | 3: (a) a; (b) b |\n"
	if err := parse(t, miscounted).Err(); err == nil || !strings.Contains(err.Error(), "b.md:3: the cell counts 3") {
		t.Errorf("got %v", err)
	}
}

func TestPublishedBaseline(t *testing.T) {
	const path = "../../../../shared/samples/reports/kterto-my-skills/_ac-baseline.md"
	if _, err := os.Stat(path); err != nil {
		t.Skip("no shared samples")
	}
	file, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	if acs, i, tests := Count(file.Baseline); acs != 7 || i != 38 || tests != 20 || !file.Foreign {
		t.Errorf("%d ACs, %d I-checks, %d T-checks", acs, i, tests)
	}
}

func TestLint(t *testing.T) {
	for line, want := range map[string]string{
		"I2: The name and the date are stored":           "[conjunction]",
		"I2: When a and b, the flag `x and y` is set":    "[]",
		"I2: Errors are handled properly or retried":     "[disjunction unobservable]",
		"I2: the booking is stored":                      "[repeated]",
		"I2 (unit): TODO - I3: more":                     "[placeholder run-together stray-level]",
		"T2: 適切に表示される":                                   "[unobservable missing-level]",
		"I2: The size is between 1 and 5, and is logged": "[conjunction polish]",
	} {
		rules := []Rule{}
		for _, hint := range Lint(parse(t, replaced("I2: The reply names the court", line)).Baseline) {
			if rules = append(rules, hint.Rule); hint.Name != "S1.AC1."+line[:2] {
				t.Errorf("%q: a hint on %s", line, hint.Name)
			}
		}
		if fmt.Sprint(rules) != want {
			t.Errorf("%q: got %v, want %s", line, rules, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(parse(f, sample).freeze().Format())
	for content := range foreignCases {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		file, err := Parse("b.md", strings.ToValidUTF8(content, ""))
		if err != nil || file.Err() != nil {
			return
		}
		Lint(file.Baseline)
		again := parse(t, Format(file.Baseline))
		if again.Err() != nil || again.Baseline.Digest() != file.Baseline.Digest() {
			t.Fatalf("%v\n%s", again.Err(), Format(file.Baseline))
		}
	})
}

func TestAnotherLayoutsLowPrioritiesAndRunOnChecks(t *testing.T) {
	file := parse(t, "# B\n## US1 — A (P3)\n**AC1.1** a\n- I1 held · I2 lit · I3 sent\n- T1 (unit) x · T2 (e2e) y\n")
	if _, i, tests := Count(file.Baseline); file.Err() != nil || i != 3 || tests != 2 || file.Baseline.Stories[0].Priority != "P2" {
		t.Errorf("%v\n%s", file.Err(), file.Format())
	}
	if _, err := Parse("b.md", "# B\n## Done\n- i18n strings are moved\n- I2C works\n"); err == nil {
		t.Error("a word was taken for a check's id")
	}
}
