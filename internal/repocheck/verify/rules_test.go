package verify_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/progress"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
	vt "github.com/specjudge/specjudge/internal/repocheck/verify/verifytest"
)

var (
	morning = time.Date(2026, 5, 4, 8, 0, 0, 0, time.UTC)
	noon    = morning.Add(4 * time.Hour)
	evening = noon.Add(6 * time.Hour)
)

type fixture struct {
	vt.Workspace
	verify.Options
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	w := vt.New(t)
	return &fixture{w, verify.Options{Dir: w.Dir, Select: verify.Single, Name: "kiln"}}
}

func (f *fixture) target() progress.Target { return progress.Target{Dir: f.Dir, Spec: "kiln"} }

func (f *fixture) approve(at time.Time, stages ...sidecar.Stage) {
	if len(stages) == 0 {
		stages = []sidecar.Stage{sidecar.Requirements, sidecar.Design, sidecar.Tasks}
	}
	for _, stage := range stages {
		_, err := f.target().Approve(stage, at)
		f.Must(err)
	}
}

// accept ticks a task at noon, and gives the path of its record.
func (f *fixture) accept(task specdoc.TaskID) string {
	record, err := f.target().Accept(f.T.Context(), task, "seen working", noon)
	f.Must(err)
	return record.Path
}

func (f *fixture) listFiles(record string, paths ...string) {
	var files []sidecar.RecordedFile
	for _, path := range paths {
		files = append(files, sidecar.RecordedFile{Path: path, ChangeType: "modified"})
	}
	f.EditJSON(record, func(r map[string]any) { r["changedFiles"] = files })
}

func (f *fixture) run() *verify.Report {
	report, err := verify.Run(f.T.Context(), f.Options)
	f.Must(err)
	return report
}

// brief names each diagnostic by its rule's number and its severity's letter: "4w 10e".
func brief(diagnostics []verify.Diagnostic) string {
	var words []string
	for _, d := range diagnostics {
		words = append(words, strings.TrimLeft(string(d.Rule), "SBV0")+string(d.Severity[:1]))
	}
	return strings.Join(words, " ")
}

const (
	passes = `{"name": "unit", "argv": ["git", "--version"]}`
	fails  = `{"name": "unit", "argv": ["git", "no-such-subcommand"]}`
	hangs  = `{"name": "unit", "argv": ["sleep", "20"], "timeoutMs": 1000`
	unit   = `"requiredVerificationCommands": ["unit"]`
)

// Each scenario's history is committed. Then comes the change, if it has one.
var scenarios = []struct {
	name, want      string
	outcome         verify.Outcome
	history, change func(*fixture)
}{
	{"clean", "", verify.Succeeded, func(f *fixture) { f.approve(morning); f.accept("2") }, nil},
	{"SBV001 two files", "1e 1e", verify.ThresholdExceeded, func(f *fixture) { f.Remove(vt.Design); f.Remove(vt.Tasks) }, nil},
	{"SBV001 any letter case", "", verify.Succeeded, func(f *fixture) { f.Git("mv", vt.Design, ".kiro/specs/kiln/Design.MD") }, nil},
	{"SBV002 plan edited", "2e", verify.ThresholdExceeded, func(f *fixture) { f.approve(morning); f.Append(vt.Tasks, "\n") }, nil},
	{"SBV002 progress", "", verify.Succeeded, func(f *fixture) { f.approve(morning); f.Replace(vt.Tasks, "[ ] 2", "[~] 2") }, nil},
	{"SBV002 file outside", "2e 3e", verify.ThresholdExceeded, func(f *fixture) { f.approve(morning); f.Replace(vt.State, vt.Design, "../design.md") }, nil},
	{"SBV003 undermined", "2e 3e 3e", verify.ThresholdExceeded, func(f *fixture) { f.approve(morning); f.Append(vt.Requirements, "\n") }, nil},
	{"SBV003 design first", "2e 3e", verify.ThresholdExceeded, func(f *fixture) {
		f.approve(morning, sidecar.Design, sidecar.Requirements, sidecar.Tasks)
		f.Append(vt.Requirements, "\n")
	}, nil},
	{"SBV003 unapproved", "3e", verify.ThresholdExceeded, func(f *fixture) {
		f.approve(morning, sidecar.Design)
		f.Replace(vt.State, "design-first", "requirements-first")
	}, nil},
	{"SBV004 no record", "4w", verify.Succeeded, func(f *fixture) { f.Replace(vt.Tasks, "[ ] 2", "[X] 2") }, nil},
	{"SBV004 flag beats override", "4e", verify.ThresholdExceeded, func(f *fixture) {
		f.Replace(f.accept("2"), `"specName": "kiln"`, `"specName": "other"`)
		f.SetPolicy(`"requireVerifiedTaskEvidence": true, "rules": {"SBV004": {"severity": "info"}}`)
	}, nil},
	{"SBV004 threshold", "4w", verify.ThresholdExceeded, func(f *fixture) { f.Replace(f.accept("2"), `"runner"`, `"Runner"`); f.FailOn = verify.OnWarning }, nil},
	{"SBV005 strict", "5e", verify.ThresholdExceeded, func(f *fixture) { f.SetPolicy(`"impactAreas": ["kiln/**"]`); f.Strict = true }, editBoth},
	{"SBV005 override in strict mode", "5i", verify.Succeeded, func(f *fixture) {
		f.SetPolicy(`"mode": "strict", "impactAreas": ["!shop/*"], "rules": {"SBV005": {"severity": "info"}}`)
	}, editBoth},
	{"SBV006 own and others", "6e 6e 6i", verify.ThresholdExceeded, func(f *fixture) { f.Put(vt.Config, `{"execution": {"protectedPaths": ["shop/"]}}`) }, func(f *fixture) {
		editBoth(f)
		f.Append(vt.Design, "More.\n")
		f.Put(".kiro/specs/kiln.md", "")
	}},
	{"SBV006 no spec selected", "14w", verify.Succeeded, func(f *fixture) {
		f.Put(vt.Config, `{"execution": {"protectedPaths": ["shop"]}}`)
		f.Select = verify.Changed
	}, func(f *fixture) { f.Append(vt.Shop, "\n") }},
	{"SBV007", "7e", verify.ThresholdExceeded, func(f *fixture) {
		f.Append(vt.Requirements, "## REQ-030 Vent\n")
		f.SetPolicy(`"requireRequirementTaskLinks": true`)
	}, nil},
	{"SBV008", "8w", verify.Succeeded, func(f *fixture) { f.Append(vt.Tasks, "- [ ] 3. Vent _Requirements: 1_\n- [ ] 4. Fix a typo\n") }, nil},
	{"SBV009", "9w 9i", verify.Succeeded, func(f *fixture) {
		f.Append(vt.Tasks, "  [R7], [req-07], and it covers 8.1\n")
		f.SetPolicy(`"rules": {"SBV009": {"severity": "info"}}`)
	}, nil},
	{"SBV010", "10e", verify.Succeeded, func(f *fixture) { f.Replace(vt.Tasks, "[ ] 1.", "[x] 1."); f.FailOn = verify.Never }, nil},
	{"SBV011 reworded", "11e", verify.ThresholdExceeded, func(f *fixture) { f.accept("2"); f.Replace(vt.Tasks, "Lock", "Bolt") }, nil},
	{"SBV011 by its line", "11e", verify.ThresholdExceeded, func(f *fixture) {
		f.Replace(f.accept("2"), "taskFingerprint", "other")
		f.Replace(f.accept("1.1"), "taskFingerprint", "other")
		f.Replace(vt.Tasks, "2. Lock", "2) Lock")
	}, nil},
	{"SBV011 amended", "11e", verify.ThresholdExceeded, func(f *fixture) {
		f.Replace(f.accept("1.1"), `"headAfter": "`, `"headAfter": "`+strings.Repeat("a", 40)+`", "was": "`)
		f.accept("2")
		f.Git("commit", "--amend", "-m", "other")
	}, nil},
	{"SBV012 failed", "12e", verify.ThresholdExceeded, func(f *fixture) { f.SetCommands(fails); f.SetPolicy(unit) }, nil},
	{"SBV012 optional", "", verify.Succeeded, func(f *fixture) {
		f.SetCommands(strings.Replace(fails, "{", `{"required": false,`, 1))
		f.SetPolicy(unit)
	}, nil},
	{"SBV012 not run", "12e", verify.ThresholdExceeded, func(f *fixture) { f.SetCommands(passes); f.SetPolicy(unit); f.Commands = verify.NoCommands }, nil},
	{"SBV012 disabled", "", verify.CouldNotStart, func(f *fixture) {
		f.SetCommands(`{"name": "unit", "argv": ["./absent"]}`)
		f.SetPolicy(unit + `, "rules": {"SBV012": {"enabled": false}}`)
	}, nil},
	{"SBV012 reused", "6i", verify.Succeeded, func(f *fixture) { f.SetCommands(passes); f.SetPolicy(unit); f.Commands = verify.NoCommands }, func(f *fixture) {
		f.Append(vt.Fire, "\n")
		_, err := f.target().Record(f.T.Context(), "2", time.Now, func(verify.CommandResult) {})
		f.Must(err)
	}},
	{"SBV013", "13e", verify.ThresholdExceeded, func(f *fixture) { f.SetPolicy(`"requiredVerificationCommands": ["unit", "unit"]`) }, nil},
	{"SBV014 gravest", "14w", verify.Succeeded, func(f *fixture) {
		f.Write(vt.Spec("wheel"))
		f.SetPolicy(`"rules": {"SBV014": {"severity": "info"}}`)
		f.Select = verify.All
	}, editBoth},
	{"SBV014 off", "", verify.Succeeded, func(f *fixture) { f.SetPolicy(`"rules": {"SBV014": {"enabled": false}}`); f.Select = verify.All }, editBoth},
	{"SBV015 approved again", "15e", verify.ThresholdExceeded, func(f *fixture) {
		f.approve(morning)
		f.accept("2")
		f.Append(vt.Design, "More.\n")
		f.approve(evening)
	}, nil},
	{"SBV015 by time", "15e", verify.ThresholdExceeded, func(f *fixture) { f.Replace(f.accept("2"), "specContext", "other"); f.approve(evening) }, nil},
	{"SBV016", "16e", verify.ThresholdExceeded, func(f *fixture) { f.approve(morning, sidecar.Requirements); f.accept("2") }, nil},
	{"SBV017", "17w", verify.Succeeded, func(f *fixture) {
		f.Replace(vt.Requirements, "holds the peak", "is tested at the peak")
		f.listFiles(f.accept("1.1"), "kiln/fire_test.go")
		f.listFiles(f.accept("1.2"), "kiln/Fire.Spec.ts")
		f.accept("2")
	}, nil},
	{"SBV018", "18w", verify.Succeeded, func(f *fixture) { f.Append(vt.Design, "`kiln/vent.go`, [vent](kiln/vent.go#top), `shop/`\n") }, nil},
	{"SBV019", "19w", verify.Succeeded, func(f *fixture) { f.listFiles(f.accept("2"), vt.Fire) }, editBoth},
	{"SBV019 own changes only", "14w 19w", verify.Succeeded, func(f *fixture) { f.accept("2"); f.Select = verify.Changed }, editBoth},
	{"SBV020", "20e", verify.InvalidPolicy, func(f *fixture) { f.SetPolicy(`"mode": null, "impactAreas": ["/kiln"]`); f.FailOn = verify.Never }, editBoth},
	{"SBV021", "21e", verify.NoComparison, func(f *fixture) { f.Comparison, _ = verify.ParseRange("gone.."); f.Name = "unknown" }, nil},
	{"SBV021 no merge base", "21e", verify.NoComparison, func(f *fixture) {
		f.Git("checkout", "--orphan", "island")
		f.Comparison, _ = verify.Range("main", "HEAD")
	}, nil},
	{"SBV022", "22w", verify.Succeeded, func(f *fixture) {
		f.Write(vt.Spec("wheel"))
		f.SetPolicy(`"impactAreas": ["{wheel,kiln}/*.go"]`)
		f.Select = verify.Changed
	}, func(f *fixture) { f.Append("wheel/fire.go", "\n") }},
	{"SBV023", "23e 6i 6i", verify.ThresholdExceeded, func(f *fixture) { f.approve(morning) }, func(f *fixture) {
		f.Replace(vt.Tasks, "Hold", "Soak")
		f.approve(evening)
	}},
	{"SBV024", "24e 4w", verify.ThresholdExceeded, func(f *fixture) { f.listFiles(f.accept("2"), `kiln\..\..\x`, "C:x") }, nil},
	{"SBV025", "25e", verify.TimedOut, func(f *fixture) { f.SetCommands(hangs + "}"); f.SetPolicy(unit) }, nil},
	{"SBV025 optional", "25w", verify.Succeeded, func(f *fixture) { f.SetCommands(hangs + `, "required": false}`); f.Commands = verify.AllCommands }, nil},
	{"SBV026 honours only warning", "26e 26w", verify.ThresholdExceeded, func(f *fixture) {
		f.SetPolicy(`"extensionVerifiers": [{"extension": "a", "required": true}, {"extension": "b"}], "rules": {"SBV026": {"severity": "info"}}`)
	}, nil},
}

func editBoth(f *fixture) {
	f.Append(vt.Fire, "\n")
	f.Append(vt.Shop, "\n")
}

func TestRules(t *testing.T) {
	for _, scenario := range scenarios {
		t.Run(scenario.name, func(t *testing.T) {
			f := newFixture(t)
			scenario.history(f)
			f.Save()
			if scenario.change != nil {
				scenario.change(f)
			}
			report := f.run()
			if got := brief(report.Diagnostics()); got != scenario.want || report.Outcome() != scenario.outcome {
				t.Errorf("got %q with outcome %d, want %q with %d\n%+v", got, report.Outcome(), scenario.want, scenario.outcome, report.Diagnostics())
			}
		})
	}
}

func TestEveryRuleFiresInAScenario(t *testing.T) {
	var fired []string
	for _, scenario := range scenarios {
		for word := range strings.FieldsSeq(scenario.want) {
			fired = append(fired, word[:len(word)-1])
		}
	}
	for _, rule := range verify.Rules() {
		if !slices.Contains(fired, strings.TrimLeft(string(rule.ID), "SBV0")) {
			t.Errorf("no scenario expects %s", rule.ID)
		}
	}
}
