package checks

import (
	"context"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// showAnchors opens a pager with the example verdicts that bear on a borderline check.
func (t *Tab) showAnchors(ref scoring.CheckRef) {
	host, evaluation := t.session.Host, t.session.Snapshot()
	path := anchors.PathFor(t.session.Path(), evaluation)
	read := func(_ context.Context, post func(func())) {
		// The built-in anchors are returned even if the team's file cannot be read.
		all, err := anchors.All(path)
		applying := anchors.RelevantTo(all, evaluation, ref)
		post(func() {
			if err != nil {
				host.ShowError(err)
			}
			title := string(ref) + " is borderline · anchors that apply"
			pager := dialog.NewPager(host, title, func(width int) []string {
				return drawAnchors(applying, width)
			})
			pager.PassesKeyOn = true
			host.OpenDialog(pager)
		})
	}
	host.StartJob(ui.Job{Label: "reading the anchors", BlocksInput: true, Run: read})
}

func drawAnchors(applying []anchors.Anchor, width int) []string {
	const longestExcerpt = 40
	var rows []string
	for _, anchor := range applying {
		heading := anchor.Verdict.String() + ": " + anchor.Lesson
		if anchor.Team {
			heading += " (your team's)"
		}
		rows = slices.Concat(rows,
			ui.WrapHanging(Mark(scoring.Judgement{Verdict: anchor.Verdict}).Symbol()+" ", heading, width, theme.Bold),
			ui.WrapHanging("  ", "Check: "+anchor.Check, width, theme.Dim),
			codeview.Excerpt(scoring.Citation{Span: scoring.Span{First: 1}, Text: anchor.Excerpt}, longestExcerpt),
			ui.WrapHanging("  ", anchor.Reason, width, theme.Plain), []string{""})
	}
	return rows
}
