package splitview

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

func drawBefore(before Before, size ui.Size) []string {
	box := ui.Box{Title: theme.Warn.Paint("before") + " " + ui.CutLeft(ui.Clean(before.String()), size.Width-12)}
	rows := before.rows()
	// What differs matters most, so it is brought into view.
	first := slices.IndexFunc(rows, func(row string) bool { return !strings.HasPrefix(row, " ") })
	box.Rows = rows[ui.Clamp(first-1, 0, len(rows)-ui.Inside(size).Height):]
	return box.Draw(size)
}

// rows marks each line that the text now cited no longer has, and puts in those
// that it gained.
func (b Before) rows() []string {
	const most = 400
	numbered := codeview.Excerpt(b.Citation, most)
	old, now := trimmedLines(b.Text), trimmedLines(b.Now)
	had, has := setOf(old), setOf(now)
	var rows []string
	gain := func() {
		for ; len(now) > 0 && (now[0] == "" || !had[now[0]]); now = now[1:] {
			if now[0] != "" && len(rows) < 2*most {
				rows = append(rows, theme.Good.Paint("+     "+ui.Clean(now[0][:min(len(now[0]), most)])))
			}
		}
	}
	for i, row := range numbered {
		switch line := old[i]; {
		case line == "":
			rows = append(rows, " "+row)
		case !has[line]:
			rows = append(rows, theme.Bad.Paint("-")+row)
		default:
			if gain(); len(now) > 0 {
				now = now[1:]
			}
			rows = append(rows, " "+row)
		}
	}
	for gain(); len(now) > 0; gain() {
		now = now[1:]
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
