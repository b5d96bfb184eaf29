package newevaluation_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/screen/judge"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

func TestMain(m *testing.M) { os.Exit(uitest.Main(m)) }

const kettleBaseline = `# AC baseline: Kettle

## S1 (P0): Boil water

### AC1
The kettle heats and beeps.

- I1: The water is heated
- I2: It beeps when it is done
- T1 (unit): The heat is asserted

### AC2
It does not run dry.

- I1: An empty kettle stays off
- T1 (unit): That it stays off is asserted
`

const kettleSpec = `# Feature Specification: Kettle

## User Scenarios

### User Story 1 - Boil water (Priority: P1)

**Acceptance Scenarios**:

1. **Given** a full kettle, **When** it is switched on, **Then** the water is heated properly
2. **Given** an empty kettle, **When** it is switched on, **Then** it refuses

### User Story 2 - Descale (Priority: P3)

**Acceptance Scenarios**:

1. **Given** a used kettle, **When** it is descaled, **Then** it is emptied

## Wishes

- The lid locks while the water boils.
- The handle stays cool.
`

const (
	specFile     = "specs/kettle/spec.md"
	baselineFile = "specs/kettle/evaluations/_ac-baseline.md"
)

// A kitchen is a repository with a spec and a change, and no evaluation yet.
type kitchen struct {
	*gittest.Repo
	t *testing.T
}

func newKitchen(t *testing.T) kitchen {
	t.Parallel()
	k := kitchen{gittest.New(t), t}
	k.Commit("Fill the kettle", map[string]string{"kettle.go": "package kettle\n", "docs/prd.md": "# Toaster\n\n## Acceptance criteria\n\n- Bread is toasted\n"})
	k.Commit("Boil the water", map[string]string{"kettle.go": "package kettle\n\nfunc Boil() {}\n", specFile: kettleSpec, "specs/kettle/plan.md": "# Plan\n"})
	return k
}

func (k kitchen) must(err error) {
	k.t.Helper()
	if err != nil {
		k.t.Fatal(err)
	}
}

func (k kitchen) home() *uitest.App {
	return uitest.Start(k.t, func(host ui.Host) (ui.Screen, error) { return judge.Door(host, k.Dir).Home(), nil })
}

func (k kitchen) score(name string) *uitest.App {
	return uitest.Start(k.t, func(host ui.Host) (ui.Screen, error) {
		return judge.Door(host, "").First(k.t.Context(), k.Path(name), workspace.Request{Repo: k.Dir})
	})
}

func (k kitchen) baseline() *baseline.File {
	k.t.Helper()
	file, err := baseline.ReadLenient(k.Path(baselineFile))
	k.must(err)
	return file
}

func (k kitchen) read(name string) string {
	k.t.Helper()
	data, err := os.ReadFile(k.Path(name))
	k.must(err)
	return string(data)
}

func (k kitchen) rewrite(name, old, replacement string) {
	k.Write(map[string]string{name: strings.Replace(k.read(name), old, replacement, 1)})
}

func (k kitchen) evaluations(want int) []*scoring.Evaluation {
	k.t.Helper()
	paths, _ := filepath.Glob(k.Path("specs/kettle/evaluations/*.eval.json"))
	if len(paths) != want {
		k.t.Fatalf("the evaluations are %v, want %d", paths, want)
	}
	all := make([]*scoring.Evaluation, want)
	for i, path := range paths {
		var err error
		all[i], err = evalfile.Load(path)
		k.must(err)
	}
	return all
}

// frozen gives the kitchen a hand-written baseline.
func (k kitchen) frozen() kitchen {
	k.Write(map[string]string{baselineFile: kettleBaseline})
	_, err := baseline.FreezeWith(k.Path(baselineFile), baseline.FreezeOptions{Source: k.Path(specFile)})
	k.must(err)
	return k
}
