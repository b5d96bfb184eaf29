package align

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
)

func asReport(e *scoring.Evaluation) *scoring.Evaluation {
	e.Origin.Import = &scoring.ImportOrigin{}
	return e
}

func TestEvaluationsOfDifferentBaselinesSayWhatDiffers(t *testing.T) {
	other := evaltest.FromPattern("P1 ++/+ +/+", "P0 +/+")
	other.Baseline.Stories[0].ACs[0].Checks[0].Text = "Reworded"
	_, err := Align([]*Member{NewMember("a", evaltest.FromPattern("P0 +/++")), NewMember("b", other)})
	for _, want := range []string{"S2 is only in b", "S1.AC2 is only in b", "S1.AC1.I2 is only in b", "S1.AC1.T2 is only in a", "the priority of S1 differs", `"Reworded" in b`} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

func TestAReportPairsByTitleAndPosition(t *testing.T) {
	whole := evaltest.FromPattern("P0 +/+", "P0 ++/+")
	whole.Baseline.Stories[1].Title = "Second"
	ours := whole.Baseline.Stories[1].ACs[0].Checks
	ours[1].ID = "I7"
	report := asReport(evaltest.FromPattern("P0 +-/+"))
	report.Baseline.Stories[0].Title = "second"
	theirs := report.Baseline.Stories[0].ACs[0].Checks
	theirs[0].Text, theirs[1].Text, theirs[2].Text = "`"+strings.ToUpper(ours[0].Text)+"`.", "Other words", ours[2].Text
	m := NewMember("r.md", report)
	al, err := Align([]*Member{m, NewMember("a", whole)})
	if err != nil {
		t.Fatal(err)
	}
	if m.Judgement("S2.AC1.I7").Verdict != scoring.Unmet || m.Judgement("S1.AC1.I1").Verdict != scoring.Open {
		t.Errorf("paired as %v", m.localRefs)
	}
	if len(al.Differences) != 1 || !strings.Contains(al.Differences[0], `S2.AC1.I7`) || !strings.Contains(al.Differences[0], `"Other words" in r.md`) {
		t.Errorf("differences: %q", al.Differences)
	}
}

func TestReportsPairByTheirOwnNamesInAnyOrder(t *testing.T) {
	report := func(path, pattern string, labels ...string) *Member {
		e := asReport(evaltest.FromPattern(pattern))
		for i, label := range labels {
			ac := &e.Baseline.Stories[0].ACs[i]
			ac.Label, ac.Checks[0].Text, ac.Checks[1].Text = label, "It works", "It is tested"
		}
		return NewMember(path, e)
	}
	second := report("b.md", "P0 -/+ +/+ +/-", "fr 2", "FR-1", "FR-9")
	al, err := Align([]*Member{report("a.md", "P0 +/+ -/+ +/-", "FR-1", "FR-2", "FR-3"), second})
	if err != nil {
		t.Fatal(err)
	}
	if second.Judgement("S1.AC1.I1").Verdict != scoring.Met || second.Judgement("S1.AC2.I1").Verdict != scoring.Unmet {
		t.Errorf("paired as %v", second.localRefs)
	}
	if want := []string{`the name of S1.AC3 differs: "FR-3" in a.md, "FR-9" in b.md`}; !slices.Equal(al.Differences, want) {
		t.Errorf("differences: %q", al.Differences)
	}
}

func TestAnImportOntoAnotherBaselineIsRefused(t *testing.T) {
	imported := asReport(evaltest.FromPattern("P0 +/+"))
	imported.BaselineFile, imported.Baseline.Stories[0].ACs[0].Checks[0].Text = "_ac-baseline.md", "Sharper"
	if _, err := Align([]*Member{NewMember("a", evaltest.FromPattern("P0 +/+")), NewMember("b", imported)}); !strings.Contains(fmt.Sprint(err), "their digests are") {
		t.Errorf("error %v", err)
	}
}

func TestAReportOfAnotherChecklistIsRefused(t *testing.T) {
	longer, revised := NewMember("r.md", asReport(evaltest.FromPattern("P0 ++/+"))), NewMember("r.md", asReport(evaltest.FromPattern("P0 +/+")))
	revised.Evaluation.Baseline.Stories[0].ACs[0].Checks[0].Text, revised.recordedDigest = "Sharper", "abc"
	for want, report := range map[string]*Member{"the I-checks of S1.AC1 number 1 in a and 2 in r.md": longer, `"Sharper" in r.md`: revised} {
		if _, err := Align([]*Member{NewMember("a", evaltest.FromPattern("P0 +/+")), report}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

func TestNamesDiffer(t *testing.T) {
	var members []*Member
	for _, file := range []string{"ana x/one.eval.json", "Ana x/two.md", "bo left/e/bo.eval.json", "bo right/e/bo.eval.json", " nameless.md", "cy c.md"} {
		judge, path, _ := strings.Cut(file, " ")
		members = append(members, NewMember(path, &scoring.Evaluation{Details: scoring.Details{Judge: judge}}))
	}
	AssignNames(members, func(m *Member) string { return m.Evaluation.Judge })
	var got []string
	for _, m := range members {
		got = append(got, m.Name)
	}
	if want := []string{"ana (one)", "Ana (two)", "bo (left)", "bo (right)", "nameless", "cy"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
