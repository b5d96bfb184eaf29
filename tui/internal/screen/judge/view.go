package judge

import (
	"fmt"

	"github.com/specjudge/specjudge/tui/internal/tab/result"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

const barRow = 1

// View implements [ui.Screen].
func (s *Screen) View(size ui.Size) []string {
	labels := make([]ui.TabLabel, len(s.numbers))
	for i, number := range s.numbers {
		labels[i] = ui.TabLabel{Number: number, Progress: s.tabs[number].Progress()}
	}
	rows := []string{s.headline(size.Width), s.bar.Draw(s.desk.Host, labels, s.current, size.Width)}
	warn := func(message string, ink theme.Ink) {
		rows = append(rows, ui.Limit(ui.Hang(ink.Paint(" ! "), message, size.Width, ink), max(1, size.Height/7), size.Width)...)
	}
	switch failure := s.desk.Failure(); {
	case failure != nil:
		warn(failure.Error()+". Saving is tried again until it works.", theme.Bad)
	case s.absence != "":
		warn(s.absence, theme.Warn)
	case s.notice != "" && s.noticedAt == s.desk.Revision():
		warn(s.notice, theme.Warn)
	}
	s.bodyTop, s.width = len(rows), size.Width
	return append(rows, s.tab().View(ui.Size{Width: size.Width, Height: size.Height - len(rows)})...)
}

func (s *Screen) headline(width int) string {
	evaluation, scores := s.desk.Evaluation(), s.desk.Result()
	// Neither of the other two holds the word "saved", which scripts wait for.
	state := theme.Good.Paint("saved")
	if s.desk.Failure() != nil {
		state = (theme.Bad + theme.Bold).Paint("SAVE FAILED")
	} else if !s.desk.Saved() {
		state = theme.Dim.Paint("busy…")
	}
	dot := theme.Dim.Paint(" · ")
	status := fmt.Sprint(scores.Checks.Judged(), "/", scores.Checks.Total, dot, result.Standing(scores), dot, state)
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
	if mouse.Y == barRow && mouse.Action == ui.Click {
		if number := s.bar.At(mouse.X); number > 0 {
			s.goTo(number)
		}
		return
	}
	mouse.Y -= s.bodyTop
	s.tab().Mouse(mouse)
}
