package spec

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/input/detect"
)

// summary is "format label[priority]@AC lines… -out-of-scope count".
func summary(s *Spec) string {
	parts := []string{string(s.Format)}
	for _, story := range s.Stories {
		var lines []string
		for _, ac := range story.ACs {
			lines = append(lines, strconv.Itoa(ac.Line))
		}
		parts = append(parts, fmt.Sprintf("%s[%s]@%s", story.Label, story.Priority, strings.Join(lines, ",")))
	}
	return strings.Join(parts, " ") + " -" + strconv.Itoa(len(s.OutOfScope))
}

var formatCases = []struct{ source, want string }{
	{"## User Stories\n### P1: Rent a bike ⭐ MVP\n**Acceptance Criteria**:\n1. a\n   - b\n\n2. c\n**Independent Test**: d\n- e\n## Out of Scope\n| A | Why |\n|-|-|\n| f | g |", "tlc [P1]@4,7 -1"},
	{"### Requirement 1\n#### Acceptance Criteria\n1. a\n```\n2. no\n```\n<!-- 3. no -->\n### Requirement 2: Dock\n#### Acceptance Criteria\n1. b", "kiro Requirement 1[]@3 Requirement 2[]@10 -0"},
	{"### ユーザーストーリー 1 - 貸出 （優先度： P2）\n**受け入れシナリオ**:\n1. a\n---\n- no", "speckit ユーザーストーリー 1[P2]@3 -0"},
	{"## User Scenarios & Testing\n### Primary User Story\nx\n### Acceptance Scenarios\n1. a\n### Edge Cases\n- no", "speckit []@5 -0"},
	{"## ADDED Requirements\n### Requirement: A\n- no\n#### Scenario: B\n- **WHEN** c\n## REMOVED Requirements\n### Requirement: D\n#### Scenario: E", "openspec []@4 -0"},
	{"## Epic 1\n### Story 1.10: A\n**Acceptance Criteria:**\n\n**Given** a\n\n**Then** b\n\n**AC2: Title**\n\n**Given** c\n**Then** d", "bmad Story 1.10[]@5,9 -0"},
	{"Funcionalidade: A\n Contexto:\n  Dado a\n Regra: B\n @x\n Cenário: C\n  Então d\n  \"\"\"\n  Cenário: no\n  \"\"\"\n Esquema do Cenário: E\n  Dado <f>\n  Exemplos:\n  | f |\n  | 1 |", "gherkin []@6,11 -0"},
	{"---\npriority: 'high'\n---\n## 0007. A\n### Requirements\n### Requirements\nR1. a\nR2. b\n- [x] **R3**: c\n- R1 again\n### Plan\nR4. no", "task 0007[high]@7,8,9 -0"},
	{"# A\nPriority: P2\n## US-1: B\n**Critérios de aceitação**\n- [ ] a\n\n**Prioridade**: Alta\n## US-2: C\n### 4. Acceptance criteria\n| ID | Text |\n|-|-|\n| AC-01 | b |\n## Non-goals\nprose\n- c\n  - d", "prd US-1[Alta]@5 US-2[]@12 -1"},
	{"# A\n## ✅ Acceptance Criteria\n### AC1: B\n- Given c\n- Then d\n### Errors\n- e\n- f", "prd []@3,7,8 -0"},
	{"## US-1: A\n- **Acceptance criteria:**\n  - a\n  - b\n- **Notes:** c\n## US-2: B\nAcceptance criteria:\n1. d", "prd US-1[]@3,4 US-2[]@8 -0"},
	{"# Story 1.1: A\n## Acceptance Criteria\n**AC1 — B:**\n- **Given** c\n- **Then** d\n\n**AC2 — E**\n- f\n- g\n\nPriority: a rule of the file wins over the default", "bmad Story 1.1[]@3,7 -0"},
	{"## US-1: A\n**Acceptance Criteria**\n- Given a\n- And b\n- When c\n- Then d\n- When e\n- Then f\n- When g, the app shall h\n- i", "prd US-1[]@3,7,9,10 -0"},
	{"## US-1: A\n### Acceptance Criteria\n```gherkin\nGiven a\nThen b\n\nGiven c\nThen d\n```\n## US-2: B\n### Acceptance Criteria\n```\nBackground:\n Given e\n@x\nScenario: F\n Given g\n Then h\n Given i\n```", "prd US-1[]@4,7 US-2[]@16 -0"},
	{"# A\n## Requirements\nR1. a\n## Acceptance Criteria\n```\nGiven b\n```", "task []@3 -0"},
	{"# A\n## US-1 B\n### Cenários\n#### 1. C\n* Dado d\n* Então e\n## Later\n### AC-7: F\n- g\n- h\n### Plan\n- i", "prd US-1[]@4 []@8 -0"},
	{"# Acceptance Criteria\n## Matrix\n| Id | Text |\n|-|-|\n| AC-1 | a |\n## Detail\n### AC-1: A\nb\n## Done\n- c", "prd []@7 -0"},
	{"## User Stories\n### P1.2: A\n**Acceptance Criteria**:\n1. a", "tlc [P1.2]@4 -0"},
}

func TestFormats(t *testing.T) {
	for _, c := range formatCases {
		for _, change := range []func(string) string{strings.Clone, norm.NFD.String, strings.ToUpper, strings.ToLower, strings.NewReplacer(" ", "\u00a0", "\n", "\x1b[0m\n\x1b[1m").Replace} {
			s, err := Parse("a.md", change(c.source))
			if err != nil {
				t.Errorf("%q: %v", change(c.source), err)
			} else if got := norm.NFC.String(summary(s)); !strings.EqualFold(got, c.want) {
				t.Errorf("%q:\n got %s\nwant %s", change(c.source), got, c.want)
			}
		}
		plain, _ := Parse("a.md", c.source)
		if titled, err := Parse("a.md", "Exported today\n\n"+c.source); err != nil || titled.acCount() != plain.acCount() || titled.Format != plain.Format {
			t.Errorf("%q with a title on top: %v", c.source, err)
		}
	}
}

func TestTextIsWordForWord(t *testing.T) {
	s, _ := Parse("a.md", "## Acceptance Criteria\n- [x] **BIKE-01**: a *b*\n  c\n  - d\n- **AC2: e** f\n- UTF-8 is kept")
	got := fmt.Sprintf("%v", s.Stories[0].ACs)
	if want := "[{BIKE-01 a *b*\nc\n  - d 2 4 []} {AC2 **e** f 5 5 []} { UTF-8 is kept 6 6 []}]"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestDoubtsAreSaid(t *testing.T) {
	const list = "## US-1: A\n**Acceptance Criteria**\n- a\n"
	for source, want := range map[string]string{
		list + "## US-2: B\nprose":                                          "4 \"US-2: B\" has no list of ACs",
		list + "## C\n**Acceptance Criteria**\n```gherkin\nGiven a\n```":    "inside a code fence",
		list + "## Requirements\nR1. b":                                     "5 these numbered requirements (1) rival",
		"## 0001. A\n### Requirements\nR1. a\n### Acceptance Criteria\n- b": "5 these acceptance criteria (1 item) rival",
		"---\npriority: P2\n---\n" + list + "\nPriority: P0":                `2 the priority here is "P2"`,
		list + "## Not in scope\n- b":                                       "4 \"Not in scope\" may list",
		list + "```\n- b":                                                   "4 this code fence never ends",
	} {
		if s, err := Parse("a.md", source); err != nil || !strings.Contains(fmt.Sprint(s.Notes), want) {
			t.Errorf("%q: %v %v", source, s.Notes, err)
		}
	}
}

func TestBadInput(t *testing.T) {
	if s, err := Parse("a.md", "# Ideas\n- a"); !errors.Is(err, ErrNoACs) || len(s.Lines) != 2 {
		t.Errorf("got %v", err)
	}
	if _, err := Parse("a.feature", "Feature: A\nScenario: B\nGiven c\nstray"); err == nil || !strings.HasPrefix(err.Error(), "a.feature:4: this is not valid Gherkin") {
		t.Errorf("got %v", err)
	}
}

func TestSelection(t *testing.T) {
	s, _ := Parse("a.md", "## US-9: Lock (P1)\n- a\n- b\n\nSome\nprose.\n```\nScenario: c\nGiven d\nScenario: e\n```")
	if story := s.SelectStory(1, 3); story.Title != "Lock" || story.Priority != "P1" || len(story.ACs) != 2 || story.ACs[1].Line != 3 {
		t.Errorf("got %+v", story)
	}
	if acs := s.SelectACs(5, 6); len(acs) != 1 || acs[0].Text != "Some\nprose." {
		t.Errorf("got %+v", acs)
	}
	if acs := s.SelectACs(7, 99); len(acs) != 2 || acs[0].Text != "Scenario: c\nGiven d" {
		t.Errorf("got %+v", acs)
	}
}

func TestMapping(t *testing.T) {
	for _, c := range []struct {
		format       Format
		labels, want string
	}{
		{SpecKit, "P1,P2,P3,P1", "P0? P1? P2?"},
		{TLC, "P0,P1", "P0 P1"},
		{PRD, "P1,P2", "P1 P2"},
		{PRD, "P0（必須）,P0.5,P3,", "P0 P1? P2? P0?"},
		{PRD, "Must have,Should,Low,Won't have", "P0? P1? P2? out of scope?"},
		{TLC, "P1.1,P1.2,P2.7", "P0? P0? P1?"},
		{Task, "low", "P0?"},
		{PRD, "P2,P3", "P0? P1?"},
	} {
		var got []string
		for _, mapped := range ProposeMapping(c.format, strings.Split(c.labels, ",")) {
			got = append(got, string(mapped.Priority)+map[bool]string{true: "?"}[mapped.Assumed()])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s %s: got %v, want %s", c.format, c.labels, got, c.want)
		}
	}
}

func TestSharedSamples(t *testing.T) {
	const dir = "../../../../shared/samples/specs"
	table, err := os.ReadFile(filepath.Join(dir, "EXPECTED.tsv"))
	if err != nil {
		t.Skip("no shared samples")
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		name, _, _ := strings.Cut(row, "\t")
		s, err := Read(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		var counts, priorities []string
		for _, story := range s.Stories {
			counts, priorities = append(counts, strconv.Itoa(len(story.ACs))), append(priorities, max(story.Priority, "-"))
		}
		if strings.Trim(strings.Join(priorities, ""), "-") == "" {
			priorities = []string{"-"}
		}
		last := s.Stories[len(s.Stories)-1].ACs
		got := fmt.Sprintf("%s\t%s\t%d\t%d\t%s\t%s\t%d\t%d\t%d", name, s.Format, len(s.Stories), s.acCount(), strings.Join(counts, ","),
			strings.Join(priorities, ","), s.Stories[0].ACs[0].Line, last[len(last)-1].Line, len(s.OutOfScope))
		if kind := detect.KindOf(s.Path, strings.Join(s.Lines, "\n"), HasKnownLayout); got != row || kind != detect.Spec {
			t.Errorf("a %s\n got %s\nwant %s", kind, got, row)
		}
	}
}

func TestTitlesLoseWhatEverySpecSays(t *testing.T) {
	for _, c := range []struct{ path, source, want string }{
		{"a.md", "# Bike hire — Specification\n## Acceptance Criteria\n- a", "Bike hire"},
		{"steering/返却/requirements.md", "# 要求内容\n## 受け入れ条件\n- a", "返却"},
		{"openspec/changes/add-docks/specs/hire/spec.md", "### Requirement: A\n#### Scenario: B", "hire (add-docks)"},
	} {
		if s, err := Parse(c.path, c.source); err != nil || s.Title != c.want {
			t.Errorf("%s: got %q, %v", c.path, s.Title, err)
		}
	}
}
