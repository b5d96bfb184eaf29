package elicit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

type categories struct{ *Tab }

func (c categories) Len() int { return len(c.rubric()) }

func (c categories) Name(i int) scoring.Item { return c.rubric()[i].ID.Item() }

func (c categories) judgement(category scoring.Category) scoring.CategoryJudgement {
	return c.desk.Evaluation().Categories[category.ID]
}

func (c categories) Need(i int) splitview.Need {
	if c.judgement(c.rubric()[i]).Verdict == "" {
		return splitview.Open
	}
	return splitview.Done
}

func (c categories) Entry(i int) splitview.Entry {
	category, figures := c.rubric()[i], c.desk.Result().Elicitation
	judgement := c.judgement(category)
	marks := map[scoring.Coverage]checklist.Mark{scoring.Addressed: checklist.Good, scoring.Missed: checklist.Bad, scoring.NotApplicable: checklist.Neutral}
	entry := splitview.Entry{
		Row: checklist.Row{
			Group: "Rubric", Mark: marks[judgement.Verdict], ID: strconv.Itoa(int(category.ID)), Text: category.Name, Aside: string(judgement.Verdict),
			Details: slices.Concat(session.SpecDetails(judgement.Citations), session.SearchDetails(judgement.Searches),
				session.Labelled("why", judgement.Reason), session.Labelled("note", judgement.Note)),
		},
		Title:    fmt.Sprintf("Recall %d/%d", figures.Addressed, figures.Addressed+figures.Missed),
		Lead:     "Does the derived spec address this?",
		Evidence: splitview.Spans(judgement.Citations),
		Offers:   func() []ui.Offer { return c.offers(category) },
		Hints: func() codepane.HintFinder {
			return c.desk.Hints(func(index *suggest.Index, limit int) []suggest.Hint { return index.ForCategory(category, limit) })
		},
		Searched: func(search scoring.Search) {
			c.desk.Record("search for "+search.Term, c.change(category, func(j *scoring.CategoryJudgement) {
				j.Searches = scoring.Judgement{Searches: j.Searches}.Searching(search).Searches
			}))
		},
	}
	if category.When != "" {
		entry.Lead += " It is expected when the feature " + category.When + "."
	}
	return entry
}

func (c categories) change(category scoring.Category, alter func(*scoring.CategoryJudgement)) scoring.Action {
	judgement := c.judgement(category)
	alter(&judgement)
	return scoring.SetCategory{ID: category.ID, Judgement: judgement}
}

func (c categories) cited(category scoring.Category) session.Cited {
	judgement := c.judgement(category)
	return session.Cited{
		Item: category.ID.Item(), Citations: judgement.Citations, Gathered: judgement.Verdict == "",
		With: func(citations []scoring.Citation) scoring.Action {
			return c.change(category, func(j *scoring.CategoryJudgement) {
				if j.Citations = citations; len(citations) == 0 && j.Verdict == scoring.Addressed {
					j.Verdict = ""
				}
			})
		},
	}
}

func (c categories) offers(category scoring.Category) []ui.Offer {
	return append([]ui.Offer{
		{Intent: keys.Yes, Label: "Addressed", Do: func() { c.markAddressed(category) }},
		{Intent: keys.No, Label: "Missed", Do: func() { c.askReason(category, scoring.Missed, "It should say") }},
		{Intent: keys.Neither, Label: "N/A", Do: func() { c.askReason(category, scoring.NotApplicable, "Why") }},
		{Intent: keys.Add, Do: c.addFromSelection},
		{Intent: keys.Reopen, Do: func() {
			c.desk.Do(category.Name+" reopened", nil, c.change(category, func(j *scoring.CategoryJudgement) {
				j.Verdict, j.Citations, j.Imported = "", nil, false
			}))
		}},
		{Intent: keys.Note, Do: func() {
			c.desk.Ask("Note on "+category.Name, "Note", c.judgement(category).Note, func(note string) error {
				return c.desk.Try("note on "+category.Name, c.change(category, func(j *scoring.CategoryJudgement) { j.Note = note }))
			})
		}},
	}, c.desk.CitingOffers(c.cited(category))...)
}

func (c categories) markAddressed(category scoring.Category) {
	c.desk.Gather(c.cited(category), func(citations []scoring.Citation) {
		c.desk.Do(category.Name+" Addressed", c.Advance, c.change(category, func(j *scoring.CategoryJudgement) {
			j.Verdict, j.Citations, j.Reason, j.Imported = scoring.Addressed, citations, "", false
		}))
	})
}

func (c categories) askReason(category scoring.Category, verdict scoring.Coverage, label string) {
	step := fmt.Sprint(category.Name, " ", verdict)
	c.desk.Ask(step, label, c.judgement(category).Reason, func(reason string) error {
		err := c.desk.Try(step, c.change(category, func(j *scoring.CategoryJudgement) {
			j.Verdict, j.Citations, j.Reason, j.Imported = verdict, nil, reason, false
		}))
		if err == nil {
			c.desk.Browser.Deselect()
			c.Advance()
		}
		return err
	})
}
