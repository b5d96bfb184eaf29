package calibration

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// View implements [ui.Screen].
func (s *Screen) View(size ui.Size) []string {
	const minHeightForSummary, minHeightForContext, minGridHeight = 20, 16, 4
	rows := []string{s.headline(size.Width)}
	if size.Height >= minHeightForSummary {
		rows = append(rows, ui.Truncate(" "+s.summaryLine(size.Width-1), size.Width))
	}
	rows = append(rows, s.saver.Warning(size)...)
	if warning := s.warning(); warning != "" {
		wrapped := ui.WrapHanging(theme.Warn.Render(" ! "), warning, size.Width, theme.Warn)
		rows = append(rows, ui.LimitRows(wrapped, max(1, size.Height/14), size.Width)...)
	}
	s.gridTop = len(rows)
	height := max(minGridHeight, (size.Height-len(rows))*36/100)
	gridSize := ui.Size{Width: size.Width, Height: height}
	rows = append(rows, s.grid.draw(gridSize, s.topics, s.current, s.currentJudge())...)
	s.splitTop = len(rows)
	size.Height -= len(rows)
	s.showsContext = !ui.NewSplit(size).Stacked && size.Height >= minHeightForContext
	return append(rows, s.split.View(size)...)
}

func (s *Screen) headline(width int) string {
	state := s.saver.Status(theme.Good.Render("saved"))
	dot := theme.Dim.Render(" · ")
	final := theme.Bold.Render(align.FormatFinal(s.outcome.Final, s.outcome.Range))
	status := fmt.Sprint(s.pending, " to settle", dot, final, dot, state)
	judged, _ := s.session.Subject()
	commits := ""
	if judged.Head != "" {
		commits = judged.Range()
	}
	return ui.Headline(width, status, "Calibration", s.session.Title(), text.Count(len(s.grid.names), "judge"), commits)
}

// summaryLine shows the agreement before discussion, which no decision changes, and as
// much more as fits.
func (s *Screen) summaryLine(width int) string {
	a := s.analysis
	if a == nil {
		return theme.Dim.Render("working out the agreement…")
	}
	row := a.Brief(a.Figures)
	// add appends the first of the wordings that fits.
	add := func(style theme.Style, wordings ...string) {
		for _, wording := range wordings {
			if longer := row + theme.Dim.Render(" · ") + style.Render(wording); ui.Width(longer) <= width {
				row = longer
				return
			}
		}
	}
	if a.TooManySplits() {
		add(theme.Warn, "over 1 in 5: sharpen the wording", "over 1 in 5")
	}
	if s.analysed == s.session && a.After != nil {
		after := a.After.Checks.Percent.String()
		add(theme.Plain, "agreement after discussion "+after, "after: agreement "+after)
	}
	return row
}

func (s *Screen) warning() string {
	switch differences := len(s.session.Differences); {
	case s.staleErr != nil:
		return s.staleErr.Error()
	case len(s.session.UnusedFiles()) > 0 && s.file.OnlyRead():
		return strings.Join(s.session.UnusedFiles(), ". ")
	case differences > 0:
		return fmt.Sprintf("Paired by position, with %s in wording; %s lists them. %s",
			text.Count(differences, "difference"), s.host.KeyFor(keys.Agreement), s.subjectWarning)
	default:
		return s.subjectWarning
	}
}

// Mouse implements [ui.Screen].
func (s *Screen) Mouse(mouse ui.Mouse) {
	switch {
	case mouse.Y >= s.splitTop || mouse.Action == ui.Drag:
		mouse.Y -= s.splitTop
		s.split.Mouse(mouse)
	case mouse.Wheel() != 0:
		s.goTo(s.current + mouse.Wheel())
	default:
		topic, judge := s.grid.hitTest(mouse.X, mouse.Y-s.gridTop)
		if topic >= 0 {
			s.current = topic
		}
		if judge < 0 {
			judge = s.currentJudge()
		}
		s.showJudge(judge)
	}
}
