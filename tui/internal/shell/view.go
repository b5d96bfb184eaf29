package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/dialog"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

var smallest = ui.Size{Width: 60, Height: 15}

// View implements [tea.Model].
func (s *Shell) View() string {
	switch {
	case s.size.Width == 0 || s.screen == nil:
		return ""
	case s.size.Width < smallest.Width || s.size.Height < smallest.Height:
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

// showHelp lists the keys that do something on the screen as it is now.
func (s *Shell) showHelp() {
	offers := s.offers()
	s.Show(dialog.NewPager(s, "Keys", func(width int) []string {
		const columnsFrom = 130
		columns := 1
		if width >= columnsFrom {
			columns = 2
		}
		rows := s.helpRows(offers, width/columns-1)
		if columns == 1 {
			return rows
		}
		// The second column starts at a heading.
		half := len(rows) / 2
		half += max(0, slices.Index(rows[half:], ""))
		left, right := make([]string, half), make([]string, half)
		for i := range left {
			left[i] = ui.Fit(rows[i], width/2)
		}
		copy(right, rows[min(len(rows), half+1):])
		return ui.Beside(left, right)
	}))
}

func (s *Shell) helpRows(offers []ui.Offer, width int) []string {
	const keysWidth = 19
	var rows []string
	for _, group := range keys.Groups() {
		heading := []string{"", theme.Bold.Paint(group.Title)}
		for _, binding := range group.Bindings {
			if !slices.ContainsFunc(offers, func(offer ui.Offer) bool { return offer.Intent == binding.Intent }) {
				continue
			}
			names := ui.Fit("  "+theme.Accent.Paint(strings.Join(s.settings.Keys.Keys(binding.Intent), " ")), keysWidth)
			rows = slices.Concat(rows, heading, ui.Hang(names, binding.Help, width, theme.Plain))
			heading = nil
		}
	}
	return rows[1:]
}
