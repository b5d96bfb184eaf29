package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestOtherMarkupsAndTemplates(t *testing.T) {
	for _, c := range []struct{ path, source, want string }{
		{"a.txt", "h1. A\nh2. Acceptance Criteria\n# a\n## b\n# c\n{code}\n* no\n{code}\nh2. Links\n* no", "prd []@3,5 -0"},
		{"a.adoc", "= A\n== B\n.Acceptance Criteria\n. a\n.. b\n\n----\n* no\n----\n== C\n=== Acceptance Criteria\n* c", "prd []@4 []@12 -0"},
		{"a.rst", "===\n A\n===\n\nB\n===\n\nAcceptance criteria\n~~~~~~~~~~~~~~~~~~~\n#. a\n#. b\n\nOut of scope\n============\n* c", "prd []@10,11 -1"},
		{"a.md", "---\npriority: P1\n---\nAcceptance Criteria\n---\n- a", "prd [P1]@6 -0"},
		{"a.md", "# A\n## Acceptance Criteria\n\nGiven a, then b\n---\n- no", "prd []@4 -0"},
		{"a.txt", "Acceptance criteria\n - a\n\nTips\n - no", "prd []@2 -0"},
		{"a.md", "## Acceptance Criteria\n- a\n### Errors\n- b\n### Dev notes\n- no", "prd []@2,4 -0"},
		{"a.md", "## B\n**Acceptance Criteria**\n- AC-1: a\n## C\n- AC-2: b\n## Done\n- AC-01: a", "prd []@3 []@5 -0"},
		{"a.md", "### Requirement: A\n#### Scenario: B\n- WHEN c\n#### Error: D\n- WHEN e\n#### Why\nf", "openspec []@2,4 -0"},
		{"a.md", "## B\n### Current Behavior (Defect)\n1.1 WHEN a THEN b\n### Expected Behavior (Correct)\n2.1 WHEN a THEN it SHALL c\n2.2 WHEN d THEN it SHALL e", "kiro []@5,6 -0"},
		{"a.md", "# A\n## Capabilities\n- **CAP-1**\n  - **intent:** a\n  - **success:** b", "bmad []@3 -0"},
		{"a.md", "### FR-1: A\n**Consequences (testable):**\n- a\n- b", "bmad FR-1[]@3,4 -0"},
		{"a.md", "## I/O & Edge-Case Matrix\n| Scenario | Input | Expected |\n|-|-|-|\n| OK | a | b |", "bmad []@4 -0"},
		{"a.md", "## 1. 借\n优先级：低\n\n**验收标准**\n- a\n## B\n**Acceptance Criteria**\n- b", "prd 1[低]@5 []@8 -0"},
	} {
		s, err := Parse(c.path, c.source)
		if err != nil {
			t.Errorf("%q: %v", c.source, err)
		} else if got := summary(s); got != c.want || s.Guessed || strings.Join(s.Lines, "\n") != c.source {
			t.Errorf("%q:\n got %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestNoRequirementIsDroppedInSilence(t *testing.T) {
	strays := []string{
		"The dock SHALL lock.", "> A rider **MUST** pay.", "- WHEN it rains THEN it warns", "- [ ] AC-77: It beeps",
		"Given a dock\nWhen it is full\nThen it says so", "```gherkin\nScenario: Z\nGiven y\nThen z\n```",
		"| Case | Expected |\n|-|-|\n| full | refused |", "### Edge cases\n- A flat tyre", "### Scenario 9\nIt snows.",
	}
	for _, c := range formatCases {
		before, _ := Parse("a.md", c.source)
		if before.Format == Gherkin {
			continue
		}
		for _, stray := range strays {
			s, err := Parse("a.md", c.source+"\n\n# Appendix\n\n## Z\n\n"+stray)
			if err != nil {
				t.Fatal(err)
			}
			acs := s.allACs()
			for _, note := range s.Notes {
				acs = append(acs, note.LeftOut()...)
			}
			if !slices.ContainsFunc(acs, func(ac AC) bool { return ac.Line > len(before.Lines) }) {
				t.Errorf("%q is lost after %q", stray, c.source)
			}
		}
	}
	s, _ := Parse("a.feature", "Feature: A\n Scenario late:\n  When b\n  Then c\n Scenario: D\n  Then e")
	if len(s.Notes) != 1 || s.Notes[0].LeftOut()[0].Last != 4 {
		t.Errorf("steps under no scenario gave %v", s.Notes)
	}
}

func TestWhatIsNoRequirementIsNotNoted(t *testing.T) {
	s, _ := Parse("a.md", "# A\n## Acceptance Criteria\n1. a\n## Log\n- AC1: done\n- Use `MUST`\n## Out of scope\n- It SHALL fly")
	if len(s.Notes) > 0 {
		t.Errorf("got %v", s.Notes)
	}
}

func TestAFileWithNoACsIsDraftedFromItsLikeliestLines(t *testing.T) {
	for source, want := range map[string]string{
		"# A\n## Functional requirements\n- b\n- c\n## Success criteria\n- d\n## Risks\n- e": "prd []@3,4 -0",
		"# A\n## B\nIt MUST lock.\n## C\nIt SHOULD beep.":                                    "prd []@3 []@5 -0",
		"# A\n```gherkin\nScenario: B\nGiven c\nThen d\n```":                                 "prd []@3 -0",
		"# A\n## Wanted\n- A rider can pay\n- A dock can lock":                               "prd []@3,4 -0",
	} {
		s, err := Parse("a.md", source)
		if err != nil || summary(s) != want || !strings.Contains(fmt.Sprint(s.Notes), "the draft is made of") {
			t.Errorf("%q: %s, %v, %v", source, summary(s), s.Notes, err)
		}
		if recognise("a.md", source+"\n\nacceptance") != nil {
			t.Errorf("%q is listed as a spec", source)
		}
	}
	if s, err := Parse("a.md", "# Essay\nYou MUST read this."); !errors.Is(err, ErrNoACs) || len(s.Notes) != 1 {
		t.Errorf("got %v", err)
	}
}
