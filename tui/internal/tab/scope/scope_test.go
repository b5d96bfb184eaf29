package scope_test

import (
	"fmt"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/screen/judge"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestPickingSkipsNoChange(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{Derived: []string{"specs/spec.md"}}, map[string]string{
		"a.go": "package kettle\n\nfunc Alarm() {}\n\nfunc Base() {}\n\nfunc Cord() {}\n\nfunc Dial() {}\n\nfunc Element() {}\n",
	})
	k.Type("5<space><space>-").Sees("▸○ func Cord")
}

func TestTheNearestCitedCriterionIsOfferedFirst(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.Type("fkettle.go:1<enter>m<tab>fkettle.go:17<enter>m5")
	k.TypeUntil("<tab>", "▸○ func Descale")
	if k.Type("m<enter>"); k.Stored().Scope.Entries[0].To != "S1.AC2" {
		t.Errorf("the entry is %+v", k.Stored().Scope.Entries[0])
	}
}

func TestOutOfScopeWorkNamesItsRule(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.RestartFrom("HEAD~1", func(b *scoring.Baseline) { b.OutOfScope = []string{"A timer", "Descaling"} })
	k.Type("5").Sees("Out of scope: A timer · Descaling").Type("odesc<enter>C<enter>")
	if trace := k.Stored().Scope.Entries[0]; trace.Kind != scoring.RuledOut || trace.Note != "Ruled out: Descaling" {
		t.Errorf("the entry is %+v", trace)
	}
	k.Type("<tab>-")
	if trace := k.Stored().Scope.Entries[0]; trace.Kind != scoring.Support || trace.Note != "" {
		t.Errorf("the entry is now %+v", trace)
	}
}

// BenchmarkScopeKey judges one piece and takes that back, in changes of two sizes.
func BenchmarkScopeKey(b *testing.B) {
	for _, count := range []int{10, 250} {
		files := map[string]string{}
		for i := range count {
			files[fmt.Sprintf("part%d/kettle.go", i)] = fixture.KettleCode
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
	repo.Commit("base", map[string]string{"spec.md": "# Spec\n", "_ac-baseline.md": fixture.KettleBaseline})
	repo.Commit("change", files)
	frozen, err := baseline.Freeze(repo.Path("_ac-baseline.md"))
	fixture.Must(b, err)
	w, err := workspace.Prepare(b.Context(), frozen.Baseline, frozen.Path, workspace.Request{Repo: repo.Dir, Derived: []string{"spec.md"}})
	fixture.Must(b, err)
	w.Close()
	fixture.Must(b, evalfile.Create(w.Path, w.Evaluation))
	return uitest.Start(b, func(host ui.Host) (*judge.Screen, error) { return judge.Open(host, w.Path, "") })
}

func TestScopeListsWhatNoCheckCitesAndIsOpenUntilClosed(t *testing.T) {
	k := fixture.DerivedKettle(t)
	state := func(want scoring.ScopeState) {
		t.Helper()
		if got := k.Stored().Result().Scope; got != want {
			t.Fatalf("S is %s, want %s:\n%s", got, want, k.Screen())
		}
	}
	k.Type("f:15<enter>m5").Sees("3 uncited", "gone.go", "○ func Fill", "○ func Descale").Lacks("○ func Boil")
	k.Type("-mAC2<enter>").Sees("→ S1.AC2", "1 uncited")
	k.Type("C").Sees("Nothing accounts for 1 change").Type("<esc>x")
	state(scoring.ScopeOpen)
	k.Type("C")
	state(scoring.ScopeFail)
	k.Type("<tab><tab><tab>-")
	state(scoring.ScopePass)
	k.Type("<tab><tab>p").Sees("drift: Wire up the buzzer")
	state(scoring.ScopePartial)
}

func TestScopeJudgesManyAtOnce(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.Type("5<tab>*").Sees("3 picked").Type("*").Sees("4 picked").Type("-").Sees("0 uncited")
	if entries := k.Stored().Scope.Entries; len(entries) != 2 || len(entries[1].Citations) != 3 || entries[1].ID != "B2" {
		t.Errorf("the entries are %+v", entries)
	}
	k.Type("u").Sees("4 uncited")
}
