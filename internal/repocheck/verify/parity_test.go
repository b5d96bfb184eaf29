package verify_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	vt "github.com/specjudge/specjudge/internal/repocheck/verify/verifytest"
)

func TestARequirementWhoseIDACriterionTookIsStillReferredTo(t *testing.T) {
	f := newFixture(t)
	f.Append(vt.Requirements, "\n### Requirement 1.1: Part of the first\n")
	f.Save()
	if got := brief(f.run().Diagnostics()); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestEvidenceIsHeldToTheLastTaskWithItsID(t *testing.T) {
	f := newFixture(t)
	f.accept("2")
	f.Append(vt.Tasks, "- [ ] 2. Another\n")
	f.Save()
	if report := f.run(); brief(report.Diagnostics()) != "11e" || !strings.Contains(fmt.Sprint(report.Warnings), "renumber one") {
		t.Errorf("got %q, and the warnings %q", brief(report.Diagnostics()), report.Warnings)
	}
}

func TestSupportingFactsAreThoseThatPipelinesRead(t *testing.T) {
	f := newFixture(t)
	f.approve(morning)
	f.listFiles(f.accept("2"), "../x")
	f.SetCommands(`{"name": "quiet", "argv": ["git", "diff", "--quiet", "--no-index", ".kiro", "kiln"]}`)
	f.SetPolicy(`"requiredVerificationCommands": ["quiet", "absent"]`)
	f.Append(vt.Requirements, "\n### REQ-030 Glaze\n\n1. It shines\n")
	f.Append(vt.Tasks, "- [ ] 3. More\n  - _Requirements: 9_\n")
	f.approve(evening)
	f.Append(vt.Design, "\n")
	byRule := map[string]verify.Diagnostic{}
	for _, d := range f.run().Diagnostics() {
		byRule[string(d.Rule)] = d
	}
	for rule, want := range map[string]string{
		"SBV003": `"prerequisites":["requirements","design"]`,
		"SBV007": `"criteria":["REQ-030.1"]`,
		"SBV009": `"REQ-030","REQ-030.1"]`,
		"SBV012": `"stderrTail":""`,
		"SBV013": `"file":null,"evidence":{"command":"absent"`,
		"SBV024": `"file":null,"evidence":{"paths"`,
	} {
		if got, _ := json.Marshal(byRule[rule]); !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %s: %s", rule, want, got)
		}
	}
}

func TestAnEscapingRecordIsFiledUnderItsFoldersTask(t *testing.T) {
	f := newFixture(t)
	first := f.accept("2")
	later := strings.Replace(first, "manual-", "z-", 1)
	f.Put(later, strings.Replace(f.Read(first), `"taskId": "2"`, `"taskId": "9"`, 1))
	f.listFiles(later, "../x")
	diagnostics := f.run().Diagnostics()
	at := slices.IndexFunc(diagnostics, func(d verify.Diagnostic) bool { return d.Rule == "SBV024" })
	if at < 0 || *diagnostics[at].Task != "2" {
		t.Errorf("got %+v", diagnostics)
	}
}

func TestARecordWithAMalformedHashIsSkipped(t *testing.T) {
	f := newFixture(t)
	f.Replace(f.accept("2"), `"taskFingerprint": "`, `"taskFingerprint": "x`)
	f.Save()
	if report := f.run(); brief(report.Diagnostics()) != "4w" || report.Specs[0].Evidence.Invalid != 1 {
		t.Errorf("got %q, and the counts %+v", brief(report.Diagnostics()), report.Specs[0].Evidence)
	}
}
