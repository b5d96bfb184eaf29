package splitview

import (
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// CitedCode is lines that other checks cite, shown beside the evidence of the current one.
type CitedCode struct {
	scoring.Citation
	// By names those checks.
	By string
}

const citedCodeTitle = "Code under test"

// citedCodeRows draws each citation under its place, up to a number of rows.
func citedCodeRows(all []CitedCode, width, maxRows int) []string {
	var rows []string
	for _, cited := range all {
		if len(rows) >= maxRows {
			break
		}
		place := ui.TruncateLeft(ui.Sanitize(cited.String()), width-ui.Width(cited.By)-2)
		rows = append(rows, " "+theme.Accent.Render(cited.By)+" "+theme.Bold.Render(place))
		rows = append(rows, codeview.Excerpt(cited.Citation, maxRows-len(rows))...)
	}
	return rows
}

func citedCodeHeight(all []CitedCode) int {
	height := 0
	for _, cited := range all {
		height += strings.Count(cited.Text, "\n") + 2
	}
	return height
}

func (v *SplitView) drawCitedCode(all []CitedCode, size ui.Size) []string {
	inside := ui.InnerSize(size)
	return ui.Box{
		Title:  theme.Bold.Render(citedCodeTitle),
		Corner: theme.Dim.Render(v.host.KeyFor(keys.CitedCode) + " in full"),
		Rows:   citedCodeRows(all, inside.Width, inside.Height),
	}.Draw(size)
}

func (v *SplitView) showCitedCode(all []CitedCode) {
	const maxRows = 5000
	if len(all) == 0 {
		v.host.Notify("the I-checks of this AC cite nothing yet; judge them on the Code tab")
		return
	}
	rows := func(width int) []string { return citedCodeRows(all, width, maxRows) }
	v.host.OpenDialog(dialog.NewPager(v.host, citedCodeTitle, rows))
}
