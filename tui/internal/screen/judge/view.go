package judge

import (
	"fmt"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

const tabBarRow = 1

// View implements [ui.Screen].
func (s *Screen) View(size ui.Size) []string {
	labels := make([]ui.TabLabel, len(s.numbers))
	for i, number := range s.numbers {
		labels[i] = ui.TabLabel{Number: number, Progress: s.tabs[number].Progress()}
	}
	rows := []string{s.headline(size.Width), s.bar.Draw(s.session.Host, labels, s.current, size.Width)}
	warn := func(message string, style theme.Style) {
		wrapped := ui.WrapHanging(style.Render(" ! "), message, size.Width, style)
		rows = append(rows, ui.LimitRows(wrapped, max(1, size.Height/7), size.Width)...)
	}
	switch aboutFile := s.session.Saver.Warning(size); {
	case aboutFile != nil:
		rows = append(rows, aboutFile...)
	case s.repoWarning != "":
		warn(s.repoWarning, theme.Warn)
	case s.notice != "" && s.noticeRevision == s.session.Revision():
		warn(s.notice, theme.Warn)
	}
	if banner := s.reviewBanner(); banner != "" {
		warn(banner, theme.Warn)
	}
	s.bodyTop, s.width = len(rows), size.Width
	return append(rows, s.tab().View(ui.Size{Width: size.Width, Height: size.Height - len(rows)})...)
}

func (s *Screen) headline(width int) string {
	evaluation, scores := s.session.Evaluation(), s.session.Result()
	state := s.session.Saver.Status(theme.Good.Render("saved"))
	dot := theme.Dim.Render(" · ")
	count, score := s.progress()
	status := count + dot + score + dot + state
	title := evaluation.Baseline.Title
	if len(scores.Stories) == 1 || title == "" {
		title = string(scores.Stories[0].ID) + " " + scores.Stories[0].Title
	}
	round := ""
	if origin := evaluation.Origin.Round; origin != nil {
		round = fmt.Sprint("round ", origin.Number)
	}
	return ui.Headline(width, status, title, round, evaluation.Judge, evaluation.Subject.Range())
}

// Mouse implements [ui.Screen].
func (s *Screen) Mouse(mouse ui.Mouse) {
	if mouse.Y == tabBarRow && mouse.Action == ui.Click {
		if number := s.bar.At(mouse.X); number > 0 {
			s.goTo(number)
		}
		return
	}
	mouse.Y -= s.bodyTop
	s.tab().Mouse(mouse)
}
