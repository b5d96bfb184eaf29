package painter

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

const width, height = 6, 4

func rowsOf(screen string) string {
	rows := strings.Split(screen, "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

func TestAnyFrameFollowsAnyOther(t *testing.T) {
	rows := []string{"", "a", "abcde", "abcdef", "日本語", "\x1b[1mbold\x1b[m"}
	random, terminal := rand.New(rand.NewPCG(1, 1)), vt.NewEmulator(width, height)
	var shown []string
	for range 2000 {
		wanted := make([]string, 1+random.IntN(height))
		for i := range wanted {
			wanted[i] = rows[random.IntN(len(rows))]
		}
		_, _ = terminal.WriteString(difference(shown, wanted, width))
		if got, want := rowsOf(terminal.String()), rowsOf(ansi.Strip(strings.Join(wanted, "\n"))); got != want {
			t.Fatalf("after %q, the screen is %q, want %q", shown, got, want)
		}
		shown = wanted
	}
}

// The emulator counts a grapheme as we do, so a row that is too long stands for one that it finds wider.
func TestARowThatIsTooWideStaysOnItsLine(t *testing.T) {
	terminal := vt.NewEmulator(width, height)
	_, _ = terminal.WriteString(difference(nil, []string{"top", "│éééééééééé", "c", "éééééééééé"}, width))
	if got := rowsOf(terminal.String()); got != "top\n│ééééé\nc\néééééé" {
		t.Errorf("the screen is %q", got)
	}
	if got := difference(nil, []string{"│हिन्दी│"}, 80); !strings.Contains(got, ansi.CursorHorizontalAbsolute(2+ansi.StringWidth("हिन्दी"))+"│") {
		t.Errorf("the border is not pinned: %q", got)
	}
}

type recorder struct {
	*os.File
	written strings.Builder
}

func (r *recorder) Write(data []byte) (int, error)       { return r.written.Write(data) }
func (r *recorder) WriteString(text string) (int, error) { return r.written.WriteString(text) }

type sign string

func (sign) Init() tea.Cmd  { return nil }
func (s sign) View() string { return string(s) }
func (s sign) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if next, ok := msg.(sign); ok {
		return next, nil
	}
	return s, nil
}

func TestNothingIsPaintedOnAScreenThatIsLent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		device := &recorder{}
		painter := &Painter{Device: device}
		model := painter.Wrap(sign("first"))
		after := func(sequence string, msg tea.Msg, want string) {
			t.Helper()
			device.written.Reset()
			_, _ = painter.Write([]byte(sequence))
			model.Update(msg)
			_, _ = painter.Write([]byte(model.View()))
			time.Sleep(time.Second)
			synctest.Wait()
			if got := strings.TrimSpace(ansi.Strip(device.written.String())); !strings.HasSuffix(got, want) || want == "" && got != "" {
				t.Errorf("painted %q, want %q", got, want)
			}
		}
		after("", tea.WindowSizeMsg{Width: width, Height: height}, "")
		after(ansi.SetModeAltScreenSaveCursor, nil, "first")
		after("", nil, "")
		after(ansi.ResetModeAltScreenSaveCursor, sign("second"), "")
		after(ansi.SetModeAltScreenSaveCursor, nil, "second")
		after(ansi.EraseEntireScreen, nil, "second")
		after("", tea.WindowSizeMsg{Width: width, Height: height}, "second")
	})
}
