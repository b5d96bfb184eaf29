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
	handlers := s.keyHandlers()
	s.OpenDialog(dialog.NewPager(s, "Keys", func(width int) []string {
		const minWidthForTwoColumns = 130
		columns := 1
		if width >= minWidthForTwoColumns {
			columns = 2
		}
		rows := s.helpRows(handlers, width/columns-1)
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
		return ui.JoinHorizontal(left, right)
	}))
}

func (s *Shell) helpRows(handlers []ui.KeyHandler, width int) []string {
	const keysWidth = 19
	var rows []string
	for _, group := range keys.OwnFirst() {
		heading := []string{"", theme.Bold.Render(group.Title)}
		for _, binding := range group.Bindings {
			at := slices.IndexFunc(handlers, func(h ui.KeyHandler) bool { return h.Intent == binding.Intent })
			if at < 0 {
				continue
			}
			names := strings.Join(s.settings.Keys.Keys(binding.Intent), " ")
			prefix := ui.Fit("  "+theme.Accent.Render(names), keysWidth)
			help := cmp.Or(handlers[at].Help, binding.Help)
			rows = slices.Concat(rows, heading, ui.WrapHanging(prefix, help, width, theme.Plain))
			heading = nil
		}
	}
	return rows[1:]
}
