package shell

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Copy implements [ui.Host]. A terminal never says whether it took the text, so the notice does not either.
func (s *Shell) Copy(text string) {
	ui.Await(s, "", func(ctx context.Context) (string, error) {
		if s.settings.InTmux {
			return "copied %s to tmux's buffer, and sent it to the clipboard", copyInTmux(ctx, text)
		}
		_, err := io.WriteString(s.settings.Terminal, ansi.SetSystemClipboard(text))
		return "sent %s to the terminal's clipboard", err
	}, func(notice string) { s.Notify(notice, text) })
}

// copyInTmux asks tmux itself, since by default it ignores a program's clipboard sequence.
func copyInTmux(ctx context.Context, text string) error {
	result := process.Run(ctx, process.Command{
		Argv: []string{"tmux", "load-buffer", "-w", "-"}, Stdin: []byte(text), Timeout: 2 * time.Second,
	})
	if result.ExitCode != 0 {
		return fmt.Errorf("tmux did not take %s; copying needs tmux 3.2 or later on the PATH", text)
	}
	return nil
}
