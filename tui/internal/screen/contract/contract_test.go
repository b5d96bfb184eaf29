package contract

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

func TestMain(m *testing.M) { os.Exit(uitest.Main(m)) }

const (
	feature      = ".vcsdd/features/kiln/"
	contractFile = feature + "contracts/sprint-1.md"
	specFile     = feature + "specs/behavioral-spec.md"
	output       = feature + "reviews/contracts/sprint-1/output/"

	vague   = "It does not say how soon the firing resumes."
	missing = "Nothing covers a broken thermocouple."
)

// A project is in no repository.
type project struct {
	t   *testing.T
	dir string
}

func newProject(t *testing.T) project {
	p := project{t, t.TempDir()}
	if err := os.CopyFS(p.path(feature), os.DirFS("../../../../testdata/contracts/kiln")); err != nil {
		t.Fatal(err)
	}
	gittest.At(t, p.dir).Write(map[string]string{
		"src/fire.go":        "package kiln\r\n\r\nfunc Resume(step int) int {\r\n\treturn step // \x1b[31m\r\n}\r\n",
		"src/glaze.bin":      "\x00\x01\x02\x00\x00\x00resume",
		"src/empty.go":       "",
		"tests/fire_test.go": "package kiln\n\n// REQ-002\nfunc TestResume() {}\n",
	})
	return p
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) read(name string) string {
	data, _ := os.ReadFile(p.path(name))
	return string(data)
}

func (p project) edit(name, old, edited string) {
	gittest.At(p.t, p.dir).Write(map[string]string{name: strings.Replace(p.read(name), old, edited, 1)})
}

func (p project) holds(name string, wants ...string) {
	p.t.Helper()
	for _, want := range wants {
		if !strings.Contains(p.read(name), want) {
			p.t.Errorf("%s lacks %s:\n%s", name, want, p.read(name))
		}
	}
}

func (p project) hasFindings(want string) {
	p.t.Helper()
	var names []string
	entries, _ := os.ReadDir(p.path(output + "findings"))
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".json"))
	}
	if got := strings.Join(names, " "); got != want {
		p.t.Errorf("the findings are %q, want %q", got, want)
	}
}

func (p project) open() *uitest.App {
	p.t.Helper()
	return uitest.Start(p.t, func(host ui.Host) (*Screen, error) {
		review, err := contract.Sprint{Dir: p.path(feature), Number: 1}.StartReview("ana")
		if err != nil {
			return nil, err
		}
		return New(host, review), nil
	})
}

func leave(t *testing.T, app *uitest.App) {
	t.Helper()
	if err := app.Close(); err != nil {
		t.Fatal(err)
	}
}

func TestFivePassesInOneBurstCiteTheCriteria(t *testing.T) {
	p := newProject(t)
	if app := p.open().Burst("mmmmmwq").Sees("5/5 · PASS · saved"); !app.Quit {
		t.Error("a saved review asked before quitting")
	}
	p.holds(output+"verdict.json", `"overallVerdict": "PASS"`, "sprint-1.md:7-7", "sprint-1.md:12-12", "Reviewed by ana")
	p.open().Sees("0/5").Lacks("draft")
}

func TestAFindingHasDefaultsAndChoices(t *testing.T) {
	p := newProject(t)
	app := p.open().Burst("x"+vague+"<enter>").Sees("FAIL so far", "[2 Edge cases")
	app.Type("]]xShort<enter>").Sees("20 characters or more").Type("<esc>x").Sees("Short")
	app.Type("<ctrl+u>" + missing + "<tab><tab>c").Sees("goes to phase 1a").Type("<enter>w").Sees("Implementation correctness has no verdict yet")
	app.Type("mmmw").Sees("FAIL (FIND-001, FIND-002)", "negotiationRound: 1")
	p.holds(output+"findings/FIND-001.json", `"spec_ambiguity"`, `"medium"`, vague, `"7-7"`)
	p.holds(output+"findings/FIND-002.json", `"missing_edge_case"`, `"critical"`, `"specs/behavioral-spec.md"`, `"snippet": "REQ-002 After`)

	p.edit(contractFile, "Round: 0", "Round: 1")
	p.open().Sees("round 2 of 2", "last review, FIND-001: It does").Type("x"+vague+"<enter>mmmmw").Sees("FIND-003", "last round")
}

func TestFindingsAreEditedDroppedAndUndone(t *testing.T) {
	p := newProject(t)
	app := p.open().Type("+" + vague + "<enter>+" + missing + "<enter>m").Sees("has 2 findings, so it fails")
	app.Type("2mmmmww")
	p.hasFindings("FIND-001 FIND-002")

	app.Type("1<tab><tab>ffire.go:3-5<enter>E<tab><right><enter>").Sees("spec_gap", "src/fire.go:3-5", "draft").Type("w")
	p.hasFindings("FIND-001 FIND-003")
	p.holds(output+"findings/FIND-003.json", `"3-5"`, `"spec_gap"`)

	app.Type("<backspace><backspace>").Sees("4/5", "[1 Spec fidelity ○]").Type("uu").Sees("FAIL · saved")
	app.Type("<ctrl+r><ctrl+r><ctrl+r>").Sees("nothing to redo").Type("mw").Sees("PASS · saved", "status: approved")
	p.hasFindings("")
}

func TestCitationsAndNotes(t *testing.T) {
	p := newProject(t)
	app := p.open().Type("c").Sees("cite one with a").Type("ajacBoth are measurable<enter>Gam").Sees("1/5", "[2 Edge")
	app.Type("1D:23<enter>").Sees("no longer cites").Type("2mmmmw")
	if p.holds(output+"verdict.json", "md:7-7", "md:8-8", "ana: Both are measurable"); strings.Contains(p.read(output+"verdict.json"), "md:23") {
		t.Error("a dropped citation was saved")
	}
	app.Type("<backspace>").Sees("open again", "4/5")
}

func TestSearchAndTheFinderNeedNoRepository(t *testing.T) {
	app := newProject(t).open()
	app.Type("/resume<enter>").Sees("3 hits (1 code, 1 test, 1 spec)", "behavioral-spec.md · spec").Type("nn").Sees("src/fire.go · code")
	app.Type("<tab>").Sees("src/fire.go · code")
	app.Type("fglaze<enter>").Sees("binary file").Type("x").Sees("needs a line").Type("fempty<enter>m").Sees("no line to cite", "0/5")
}

func TestQuittingKeepsADraftAndTheEarlierVerdict(t *testing.T) {
	p := newProject(t)
	leave(t, p.open().Type("mmmmmwq"))
	earlier := p.read(output + "verdict.json")

	app := p.open().Type("mx" + vague + "<enter>q")
	if leave(t, app); !app.Quit {
		t.Error("an incomplete review asked before quitting")
	}
	app = p.open().Sees("Your draft is back", "2/5", "[3 Impl").Type("u").Sees("0/5").Type("<ctrl+r>3mmmq").Sees("Save this review?")
	if leave(t, app.Type("q")); !app.Quit || p.read(output+"verdict.json") != earlier {
		t.Error("declining to save did not quit, or changed the verdict")
	}

	p.edit(contractFile, "Sample", "Edited")
	leave(t, p.open().Sees("0/5"))
	p.edit(contractFile, "Edited", "Sample")
	if app = p.open().Type("q<enter>"); !app.Quit {
		t.Error("saving did not quit")
	}
	p.holds(output+"verdict.json", `"overallVerdict": "FAIL"`)
}

func TestADraftFollowsItsLinesAndLosesNoFinding(t *testing.T) {
	p := newProject(t)
	leave(t, p.open().Type("fspec.md:3<enter>mjx"+vague+"<enter>jm"))
	p.edit(specFile, "# Kiln", "# Kiln\n\nA new line.")
	p.edit(specFile, "a minute", "an hour")
	p.edit(specFile, "100", "90")
	p.open().Sees("2/5 · FAIL so far", "spec.md:4 has changed", "spec.md:5 has changed").Type("1").Sees("behavioral-spec.md:5")
}

func TestAnEditedContractCannotBeSaved(t *testing.T) {
	p := newProject(t)
	app := p.open().Type("mmmmm")
	p.edit(contractFile, "Sample", "Edited")
	app.Type("w").Sees("changed during the review").Tick().Sees("The contract was edited")
	if app.Type("q"); !app.Quit || p.read(output+"verdict.json") != "" {
		t.Error("it asked to save, or saved")
	}
}

func TestADraftThatCannotBeKeptOrReadIsSaid(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	t.Setenv("HOME", cache)
	p := newProject(t)
	leave(t, p.open().Type("m"))
	userCache, _ := os.UserCacheDir()
	drafts, _ := filepath.Glob(filepath.Join(userCache, "specjudge", "contract-reviews", "*.json"))
	if len(drafts) != 1 || os.WriteFile(drafts[0], []byte("[{"), 0o666) != nil {
		t.Fatalf("the drafts are %v", drafts)
	}
	app := p.open().Sees("cannot be read", "0/5")
	if err := os.MkdirAll(filepath.Join(drafts[0], "in the way"), 0o777); err != nil {
		t.Fatal(err)
	}
	if app.Type("m").Sees("SAVE FAILED").Type("q").Sees("not saved").Close() == nil {
		t.Error("losing the review was no error")
	}
}

func TestScreens(t *testing.T) {
	app := newProject(t).open().Type("m]]x" + vague + "<enter>2")
	for _, size := range [][2]int{{120, 32}, {80, 24}} {
		app.Resize(size[0], size[1]).Golden(fmt.Sprintf("contract-%dx%d", size[0], size[1]))
	}
	app.Resize(200, 60).Type("?").Sees("pass the dimension").Lacks("next change").Type("<esc>")
	app.Resize(60, 15).Sees("5 Proof ○").Type("x").Sees("What is wrong").Type("<esc>")
	app.Send(tea.MouseMsg{X: 3, Y: 1, Button: tea.MouseButtonLeft}).Sees("[1 Spec")
}

func TestTheHelpSpeaksOfTheContract(t *testing.T) {
	app := newProject(t).open().Resize(200, 90).Type("?")
	app.Sees("pass the dimension", "save the findings", "Edge case coverage", "kept as a draft").Lacks("MET", "the report", "Baseline", "saved already")
}
