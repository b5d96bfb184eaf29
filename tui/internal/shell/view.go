package shell

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

var (
	smallest = ui.Size{Width: 60, Height: 15}
	// assumed stands in for the size of a terminal that tells none.
	assumed = ui.Size{Width: 80, Height: 24}
)

// A frame is the last screen drawn. bubbletea asks for one after every message,
// and most of a verdict's messages change nothing that is shown.
type frame struct {
	text  string
	stale bool
	// postponed is set while the last key waits for a job, whose outcome is
	// about to be drawn anyway.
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
	return s.size.Width > 0 && (s.size.Width < smallest.Width || s.size.Height < smallest.Height)
}

func (s *Shell) draw() string {
	switch {
	case s.size.Width == 0 || s.screen == nil:
		return ""
	case s.tooSmall():
		plea := fmt.Sprintf("The terminal is too small: %dx%d. Enlarge it to %dx%d or more; %s quits.",
			s.size.Width, s.size.Height, smallest.Width, smallest.Height, s.Key(keys.Quit))
		return strings.Join(ui.Wrap(plea, s.size.Width, theme.Plain), "\n")
	}
	body := ui.Size{Width: s.size.Width, Height: s.size.Height - 1}
	rows := make([]string, body.Height, s.size.Height)
	copy(rows, s.screen.View(body))
	if len(s.dialogs) > 0 {
		// A dialog leaves the headline in view.
		layOver(rows, s.dialogs[len(s.dialogs)-1].View(ui.Size{Width: body.Width, Height: body.Height - 1}))
	}
	rows = append(rows, s.footer())
	layOver(rows, s.noticeRows())
	return s.settings.Theme.Apply(strings.Join(rows, "\n"))
}

func layOver(rows, foot []string) { copy(rows[max(0, len(rows)-len(foot)):], foot) }

func (s *Shell) noticeRows() []string {
	if s.notice.text == "" {
		return nil
	}
	prefix, ink := " ", theme.Bold
	if s.notice.refusal {
		prefix, ink = theme.Bad.Paint(" ! "), theme.Bad
	}
	return ui.Limit(ui.Hang(prefix, s.notice.text, s.size.Width, ink), s.size.Height/3, s.size.Width)
}

func (s *Shell) footer() string {
	var legends []ui.Legend
	right := theme.Warn.Paint(s.busyLabel())
	if len(s.dialogs) > 0 {
		legends = s.dialogs[len(s.dialogs)-1].Legend()
	} else {
		for _, offer := range s.screen.Offers() {
			if offer.Label != "" {
				legends = append(legends, ui.Legend{Key: s.Key(offer.Intent), Label: offer.Label})
			}
		}
		right = strings.TrimSpace(right + "  " + legend(ui.Legend{Key: s.Key(keys.Help), Label: "help"}))
	}
	row := ""
	for _, entry := range legends {
		next := row + " " + legend(entry) + " "
		if ui.Width(next)+ui.Width(right)+2 > s.size.Width {
			break
		}
		row = next
	}
	return ui.Spread(row, right+" ", s.size.Width)
}

func legend(entry ui.Legend) string { return theme.Title.Paint(entry.Key) + " " + entry.Label }
