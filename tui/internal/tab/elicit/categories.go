package elicit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// categories is the section that lists the rubric.
type categories struct{ *Tab }

func (c categories) Len() int { return len(c.rubric()) }

func (c categories) Name(i int) scoring.Item { return c.rubric()[i].ID.Item() }

func (c categories) judgement(category scoring.Category) scoring.CategoryJudgement {
	return c.session.Evaluation().Categories[category.ID]
}

func (c categories) Status(i int) splitview.Status {
	if c.judgement(c.rubric()[i]).Verdict == "" {
		return splitview.Open
	}
	return splitview.Done
}

func (c categories) Entry(i int) splitview.Entry {
	category, figures := c.rubric()[i], c.session.Result().Elicitation
	judgement := c.judgement(category)
	marks := map[scoring.Coverage]checklist.Mark{
		scoring.Addressed:     checklist.Good,
		scoring.Missed:        checklist.Bad,
		scoring.NotApplicable: checklist.Neutral,
	}
	entry := splitview.Entry{
		Row: checklist.Row{
			Group:     "Rubric",
			Mark:      marks[judgement.Verdict],
			ID:        strconv.Itoa(int(category.ID)),
			Text:      category.Name,
			RightText: string(judgement.Verdict),
			Details: slices.Concat(session.SpecDetails(judgement.Citations), session.SearchDetails(judgement.Searches),
				session.LabelledDetail("why", judgement.Reason), session.LabelledDetail("note", judgement.Note)),
		},
		Title:       fmt.Sprintf("Recall %d/%d", figures.Addressed, figures.Addressed+figures.Missed),
		Intro:       "Does the derived spec address this?",
		Evidence:    splitview.Spans(judgement.Citations),
		KeyHandlers: func() []ui.KeyHandler { return c.keyHandlers(category) },
		Hints: func() codepane.HintFinder {
			return c.session.HintFinder(func(index *suggest.Index, limit int) []suggest.Hint {
				return index.ForCategory(category, limit)
			})
		},
		OnSearch: func(search scoring.Search) {
			searched := c.judgement(category)
			searched.Searches = scoring.Judgement{Searches: searched.Searches}.Searching(search).Searches
			action := scoring.SetCategory{ID: category.ID, Judgement: searched}
			c.session.ApplyWithLastStep("search for "+search.Term, action)
		},
	}
	if judgement.Verdict == scoring.Addressed {
		entry.OnSearch = nil // A search is no evidence that it is addressed.
	}
	if category.When != "" {
		entry.Intro += " It is expected when the feature " + category.When + "."
	}
	return entry
}

func (c categories) cited(category scoring.Category) session.ItemCitations {
	judgement := c.judgement(category)
	return session.ItemCitations{
		Item: category.ID.Item(), Citations: judgement.Citations, Pending: judgement.Verdict == "",
		SetAction: func(citations []scoring.Citation) scoring.Action {
			changed := mark.CategoryWithCitations(c.judgement(category), citations)
			return scoring.SetCategory{ID: category.ID, Judgement: changed}
		},
	}
}

func (c categories) keyHandlers(category scoring.Category) []ui.KeyHandler {
	markMissed := func() { c.askReason(category, scoring.Missed, "It should say") }
	markNA := func() { c.askReason(category, scoring.NotApplicable, "Why") }
	return append([]ui.KeyHandler{
		{Intent: keys.MarkMet, Label: "Addressed", Do: func() { c.markAddressed(category) }},
		{Intent: keys.MarkUnmet, Label: "Missed", Do: markMissed},
		{Intent: keys.MarkNeither, Label: "N/A", Do: markNA},
		{Intent: keys.Add, Do: c.addFromSelection},
		{Intent: keys.Reopen, Do: func() { c.reopen(category) }},
		{Intent: keys.Note, Do: func() { c.askNote(category) }},
	}, c.session.CitationKeyHandlers(c.cited(category))...)
}

func (c categories) reopen(category scoring.Category) {
	reopened := mark.CategoryWithVerdict(c.judgement(category), "")
	c.session.Apply(category.Name+" reopened", nil, scoring.SetCategory{ID: category.ID, Judgement: reopened})
}

func (c categories) askNote(category scoring.Category) {
	c.session.Prompt("Note on "+category.Name, "Note", c.judgement(category).Note, func(note string) error {
		judgement := c.judgement(category)
		judgement.Note = note
		return c.session.TryApply("note on "+category.Name, scoring.SetCategory{ID: category.ID, Judgement: judgement})
	})
}

func (c categories) markAddressed(category scoring.Category) {
	c.session.CollectCitations(c.cited(category), func(citations []scoring.Citation) {
		judgement := mark.Addressed(c.judgement(category), citations)
		action := scoring.SetCategory{ID: category.ID, Judgement: judgement}
		c.session.Apply(category.Name+" Addressed", c.Advance, action)
	})
}

// askReason records a Missed or an N/A, each of which comes with a reason.
func (c categories) askReason(category scoring.Category, verdict scoring.Coverage, label string) {
	step := fmt.Sprint(category.Name, " ", verdict)
	c.session.Prompt(step, label, c.judgement(category).Reason, func(reason string) error {
		judgement := mark.NotAddressed(c.judgement(category), verdict, reason)
		if err := c.session.TryApply(step, scoring.SetCategory{ID: category.ID, Judgement: judgement}); err != nil {
			return err
		}
		c.session.CodePane.Deselect()
		c.Advance()
		return nil
	})
}
