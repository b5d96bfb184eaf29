package judge

import (
	"fmt"
	"os"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

func TestMain(m *testing.M) { os.Exit(uitest.Main(m)) }

const kettleBaseline = `# AC baseline: Kettle

## S1 (P0): Boil water

### AC1
The kettle heats to the chosen temperature and then beeps.

- I1: The water is heated to the target
- I2: The kettle beeps when it is done
- T1 (unit): The final temperature is asserted

### AC2
An empty kettle is refused.

- I1: Boiling with no water is refused
- T1 (unit): The refusal of an empty kettle is asserted
`

const kettleBefore = `package kettle

// A Kettle holds water.
type Kettle struct{ Litres, Celsius int }

func (k *Kettle) Fill(litres int) {
	k.Litres = litres
}
`

const kettleAfter = `package kettle

// A Kettle holds water.
type Kettle struct{ Litres, Celsius int }

func (k *Kettle) Fill(litres int) {
	k.Litres += litres
}

// Boil heats the water.
func (k *Kettle) Boil(target int) bool {
	if k.Litres == 0 {
		return false
	}
	for k.Celsius < target {
		k.Celsius++
	}
	return true
}

func (k *Kettle) Descale() {
	k.Litres = 0
}
`

// A kettle is a small change with a baseline, a derived spec and an evaluation.
type kettle struct {
	*uitest.App
	t    *testing.T
	repo *gittest.Repo
	path string
}

func newKettle(t *testing.T, request workspace.Request, more map[string]string) *kettle {
	t.Parallel()
	repo := gittest.New(t)
	repo.Commit("base", map[string]string{"kettle.go": kettleBefore, "old/helper.go": "package old\n\n// Celsius is unchanged.\n", "gone.go": "package kettle\n\nvar Gone = 1\n"})
	repo.Git("rm", "-q", "gone.go")
	repo.Write(more)
	repo.Commit("boil", map[string]string{
		"kettle.go":      kettleAfter,
		"kettle_test.go": "package kettle\n\nimport \"testing\"\n\nfunc TestBoil(t *testing.T) {\n\tk := Kettle{Litres: 1}\n\tif k.Boil(80); k.Celsius != 80 {\n\t\tt.Fail()\n\t}\n}\n",
		"specs/spec.md":  "# Spec\n\n- The target must be from 40 to 100 Celsius, because more is unsafe.\n- The lid must lock while a descaling cycle runs.\n\n## Tasks\n\n- [x] Write the heater\n- [ ] Wire up the buzzer\n",
	})
	repo.Write(map[string]string{"specs/evaluations/_ac-baseline.md": kettleBaseline})
	k := &kettle{t: t, repo: repo}
	k.startAgain(request)
	return k
}

// startAgain opens a new evaluation, of the commit that is checked out now.
func (k *kettle) startAgain(request workspace.Request) {
	frozen, err := baseline.Freeze(k.repo.Path("specs/evaluations/_ac-baseline.md"))
	must(k.t, err)
	request.Repo = k.repo.Dir
	w, err := workspace.Prepare(k.t.Context(), frozen.Baseline, frozen.Path, request)
	must(k.t, err)
	w.Close()
	must(k.t, evalfile.Create(w.Path, w.Evaluation))
	k.path = w.Path
	k.open()
}

func plainKettle(t *testing.T) *kettle { return newKettle(t, workspace.Request{}, nil) }

func derivedKettle(t *testing.T) *kettle {
	return newKettle(t, workspace.Request{Derived: []string{"specs/spec.md"}}, nil)
}

func (k *kettle) open() {
	k.App = uitest.Start(k.t, func(host ui.Host) (*Screen, error) { return Open(host, k.path, "") })
}

func (k *kettle) stored() *scoring.Evaluation {
	k.t.Helper()
	evaluation, err := evalfile.Load(k.path)
	must(k.t, err)
	return evaluation
}

// holds checks a check's verdict and citations in the file: "MET [a.go:3]".
func (k *kettle) holds(ref scoring.CheckRef, want string) scoring.Judgement {
	k.t.Helper()
	judgement := k.stored().Checks[ref]
	if got := fmt.Sprint(judgement.Verdict, " ", judgement.Citations); got != want {
		k.t.Fatalf("%s is %q in the file, want %q:\n%s", ref, got, want, k.Screen())
	}
	return judgement
}

// elsewhere is another writer's step.
func (k *kettle) elsewhere(actions ...scoring.Action) {
	k.t.Helper()
	_, err := evalfile.Update(k.path, func(e *scoring.Evaluation) error {
		_, err := e.Apply(actions...)
		return err
	})
	must(k.t, err)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
