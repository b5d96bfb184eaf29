// Package campaign is the screen that compares frameworks over their runs: a grid of
// ACs by frameworks, and under each cell the judges' evidence in each run.
package campaign

import (
	"context"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/panel/compare"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A Screen is an open campaign. It changes none of the judges' files.
type Screen struct {
	host       ui.Host
	comparison *compare.Comparison
	repo       string

	// row and column are the cursor: an AC and a framework.
	row, column int
	// topRow and firstColumn are the first ones in view, and gridTop is the screen row of topRow.
	topRow, firstColumn, gridTop int
	// evidence covers the grid while it is not nil.
	evidence *runView
}

// New shows a campaign. If repo is empty, each run's repository is found from its files.
func New(host ui.Host, comparison *compare.Comparison, repo string) *Screen {
	return &Screen{host: host, comparison: comparison, repo: repo}
}

// Start implements [ui.Screen].
func (s *Screen) Start() {}

// Close implements [ui.Closer].
func (s *Screen) Close() error {
	s.closeEvidence()
	return nil
}

func (s *Screen) closeEvidence() {
	if s.evidence != nil {
		s.evidence.close()
		s.evidence = nil
	}
}

func (s *Screen) move(rows, columns int) {
	s.row = ui.Clamp(s.row+rows, 0, len(s.comparison.Matrix)-1)
	s.column = ui.Clamp(s.column+columns, 0, len(s.comparison.Groups)-1)
}

func (s *Screen) openEvidence() {
	s.evidence = newRunView(s, s.comparison.Groups[s.column], s.comparison.Matrix[s.row].AC)
}

// KeyHandlers implements [ui.Screen].
func (s *Screen) KeyHandlers() []ui.KeyHandler {
	if s.evidence != nil {
		return s.evidence.keyHandlers()
	}
	const halfPage = 8
	all := len(s.comparison.Matrix)
	return []ui.KeyHandler{
		{Intent: keys.Jump, Label: "evidence", Help: "show each run's evidence for this AC", Do: s.openEvidence},
		{Intent: keys.Down, Label: "AC", Help: "next AC", Do: func() { s.move(1, 0) }},
		{Intent: keys.Up, Help: "previous AC", Do: func() { s.move(-1, 0) }},
		{Intent: keys.NextItem, Do: func() { s.move(1, 0) }},
		{Intent: keys.PreviousItem, Do: func() { s.move(-1, 0) }},
		{Intent: keys.Right, Label: "framework", Help: "next framework", Do: func() { s.move(0, 1) }},
		{Intent: keys.Left, Help: "previous framework", Do: func() { s.move(0, -1) }},
		{Intent: keys.HalfDown, Do: func() { s.move(halfPage, 0) }},
		{Intent: keys.HalfUp, Do: func() { s.move(-halfPage, 0) }},
		{Intent: keys.Top, Help: "first AC", Do: func() { s.move(-all, 0) }},
		{Intent: keys.Bottom, Help: "last AC", Do: func() { s.move(all, 0) }},
		{Intent: keys.Derivation, Label: "figures", Help: "show all the figures and warnings", Do: s.showFigures},
		{Intent: keys.WriteReport, Label: "report", Help: "write the campaign as markdown and HTML", Do: s.writeReport},
		{Intent: keys.Quit, Label: "quit", Do: s.host.Quit},
	}
}

func (s *Screen) showFigures() {
	figures := s.comparison.Render(document.Terminal)
	s.host.OpenDialog(dialog.NewPager(s.host, "Figures", func(width int) (rows []string) {
		for line := range strings.Lines(figures) {
			rows = append(rows, ui.WrapStyled(theme.Plain.Render(strings.TrimSuffix(line, "\n")), width)...)
		}
		return rows
	}))
}

func (s *Screen) writeReport() {
	write := func(context.Context) (string, error) { return s.comparison.WriteCampaign(time.Now()) }
	ui.Await(s.host, "writing the report", write, func(path string) {
		s.host.Notify("Report written, with its HTML page beside it: %s", path)
		s.host.PrintOnExit("report: " + path)
	})
}

// Mouse implements [ui.Screen].
func (s *Screen) Mouse(mouse ui.Mouse) {
	switch {
	case s.evidence != nil:
		mouse.Y-- // The headline is above the split view.
		s.evidence.split.Mouse(mouse)
	case mouse.Wheel() != 0:
		s.move(mouse.Wheel(), 0)
	case mouse.Y >= s.gridTop:
		column := s.firstColumn + (mouse.X-1-idWidth)/cellWidth
		s.move(s.topRow+mouse.Y-s.gridTop-s.row, column-s.column)
	}
}
