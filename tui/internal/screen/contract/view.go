package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

const stripRow = 1

// View implements [ui.Screen].
func (s *Screen) View(size ui.Size) []string {
	rows := []string{s.headline(size.Width), s.strip(size.Width)}
	rows = append(rows, s.saver.Warning(size)...)
	if banner := s.banner(); banner != "" {
		wrapped := ui.WrapHanging(theme.Warn.Render(" ! "), banner, size.Width, theme.Warn)
		rows = append(rows, ui.LimitRows(wrapped, max(1, size.Height/7), size.Width)...)
	}
	s.bodyTop = len(rows)
	return append(rows, s.split.View(ui.Size{Width: size.Width, Height: size.Height - len(rows)})...)
}

func (s *Screen) banner() string {
	switch {
	case s.edited && s.review.Saved() != nil && !s.review.Unsaved():
		return "The contract was edited after this review, so it needs another."
	case s.edited:
		return "The contract was edited or moved, so this review cannot be recorded. " +
			"Undo that, or quit and review the new text."
	case s.lostVerdict != "":
		return fmt.Sprintf("The verdict that you saved, %s, went missing or was replaced. "+
			"Press %s to save it again. Until then it is kept as a draft.", s.lostVerdict, s.host.KeyFor(keys.Recover))
	default:
		return strings.Join(s.notices, " ")
	}
}

func (s *Screen) headline(width int) string {
	dimensions, dot := contract.Dimensions(), theme.Dim.Render(" · ")
	status := fmt.Sprint(len(dimensions)-len(s.review.Undecided()), "/", len(dimensions), dot)
	switch outcome := s.review.Outcome(); {
	case outcome == contract.Pass:
		status += (theme.Good + theme.Bold).Render("PASS")
	case outcome == contract.Fail:
		status += (theme.Bad + theme.Bold).Render("FAIL")
	case s.review.Failing():
		status += theme.Bad.Render("FAIL so far")
	default:
		status += "no verdict yet"
	}
	// Only a verdict on disk shows the word "saved", which scripts wait for.
	if s.review.Unsaved() {
		status += dot + s.saver.Status(theme.Warn.Render("draft"))
	} else if s.review.Saved() != nil {
		status += dot + theme.Good.Render("saved")
	}
	c := s.review.Contract
	return ui.Headline(width, status, fmt.Sprint(c.Feature, ", sprint ", s.review.Sprint.Number),
		fmt.Sprint("round ", c.Round(), " of ", contract.MaxRounds), "contract review", s.review.Judge)
}

// strip draws the five dimensions like a tab bar, since a short list cannot show them
// all. It uses the longest names that fit.
func (s *Screen) strip(width int) string {
	var row string
	for _, names := range [][]string{
		{"Spec fidelity", "Edge cases", "Implementation", "Structure", "Verification"},
		{"Spec", "Edges", "Code", "Structure", "Proof"},
		{"Spec", "Edge", "Code", "Struct", "Proof"},
	} {
		row, s.stripEnds = "", s.stripEnds[:0]
		for i, d := range contract.Dimensions() {
			key, sign := s.host.KeyFor(keys.Tab(i+1)), markOf(s.review.Judgement(d).Outcome()).Symbol()
			if d == s.current() {
				row += " " + theme.Title.Render("["+key+" "+names[i]+" ") + sign + theme.Title.Render("]")
			} else {
				row += "  " + theme.Accent.Render(key) + " " + names[i] + " " + sign + " "
			}
			s.stripEnds = append(s.stripEnds, ui.Width(row))
		}
		if ui.Width(row) <= width {
			break
		}
	}
	return ui.Fit(row, width)
}

// Mouse implements [ui.Screen].
func (s *Screen) Mouse(mouse ui.Mouse) {
	if mouse.Y == stripRow && mouse.Action == ui.Click {
		if i := slices.IndexFunc(s.stripEnds, func(end int) bool { return mouse.X < end }); i >= 0 {
			s.goTo(contract.Dimensions()[i])
		}
		return
	}
	mouse.Y -= s.bodyTop
	s.split.Mouse(mouse)
}
