// Package verifytest makes Kiro workspaces of sample data for tests.
package verifytest

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
)

// The files of the sample spec, "kiln".
const (
	Requirements = ".kiro/specs/kiln/requirements.md"
	Design       = ".kiro/specs/kiln/design.md"
	Tasks        = ".kiro/specs/kiln/tasks.md"
	Policy       = ".specbridge/policies/kiln.json"
	State        = ".specbridge/state/specs/kiln.json"
	Config       = ".specbridge/config.json"
	// Fire is named by the design, and Shop by no spec.
	Fire = "kiln/fire.go"
	Shop = "shop/price.go"
)

// Spec is a clean spec's documents. Its leaves are 1.1, 1.2 and 2.
func Spec(name string) map[string]string {
	folder := ".kiro/specs/" + name
	return map[string]string{
		folder + "/requirements.md": "## Requirement 1: Heat\n### Acceptance Criteria\n" +
			"1. It warms slowly\n2. It holds the peak\n" +
			"## Requirement 2: Cool\n### Acceptance Criteria\n1. The door stays shut while hot\n",
		folder + "/design.md": "The curve is in `" + name + "/fire.go`.\n",
		folder + "/tasks.md": "- [ ] 1. Heating\n  - [ ] 1.1 Ramp up\n    _Requirements: 1.1_\n" +
			"  - [ ] 1.2 Hold\n    _Requirements: 1.2_\n" +
			"- [ ] 2. Lock the door\n  _Requirements: 2.1_\n",
		name + "/fire.go": "package " + name + "\n",
	}
}

// A Workspace is a repository with the sample spec.
type Workspace struct {
	*gittest.Repo
	T testing.TB
}

// New commits the sample spec, with nothing approved or ticked.
func New(t testing.TB) Workspace {
	t.Helper()
	w := Workspace{gittest.New(t), t}
	w.Write(Spec("kiln"))
	w.Commit("start", map[string]string{Shop: "package shop\n"})
	return w
}

// Sized has so many specs, each with an impact area, and so many edited files spread over them.
func Sized(t testing.TB, specs, changes int) Workspace {
	t.Helper()
	w := Workspace{gittest.New(t), t}
	for i := range specs {
		name := fmt.Sprintf("part%03d", i)
		w.Write(Spec(name))
		w.Put(".specbridge/policies/"+name+".json", fmt.Sprintf(`{"specName": %q, "impactAreas": ["%[1]s/**"]}`, name))
	}
	for _, content := range []string{"before\n", "after\nthe edit\n"} {
		for i := range changes {
			w.Put(fmt.Sprintf("part%03d/file%d.txt", i%specs, i), content)
		}
		if content == "before\n" {
			w.Commit("start", nil)
		}
	}
	return w
}

// Read gives a file's content.
func (w Workspace) Read(path string) string {
	w.T.Helper()
	data, err := os.ReadFile(w.Path(path))
	w.Must(err)
	return string(data)
}

// Put writes one file.
func (w Workspace) Put(path, content string) { w.Write(map[string]string{path: content}) }

// Append adds to a file.
func (w Workspace) Append(path, more string) { w.Put(path, w.Read(path)+more) }

// Replace edits a file, which must hold the old text.
func (w Workspace) Replace(path, old, replacement string) {
	w.T.Helper()
	if !strings.Contains(w.Read(path), old) {
		w.T.Fatalf("%s lacks %q:\n%s", path, old, w.Read(path))
	}
	w.Put(path, strings.Replace(w.Read(path), old, replacement, 1))
}

// Remove deletes a file or a folder.
func (w Workspace) Remove(path string) { w.Must(os.RemoveAll(w.Path(path))) }

// Save commits everything, so that it is history and not the change.
func (w Workspace) Save() string { return w.Commit("more", nil) }

// SetPolicy writes the sample spec's policy, from the inside of a JSON object.
func (w Workspace) SetPolicy(fields string) { w.Put(Policy, `{"specName": "kiln", `+fields+`}`) }

// SetCommands writes a config, from the inside of its list of commands.
func (w Workspace) SetCommands(commands string) {
	w.Put(Config, `{"verification": {"commands": [`+commands+`]}}`)
}

// EditJSON changes a file's top-level object.
func (w Workspace) EditJSON(path string, change func(map[string]any)) {
	w.T.Helper()
	var object map[string]any
	w.Must(json.Unmarshal([]byte(w.Read(path)), &object))
	change(object)
	data, err := json.MarshalIndent(object, "", "  ")
	w.Must(err)
	w.Put(path, string(data))
}

// Must ends the test on an error.
func (w Workspace) Must(err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}
