package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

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
	for _, group := range keys.OwnFirst() {
		heading := []string{"", theme.Bold.Paint(group.Title)}
		for _, binding := range group.Bindings {
			offered := slices.IndexFunc(offers, func(offer ui.Offer) bool { return offer.Intent == binding.Intent })
			if offered < 0 {
				continue
			}
			names := ui.Fit("  "+theme.Accent.Paint(strings.Join(s.settings.Keys.Keys(binding.Intent), " ")), keysWidth)
			rows = slices.Concat(rows, heading, ui.Hang(names, cmp.Or(offers[offered].Help, binding.Help), width, theme.Plain))
			heading = nil
		}
	}
	return rows[1:]
}
