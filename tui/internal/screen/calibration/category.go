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
func (c category) kind() scoring.FileKind        { return scoring.SpecFile }
func (c category) word(judge int) string         { return string(c.row.Verdicts[judge]) }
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

func (c category) account(judge int) account {
	j := c.judgement(judge)
	return account{j.Citations, slices.Concat(noted(j.Note), session.SpecDetails(j.Citations), session.SearchDetails(j.Searches), session.Labelled("reason", j.Reason))}
}

func (c category) ruling() (calibration.Ruling[scoring.CategoryJudgement], bool) {
	ruling, ruled := c.screen.session.Decisions.Categories[c.row.ID]
	return ruling, ruled
}

func (c category) pending() bool {
	_, ruled := c.ruling()
	return c.row.Split && !ruled
}

func (c category) standing() standing {
	ruling, ruled := c.ruling()
	coverage := c.screen.session.Coverage(c.row)
	st := standing{mark: markOf(coverage), how: howOf(ruled, c.row.Split, coverage == "")}
	if ruled {
		st.remarks = append(st.remarks, ruledRemark(string(coverage), ruling.By, ruling.Reason))
	}
	return st
}

func (c category) offers() []ui.Offer {
	return []ui.Offer{
		{Intent: keys.RuleYes, Label: "Addressed", Do: func() { c.rule(scoring.Addressed) }},
		{Intent: keys.RuleNo, Label: "Missed", Do: func() { c.rule(scoring.Missed) }},
		{Intent: keys.RuleNeither, Label: "N/A", Do: func() { c.rule(scoring.NotApplicable) }},
		{Intent: keys.Withdraw, Do: c.withdraw},
	}
}

func (c category) rule(verdict scoring.Coverage) {
	s := c.screen
	earlier, _ := c.ruling()
	if earlier.Judgement.Verdict != verdict {
		earlier = calibration.Ruling[scoring.CategoryJudgement]{}
	}
	evidenced := earlier.Reason != "" || slices.Contains(c.row.Verdicts, verdict)
	s.gather(verdict == scoring.Addressed && !evidenced, func(cited []scoring.Citation) {
		own := scoring.CategoryJudgement{Verdict: verdict, Citations: slices.Concat(earlier.Judgement.Citations, cited), Searches: s.searches[c.name()]}
		q := question{topic: c, verdict: string(verdict), reason: earlier.Reason, cited: cited}
		s.askForReason(q, func(session *calibration.Session, reason, by string) (*calibration.Session, error) {
			return session.AdjudicateCategory(c.row.ID, calibration.Ruling[scoring.CategoryJudgement]{Judgement: own, Reason: reason, By: by})
		})
	})
}

func (c category) withdraw() {
	_, ruled := c.ruling()
	c.screen.withdraw(c, ruled, func(session *calibration.Session) (*calibration.Session, error) {
		return session.AdjudicateCategory(c.row.ID, calibration.Ruling[scoring.CategoryJudgement]{})
	})
}
