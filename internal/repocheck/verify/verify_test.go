package verify_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
	vt "github.com/specjudge/specjudge/internal/repocheck/verify/verifytest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func changes(report *verify.Report) string {
	var words []string
	for _, change := range report.Specs[0].ChangedFiles {
		words = append(words, fmt.Sprint(change.Type, " ", change.Path))
	}
	return strings.Join(words, ", ")
}

func TestTheThreeComparisons(t *testing.T) {
	f := newFixture(t)
	f.Git("tag", "-a", "-m", "v1", "v1")
	f.Commit("on main", map[string]string{"main.txt": "a\n"})
	f.Git("checkout", "-b", "work", "v1")
	f.Git("mv", vt.Shop, "shop/cost.go")
	f.Save()
	original := f.Read(vt.Fire)
	f.Append(vt.Fire, "// staged, then undone\n")
	f.Git("add", vt.Fire)
	f.Write(map[string]string{vt.Fire: original, "né w.bin": "\x00"})
	f.Git("pack-refs", "--all")
	index := f.Read(".git/index")
	for want, comparison := range map[string]verify.Comparison{
		"untracked né w.bin":    {},
		"modified kiln/fire.go": {Mode: verify.Staged},
		"renamed shop/cost.go":  {Mode: verify.Diff, Base: "main", Head: "HEAD"},
		"added main.txt":        {Mode: verify.Diff, Base: "v1", Head: "main"},
		"":                      {Mode: verify.Diff, Base: "main", Head: "HEAD~1"},
	} {
		if f.Comparison = comparison; changes(f.run()) != want {
			t.Errorf("%+v: got %q, want %q", comparison, changes(f.run()), want)
		}
	}
	if f.Read(".git/index") != index || strings.Contains(f.Git("status", "--short"), ".specbridge") {
		t.Error("verifying wrote to the repository")
	}
}

func TestStagedSeesTheIndexOfAPreCommitHook(t *testing.T) {
	w := vt.New(t)
	clean := w.Read(".git/index")
	w.Append(vt.Fire, "\n")
	w.Git("add", vt.Fire)
	w.Write(map[string]string{".git/next-index": w.Read(".git/index"), ".git/index": clean})
	t.Setenv("GIT_INDEX_FILE", ".git/next-index")
	f := fixture{w, verify.Options{Dir: w.Dir, Select: verify.Single, Name: "kiln", Comparison: verify.Comparison{Mode: verify.Staged}}}
	if got := changes(f.run()); got != "modified kiln/fire.go" {
		t.Errorf("got %q", got)
	}
}

func TestShallowCloneIsToldToFetch(t *testing.T) {
	f := newFixture(t)
	f.Save()
	f.Dir = filepath.Join(t.TempDir(), "clone")
	f.Git("clone", "--depth=1", "file://"+filepath.ToSlash(f.Repo.Dir), f.Dir)
	f.Comparison, _ = verify.Range("HEAD~1", "HEAD")
	if d := f.run().Global[0]; !strings.Contains(d.Message, "fetch-depth: 0") || d.Evidence["shallowClone"] != true {
		t.Errorf("got %+v", d)
	}
}

func TestWorkspaceBelowTheGitRoot(t *testing.T) {
	f := newFixture(t)
	f.approve(morning)
	f.Put("app/.keep", "")
	f.Save()
	f.Git("mv", ".kiro", ".specbridge", "kiln", "app")
	base := f.Save()
	editAll := []string{"app/" + vt.Fire, "app/" + vt.Tasks, vt.Shop}
	for _, path := range editAll {
		f.Append(path, "\n")
	}
	f.Write(map[string]string{"app/new.txt": "", "outside.txt": ""})
	f.Dir = f.Path("app/kiln")
	report := f.run()
	if got, want := changes(report), "modified "+vt.Tasks+", modified kiln/fire.go, untracked new.txt"; got != want || brief(report.Diagnostics()) != "2e 23e 6i" {
		t.Errorf("got %q with %s, want %q", got, brief(report.Diagnostics()), want)
	}
	inspection, err := verify.Inspect(t.Context(), verify.InspectRequest{Root: f.Repo.Dir, Base: scoring.Commit(base), Worktree: true, Near: f.Path("app/" + vt.Design)})
	f.Must(err)
	if path, _ := inspection.Diagnostics[0].Where(); path != "app/"+vt.Tasks || !slices.Equal(inspection.Unmapped, []string{"app/new.txt"}) {
		t.Errorf("got %s and %v", path, inspection.Unmapped)
	}
}

func TestWarnings(t *testing.T) {
	f := newFixture(t)
	f.Commit("more", map[string]string{".kiro/steering/style.md": "Keep it short.\n", vt.State: "{}"})
	f.Git("mv", ".kiro/steering/style.md", "style.md")
	f.Append(vt.Requirements, "## Requirement 3. Vent\n")
	f.Append(vt.Tasks, "-\u00a0[x] 3. Vent\n")
	f.SetPolicy(`"mode": "strict"`)
	f.accept("2")
	warnings := strings.Join(f.run().Warnings, "\n")
	for _, want := range []string{"counts as unmanaged", "requirements.md:8: this heading is dropped", "tasks.md:8: this line is no task", "edits a policy", "edits evidence", "renamed to an unprotected path"} {
		if !strings.Contains(warnings, want) {
			t.Errorf("no %q in:\n%s", want, warnings)
		}
	}
}

func TestRefs(t *testing.T) {
	for _, written := range []string{"main", "...HEAD", "-x..y", "a b..c", "a..b:c", "a..b*", strings.Repeat("a", 257) + "..b"} {
		if _, err := verify.ParseRange(written); err == nil {
			t.Errorf("%q was taken", written)
		}
	}
	if c, err := verify.ParseRange("v1.2..HEAD~1"); err != nil || c.Base != "v1.2" || c.Head != "HEAD~1" {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestInspectRunsAndWritesNothing(t *testing.T) {
	f := newFixture(t)
	f.SetCommands(`{"name": "unit", "argv": ["touch", "ran"]}`)
	f.EditJSON(vt.Config, func(config map[string]any) {
		config["specjudge"] = map[string]any{"verifiers": map[string]any{"glaze": map[string]any{"argv": []string{"touch", "ran"}}}}
	})
	f.SetPolicy(unit + `, "impactAreas": ["shop/**"], "extensionVerifiers": [{"extension": "glaze"}]`)
	f.Append(vt.Design, "See `kiln/vent.go`.\n")
	base := f.Save()
	editBoth(f)
	head := f.Commit("work", map[string]string{"notes.txt": "", ".kiro/specs/kiln/evaluations/ana.eval.json": "{}"})
	got, err := verify.Inspect(t.Context(), verify.InspectRequest{Root: f.Repo.Dir, Base: scoring.Commit(base), Head: scoring.Commit(head)})
	f.Must(err)
	path, line := got.Diagnostics[1].Where()
	const want = "14w 18w .kiro/specs/kiln/design.md 2 [notes.txt] [kiln/fire.go notes.txt] [glaze unit]"
	if summary := fmt.Sprintf("%s %s %d %v %v %v", brief(got.Diagnostics), path, line, got.Unmapped, got.Outside, got.NotRun); summary != want {
		t.Errorf("got  %s\nwant %s", summary, want)
	}
	if status := f.Git("status", "--short"); status != "" {
		t.Errorf("it wrote %s", status)
	}
	if got, err = verify.Inspect(t.Context(), verify.InspectRequest{Root: f.Repo.Dir, Head: scoring.Commit(base)}); err != nil || len(got.Specs) != 1 {
		t.Errorf("from the empty tree: %+v, %v", got, err)
	}
	f.Remove(".kiro")
	if got, err = verify.Inspect(t.Context(), verify.InspectRequest{Root: f.Repo.Dir, Worktree: true}); err != nil || got.HasSpecs {
		t.Errorf("without specs: %+v, %v", got, err)
	}
}

func TestExtensionConditions(t *testing.T) {
	const answers = `grep -q '"configuration":{"cone":6}' && echo '{"status": "passed", "summary": "fine", "version": "2"}'`
	for _, c := range []struct {
		want           verify.Condition
		script, fields string
	}{
		{verify.Healthy, answers, `, "sha256": "` + string(specdoc.FileHash([]byte("#!/bin/sh\n"+answers))) + `"`},
		{verify.Failing, `echo '{"status": "failed", "summary": "no", "diagnostics": [{"message": "runny"}]}'; exit 1`, ""},
		{verify.Disabled, "touch ran", `, "enabled": false`},
		{verify.Tampered, "touch ran", `, "sha256": "` + strings.Repeat("0", 64) + `"`},
		{verify.Crashed, answers + "; exit 9", ""},
		{verify.Overdue, "sleep 20", `, "timeoutMs": 1000`},
		{verify.Unreadable, `echo '{"status": "ok"}'`, ""},
	} {
		t.Run(string(c.want), func(t *testing.T) {
			// Not parallel: a fork elsewhere would hold the new script open for writing.
			w := vt.New(t)
			f := fixture{w, verify.Options{Dir: w.Path("kiln"), Select: verify.All}}
			f.Must(os.WriteFile(f.Path("glaze.sh"), []byte("#!/bin/sh\n"+c.script), 0o777))
			f.Put(vt.Config, `{"specjudge": {"verifiers": {"glaze": {"argv": ["./glaze.sh"]`+c.fields+`}}}}`)
			f.SetPolicy(`"extensionVerifiers": [{"extension": "glaze", "required": true, "configuration": {"cone": 6}}]`)
			f.Save()
			report := f.run()
			if got := report.Verifiers[0]; got.Condition != c.want || (brief(report.Diagnostics()) == "26e") == (c.want == verify.Healthy) {
				t.Errorf("got %+v with %s", got, brief(report.Diagnostics()))
			}
			if status := f.Git("status", "--short"); status != "" {
				t.Errorf("it ran or wrote: %s", status)
			}
		})
	}
}

func TestBuiltinVerifier(t *testing.T) {
	f := newFixture(t)
	judge := func(pattern string, code scoring.Subject) {
		e := evaltest.FromPattern(pattern)
		e.Subject = code
		f.Remove(".kiro/specs/kiln/evaluations")
		f.Must(evalfile.Create(f.Path(".kiro/specs/kiln/evaluations/ana.eval.json"), e))
	}
	expect := func(when string, want verify.VerifierStatus) {
		t.Helper()
		if got := f.run().Verifiers[0]; got.Status != want {
			t.Errorf("%s: got %+v, want %s", when, got, want)
		}
	}
	commitPolicy := func(configuration string) scoring.Subject {
		f.SetPolicy(`"extensionVerifiers": [{"extension": "specjudge", "configuration": {` + configuration + `}}]`)
		return scoring.Subject{Head: scoring.Commit(f.Save())}
	}
	code := commitPolicy("")
	expect("no evaluation", verify.VerifierFailed)
	judge("P0 +/?", code)
	expect("unfinished", verify.VerifierFailed)
	judge("P0 ++/+-", code)
	expect("needs fixes", verify.VerifierFailed)
	judge("P0 +/+", code)
	expect("approved", verify.VerifierPassed)
	f.Save()
	f.Comparison, _ = verify.Range("HEAD~2", "HEAD")
	f.Append(vt.Fire, "\n")
	expect("the evaluation committed", verify.VerifierPassed)
	f.Comparison = verify.Comparison{}
	expect("edited since", verify.VerifierFailed)

	judge("P0 ++/+-", commitPolicy(`"min": 0.8`))
	expect("Final 0.80 of 0.8", verify.VerifierPassed)
	judge("P0 ++/+-", commitPolicy(`"min": 0.81`))
	expect("Final 0.80 of 0.81", verify.VerifierFailed)
	judge("P0 +/+", commitPolicy(`"min": 80`))
	expect("a minimum out of range", verify.VerifierError)

	code = commitPolicy("")
	code.Base, code.Worktree, code.Surface = code.Head, true, []scoring.ChangedFile{{Path: vt.Fire, Kind: scoring.CodeFile, Added: 1}}
	f.Append(vt.Fire, "// judged\n")
	judge("P0 +/+", code)
	expect("the work tree", verify.VerifierPassed)
	f.Append(vt.Fire, "// not judged\n")
	expect("the work tree, edited since", verify.VerifierFailed)
}

// BenchmarkScale is linear if ns/file stays level as the workspace grows.
func BenchmarkScale(b *testing.B) {
	for _, size := range []struct{ specs, files int }{{25, 625}, {50, 1250}, {100, 2500}, {200, 5000}} {
		b.Run(fmt.Sprintf("%d specs %d files", size.specs, size.files), func(b *testing.B) {
			w := vt.Sized(b, size.specs, size.files)
			b.ReportAllocs()
			for b.Loop() {
				report, err := verify.Run(b.Context(), verify.Options{Dir: w.Dir, Select: verify.Changed})
				if err != nil || len(report.Specs) != size.specs {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*size.files), "ns/file")
		})
	}
}
