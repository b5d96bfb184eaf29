package contract

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/scoring"
)

const sample = `---
sprintNumber: 1
feature: 'kiln"
# a comment: skipped
status: approved
criteria:
- id: CRIT-001
  dimension: edge_case_coverage
  description: Cone #6: a power cut is survived
  weight: 1
  passThreshold: The firing resumes within a minute
- id: CRIT-0002
  dimension: spec_fidelity
  description: [The door] stays locked while hot
  weight: 0.0
  passThreshold: It cannot open above 60 degrees
---
Body.
`

func TestDigest(t *testing.T) {
	for content, hashed := range map[string]string{
		"---\na: 1 \u00a0\n  status: x\n---\n\nbody \n": "---\na: 1\n---\n\nbody \n",
		"---\na: 1\n----":             "---\na: 1\n---\n-",
		"---\nstatus: x\n":            "---\nstatus: x\n",
		"\ufeff---\nstatus: x\n---\n": "\ufeff---\nstatus: x\n---\n",
	} {
		if want := Digest(fmt.Sprintf("%x", sha256.Sum256([]byte(hashed)))); digestOf(content) != want {
			t.Errorf("%q is not hashed as %q", content, hashed)
		}
	}
}

func TestInvalidContractsNameTheLine(t *testing.T) {
	for _, c := range []struct{ old, edit, want string }{
		{"---\n", "\n---\n", "c.md:1: there is no frontmatter"},
		{"---\n", "--- \n", "c.md:1: the first line must be --- and nothing else"},
		{"---\n", "\ufeff---\n", "byte-order mark"},
		{"sprintNumber: 1", `sprintNumber: "1"`, "c.md:2: sprintNumber must be a number"},
		{"feature: 'kiln\"\n", "", "feature is missing"},
		{"status: approved", "status: Approved", "c.md:5: status"},
		{"status: approved", "negotiationRound: 3", "0, 1 or 2"},
		{"status: approved", "owner: ana", "owner is not allowed"},
		{"status: approved", "scope:", "scope must be text"},
		{"weight: 1", "weight: .5", "c.md:10: weight"},
		{"weight: 1", "weight: 1.1", "from 0 to 1"},
		{"description: Cone", "description: >\n    Cone", "c.md:9: description"},
		{"CRIT-0002", "CRIT-001", "already used on line 7"},
		{"CRIT-0002", "CRIT-02", "three or more digits"},
		{"\n---\nBody", "\ncriteria:\n---\nBody", "criteria is empty"},
	} {
		if _, err := parse("c.md", strings.Replace(sample, c.old, c.edit, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.edit, err, c.want)
		}
	}
}

func TestBaselineDraft(t *testing.T) {
	contract, err := parse("c.md", sample)
	must(t, err)
	draft := contract.Baseline()
	if first := draft.Stories[0]; draft.Title != "kiln, sprint 1" || first.ACs[0].Text != "Cone #6: a power cut is survived" || first.Priority != scoring.P0 || draft.Stories[1].Priority != scoring.P2 {
		t.Errorf("got %+v", draft)
	}
	path := filepath.Join(t.TempDir(), "_ac-baseline.md")
	must(t, os.WriteFile(path, []byte(baseline.Format(draft)), 0o666))
	frozen, err := baseline.Freeze(path)
	if must(t, err); frozen.Baseline.Digest() != draft.Digest() {
		t.Errorf("it read back as %+v", frozen.Baseline)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSprint(t *testing.T) Sprint {
	project := gittest.At(t, t.TempDir())
	const feature = ".vcsdd/features/kiln"
	project.Write(map[string]string{
		feature + "/contracts/sprint-1.md": strings.ReplaceAll(sample, "\n", "\r\n"), feature + "/state.json": `{"sprintCount": 1}`,
		feature + "/specs/behavioral-spec.md": "Fire.\n", "src/deep/fire.go": "package deep\n",
	})
	sprint, err := FindSprint(project.Path(feature), 0)
	must(t, err)
	return sprint
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func replace(t *testing.T, path, old, edit string) {
	t.Helper()
	if !strings.Contains(read(t, path), old) {
		t.Fatalf("%s lacks %q", path, old)
	}
	must(t, os.WriteFile(path, []byte(strings.Replace(read(t, path), old, edit, 1)), 0o666))
}

var gap = Finding{scoring.Span{Path: "src/deep/fire.go", First: 1, Last: 1}, missingEdgeCase, scoring.Critical, "Nothing covers a broken thermocouple."}

func review(t *testing.T, s Sprint, findings ...Finding) *Review {
	r, err := s.StartReview("ana")
	must(t, err)
	for _, d := range Dimensions() {
		must(t, r.Cite(d, Passage{Span: scoring.Span{Path: s.ContractPath(), First: 7, Last: 11}}))
	}
	for _, finding := range findings {
		must(t, r.AddFinding(EdgeCaseCoverage, finding))
	}
	return r
}

func save(t *testing.T, r *Review) {
	_, err := r.Save(time.Now())
	must(t, err)
}

func reason(s Sprint) Reason {
	if refusal := s.Gate(); refusal != nil {
		return refusal.Reason
	}
	return ""
}

func TestFromFailToPassToAnEdit(t *testing.T) {
	s := newSprint(t)
	expect := func(want Reason) {
		t.Helper()
		if got := reason(s); got != want {
			t.Fatalf("got %v, want %q", s.Gate(), want)
		}
	}
	expect(NoVerdict)
	save(t, review(t, s, gap))
	expect(ReviewFailed)
	save(t, review(t, s, gap))
	for file, wants := range map[string][]string{
		"output/findings/FIND-002.json": {`"routeToPhase": "1a"`, `"lineRange": "1-1"`},
		"output/verdict.json":           {`"FIND-002"`, "Reviewed by ana"},
		"input/manifest.json":           {`"src/deep/fire.go"`, `"tests": []`, `"specs/behavioral-spec.md"`},
	} {
		for _, want := range wants {
			if !strings.Contains(read(t, s.reviewFile(file)), want) {
				t.Errorf("%s lacks %s", file, want)
			}
		}
	}
	replace(t, s.ContractFile(), "status: approved", "status: under-review\nnegotiationRound: 1")
	save(t, review(t, s))
	expect(NotApproved)
	replace(t, s.ContractFile(), "under-review", "approved")
	expect("")
	replace(t, s.ContractFile(), "Round: 1", "Round: 2")
	expect(DigestMismatch)
	var refusal *Refusal
	if _, err := s.StartReview("ana"); !errors.As(err, &refusal) || refusal.Reason != RoundLimit {
		t.Errorf("a third round: %v", err)
	}
	s.Number = 2
	expect(NoContract)
}

func TestGateOnEditedVerdicts(t *testing.T) {
	for _, c := range []struct {
		old, edit string
		want      Reason
	}{
		{`"iteration"`, `"convergenceSignals": {"evaluatedCriteria": ["CRIT-001"]}, "iteration"`, ""},
		{`"iteration"`, `"convergenceSignals": {"evaluatedCriteria": ["CRIT-001", "CRIT-001"]}, "iteration"`, VerdictInvalid},
		{`"location"`, `"by": "ana", "location"`, VerdictInvalid},
		{`"findings": []`, `"findings": ["FIND-001"]`, VerdictInvalid},
		{`"verdict": "PASS"`, `"verdict": "FAIL"`, VerdictInvalid},
		{`"overallVerdict": "PASS"`, `"overallVerdict": "FAIL"`, VerdictInvalid},
		{"spec_fidelity", "edge_case_coverage", VerdictInvalid},
		{`"contract"`, `"spec"`, NotContractReview},
		{`"contractPath": "`, `"contractPath": "./`, PathMismatch},
		{`"iteration": 1,`, "", IterationMismatch},
	} {
		s := newSprint(t)
		save(t, review(t, s))
		if replace(t, s.VerdictFile(), c.old, c.edit); reason(s) != c.want {
			t.Errorf("%s: got %v, want %q", c.edit, s.Gate(), c.want)
		}
	}
}

func TestAReviewRefusesWhatTheFormatCannotHold(t *testing.T) {
	r := review(t, newSprint(t))
	before := r.Clone()
	for name, edit := range map[string]func(*Finding){
		"category": func(f *Finding) { f.Category = "naming" }, "severity": func(f *Finding) { f.Severity = "" },
		"description": func(f *Finding) { f.Description = "Too short.          " },
		"file":        func(f *Finding) { f.Path = "../x" }, "lines": func(f *Finding) { f.Last = 2 },
	} {
		finding := gap
		if edit(&finding); r.AddFinding(EdgeCaseCoverage, finding) == nil || r.Outcome() != Pass {
			t.Errorf("a wrong %s was taken", name)
		}
	}
	must(t, r.Set(SpecFidelity, Judgement{}))
	if _, err := r.Save(time.Now()); err == nil || before.Outcome() != Pass {
		t.Errorf("with a dimension open: %v; the snapshot: %s", err, before.Outcome())
	}
}

func TestAFailedSaveLeavesTheEarlierReview(t *testing.T) {
	s := newSprint(t)
	save(t, review(t, s, gap))
	earlier, r := read(t, s.VerdictFile()), review(t, s, gap, gap)
	replace(t, s.ContractFile(), "Body", "Edited")
	if _, err := r.Save(time.Now()); !errors.As(err, new(*Refusal)) || read(t, s.VerdictFile()) != earlier {
		t.Errorf("after an edit: %v", err)
	}
	replace(t, s.ContractFile(), "Edited", "Body")
	must(t, errors.Join(os.Remove(s.VerdictFile()), os.Mkdir(s.VerdictFile(), 0o777)))
	_, err := r.Save(time.Now())
	if findings, _ := os.ReadDir(s.reviewFile("output/findings")); err == nil || len(findings) != 1 {
		t.Errorf("got %v, and %v", err, findings)
	}
}

func FuzzContract(f *testing.F) {
	f.Add(sample)
	f.Add("---\ncriteria:\n  - id: '\n---")
	f.Fuzz(func(t *testing.T, content string) {
		if contract, err := parse("c.md", content); err == nil && len(contract.Baseline().Stories) == 0 {
			t.Error("a valid contract drafts no story")
		}
	})
}
