package splitview

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

// drawBefore draws the box that shows how cited lines have changed since the round before.
func drawBefore(before OldCitation, size ui.Size) []string {
	place := ui.TruncateLeft(ui.Sanitize(before.String()), size.Width-12)
	box := ui.Box{Title: theme.Warn.Render("before") + " " + place}
	rows := before.rows()
	// Scroll to the first changed row, which starts with a sign instead of a space.
	first := slices.IndexFunc(rows, func(row string) bool { return !strings.HasPrefix(row, " ") })
	box.Rows = rows[ui.Clamp(first-1, 0, len(rows)-ui.InnerSize(size).Height):]
	return box.Draw(size)
}

// rows draws the old lines as a simple diff against the text that is cited now.
func (c OldCitation) rows() []string {
	const limit = 400
	numbered := codeview.Excerpt(c.Citation, limit)
	old, now := trimmedLines(c.Text), trimmedLines(c.Now)
	inOld, inNew := setOf(old), setOf(now)
	var rows []string
	// addNewLines draws the added lines at the start of now, and consumes them.
	addNewLines := func() {
		for ; len(now) > 0 && (now[0] == "" || !inOld[now[0]]); now = now[1:] {
			if now[0] != "" && len(rows) < 2*limit {
				rows = append(rows, theme.Good.Render("+     "+ui.Sanitize(now[0][:min(len(now[0]), limit)])))
			}
		}
	}
	for i, row := range numbered {
		switch line := old[i]; {
		case line == "":
			rows = append(rows, " "+row)
		case !inNew[line]:
			rows = append(rows, theme.Bad.Render("-")+row)
		default:
			addNewLines()
			if len(now) > 0 {
				now = now[1:]
			}
			rows = append(rows, " "+row)
		}
	}
	addNewLines()
	for len(now) > 0 {
		now = now[1:]
		addNewLines()
	}
	return rows
}

func trimmedLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}

func setOf(lines []string) map[string]bool {
	set := make(map[string]bool, len(lines))
	for _, line := range lines {
		set[line] = true
	}
	return set
}
