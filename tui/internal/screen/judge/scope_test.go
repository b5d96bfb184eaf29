package judge

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repocheck/verify/verifytest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

func TestSpecVerifyInformsAndMovesNoScore(t *testing.T) {
	files := verifytest.Spec("kiln")
	files[verifytest.Tasks] += "- [ ] 3. Vent\n  _Requirements: 9.9_\n"
	files[verifytest.Policy] = `{"specName": "kiln", "requiredVerificationCommands": ["glaze"], "impactAreas": ["kiln/**"]}`
	files[verifytest.Config] = `{"verification": {"commands": [{"name": "glaze", "argv": ["touch", "ran"]}]}}`
	k := newKettle(t, workspace.Request{Derived: []string{"specs/spec.md"}}, files)
	k.Resize(200, 60).Type("7<tab><tab><tab><tab>").Sees("moves no score", "would also run: glaze")
	for range 30 {
		if k.Type("<tab>"); k.shows("▸✗ SBV009") {
			break
		}
	}
	k.Sees("▸✗ SBV009", verifytest.Tasks+":9", "▸   _Requirements: 9.9_")
	if _, err := os.Stat(k.repo.Path("ran")); err == nil {
		t.Error("a verification command ran")
	}

	k.Type("5").Sees("Flagged by spec verify", "○ ! func Descale").Type("**-C").Sees("S is pass")
	for range 30 {
		if k.Type("<shift+tab>"); k.shows("▸+ kettle_test.go") {
			break
		}
	}
	k.Sees("no spec claims this file", "it is outside the").Type("x").Sees("▸✗ kettle_test.go", "Scope fail").Type("<backspace>").Sees("Scope pass")
}

func TestADiagnosticQuotesTheDiskWhereTheJudgedVersionDiffers(t *testing.T) {
	files := verifytest.Spec("kiln")
	k := newKettle(t, workspace.Request{}, files)
	k.repo.Write(map[string]string{verifytest.Tasks: files[verifytest.Tasks] + "- [ ] 3. Vent\n  _Requirements: 9.9_\n"})
	k.Resize(200, 60).Type("7")
	for range 30 {
		if k.Type("<tab>"); k.shows("▸✗ SBV009") {
			break
		}
	}
	k.Sees(verifytest.Tasks+":9 · on disk", "9 ▸   _Requirements: 9.9_")
	k.Type("5").Sees("No derived spec", "Flagged by spec verify").Type("<tab>").Sees("no spec claims this file")
}

func TestPickingSkipsNoChange(t *testing.T) {
	k := newKettle(t, workspace.Request{Derived: []string{"specs/spec.md"}}, map[string]string{
		"a.go": "package kettle\n\nfunc Alarm() {}\n\nfunc Base() {}\n\nfunc Cord() {}\n\nfunc Dial() {}\n\nfunc Element() {}\n",
	})
	k.Type("5<space><space>-").Sees("▸○ func Cord")
}

func TestTheNearestCitedCriterionIsOfferedFirst(t *testing.T) {
	k := derivedKettle(t)
	k.Type("fkettle.go:1<enter>m<tab>fkettle.go:17<enter>m5")
	for range 10 {
		if k.shows("▸○ func Descale") {
			break
		}
		k.Type("<tab>")
	}
	if k.Type("m<enter>"); k.stored().Scope.Entries[0].To != "S1.AC2" {
		t.Errorf("the entry is %+v", k.stored().Scope.Entries[0])
	}
}

func (k *kettle) shows(text string) bool { return strings.Contains(k.Screen(), text) }

func TestOutOfScopeWorkNamesItsRule(t *testing.T) {
	k := derivedKettle(t)
	k.rejudgeFrom("HEAD~1", func(b *scoring.Baseline) { b.OutOfScope = []string{"A timer", "Descaling"} })
	k.Type("5").Sees("Out of scope: A timer · Descaling").Type("odesc<enter>C<enter>")
	if trace := k.stored().Scope.Entries[0]; trace.Kind != scoring.RuledOut || trace.Note != "Ruled out: Descaling" {
		t.Errorf("the entry is %+v", trace)
	}
	k.Type("<tab>-")
	if trace := k.stored().Scope.Entries[0]; trace.Kind != scoring.Support || trace.Note != "" {
		t.Errorf("the entry is now %+v", trace)
	}
}

// BenchmarkScopeKey judges one piece and takes that back, in changes of two sizes.
func BenchmarkScopeKey(b *testing.B) {
	for _, count := range []int{10, 250} {
		files := map[string]string{}
		for i := range count {
			files[fmt.Sprintf("part%d/kettle.go", i)] = kettleAfter
		}
		b.Run(fmt.Sprint(count, " files"), func(b *testing.B) {
			app := openChange(b, files).Type("5")
			for b.Loop() {
				app.Type("-u<tab><shift+tab>")
			}
		})
	}
}

func openChange(b *testing.B, files map[string]string) *uitest.App {
	repo := gittest.New(b)
	repo.Commit("base", map[string]string{"spec.md": "# Spec\n", "_ac-baseline.md": kettleBaseline})
	repo.Commit("change", files)
	frozen, err := baseline.Freeze(repo.Path("_ac-baseline.md"))
	must(b, err)
	w, err := workspace.Prepare(b.Context(), frozen.Baseline, frozen.Path, workspace.Request{Repo: repo.Dir, Derived: []string{"spec.md"}})
	must(b, err)
	w.Close()
	must(b, evalfile.Create(w.Path, w.Evaluation))
	return uitest.Start(b, func(host ui.Host) (*Screen, error) { return Open(host, w.Path, "") })
}
