package shell

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

var (
	minSize = ui.Size{Width: 60, Height: 15}
	// defaultSize is used for a terminal that does not report its size.
	defaultSize = ui.Size{Width: 80, Height: 24}
)

// A frame caches the last screen drawn. bubbletea calls View after every message, and most messages
// change nothing that is shown.
type frame struct {
	text  string
	stale bool
	// postponed skips drawing while the last key waits for a job, whose result is drawn next anyway.
	postponed bool
}

// View implements [tea.Model].
func (s *Shell) View() string {
	if s.frame.stale && !s.frame.postponed {
		s.frame = frame{text: s.draw()}
	}
	return s.frame.text
}

func (s *Shell) tooSmall() bool {
	return s.size.Width > 0 && (s.size.Width < minSize.Width || s.size.Height < minSize.Height)
}

func (s *Shell) draw() string {
	switch {
	case s.size.Width == 0 || s.screen == nil:
		return ""
	case s.tooSmall():
		message := fmt.Sprintf("The terminal is too small: %dx%d. Enlarge it to %dx%d or more; %s quits.",
			s.size.Width, s.size.Height, minSize.Width, minSize.Height, s.KeyFor(keys.Quit))
		return strings.Join(ui.Wrap(message, s.size.Width, theme.Plain), "\n")
	}
	body := ui.Size{Width: s.size.Width, Height: s.size.Height - 1}
	rows := make([]string, body.Height, s.size.Height)
	copy(rows, s.screen.View(body))
	if len(s.dialogs) > 0 {
		// A dialog leaves the headline in view.
		top := s.dialogs[len(s.dialogs)-1]
		overlayBottom(rows, top.View(ui.Size{Width: body.Width, Height: body.Height - 1}))
	}
	rows = append(rows, s.footer())
	overlayBottom(rows, s.noticeRows())
	return s.settings.Theme.Apply(strings.Join(rows, "\n"))
}

func overlayBottom(rows, overlay []string) { copy(rows[max(0, len(rows)-len(overlay)):], overlay) }

func (s *Shell) noticeRows() []string {
	if s.notice.text == "" {
		return nil
	}
	prefix, style := " ", theme.Bold
	if s.notice.isError {
		prefix, style = theme.Bad.Render(" ! "), theme.Bad
	}
	return ui.LimitRows(ui.WrapHanging(prefix, s.notice.text, s.size.Width, style), s.size.Height/3, s.size.Width)
}

func (s *Shell) footer() string {
	var hints []ui.KeyHint
	right := theme.Warn.Render(s.busyLabel())
	if len(s.dialogs) > 0 {
		hints = s.dialogs[len(s.dialogs)-1].KeyHints()
	} else {
		for _, handler := range s.screen.KeyHandlers() {
			if handler.Label != "" {
				hints = append(hints, ui.KeyHint{Key: s.KeyFor(handler.Intent), Label: handler.Label})
			}
		}
		right = strings.TrimSpace(right + "  " + drawKeyHint(ui.KeyHint{Key: s.KeyFor(keys.Help), Label: "help"}))
	}
	row := ""
	for _, hint := range hints {
		next := row + " " + drawKeyHint(hint) + " "
		if ui.Width(next)+ui.Width(right)+2 > s.size.Width {
			break
		}
		row = next
	}
	return ui.Justify(row, right+" ", s.size.Width)
}

func drawKeyHint(hint ui.KeyHint) string { return theme.Title.Render(hint.Key) + " " + hint.Label }
