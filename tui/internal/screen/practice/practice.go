// Package practice is the screen on which a judge practises: it shows each anchor,
// takes a verdict, and then reveals the reference verdict and its reason.
package practice

import (
	"context"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A Screen is one round.
type Screen struct {
	host  ui.Host
	round *anchors.Round
	code  *codeview.View
	// current is the index of the anchor shown. After the last, the outcome is shown.
	current int
	// given is the user's verdict on that anchor, once they have answered.
	given    scoring.Verdict
	outcome  ui.Scroller
	codeArea ui.Rect
}

// New makes the screen of a round that has not begun.
func New(host ui.Host, round *anchors.Round) *Screen {
	return &Screen{host: host, round: round, code: codeview.New(host)}
}

func (s *Screen) over() bool     { return s.current >= len(s.round.Anchors) }
func (s *Screen) revealed() bool { return s.round.Position() > s.current }

// Start implements [ui.Screen].
func (s *Screen) Start() { s.show(0) }

func (s *Screen) show(at int) {
	if at >= len(s.round.Anchors) {
		s.current = at
		return
	}
	anchor := s.round.Anchors[at]
	fileName := func(context.Context) (string, error) { return fileNameFor(anchor.Language), nil }
	ui.Await(s.host, "", fileName, func(name string) {
		s.current = at
		s.code.Show(&codeview.Document{Path: name, Lines: strings.Split(anchor.Excerpt, "\n"), Prose: true}, 1, 1)
	})
}

// fileNameFor makes up a file name for a language, since the code view chooses its
// highlighting by file name.
func fileNameFor(language string) string {
	if lexer := lexers.Get(language); lexer != nil && len(lexer.Config().Filenames) > 0 {
		return strings.ReplaceAll(lexer.Config().Filenames[0], "*", "excerpt")
	}
	return "excerpt"
}

func (s *Screen) answer(verdict scoring.Verdict) func() {
	return func() {
		s.given = verdict
		s.round.Answer(verdict)
	}
}

// KeyHandlers implements [ui.Screen].
func (s *Screen) KeyHandlers() []ui.KeyHandler {
	quit := ui.KeyHandler{Intent: keys.Quit, Label: "quit", Do: s.host.Quit}
	if s.over() {
		return append(s.outcome.KeyHandlers(), quit)
	}
	own := []ui.KeyHandler{
		{Intent: keys.PracticeMet, Label: "MET", Do: s.answer(scoring.Met)},
		{Intent: keys.PracticeUnmet, Label: "UNMET", Do: s.answer(scoring.Unmet)},
		{Intent: keys.SkipAnchor, Label: "skip", Do: s.answer(scoring.Open)},
	}
	if s.revealed() {
		own = []ui.KeyHandler{{Intent: keys.NextAnchor, Label: "next", Do: func() { s.show(s.current + 1) }}}
	}
	moves := slices.DeleteFunc(s.code.KeyHandlers(),
		func(handler ui.KeyHandler) bool { return handler.Intent == keys.SelectRange })
	return slices.Concat(own, moves, []ui.KeyHandler{{Intent: keys.Inspect, Do: s.inspect}, quit})
}

func (s *Screen) inspect() {
	s.host.OpenDialog(dialog.NewPager(s.host, kindOf(s.round.Anchors[s.current]), s.question))
}

// Mouse implements [ui.Screen].
func (s *Screen) Mouse(mouse ui.Mouse) {
	if s.over() {
		s.outcome.ScrollBy(3 * mouse.Wheel())
		return
	}
	if inCode, within := mouse.Within(s.codeArea); within && mouse.Wheel() != 0 {
		s.code.Mouse(inCode)
	}
}

// Close implements [ui.Closer]. It prints the agreement on exit, even if the round was
// left early.
func (s *Screen) Close() error {
	if outcome := s.round.Outcome(); outcome.Answered > 0 {
		s.host.PrintOnExit(outcome.String())
	}
	return nil
}

func verdictStyle(verdict scoring.Verdict) theme.Style {
	if verdict == scoring.Met {
		return theme.Good
	}
	return theme.Bad
}
