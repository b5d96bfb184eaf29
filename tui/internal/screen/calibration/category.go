package calibration

import (
	"slices"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
)

// A category is a row of the rubric as a topic.
type category struct {
	screen *Screen
	row    calibration.CategoryRow
}

func (c category) name() scoring.Item            { return c.row.ID.Item() }
func (c category) wording() string               { return c.row.Name }
func (c category) fileKind() scoring.FileKind    { return scoring.SpecFile }
func (c category) verdictText(judge int) string  { return string(c.row.Verdicts[judge]) }
func (c category) mark(judge int) checklist.Mark { return markOf(c.row.Verdicts[judge]) }

func markOf(coverage scoring.Coverage) checklist.Mark {
	switch coverage {
	case scoring.Addressed:
		return checklist.Good
	case scoring.Missed:
		return checklist.Bad
	case scoring.NotApplicable:
		return checklist.Neutral
	default:
		return checklist.Open
	}
}

func (c category) group() string {
	if c.row.Split {
		return "Split categories of the rubric"
	}
	return "Other categories of the rubric"
}

func (c category) context() string {
	if c.row.When == "" {
		return ""
	}
	return "Expected when the feature " + c.row.When + "."
}

func (c category) judgement(judge int) scoring.CategoryJudgement {
	return calibration.CategoryJudgement(c.screen.session.Members[judge], c.row.Category)
}

func (c category) evidence(judge int) judgeEvidence {
	j := c.judgement(judge)
	details := slices.Concat(noteDetail(j.Note), session.SpecDetails(j.Citations),
		session.SearchDetails(j.Searches), session.LabelledDetail("reason", j.Reason))
	return judgeEvidence{j.Citations, details}
}

func (c category) ruling() (calibration.Ruling[scoring.CategoryJudgement], bool) {
	ruling, ruled := c.screen.session.Decisions.Categories[c.row.ID]
	return ruling, ruled
}

func (c category) pending() bool { return c.screen.session.CategoryUnsettled(c.row) }

func (c category) consensus() consensusView {
	ruling, ruled := c.ruling()
	coverage := c.screen.session.Coverage(c.row)
	view := consensusView{mark: markOf(coverage), status: statusOf(ruled, c.row.Split, coverage == "")}
	if ruled {
		view.remarks = append(view.remarks, ruledRemark(string(coverage), ruling.By, ruling.Reason))
	}
	return view
}

func (c category) keyHandlers() []ui.KeyHandler {
	return []ui.KeyHandler{
		{Intent: keys.AdjudicateMet, Label: "Addressed", Do: func() { c.adjudicate(scoring.Addressed) }},
		{Intent: keys.AdjudicateUnmet, Label: "Missed", Do: func() { c.adjudicate(scoring.Missed) }},
		{Intent: keys.AdjudicateNA, Label: "N/A", Do: func() { c.adjudicate(scoring.NotApplicable) }},
		{Intent: keys.Withdraw, Do: c.withdraw},
	}
}

// adjudicate collects the evidence and the reason for a ruling, and saves it.
func (c category) adjudicate(verdict scoring.Coverage) {
	s := c.screen
	// A search that is still running counts towards the ruling.
	s.codePane.AfterSearch(func() {
		ruling, missing := s.session.StartCategoryRuling(c.row, verdict, s.searches[c.name()])
		s.citeSelection(missing.Citation, func(cited []scoring.Citation) {
			ruling.Judgement.Citations = slices.Concat(ruling.Judgement.Citations, cited)
			q := rulingForm{topic: c, verdict: string(verdict), reason: ruling.Reason, cited: cited}
			s.askForReason(q, func(session *calibration.Session, reason, by string) (*calibration.Session, error) {
				ruling.Reason, ruling.By = reason, by
				return session.AdjudicateCategory(c.row.ID, ruling)
			})
		})
	})
}

func (c category) withdraw() {
	_, ruled := c.ruling()
	c.screen.withdraw(c, ruled, func(session *calibration.Session) (*calibration.Session, error) {
		return session.AdjudicateCategory(c.row.ID, calibration.Ruling[scoring.CategoryJudgement]{})
	})
}
