package judge_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestScreensAtEachSize(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.Type("f:15-17<enter>m/beep<enter><esc>d")
	k.Golden("code-120x32").Resize(80, 24).Golden("code-80x24")
	k.Resize(200, 60).Resize(59, 15).Sees("too small").Type("jm").Resize(60, 15).Sees("17/23", "1/5")
	for _, tab := range "45683" {
		k.Type(string(tab) + "?<esc>x<esc>f<esc>")
	}
}

func TestSearchWalksTheDiffSurfaceFirstAndSpecsLast(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("g/celsius<enter>").Sees("4/23", "6 hits (4 code, 1 test, 1 spec)")
	k.Type("nnn").Sees("kettle_test.go · test").Type("n").Sees("old/helper.go · code").Type("n").Sees("specs/spec.md · spec")
	k.Type("N<ctrl+o>").Sees("specs/spec.md · spec")
	k.Type("/CELSIUS<enter>").Sees("no hits").Type("/(<ctrl+r><enter>").Sees("mend it")
	k.Type(`<ctrl+u>Litres [+=]=<enter>`).Sees("2 hits")
}

func TestTheFinderPrefersWholeNamesAndRefusesLinesPastTheEnd(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("fktst<enter>").Sees("kettle_test.go · test").Type("fkettle.go:99<enter>").Sees("ends at line 23")
	k.Type("fzzz<enter>").Sees("nothing matches zzz")
	k.Type("fgone<enter>").Sees("The change deleted this file").Type("d").Sees("var Gone = 1").Type("m").Sees("there is no line to cite")
}

func TestBlockSelectionGrows(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("f:16<enter>V").Sees(" 16 selected").Type("V").Sees("15-17 selected").Type("V").Sees("11-19 selected")
	k.Type("y").Sees("sent kettle.go:11-19")
	if want := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("kettle.go:11-19")); !strings.HasPrefix(k.Terminal.String(), want) {
		t.Errorf("the terminal got %q", k.Terminal.String())
	}
}

func TestTheMouseDragsARangeAndPicksTabsAndItems(t *testing.T) {
	k := fixture.PlainKettle(t)
	at := func(text string, action tea.MouseAction) tea.MouseMsg {
		for y, row := range strings.Split(k.Screen(), "\n") {
			if before, _, found := strings.Cut(row, text); found {
				return tea.MouseMsg{X: ui.Width(before), Y: y, Button: tea.MouseButtonLeft, Action: action}
			}
		}
		t.Fatalf("%q is not on the screen", text)
		return tea.MouseMsg{}
	}
	k.Send(at("Boiling with no", tea.MouseActionPress))
	k.Send(at("if k.Litres", tea.MouseActionPress)).Send(at("return false", tea.MouseActionMotion)).Type("m")
	k.Holds("S1.AC2.I1", "MET [kettle.go:12-13]")
	k.Send(at("Tests", tea.MouseActionPress)).Sees("[6 Tests")
}

// The driver fails any frame that is too wide or holds a control character.
func TestHostileAndWideTextStaysInItsPane(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{Judge: "a\x1b[2Jb"}, map[string]string{
		"odd \x1b[31m.go": "// \x1b]0;title\a \x1b[31mred\r\u009b2J\n\t日本語\t👩‍👩‍👧 ❤️ " + strings.Repeat("長い", 200) + "\n" + strings.Repeat("x", 2<<20) + "\n",
		"blob.dat":        "\x00\x01\x00\x00\x02",
	})
	k.Type("fodd<enter>").Sees("␛]0;title␇ ␛[31mred␍", "odd ␛[31m.go", "日本語")
	k.Type("lllzGzjvkc&#27;[31m <b> | `<enter>m/red<enter>.<esc>")
	k.Type("fblob<enter>").Sees("binary file")
	k.Type("8").Resize(200, 60).Type("<ctrl+d>").Sees("&#27;[31m <b> | `")
	for _, row := range strings.Split(k.Type("3fodd<enter>").Resize(81, 24).Screen(), "\n")[2:23] {
		if ui.Width(row) != 81 {
			t.Errorf("a border is bent: %q", row)
		}
	}
}

func TestEveryRemovedLineCanBeRead(t *testing.T) {
	var lines []string
	for i := range 70 {
		lines = append(lines, fmt.Sprint("line ", i+1, ";\n"))
	}
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{"long.go": strings.Join(lines, "")})
	k.Repo.Commit("cut", map[string]string{"long.go": strings.Join(lines[:30], "")})
	k.StartAgain(workspace.Request{})
	k.Resize(80, 24).Type("flong<enter>dG").Sees("line 30;", "line 31;", "33 more removed lines; d shows them")
	k.Type("d").Sees("Removed from long.go", "- line 31;").Type("G").Sees("- line 70;").Type("<esc>").Lacks("line 31;")
}

func TestLinesThatChangedOnDiskAreNotCitedUnseen(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{Worktree: true, Base: "HEAD~"}, nil)
	k.Type("fkettle.go:16<enter>")
	k.Repo.Write(map[string]string{"kettle.go": "// New on top.\n" + fixture.KettleCode})
	k.Type("m").Sees("has changed on disk", "New on top")
	k.Holds("S1.AC1.I1", "open []")
	k.Type("jm")
	if !strings.Contains(k.Holds("S1.AC1.I1", "MET [kettle.go:17]").Citations[0].Text, "k.Celsius++") {
		t.Error("the citation is not of the line that was shown")
	}
	k.Repo.Write(map[string]string{"kettle.go": "package shrunk\n"})
	k.Type("m").Sees("has changed on disk", "package shrunk")
}

func TestAHitPastTheRightEdgeIsShown(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{"wide.go": "call(" + strings.Repeat("argument, ", 40) + "needle) // last\nnext()\n"})
	k.Resize(80, 24).Type("/needle<enter>")
	if pane := strings.Join(strings.Split(k.Screen(), "\n")[:22], "\n"); !strings.Contains(pane, "needle) // last") {
		t.Errorf("the hit is not in the pane:\n%s", pane)
	}
	k.Type("m")
	k.Holds("S1.AC1.I1", "MET [wide.go:1]")
}
