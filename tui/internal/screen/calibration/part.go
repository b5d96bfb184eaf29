package calibration

import (
	"cmp"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
)

// A part is the topic for a list that the consensus takes whole from one judge.
type part struct {
	screen *Screen
	part   calibration.Part
	// summaries holds each judge's figures for it.
	summaries []string
}

func (p part) name() scoring.Item           { return p.part.Item() }
func (p part) group() string                { return "Taken whole from one judge" }
func (p part) verdictText(judge int) string { return cmp.Or(p.summaries[judge], "has none") }

func (p part) context() string {
	return "Each judge draws this up alone, so it has no majority. The consensus takes one judge's."
}

func (p part) wording() string {
	return map[calibration.Part]string{
		calibration.Ledger: "The additions, with their T-checks", calibration.Scope: "The scope list",
		calibration.Inventory: "The inventory of tests", calibration.Gates: "The gates",
	}[p.part]
}

func (p part) fileKind() scoring.FileKind {
	if p.part == calibration.Ledger {
		return scoring.SpecFile
	}
	return scoring.CodeFile
}

func (p part) mark(judge int) checklist.Mark {
	session := p.screen.session
	switch source, _ := session.Source(p.part); {
	case source == session.Members[judge]:
		return checklist.Picked
	case p.summaries[judge] == "":
		return checklist.Neutral
	default:
		return checklist.Open
	}
}

func (p part) evidence(judge int) judgeEvidence {
	entries, citations := p.part.Entries(p.screen.session.Members[judge].Evaluation)
	details := make([]checklist.Detail, len(entries))
	for i, entry := range entries {
		details[i] = checklist.Detail{Text: entry, Style: theme.Dim}
	}
	return judgeEvidence{citations, details}
}

func (p part) pending() bool {
	_, differ := p.screen.session.Source(p.part)
	return differ
}

func (p part) consensus() consensusView {
	source, _ := p.screen.session.Source(p.part)
	switch {
	case source == nil:
		return consensusView{mark: checklist.Open, status: "pick"}
	case p.screen.session.Decisions.Take[p.part] == source.Name:
		remark := checklist.Detail{Text: "taken from " + source.Name, Style: theme.Accent}
		return consensusView{mark: checklist.Picked, status: "taken", remarks: []checklist.Detail{remark}}
	default:
		return consensusView{mark: checklist.Picked, status: "same"}
	}
}

func (p part) keyHandlers() []ui.KeyHandler {
	takeAll := func() { p.take("ledger, scope, inventory and gates", calibration.Parts()...) }
	return []ui.KeyHandler{
		{Intent: keys.TakePart, Label: "take theirs", Do: func() { p.take(string(p.part), p.part) }},
		{Intent: keys.TakeAllParts, Label: "all four", Do: takeAll},
		{Intent: keys.Withdraw, Do: p.withdraw},
	}
}

func (p part) take(what string, parts ...calibration.Part) {
	s := p.screen
	judge := s.grid.names[s.currentJudge()]
	taken := what + " taken from " + judge
	take := func(session *calibration.Session) (*calibration.Session, error) {
		return session.Take(judge, parts...)
	}
	s.decide(taken, p.name(), take, func() { s.advance(taken) })
}

func (p part) withdraw() {
	_, taken := p.screen.session.Decisions.Take[p.part]
	p.screen.withdraw(p, taken, func(session *calibration.Session) (*calibration.Session, error) {
		return session.Take("", p.part)
	})
}
