package gates_test

import (
	"os"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repocheck/verify/verifytest"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestSpecVerifyInformsAndMovesNoScore(t *testing.T) {
	files := verifytest.Spec("kiln")
	files[verifytest.Tasks] += "- [ ] 3. Vent\n  _Requirements: 9.9_\n"
	files[verifytest.Policy] = `{"specName": "kiln", "requiredVerificationCommands": ["glaze"], "impactAreas": ["kiln/**"]}`
	files[verifytest.Config] = `{"verification": {"commands": [{"name": "glaze", "argv": ["touch", "ran"]}]}}`
	k := fixture.NewKettle(t, workspace.Request{Derived: []string{"specs/spec.md"}}, files)
	k.Resize(200, 60).Type("7<tab><tab><tab><tab>").Sees("moves no score", "would also run: glaze")
	k.TypeUntil("<tab>", "▸✗ SBV009")
	k.Sees("▸✗ SBV009", verifytest.Tasks+":9", "▸   _Requirements: 9.9_")
	if _, err := os.Stat(k.Repo.Path("ran")); err == nil {
		t.Error("a verification command ran")
	}

	k.Type("5").Sees("Flagged by spec verify", "○ ! func Descale").Type("**-C").Sees("S is pass")
	k.TypeUntil("<shift+tab>", "▸+ kettle_test.go")
	k.Sees("no spec claims this file", "it is outside the").Type("x").Sees("▸✗ kettle_test.go", "Scope fail").Type("<backspace>").Sees("Scope pass")
}

func TestADiagnosticQuotesTheDiskWhereTheJudgedVersionDiffers(t *testing.T) {
	files := verifytest.Spec("kiln")
	k := fixture.NewKettle(t, workspace.Request{}, files)
	k.Repo.Write(map[string]string{verifytest.Tasks: files[verifytest.Tasks] + "- [ ] 3. Vent\n  _Requirements: 9.9_\n"})
	k.Resize(200, 60).Type("7")
	k.TypeUntil("<tab>", "▸✗ SBV009")
	k.Sees(verifytest.Tasks+":9 · on disk", "9 ▸   _Requirements: 9.9_")
	k.Type("5").Sees("No derived spec", "Flagged by spec verify").Type("<tab>").Sees("no spec claims this file")
}
