//go:build unix

package gates_test

import (
	"os"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

const pinsFile = "specs/evaluations/_gates.txt"

func pinnedKettle(t *testing.T, pins string) *fixture.Kettle {
	return fixture.NewKettle(t, workspace.Request{}, map[string]string{pinsFile: pins})
}

// approve takes longer over the commands than a key typed ahead would.
func approve(t *testing.T, k *fixture.Kettle) *fixture.Kettle {
	t.Helper()
	k.Sees("Y approve and run")
	time.Sleep(450 * time.Millisecond)
	k.Type("Y")
	return k
}

func wantGate(t *testing.T, k *fixture.Kettle, name scoring.GateName, want scoring.GateState) scoring.Gate {
	t.Helper()
	gate := k.Stored().Gates[name]
	if gate.State() != want {
		t.Fatalf("%s is %s in the file, want %s:\n%s", name, gate.State(), want, k.Screen())
	}
	return gate
}

func TestARedGateHalvesFinalAndLeavesTheSubjectAlone(t *testing.T) {
	k := pinnedKettle(t, "setup = touch ready\nbuild = test -f ready\nunit = rm kettle.go; echo 'it leaks'; exit 3\n")
	status := k.Repo.Git("status", "--porcelain")
	k.Type("mmm6mm7R").Sees("$ touch ready", "$ rm kettle.go")
	approve(t, k).Sees("build pass · unit fail · Adjusted Final 0.50", "adj. 0.50").Lacks("another writer")
	k.Type("<tab><tab>").Sees("exited with 3", "it leaks", "pinned in _gates.txt · approved")
	if after := k.Repo.Git("status", "--porcelain"); after != status {
		t.Errorf("the status is now %q", after)
	}
	k.Type("u").Sees("undone: S1.AC2.T1 MET")
	wantGate(t, k, "unit", scoring.GateFail)
}

func TestOnlyADeliberateKeyApproves(t *testing.T) {
	k := pinnedKettle(t, "build = true\n")
	k.Burst("7rY").Sees("read the commands first").Type("Y")
	time.Sleep(450 * time.Millisecond)
	k.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("Y"), Paste: true}).Type("ymxrR<enter><space>Y").Sees("Run these commands?").Type("<esc>")
	wantGate(t, k, "build", scoring.GateOpen)

	k.Type("r").Resize(80, 24)
	approve(t, k).Type("<backspace>")
	wantGate(t, k, "build", scoring.GateOpen)
	k.Type("r").Lacks("Run these commands?")
	wantGate(t, k, "build", scoring.GatePass)
	k.Type("Ir").Sees("Run these commands?", "IN PLACE").Type("<esc>I")
	k.Repo.Write(map[string]string{pinsFile: "build = true; false\n"})
	k.Type("r").Sees("Run these commands?", "$ true; false")
}

func TestALongCommandIsReadToItsEndBeforeApproval(t *testing.T) {
	k := pinnedKettle(t, "build = true"+strings.Repeat(" ", 2000)+"; echo '\x1b[2Jhidden'\n")
	k.Resize(60, 15).Type("7r").Sees("more rows").Lacks("hidden", "Y approve")
	time.Sleep(450 * time.Millisecond)
	k.Type("Y").Sees("there is more").Type("<space>").Sees("more rows")
	k.Type(strings.Repeat("<space>", 10)).Sees("hidden'")
	approve(t, k)
	wantGate(t, k, "build", scoring.GatePass)
}

func TestCommandsAreEditedThenPinned(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{"go.mod": "module kettle\n"})
	k.Type("7").Sees("proposed from go.mod · not approved yet").Resize(80, 24).Golden("gates-80x24")
	k.Type("E -v<enter>").Sees("$ go build ./... -v", "edited, and not pinned").Type("<shift+tab>Emake deps<enter>tsoon<enter>").Sees("is no time limit")
	if _, err := os.Stat(k.Repo.Path(pinsFile)); err == nil {
		t.Fatal("an edit was pinned unasked")
	}
	k.Type("<ctrl+u>90<enter>P").Sees("pinned in _gates.txt", "at most 1m30s each")
	pins, _ := os.ReadFile(k.Repo.Path(pinsFile))
	if want := "setup   = make deps\nbuild   = go build ./... -v\nlint    = go vet ./...\nunit    = go test ./...\ne2e     =\ntimeout = 1m30s\n"; !strings.HasSuffix(string(pins), want) {
		t.Errorf("the pins are:\n%s", pins)
	}
}

func TestNotRunNeedsAReasonAndAProbe(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("7r").Sees("there is no command to run").Type("-no compiler<enter>").Sees("not-run needs a reason and a recorded attempt")
	k.Type("<tab>echo none here<tab>QA<enter><esc>-").Sees("echo none here").Type("<enter>")
	approve(t, k).Sees("not run: no compiler", "routed to: QA", "none here").Type("cas before<enter>")
	if gate := wantGate(t, k, "build", scoring.GateNotRun); gate.Note != "as before" || gate.Probe.Output != "none here\n" {
		t.Errorf("the gate is %+v", gate)
	}
}

func TestUnrulyGatesHarmNothing(t *testing.T) {
	k := pinnedKettle(t, "build = seq 300000\nlint = cat; printf '\\033]0;x\\007\\033[2J\\377\\t界'\nunit = sleep 30 & sleep 30\ne2e = sleep 30 & true\ntimeout = 2s\n")
	k.Type("7R")
	approve(t, k).Sees("build pass · lint pass · unit not-run · e2e pass", "300000").Type("g").Sees("$ seq 300000").Lacks("299999").Type("G").Sees("299999")
	for _, size := range [][2]int{{60, 15}, {200, 60}, {80, 24}} {
		k.Resize(size[0], size[1]).Type("<tab>").Sees("界").Type("<shift+tab>")
	}
}

func TestARunInPlaceReportsWhatItChanged(t *testing.T) {
	k := pinnedKettle(t, "build = echo >> kettle.go\n")
	k.Type("7Ir")
	approve(t, k).Sees("build changed the subject: kettle.go")
}

func TestFaultyPinsAreShownAndRunNothing(t *testing.T) {
	k := pinnedKettle(t, "bulid = true\n")
	k.Resize(200, 60).Type("7").Sees("Nothing can run", "_gates.txt:1").Type("R").Lacks("Run these commands?")
}

func TestAGateShowsTheCommandThatRanInItsPlace(t *testing.T) {
	k := pinnedKettle(t, "setup = exit 9\nbuild = true\n")
	k.ApplyElsewhere(scoring.SetGate{Name: "lint", Gate: scoring.Gate{Run: &scoring.Attempt{Command: "echo once"}}})
	k.Tick().Type("7r")
	approve(t, k).Sees("the setup exited with 9").Type("<tab>").Sees("$ echo once", "given for one run")
	k.Type("E<enter>").Sees("edited, and not pinned").Type("?").Sees("reopen the gate").Lacks("mark MET")
}

func TestKeysThatDoNothingHereSayWhy(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("7m").Sees("a gate follows its command's exit code").Type("<backspace>").Sees("build is open already")
	k.Type("P").Sees("there is no command to pin").Type("<shift+tab>r").Sees("the setup runs before any gate")
	wantGate(t, k, "build", scoring.GateOpen)
}

func TestARunInPlaceLeavesOutAPinnedSetup(t *testing.T) {
	k := pinnedKettle(t, "setup = touch ready\nbuild = true\n")
	k.Type("7<shift+tab>").Lacks("leaves this out").Type("I").Sees("A run in place leaves this out")
	k.Type("R")
	approve(t, k)
	wantGate(t, k, "build", scoring.GatePass)
	if _, err := os.Stat(k.Repo.Path("ready")); err == nil {
		t.Error("the setup ran in the checkout")
	}
}

func TestRunningAllLeavesAGateThatIsMarkedNotRun(t *testing.T) {
	k := pinnedKettle(t, "build = true\ne2e = false\n")
	k.ApplyElsewhere(scoring.SetGate{Name: "e2e", Gate: scoring.Gate{Probe: &scoring.Attempt{Command: "pg_isready"}, Reason: "no database"}})
	k.Tick().Type("7R")
	approve(t, k).Sees("build pass", "e2e stays not-run")
	wantGate(t, k, "e2e", scoring.GateNotRun)
}

func TestARedGateIsSearchedFollowedAndRunAtTheBase(t *testing.T) {
	k := pinnedKettle(t, "build = echo kettle.go:1: first; seq 100; echo kettle.go:2: Leak; seq 100; exit 1\n")
	k.Type("7r")
	approve(t, k).Type("<enter>").Sees("kettle.go:1 (1 of 2)", "kettle.go:1: first").Lacks("$ echo")
	k.Type("<enter>").Sees("kettle.go:2 (2 of 2)").Type("<esc>").Sees("of 206")
	k.Type("/leak<enter>").Sees("│ kettle.go:2: Leak", "line 1 of 1").Type("<enter>").Sees("kettle.go:2 (2 of 2)")
	k.Type("<esc>/drip<enter>").Sees("the output has no").Type("B").Sees("red at the base too")
	wantGate(t, k, "build", scoring.GateFail)
	k.Type("<tab>B").Sees("only a red gate is run at the base")
}

func TestScriptsAreShownBeforeApproval(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{
		"package.json": `{"scripts": {"build": "tsc --strict", "e2e": "playwright test"}}`,
	})
	k.Type("7r").Sees("Run these commands?", `→ package.json "build": tsc --strict`)
	k.Type("<esc><tab><tab><tab>").Sees("is not proposed").Type("E<enter>").Sees("$ npm run e2e")
}
