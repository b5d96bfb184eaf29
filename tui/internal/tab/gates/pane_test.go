package gates

import (
	"fmt"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/tui/internal/ui"
)

func TestScrollingBackPausesLiveOutput(t *testing.T) {
	var p pane
	show := func(lines int, want ...string) {
		t.Helper()
		var output strings.Builder
		for n := range lines {
			fmt.Fprintf(&output, "line %d.\n", n+1)
		}
		rows := p.draw(page{title: "unit", output: output.String(), live: true}, ui.Size{Width: 60, Height: 10})
		for _, text := range want {
			if screen := strings.Join(rows, "\n"); !strings.Contains(screen, text) {
				t.Fatalf("the pane lacks %q:\n%s", text, screen)
			}
		}
	}
	show(50, "line 50.", "following")
	p.scroll(-20)
	show(90, "line 30.", "paused")
	p.scroll(1000)
	show(90, "line 90.", "following")
}

func TestAnUnreadFloodKeepsOnlyItsEnd(t *testing.T) {
	var run runState
	for range 100 {
		run.inbox.print(strings.Repeat("界", 10_000))
	}
	run.inbox.print("done")
	if held := len(run.inbox.printed); held > 2*maxScrollback {
		t.Errorf("the inbox holds %d bytes", held)
	}
	run.drainInbox()
	if len(run.output) > maxScrollback || strings.TrimLeft(run.output, "界") != "done" {
		t.Errorf("the output has %d bytes, and starts with %.10q", len(run.output), run.output)
	}
}
