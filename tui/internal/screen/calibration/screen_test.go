package calibration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/app/demo"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/internal/reports/export"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

func TestMain(m *testing.M) { os.Exit(uitest.Main(m)) }

const tie = scoring.CheckRef("S1.AC4.T2")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sampleJudges(t *testing.T) []string {
	t.Parallel()
	return must(demo.Write(t.Context(), demo.Options{Dir: t.TempDir(), Calibration: true})).Judges
}

func startScreen(t *testing.T, paths []string) *uitest.App {
	t.Helper()
	return uitest.Start(t, func(host ui.Host) (*Screen, error) {
		return Open(t.Context(), host, paths, "", "")
	})
}

func onDisk(t *testing.T, paths []string) *calibration.Session {
	return must(calibration.Open(t.Context(), paths, ""))
}

func TestEachJudgesEvidenceIsAKeyAway(t *testing.T) {
	app := startScreen(t, sampleJudges(t)).Golden("calibration-120x32")
	app.Sees("left for the discussion", "searched:").Type("]").Sees("fetched and looked at", "40 gen")
	app.Type("o").Sees("▸✗ sample-strict: UNMET", "fix:").Type("]").Sees("▸○ sample-careful")
	app.Resize(80, 24).Golden("calibration-80x24").Resize(60, 15).Sees("S1.AC4.T2", "api_test.go").Resize(200, 60)
	app.Type("i").Sees("left for the discussion", "fetched and looked at")
}

func TestARulingIsSavedUndoneRedoneAndResumed(t *testing.T) {
	judges := sampleJudges(t)
	before := must(os.ReadFile(judges[0]))
	app := startScreen(t, judges).Sees("7 to settle", "DRAFT")
	app.Type("x<enter>").Sees("needs its reason").Type("Only the<esc>").Sees("7 to settle")
	app.Burst("x key<enter>").Sees("6 to settle · 0.75 Strong · saved", ": Only the key")
	if got := onDisk(t, judges).Decisions.Checks[tie]; got.Reason != "Only the key" || got.Judgement.Verdict != scoring.Unmet {
		t.Errorf("saved %+v", got)
	}
	app.Burst("mIt is read<enter><tab>u").Sees("undone: S1.AC4.T2 ruled MET", "▸✗ S1.AC4.T2 ruled")
	app.Type("u").Sees("7 to settle").Type("u").Sees("nothing to undo")
	if left := onDisk(t, judges).Decisions.Checks; len(left) > 0 {
		t.Errorf("undo left %v", left)
	}
	app.Type("<ctrl+r><backspace>").Sees("7 to settle").Type("u=").Sees("Before discussion", "5 of 24 (21%)", "4 of 24 (17%)", "beyond chance")
	startScreen(t, judges).Sees("6 to settle", "▸✓ S1.AC1.T1", "✗ S1.AC4.T2 ruled")
	if string(before) != string(must(os.ReadFile(judges[0]))) {
		t.Error("a judge's file changed")
	}
}

func TestAVerdictThatNoJudgeGaveNeedsItsOwnEvidence(t *testing.T) {
	judges := sampleJudges(t)
	app := startScreen(t, judges)
	goTo := func(row string) {
		for app.Type(strings.Repeat("K", 40)); !strings.Contains(app.Screen(), row); {
			app.Type("J")
		}
	}
	goTo("▸✓ S1.AC1.I1")
	app.Type("xAll were wrong<enter>").Sees("say what you looked for").Type("<tab>read the service<enter>").Sees("▸✗ S1.AC1.I1 ruled")
	goTo("▸✗ S1.AC5.I3")
	app.Type("m").Sees("select yours with v").Burst("flending/service.go:13<enter>vjmIt is here<enter>").Sees("▸✓ S1.AC5.I3 ruled")
	rulings := onDisk(t, judges).Decisions.Checks
	if got := fmt.Sprint(rulings["S1.AC5.I3"].Judgement.Citations, rulings["S1.AC1.I1"].Judgement.Searched); got != "[lending/service.go:13-14]read the service" {
		t.Errorf("the evidence is %s", got)
	}
}

func TestAnchorsWordingsAndPartsReachTheirFiles(t *testing.T) {
	judges := sampleJudges(t)
	app := startScreen(t, judges).Type("A").Sees("adjudicate S1.AC4.T2 first").Type("R").Sees("no wording has been sharpened")
	app.Burst("xOnly the key<enter>AA key is no value<enter>E, by its value<enter>R<enter>").Sees("Baseline revised").Type("<esc>").Sees("revised to:")
	app.Burst("JJJJJ-No shared state<enter>").Sees("▸○ ledger").Burst("]M").Sees("taken from sample-generous")
	session := onDisk(t, judges)
	if team := must(anchors.Load(session.AnchorsPath())); len(team) != 1 || team[0].Lesson != "A key is no value" {
		t.Errorf("the anchors are %v", team)
	}
	if revised, _ := must(baseline.ReadFrozen(session.BaselinePath())).Check(tie); !strings.HasSuffix(revised.Text, "unavailable, by its value") {
		t.Errorf("the baseline says %q", revised.Text)
	}
	path := session.ConsensusPath()
	app.Type("w").Sees("Calibration report written").Type("W").Sees("Consensus written", "consensus report:")
	consensus := must(evalfile.Load(path))
	if consensus.Result().Final.Exact() != "113/150" || consensus.Categories[5].Verdict != scoring.NotApplicable || len(consensus.Ledger) == 0 {
		t.Errorf("the consensus has %s, with %v", consensus.Result().Final, consensus.Categories[5])
	}
	if app.Type("u"); len(onDisk(t, judges).Decisions.Take) > 0 {
		t.Error("undo left a part taken")
	}
}

func TestAnotherTerminalsDecisionsAppearAndAreNotUndone(t *testing.T) {
	judges := sampleJudges(t)
	app := startScreen(t, judges).Type("xMine<enter>")
	must(onDisk(t, judges).Settle("AC4.T2", "met", "Theirs", "bo"))
	app.Tick().Sees("ruled MET by bo: Theirs").Type("u").Sees("another writer has changed S1.AC4.T2", "ruled MET by bo")
}

func TestADecisionThatCannotBeWrittenIsNeverCalledSaved(t *testing.T) {
	judges := sampleJudges(t)
	app, path := startScreen(t, judges), onDisk(t, judges).Path()
	if err := os.Mkdir(path, 0o777); err != nil {
		t.Fatal(err)
	}
	if app.Type("xKept<enter>").Sees("SAVE FAILED").Lacks("saved").Type("q").Sees("not saved"); app.Quit {
		t.Error("it quit without asking")
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	app.Type("<esc>").Tick().Sees("· saved", ": Kept")
}

func TestTwentyJudgesFitWithNoRepository(t *testing.T) {
	samples, dir := sampleJudges(t), t.TempDir()
	var judges []string
	for i := range 20 {
		e := must(evalfile.Load(samples[i%3]))
		e.Judge, e.Subject.Head = fmt.Sprintf("判事 \x1b[2J%02d", i), scoring.Commit(strings.Repeat("a", 40))
		judges = append(judges, filepath.Join(dir, fmt.Sprint(i, ".eval.json")))
		if err := evalfile.Create(judges[i], e); err != nil {
			t.Fatal(err)
		}
	}
	app := startScreen(t, judges).Type("JJJJ").Resize(80, 24).Sees("stored evidence only", "a b c d e f g h i j k l m n o p q r s t", "○ ✓ ✗ ○ ✓ ✗", "if page := library.call")
	app.Type("[").Sees("▸✓ t 判事").Resize(60, 15).Sees("abcdefghijklmnopqrst", "○✓✗○✓✗○✓✗○✓✗○✓✗○✓✗○✓")
	app.Type(strings.Repeat("J]", 40) + "=G")
}

func TestAReportsCitationsOpenInTheCodePane(t *testing.T) {
	judges := sampleJudges(t)
	written := must(export.Render(must(evalfile.Load(judges[1])), export.Markdown, report.Options{}))
	judges[1] = filepath.Join(t.TempDir(), "generous.md")
	if err := os.WriteFile(judges[1], []byte(strings.ReplaceAll(string(written), "e2e/api_test.go", "api_test.go")), 0o666); err != nil {
		t.Fatal(err)
	}
	app := startScreen(t, judges).Type("]").Sees("the report says", "40 gen").Lacks("the code is what")
	app.Send(tea.MouseMsg{X: 43, Y: 6, Button: tea.MouseButtonLeft}).Sees("The judges on S1.AC2.T2", "▸✗ sample-strict")
}

func TestColumnsAndTagsKeepWhatTellsJudgesApart(t *testing.T) {
	for want, names := range map[string][]string{
		"[ana bo] ana":         {"ana", "bo"},
		"[pass 1 pass 2] 1":    {"ana (pass 1)", "ana (pass 2)"},
		"[判事一 判事二] 判事一":        {"model-判事一", "model-判事二"},
		"[annabel annette] #1": {"annabel", "annette"},
	} {
		if g := newGrid(names, nil); fmt.Sprint(g.headings, " ", g.tag(0)) != want {
			t.Errorf("%q give %v and %s, want %s", names, g.headings, g.tag(0), want)
		}
	}
}
