package sidecar

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

const (
	folder     = ".kiro/specs/kiln/"
	plan       = "- [ ] 1. Heat\n- [ ] 2. Cool\n"
	approvedAt = "2026-05-04T08:00:00Z"
	later      = "2026-05-05T08:00:00Z"
)

// A fixture is a workspace on disk with the spec "kiln".
type fixture struct {
	Workspace
	t *testing.T
}

func newFixture(t *testing.T) fixture {
	f := fixture{Workspace{t.TempDir()}, t}
	f.write(folder+"requirements.md", "## Requirement 1: Heat\n")
	f.write(folder+"design.md", "See `kiln/fire.go`.\n")
	f.write(folder+"tasks.md", plan)
	return f
}

func (f fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) write(name, content string) {
	f.must(os.MkdirAll(filepath.Dir(f.Path(name)), 0o777))
	f.must(os.WriteFile(f.Path(name), []byte(content), 0o666))
}

// approve approves all three documents as they are now.
func (f fixture) approve(workflow Workflow) {
	var stages []string
	for _, stage := range []Stage{Requirements, Design, Tasks} {
		file := folder + string(stage) + ".md"
		data, err := f.ReadInside(file)
		f.must(err)
		entry := fmt.Sprintf(`"status": "approved", "file": %q, "approvedAt": %q, "approvedHash": %q`,
			file, approvedAt, specdoc.FileHash(data))
		if stage == Tasks {
			entry += fmt.Sprintf(`, "approvedPlanHash": %q`, specdoc.PlanHash(data))
		}
		stages = append(stages, fmt.Sprintf("%q: {%s}", stage, entry))
	}
	f.write(StatePath("kiln"), fmt.Sprintf(`{"schemaVersion": "1.0.0", "specName": "kiln", "specType": "feature",
		"workflowMode": %q, "status": "READY_FOR_IMPLEMENTATION", "createdAt": %q, "updatedAt": %[2]q, "stages": {%s}}`,
		workflow, approvedAt, strings.Join(stages, ",")))
}

// record stores a verified record of task 1, after change has edited it.
func (f fixture) record(id string, change func(*Record)) {
	r := &Record{
		SchemaVersion: "1.0.0", RunID: id, SpecName: "kiln", TaskID: "1", Status: Verified, Runner: LocalUser,
		ChangedFiles: []RecordedFile{}, Commands: []RecordedCommand{}, Violations: []string{}, Warnings: []string{},
		EvaluatedAt: later,
	}
	change(r)
	data, err := json.Marshal(r)
	f.must(err)
	f.write(EvidenceFolder("kiln")+"/1/"+id+".json", string(data))
}

func (f fixture) spec() *Spec {
	spec, err := f.ReadSpec("kiln")
	f.must(err)
	spec.AssessEvidence(map[string]bool{"rebased": true})
	return spec
}

func TestFindLooksUpward(t *testing.T) {
	f := newFixture(t)
	f.write("a/b/c.txt", "")
	if got, err := Find(f.Path("a/b")); err != nil || got.Root != f.Root {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Find(f.Path("absent")); err == nil || errors.Is(err, ErrNoWorkspace) {
		t.Errorf("a missing folder gives %v", err)
	}
}

func TestSpecNamesIgnoreLetterCaseAndFiles(t *testing.T) {
	f := newFixture(t)
	f.write(SpecsFolder+"/notes.md", "")
	if name, err := f.SpecName("KILN"); err != nil || name != "kiln" {
		t.Errorf("got %q, %v", name, err)
	}
	if _, err := f.SpecName("oven"); err == nil || !strings.HasSuffix(err.Error(), "use one of kiln") {
		t.Errorf("got %v", err)
	}
}

func TestASpecsTypeGoesByItsDocuments(t *testing.T) {
	f := newFixture(t)
	spec := f.spec()
	if spec.Type != FeatureSpec || spec.State != nil || spec.StateFault != nil || len(spec.Plan.Tasks) != 2 {
		t.Errorf("got %+v", spec)
	}
	f.write(folder+"Bugfix.md", "It cracks.\n")
	if spec := f.spec(); spec.Type != BugfixSpec || spec.PathOf(Bugfix) != folder+"Bugfix.md" {
		t.Errorf("got %s at %s", spec.Type, spec.PathOf(Bugfix))
	}
	f.must(os.RemoveAll(f.Path(folder)))
	f.write(folder+"notes.md", "")
	if spec := f.spec(); spec.Type != UnknownSpec || spec.Has(Tasks) || spec.PathOf(Tasks) != folder+"tasks.md" {
		t.Errorf("got %+v", spec)
	}
}

func TestDocumentsOutsideTheWorkspaceAreNotRead(t *testing.T) {
	f := newFixture(t)
	f.write("outer.md", "text")
	inner := Workspace{f.Path(folder)}
	for _, name := range []string{"../../../outer.md", f.Path("outer.md")} {
		if data, err := inner.ReadInside(name); err == nil {
			t.Errorf("%s gave %q", name, data)
		}
	}
}

func TestConfigDefaults(t *testing.T) {
	f := newFixture(t)
	if config, err := f.ReadConfig(); err != nil || len(config.Commands) > 0 {
		t.Errorf("no file gives %+v, %v", config, err)
	}
	f.write(ConfigPath, `{"verification": {"commands": [{"name": "unit", "argv": ["go", "test"]}]},
		"execution": {"protectedPaths": ["vendor/", "*.lock"]},
		"specjudge": {"verifiers": {"x": {"argv": ["x"], "timeoutMs": 2000, "sha256": "`+strings.Repeat("A", 64)+`"}}}}`)
	want := Config{
		Commands:  []Command{{Program{[]string{"go", "test"}, 10 * time.Minute}, "unit", true}},
		Protected: []Glob{"vendor/**", "*.lock"},
		Verifiers: map[string]Verifier{"x": {Program{[]string{"x"}, 2 * time.Second}, true, specdoc.Hash(strings.Repeat("a", 64))}},
	}
	if got, err := f.ReadConfig(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	f.write(ConfigPath, `{"verification": {"commands": [{"name": "unit", "argv": ["go test"]}]}}`)
	if _, err := f.ReadConfig(); err == nil || !strings.Contains(err.Error(), ConfigPath) {
		t.Errorf("a command line as argv gives %v", err)
	}
}

func TestAnInvalidPolicyGivesTheDefaults(t *testing.T) {
	for content, code := range map[string]string{
		`{"specName": "kiln", "mode": "strict"}`:                   "",
		`{"specName": "kiln", "mode": "strict"`:                    "POLICY_INVALID_JSON",
		`{"specName": "kiln", "mode": "strict", "impactAreas": 1}`: "POLICY_INVALID_SHAPE",
		`{"specName": "oven", "mode": "strict"}`:                   "POLICY_NAME_MISMATCH",
	} {
		f := newFixture(t)
		f.write(PolicyPath("kiln"), content)
		policy, valid := f.spec().Policy, code == ""
		if policy.FaultCode != code || (policy.Fault == nil) != valid || (policy.Mode == Strict) != valid {
			t.Errorf("%s: got %+v", content, policy)
		}
	}
}

func TestAnEditEndsTheApprovalsThatBuildOnIt(t *testing.T) {
	for _, c := range []struct {
		workflow      Workflow
		file, content string
		lapsed        []Stage
	}{
		{RequirementsFirst, "tasks.md", strings.Replace(plan, "[ ]", "[x]", 1), nil},
		{RequirementsFirst, "tasks.md", plan + "- [ ] 3. Sell\n", []Stage{Tasks}},
		{RequirementsFirst, "design.md", "new", []Stage{Design, Tasks}},
		{RequirementsFirst, "requirements.md", "new", []Stage{Requirements, Design, Tasks}},
		{DesignFirst, "design.md", "new", []Stage{Design, Requirements, Tasks}},
		{DesignFirst, "requirements.md", "new", []Stage{Requirements, Tasks}},
		{Quick, "requirements.md", "new", []Stage{Requirements, Tasks}},
		{Quick, "design.md", "new", []Stage{Design, Tasks}},
	} {
		f := newFixture(t)
		f.approve(c.workflow)
		f.write(folder+c.file, c.content)
		if spec := f.spec(); spec.State == nil || !slices.Equal(spec.State.Lapsed(), c.lapsed) {
			t.Errorf("%s, %s: got %v, %v", c.workflow, c.file, spec.State.Lapsed(), spec.StateFault)
		}
	}
}

func TestAnInvalidStateLeavesTheSpecUnmanaged(t *testing.T) {
	f := newFixture(t)
	f.write(StatePath("kiln"), "{}")
	if spec := f.spec(); spec.State != nil || spec.StateFault == nil || spec.State.InForce(Tasks) {
		t.Errorf("got %+v, %v", spec.State, spec.StateFault)
	}
}

func TestTheNewestAcceptedRecordDecides(t *testing.T) {
	f := newFixture(t)
	f.record("a-new", func(r *Record) { r.EvaluatedAt = "2026-06-01T00:00:00Z" })
	f.record("b-old", func(*Record) {})
	f.record("c-failed", func(r *Record) { r.EvaluatedAt, r.Status = "2026-07-01T00:00:00Z", "failed" })
	f.write(EvidenceFolder("kiln")+"/1/damaged.json", "{")
	f.write(EvidenceFolder("kiln")+"/1/notes.txt", "")
	e := f.spec().Evidence
	if e.Latest("1").RunID != "a-new" || e.Latest("2").Validity() != Missing {
		t.Errorf("got %+v and %+v", e.Latest("1"), e.Latest("2"))
	}
	if got := []int{len(e.Records), len(e.Valid()), len(e.ValidLatest()), len(e.Skipped)}; !slices.Equal(got, []int{3, 2, 1, 1}) {
		t.Errorf("records, valid, valid and newest, skipped: %v", got)
	}
}

func TestWhatARecordIsWorth(t *testing.T) {
	other := specdoc.FileHash(nil)
	context := func(c SpecContext) func(*Record) { return func(r *Record) { r.Context = &c } }
	current := SpecContext{
		PlanHash: specdoc.PlanHash([]byte(plan)), Fingerprint: specdoc.ParsePlan([]byte(plan)).Task("1").Fingerprint(),
	}
	for i, c := range []struct {
		change func(*Record)
		// want is the standing, or the code of the first reason for being stale.
		want string
	}{
		{func(*Record) {}, "valid"},
		{context(current), "valid"},
		{context(SpecContext{TaskText: "- [x] 1. Heat"}), "valid"},
		{func(r *Record) { r.Status = Unverified }, "missing"},
		{func(r *Record) { r.SpecName = "oven" }, "invalid"},
		{func(r *Record) { r.EvaluatedAt = "yesterday" }, "invalid"},
		{func(r *Record) { r.Status = ManuallyAccepted }, "invalid"},
		{func(r *Record) { r.ChangedFiles = []RecordedFile{{Path: `..\a`, ChangeType: "added"}} }, "invalid"},
		{func(r *Record) { r.TaskID = "9" }, "task-missing"},
		{func(r *Record) { r.Repository.HeadAfter = "rebased" }, "history-diverged"},
		{func(r *Record) { r.EvaluatedAt = "2026-05-03" }, "approved-after-evidence"},
		{context(SpecContext{Fingerprint: other}), "task-identity-changed"},
		{context(SpecContext{TaskText: "- [ ] 1. Warm"}), "task-identity-changed"},
		{context(SpecContext{DocumentHash: other}), "document-hash-changed"},
		{context(SpecContext{DesignHash: other}), "design-hash-changed"},
		{context(SpecContext{PlanHash: other}), "plan-hash-changed"},
	} {
		f := newFixture(t)
		f.approve(RequirementsFirst)
		f.record("run", c.change)
		record, code := f.spec().Evidence.Records[0], ""
		if record.Validity() == Stale {
			code = record.Stale[0].Code
		}
		if got := cmp.Or(code, string(record.Validity())); got != c.want {
			t.Errorf("case %d: got %s, want %s", i, got, c.want)
		}
	}
}

func TestARecordGoesStaleWithItsApproval(t *testing.T) {
	f := newFixture(t)
	f.approve(RequirementsFirst)
	f.record("run", func(r *Record) { r.Context = &SpecContext{PlanHash: specdoc.PlanHash([]byte(plan))} })
	f.write(folder+"design.md", "new")
	if stale := f.spec().Evidence.Latest("1").Stale; len(stale) != 1 || stale[0].Code != "stage-not-approved" {
		t.Errorf("got %+v", stale)
	}
}

func TestHasTest(t *testing.T) {
	for path, want := range map[string]bool{"a.spec.ts": true, "Tests/a.py": true, "latest/a.go": false} {
		if got := (&Record{ChangedFiles: []RecordedFile{{Path: path}}}).HasTest(); got != want {
			t.Errorf("%s: got %t", path, got)
		}
	}
	for _, passed := range []bool{true, false} {
		record := Record{Commands: []RecordedCommand{{Name: "unit", Argv: []string{"go", "test"}, Passed: passed}}}
		if record.HasTest() != passed {
			t.Errorf("a test command with passed=%t gives %t", passed, !passed)
		}
	}
}
