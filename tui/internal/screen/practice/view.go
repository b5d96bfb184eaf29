package practice

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

// View implements [ui.Screen].
func (s *Screen) View(size ui.Size) []string {
	outcome, total := s.round.Outcome(), len(s.round.Anchors)
	status := fmt.Sprintf("%d/%d", min(s.current+1, total), total)
	if outcome.Answered > 0 {
		status += theme.Dim.Render(" · ") + fmt.Sprintf("agreed on %d of %d", outcome.Agreed, outcome.Answered)
	}
	headline := []string{ui.Headline(size.Width, status, "Practice on the anchors")}
	size.Height--
	if s.over() {
		rows := s.outcome.VisibleRows(s.summary(outcome, size.Width-4), size.Height-2)
		box := ui.Box{Title: theme.Bold.Render("Your agreement"), Corner: s.outcome.Position(), Rows: ui.Indent(rows)}
		return append(headline, box.Draw(size)...)
	}
	anchor := s.round.Anchors[s.current]
	card := ui.Box{Title: theme.Bold.Render(kindOf(anchor)), Rows: ui.Indent(s.question(size.Width - 4)), Focused: true}
	room := ui.Size{Width: size.Width, Height: size.Height * 2 / 3}
	if len(card.Rows) > ui.InnerSize(room).Height {
		card.Status = theme.Dim.Render(s.host.KeyFor(keys.Inspect) + " shows it all")
	}
	top := card.DrawCompact(room)
	s.codeArea = ui.Rect{Y: 1 + len(top), Size: ui.Size{Width: size.Width, Height: size.Height - len(top)}}
	code := ui.Box{Title: theme.Dim.Render(ui.Sanitize(anchor.Source)),
		Rows: s.code.Draw(ui.InnerSize(s.codeArea.Size), nil)}
	if doc := s.code.Document(); doc != nil {
		code.Corner = theme.Dim.Render(fmt.Sprintf("%d/%d", s.code.Cursor(), len(doc.Lines)))
	}
	return slices.Concat(headline, top, code.Draw(s.codeArea.Size))
}

func kindOf(anchor anchors.Anchor) string {
	kind := "I-check"
	if anchor.Test {
		kind = "T-check"
	}
	if anchor.Level != "" {
		kind += " (" + string(anchor.Level) + ")"
	}
	if anchor.Team {
		kind += " · your team's"
	}
	return kind
}

// question draws the check and, once the user has answered, the reference verdict.
func (s *Screen) question(width int) []string {
	anchor := s.round.Anchors[s.current]
	rows := ui.Wrap(anchor.Check, width, theme.Bold)
	if !s.revealed() {
		return append(rows, ui.Wrap("Does the code below meet it?", width, theme.Dim)...)
	}
	mark, words := checklist.Bad, "You said "+s.given.String()+". The reference is "
	switch s.given {
	case anchor.Verdict:
		mark, words = checklist.Good, "You agree with the reference: "
	case scoring.Open:
		mark, words = checklist.Neutral, "Skipped. The reference is "
	default:
	}
	rows = append(rows, mark.Symbol()+" "+words+(theme.Bold+verdictStyle(anchor.Verdict)).Render(anchor.Verdict.String()))
	return append(rows, explanation(anchor, width)...)
}

func explanation(anchor anchors.Anchor, width int) []string {
	var rows []string
	if anchor.Lesson != "" && anchor.Lesson != anchor.Check {
		rows = ui.WrapHanging("  ", anchor.Lesson, width, theme.Accent)
	}
	return append(rows, ui.WrapHanging("  ", anchor.Reason, width, theme.Plain)...)
}

func (s *Screen) summary(outcome anchors.Outcome, width int) []string {
	const longestExcerpt = 30
	rows := ui.Wrap(outcome.String(), width, theme.Bold)
	if skipped := len(s.round.Anchors) - outcome.Answered; skipped > 0 {
		rows = append(rows, theme.Dim.Render(fmt.Sprint(skipped, " skipped, and not counted.")))
	}
	for _, anchor := range slices.Concat(outcome.FalseMet, outcome.FalseUnmet) {
		rows = slices.Concat(rows, []string{""},
			ui.WrapHanging(checklist.Bad.Symbol()+" ",
				"The reference is "+anchor.Verdict.String()+": "+anchor.Check, width, theme.Bold),
			explanation(anchor, width),
			codeview.Excerpt(scoring.Citation{Span: scoring.Span{First: 1}, Text: anchor.Excerpt}, longestExcerpt))
	}
	return rows
}
