package anchors

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/templates"
)

func teamAnchor() Anchor {
	return Anchor{
		Lesson: "A key is not a value", Verdict: scoring.Unmet, Test: true, Level: scoring.E2E, Team: true,
		Check: "The page of a held tool says `unavailable`", Reason: "It passes for true | false <!-- alike",
		Excerpt: "\tif x {\n```\n## MET: not a heading\n\t}", Language: "go", From: "S1.AC1.T2", Source: "a_test.go:3-6",
	}
}

func TestBuiltInTeachesTwelveLessons(t *testing.T) {
	var verdicts []string
	for _, anchor := range BuiltIn() {
		verdicts = append(verdicts, string(anchor.Verdict))
		if anchor.Lesson == "" || anchor.Excerpt == "" || anchor.Language != "go" || anchor.Team {
			t.Errorf("incomplete: %+v", anchor)
		}
	}
	if got := strings.Join(verdicts, " "); got != "MET UNMET UNMET MET UNMET UNMET MET UNMET UNMET MET UNMET UNMET" {
		t.Fatal(got)
	}
}

func TestAddReadsBackOnceAndKeepsNotes(t *testing.T) {
	path := pathBeside(filepath.Join(t.TempDir(), "_ac-baseline.md"))
	if team, err := Load(path); team != nil || err != nil {
		t.Fatalf("a missing file gives %v, %v", team, err)
	}
	if err := os.WriteFile(path, []byte("\ufeff# Ours\r\n\r\n- Read before judging"), 0o666); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if err := Add(path, teamAnchor()); err != nil {
			t.Fatal(err)
		}
	}
	all, err := All(path)
	if err != nil || len(all) != 13 || !reflect.DeepEqual(all[0], teamAnchor()) {
		t.Fatalf("%d anchors, %v: %#v", len(all), err, all[0])
	}
	if content, _ := os.ReadFile(path); !strings.Contains(string(content), "- Read before judging\n") {
		t.Fatalf("the notes are gone:\n%s", content)
	}
}

func TestWritersAllSucceed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "_anchors.md")
	var writers sync.WaitGroup
	for i := range 6 {
		writers.Go(func() {
			anchor := teamAnchor()
			anchor.Reason = fmt.Sprint("reason ", i)
			if err := Add(path, anchor); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if team, err := Load(path); len(team) != 6 {
		t.Fatalf("%d anchors, %v", len(team), err)
	}
}

func TestHandWrittenFormsReadAlike(t *testing.T) {
	got, err := parse("a.md", "###\u00a0**met**: Kept\n* **T-Check (E2E):** It is\n  asserted\n* **reason**: Plain to see\n")
	want := []Anchor{{Lesson: "Kept", Verdict: scoring.Met, Test: true, Level: scoring.E2E, Check: "It is asserted", Reason: "Plain to see"}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%+v, %v", got, err)
	}
}

func TestFaultsNameTheirLineAndLeaveTheFile(t *testing.T) {
	for content, want := range map[string]string{
		"## MET: x\n- I-check: y\n":                     ":1: an anchor needs its reason",
		"\n## MET: x\n- Reason: y\n":                    ":2: an anchor needs its check",
		"## MAYBE: x\n- I-check: y\n":                   ":2: this check is under no anchor",
		"## MET: x\n- T-check (deep): y\n- Reason: z\n": `:2: "deep" is no level`,
		"## MET\n- I-check: y\n- I-check: z\n":          ":3: an anchor has one check",
		"## MET\n- I-check: y\n- Reason: z\n```\n":      ":4: the code fence is never closed",
		"<<<<<<< ours\n=======\n>>>>>>> theirs\n":       ":1: the file holds merge-conflict markers",
	} {
		path := filepath.Join(t.TempDir(), "_anchors.md")
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		err := Add(path, teamAnchor())
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != content {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestApplying(t *testing.T) {
	e := &scoring.Evaluation{Baseline: scoring.Baseline{Stories: []scoring.Story{{ID: "S1", ACs: []scoring.AC{{ID: "AC1", Checks: []scoring.Check{
		{ID: "I1", Text: "The total is rounded"},
		{ID: "I2", Text: "Duplicates are rejected"},
		{ID: "I3", Text: "The retention is configured by the owner"},
		{ID: "T1", Text: "The stored state is asserted", Level: scoring.Outcome},
		{ID: "T2", Text: "The total is asserted", Level: scoring.E2E},
		{ID: "T3", Text: "The pages of held tools are asserted", Level: scoring.E2E},
		{ID: "T4", Text: "The total is asserted", Level: scoring.E2E},
	}}}}}}}
	all := append([]Anchor{teamAnchor()}, BuiltIn()...)
	// The team's anchor is 0, and the built-in ones count from 1.
	for id, want := range map[scoring.CheckID][]int{
		"I1": {1, 4, 12}, "I2": {2, 1, 4, 12}, "I3": {6, 1, 4, 12},
		"T1": {7, 8, 9, 3, 11}, "T2": {0, 3, 11}, "T3": {0, 3, 11}, "T4": {3, 11}, "T9": nil,
	} {
		var got []int
		for _, anchor := range RelevantTo(all, e, scoring.Requirement("S1.AC1").Check(id)) {
			got = append(got, slices.IndexFunc(all, func(a Anchor) bool { return a.Lesson == anchor.Lesson }))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
	}
}

func TestPracticeRound(t *testing.T) {
	play := func(answer func(Anchor) scoring.Verdict) Outcome {
		round := NewRound(append(BuiltIn(), Anchor{Verdict: scoring.Met, Check: "has no code"}), 3)
		for anchor, left := round.Current(); left; anchor, left = round.Current() {
			round.Answer(answer(anchor))
		}
		return round.Outcome()
	}
	for _, c := range []struct {
		answer func(Anchor) scoring.Verdict
		want   string
		kappa  string
	}{
		{func(a Anchor) scoring.Verdict { return a.Verdict }, "You agreed with 12 of 12 anchors (1.00).", "1 true"},
		{func(Anchor) scoring.Verdict { return scoring.Met }, "You agreed with 4 of 12 anchors (0.33). You lean lenient: 8 false METs, 0 false UNMETs.", "0 true"},
		{func(Anchor) scoring.Verdict { return scoring.Unmet }, "You agreed with 8 of 12 anchors (0.67). You lean strict: 0 false METs, 4 false UNMETs.", "0 true"},
		{func(Anchor) scoring.Verdict { return scoring.Open }, "No anchor was judged.", "0 false"},
	} {
		if outcome := play(c.answer); outcome.String() != c.want || fmt.Sprint(outcome.Kappa.Value()) != c.kappa {
			t.Errorf("got %s with kappa %v, want %s", outcome, outcome.Kappa, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(templates.Anchors())
	f.Add(teamAnchor().markdown())
	f.Add("## met\n- t-check (:\n```")
	f.Fuzz(func(t *testing.T, content string) {
		all, _ := parse("a.md", content)
		for _, anchor := range all {
			if err := anchor.validate(); err != nil {
				t.Fatalf("%+v was read: %v", anchor, err)
			}
		}
	})
}
