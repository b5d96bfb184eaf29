package specdoc

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestCanonical(t *testing.T) {
	for written, want := range map[string]ID{
		" REQ-007 ": "7", "Requirements 3": "3", "ac_02-10": "2.10", "criterion.0": "0", "r4.1": "4.1",
		"soon": "", "-1": "", "1.": "", "R  1": "", "US-1": "", "1a": "",
	} {
		if got := canonical(written); got != want {
			t.Errorf("%q: got %q, want %q", written, got, want)
		}
	}
}

const catalogue = `# Requirement 9 is too high
## Requirement 1 — Heat
1. before the heading
### The acceptance criteria
  1) warms
  - a bullet after a number
  4. AC-40: is tested
### Notes
5. after the next heading
## R-2. Cool
### Acceptance Criteria ###
- shut
* locked
## Requirement 3. Dropped
## REQ 001 is taken
## req_05
#### Deeper
2. AC-41: counts, but not by that name
~~~
## Requirement 6
~~~
##### Requirement 7 is too deep
`

func TestAnEmptyItemIsNoCriterion(t *testing.T) {
	c := ParseCatalogue([]byte("## R1\n### Acceptance criteria\n- \n- shuts\n7. \n"))
	if got := fmt.Sprint(c.Written); got != "[R1 R1.1]" {
		t.Errorf("got %s", got)
	}
}

func TestLinesHiddenByANoBreakSpaceAreNoted(t *testing.T) {
	c := ParseCatalogue([]byte("## Requirement\u00a01\n## R2 fine\u00a0here\n### Acceptance\u00a0Criteria\n1.\u00a0shuts\nplain\u00a0prose\n"))
	plan := ParsePlan([]byte("- [ ] fine\u00a0here\n-\u00a0[ ] hidden\n"))
	if got := fmt.Sprint(c.Lookalikes, plan.Lookalikes); got != "[1 3 4] [2]" {
		t.Errorf("got %s", got)
	}
}

func TestCatalogue(t *testing.T) {
	c := ParseCatalogue([]byte(catalogue))
	if got, want := fmt.Sprint(c.Written), "[1 1.1 1.4 AC-40 R-2 R-2.1 R-2.2 req_05 req_05.2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if r := c.Owner("40"); r.Title != "Heat" || r.Line != 2 || !r.MentionsTests || c.Owner("2").MentionsTests || len(c.Dropped) != 1 {
		t.Errorf("got %+v, and %d dropped", r, len(c.Dropped))
	}
}

const plan = "_Requirements: 9_\n" +
	"- [x] 1) Heat [R1] [R2](link) _Requirements: 8_\n" +
	"\t* [-]* 1.1 Ramp, which Satisfies 1.2 and covers 3\n" +
	"    - _requirement: 1.1; soon, 1.1_ _Requirements: 7_\n" +
	"    + [?] Unnumbered\n" +
	"      Requirements: REQ-2, the rest\n" +
	"```` md\n- [x] 5. Fenced\n```\n````\n" +
	"- [ab] no task\n" +
	"- [ ] 1.2. Flat\n"

func describe(p *Plan) string {
	var out strings.Builder
	for _, task := range p.Tasks {
		fmt.Fprintf(&out, "%s[%s]%d@%d", task.ID, task.Box, len(task.Children), task.Line)
		for _, reference := range p.ReferencesOf(task) {
			fmt.Fprintf(&out, " %s/%s", reference.Written, reference.Method[:1])
		}
		out.WriteString("; ")
	}
	return out.String()
}

func TestPlanReadsAlikeHoweverItIsSaved(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + plan)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	const want = "1[x]2@2 R1/b; 1.1[-]0@3 1.2/k 1.1/u soon/u; line:5[?]0@5 REQ-2/r; 1.2[ ]0@12; "
	for _, saved := range []string{plan, "\ufeff" + strings.ReplaceAll(plan, "\n", "\r\n"), strings.ReplaceAll(plan, "\n", "\r"), string(wide)} {
		if got := describe(ParsePlan([]byte(saved))); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestHashes(t *testing.T) {
	opened := strings.NewReplacer("[x] 1)", "[ ] 1)", "[-]", "[ ]").Replace(plan)
	if PlanHash([]byte(plan)) != FileHash([]byte(opened)) {
		t.Error("the plan hash must open just the unfenced boxes of known states")
	}
	task := ParsePlan([]byte("- [ ] 3. A \"<b>\" & \\\t\u2028 é\x01!\n _Requirements: 1; 2, 1_\n")).Tasks[0]
	if want := "{\"id\":\"3\",\"title\":\"A \\\"<b>\\\" & \\\\\\t\u2028 é\\u0001!\",\"requirementRefs\":[\"1; 2\",\"1\"]}"; task.Fingerprint() != FileHash([]byte(want)) {
		t.Errorf("the fingerprint is not that of %s", want)
	}
}

func TestDesignPaths(t *testing.T) {
	design := "` ./a/b.go ` `a\\b.go` [c](c/d/?raw) `text/plain`\n" +
		"`a.go` `./b` `/x/y` `x/../y` `x/*.go` `x/f(y)` `x::y/z` `#x/y` [w](https://example.com/a) `go run x/y`\n"
	if got, want := fmt.Sprint(ParseDesignPaths([]byte(design))), "[{a/b.go 1 backtick-path} {text/plain 1 backtick-path} {c/d 1 markdown-link}]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestReadiness(t *testing.T) {
	for _, c := range []struct {
		check   func([]byte) []Fault
		content string
		want    int
	}{
		{DraftFaults, " \r\n", 1},
		{DraftFaults, "TODO\nsize: tbd\n<your name>\n", 3},
		{DraftFaults, "A todo list<br>with a <button> and List<T>\n```\nTODO\n```\n", 0},
		{RequirementFaults, "# Intro\n", 1},
		{RequirementFaults, "## R1\n### Acceptance criteria\n- a\n## Requirement 01\n", 2},
		{PlanFaults, "- a bullet\n", 1},
		{BugfixFaults, "## Actual behaviour\n## Desired Behavior\n", 0},
		{BugfixFaults, "## Current Behavior\nExpected Behavior\n", 1},
	} {
		if got := c.check([]byte(c.content)); len(got) != c.want {
			t.Errorf("%q: got %v, want %d", c.content, got, c.want)
		}
	}
}

func FuzzDocuments(f *testing.F) {
	for _, seed := range []string{plan, catalogue, "\ufeff- [é]\r```", "- [ ] \xff `a/b`"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		RequirementFaults(data)
		DraftFaults(data)
		ParseDesignPaths(data)
		for _, task := range ParsePlan(data).Tasks {
			if !task.SameLine(task.Text) {
				t.Errorf("%q is not its own line", task.Text)
			}
			if ticked, ok := Tick(data, task); ok && task.Box == " " && !strings.Contains(string(data), "\x00") && PlanHash(ticked) != PlanHash(data) {
				t.Errorf("ticking line %d changed the plan hash", task.Line)
			}
		}
	})
}
