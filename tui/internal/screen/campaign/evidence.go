package campaign

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/internal/panel/compare"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/tab/checks"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

var errNotOpen = errors.New("the repository is not open")

// A runView lists one AC's checks in one run of a framework, beside that run's code.
// It is the one section of its split view.
type runView struct {
	screen      *Screen
	group       *compare.Group
	requirement scoring.Requirement
	ac          scoring.AC
	current     int

	split    *splitview.SplitView
	codePane *codepane.Pane
	subject  *subject.Subject
}

func newRunView(screen *Screen, group *compare.Group, requirement scoring.Requirement) *runView {
	v := &runView{screen: screen, group: group, requirement: requirement}
	v.ac, _ = screen.comparison.Checklist().AC(requirement)
	v.showRun(0)
	return v
}

func (v *runView) run() *compare.Run { return v.group.Runs[v.current] }

func (v *runView) close() {
	if v.codePane != nil {
		v.codePane.Close()
	}
	if v.subject != nil {
		_ = v.subject.Close() // It only reads, so nothing can be lost.
		v.subject = nil
	}
}

// showRun opens a run's commit. Without its repository, the pane shows the lines that its files store.
func (v *runView) showRun(index int) {
	var check scoring.Item
	if v.split != nil {
		check = v.split.Current()
	}
	v.close()
	v.current = (index + len(v.group.Runs)) % len(v.group.Runs)
	run, host := v.run(), v.screen.host
	v.codePane = codepane.New(host, codepane.NewStoredSource(run.Citations(), errNotOpen))
	v.split = splitview.New(host, v.codePane)
	v.split.Sections = []splitview.Section{v}
	type connection struct {
		subject *subject.Subject
		err     error
	}
	connect := func(ctx context.Context) (c connection, _ error) {
		c.subject, c.err = align.Connect(ctx, run.Judges, v.screen.repo)
		return c, nil
	}
	ui.Await(host, "opening the repository", connect, func(c connection) {
		if c.err != nil {
			host.Notify("Showing the stored evidence only: %v", c.err)
		} else {
			v.subject = c.subject
			v.codePane.SetSource(c.subject)
		}
		if !v.split.Reveal(check) {
			v.split.Enter()
		}
	})
}

func (v *runView) keyHandlers() []ui.KeyHandler {
	return slices.Concat([]ui.KeyHandler{
		{Intent: keys.NextJudge, Label: "run", Help: "show the next run", Do: func() { v.showRun(v.current + 1) }},
		{Intent: keys.PreviousJudge, Help: "show the previous run", Do: func() { v.showRun(v.current - 1) }},
		{Intent: keys.Quit, Label: "back", Help: "go back to the grid", Do: v.screen.closeEvidence},
		{Intent: keys.Cancel, Help: "go back to the grid", Do: v.screen.closeEvidence},
	}, v.split.KeyHandlers())
}

func (v *runView) view(size ui.Size) []string {
	majority := v.run().Majority
	result := majority.Result()
	status := fmt.Sprintf("run %d of %d · %s", v.current+1, len(v.group.Runs),
		align.FormatFinal(result.Final, result.Range))
	headline := ui.Headline(size.Width, status, v.group.Name, majority.Evaluation.Subject.Range())
	size.Height--
	return append([]string{headline}, v.split.View(size)...)
}

// Len implements [splitview.Section].
func (v *runView) Len() int { return len(v.ac.Checks) }

// Name implements [splitview.Section].
func (v *runView) Name(i int) scoring.Item {
	return scoring.Item(v.requirement.Check(v.ac.Checks[i].ID))
}

// Status implements [splitview.Section]. Nothing is judged on this screen.
func (v *runView) Status(int) splitview.Status { return splitview.Done }

// Entry implements [splitview.Section].
func (v *runView) Entry(i int) splitview.Entry {
	check, run := v.ac.Checks[i], v.run()
	ref := v.requirement.Check(check.ID)
	entry := splitview.Entry{Title: string(v.requirement), Intro: markdown.PlainWithCode(v.ac.Text)}
	entry.ID, entry.Text = string(check.ID), check.Text
	entry.Mark = checks.Mark(scoring.Judgement{Verdict: run.Majority.Verdict(ref)})
	votes := map[scoring.Verdict]string{scoring.Met: "✓", scoring.Unmet: "✗", scoring.Open: "○"}
	for _, judge := range run.Judges {
		judgement := judge.Judgement(ref)
		entry.RightText += votes[judge.Verdict(ref)]
		entry.Details = slices.Concat(entry.Details,
			[]checklist.Detail{{Text: judge.Evaluation.Judge + ": " + judge.Verdict(ref).String(), Style: theme.Accent}},
			session.CitationDetails(judgement.Citations),
			session.SearchDetails(judgement.Searches),
			session.LabelledDetail("searched", judgement.Searched),
			session.LabelledDetail("note", judgement.Note))
		for _, span := range splitview.Spans(judgement.Citations) {
			if !slices.Contains(entry.Evidence, span) {
				entry.Evidence = append(entry.Evidence, span)
			}
		}
	}
	return entry
}
