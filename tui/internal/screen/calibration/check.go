package calibration

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/tab/checks"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A check is an I-check or a T-check as a topic.
type check struct {
	screen *Screen
	row    calibration.Row
}

func (c check) name() scoring.Item { return scoring.Item(c.row.Ref) }

func (c check) group() string {
	if c.row.Split {
		return "Split checks"
	}
	return "Other checks"
}

func (c check) wording() string {
	if level := c.row.Check.Level; level != "" {
		return "(" + string(level) + ") " + c.row.Check.Text
	}
	return c.row.Check.Text
}

func (c check) context() string {
	criterion, _ := c.screen.session.Baseline().AC(c.row.Ref.Requirement())
	return markdown.PlainWithCode(criterion.Text)
}

func (c check) fileKind() scoring.FileKind {
	if c.row.Check.ID.IsTest() {
		return scoring.TestFile
	}
	return scoring.CodeFile
}

func (c check) mark(judge int) checklist.Mark {
	return checks.Mark(scoring.Judgement{Verdict: c.row.Verdicts[judge]})
}

func (c check) verdictText(judge int) string { return string(c.row.Verdicts[judge]) }

func (c check) evidence(judge int) judgeEvidence {
	member := c.screen.session.Members[judge]
	j := member.Judgement(c.row.Ref)
	details := slices.Concat(
		noteDetail(j.Note),
		session.DoubtDetails(member.Evaluation, member.LocalRef(c.row.Ref)),
		session.CitationDetails(j.Citations),
		session.LabelledDetail("on broken code", member.MutationSummary(c.row.Ref)),
		session.SearchDetails(j.Searches),
		session.LabelledDetail("searched", j.Searched),
		session.LabelledDetail("fix", j.Fix),
	)
	if member.FromReport() && j.Claim != nil && j.Searched == "" {
		details = append(details, session.LabelledDetail("the report says", j.Claim.Evidence)...)
	}
	if j.Borderline {
		details = append(details, checklist.Detail{Text: "flagged as borderline", Style: theme.Warn})
	}
	return judgeEvidence{j.Citations, details}
}

func noteDetail(note string) []checklist.Detail {
	if note == "" {
		return nil
	}
	return []checklist.Detail{{Text: "note: " + note}}
}

func (c check) ruling() (calibration.Ruling[scoring.Judgement], bool) {
	ruling, ruled := c.screen.session.Decisions.Checks[c.row.Ref]
	return ruling, ruled
}

func (c check) pending() bool { return c.screen.session.Unsettled(c.row) }

func (c check) consensus() consensusView {
	current := c.screen.session
	ruling, ruled := c.ruling()
	verdict := current.Verdict(c.row)
	view := consensusView{
		mark:   checks.Mark(scoring.Judgement{Verdict: verdict}),
		status: statusOf(ruled, c.row.Split, verdict == scoring.Open),
	}
	if ruled {
		view.remarks = append(view.remarks, ruledRemark(string(verdict), ruling.By, ruling.Reason))
	}
	if wording, sharpened := current.Decisions.Wordings[c.row.Ref]; sharpened {
		label := fmt.Sprintf("sharpened (%s revises the baseline): ", c.screen.host.KeyFor(keys.ReviseBaseline))
		if current.Decisions.Revised[c.row.Ref] == wording {
			label = "revised to: "
		}
		view.remarks = append(view.remarks, checklist.Detail{Text: label + wording, Style: theme.Warn})
	}
	if current.Reference != nil {
		reference := current.Reference.Judgement(c.row.Ref).Verdict
		view.remarks = append(view.remarks, session.LabelledDetail("the reference says", string(reference))...)
	}
	return view
}

func (c check) keyHandlers() []ui.KeyHandler {
	return []ui.KeyHandler{
		{Intent: keys.AdjudicateMet, Label: "MET", Do: func() { c.adjudicate(scoring.Met) }},
		{Intent: keys.AdjudicateUnmet, Label: "UNMET", Do: func() { c.adjudicate(scoring.Unmet) }},
		{Intent: keys.SaveAnchor, Label: "anchor", Do: c.askForLesson},
		{Intent: keys.Sharpen, Label: "sharpen", Do: c.sharpen},
		{Intent: keys.Withdraw, Do: c.withdraw},
	}
}

// adjudicate collects the evidence and the reason for a ruling, and saves it.
func (c check) adjudicate(verdict scoring.Verdict) {
	s := c.screen
	// A search that is still running counts towards the ruling.
	s.codePane.AfterSearch(func() {
		ruling, missing := s.session.StartRuling(c.row, verdict, s.searches[c.name()])
		s.citeSelection(missing.Citation, func(cited []scoring.Citation) {
			ruling.Judgement = ruling.Judgement.Citing(cited...)
			q := rulingForm{topic: c, verdict: string(verdict), reason: ruling.Reason, cited: cited}
			searched := dialog.TextField("Searched", "")
			searched.Placeholder = "what you looked for, and where"
			if missing.Search {
				q.required = searched
			}
			s.askForReason(q, func(session *calibration.Session, reason, by string) (*calibration.Session, error) {
				ruling.Reason, ruling.By = reason, by
				ruling.Judgement.Searched = cmp.Or(searched.Value(), ruling.Judgement.Searched)
				return session.Adjudicate(c.row.Ref, ruling)
			})
		})
	})
}

func (c check) withdraw() {
	_, ruled := c.ruling()
	c.screen.withdraw(c, ruled, func(session *calibration.Session) (*calibration.Session, error) {
		return session.Adjudicate(c.row.Ref, calibration.Ruling[scoring.Judgement]{})
	})
}

func (c check) sharpen() {
	s, ref := c.screen, c.row.Ref
	field := dialog.TextField("Wording", cmp.Or(s.session.Decisions.Wordings[ref], c.row.Check.Text))
	form := &dialog.Form{Host: s.host, Title: "Sharpen " + string(ref), Fields: []*dialog.Field{field}}
	form.Below = func(size ui.Size) []string {
		return ui.Wrap("As judged: "+c.row.Check.Text+"\nAn empty wording withdraws it.", size.Width, theme.Dim)
	}
	form.Submit = func() error {
		wording := field.Value()
		s.decide(string(ref)+" reworded", c.name(),
			func(session *calibration.Session) (*calibration.Session, error) { return session.Sharpen(ref, wording) },
			func() {
				if _, sharpened := s.session.Decisions.Wordings[ref]; sharpened {
					s.host.Notify("%s is sharpened; %s writes all that are into the baseline",
						ref, s.host.KeyFor(keys.ReviseBaseline))
				} else {
					s.host.Notify("%s keeps its wording", ref)
				}
			})
		return nil
	}
	s.host.OpenDialog(s.drafts.Keep(form.Title, form))
}

func (c check) askForLesson() {
	s, ref := c.screen, c.row.Ref
	anchor, err := s.session.Anchor(ref)
	if err != nil {
		s.host.ShowError(fmt.Errorf("an anchor needs a verdict and its reason; adjudicate %s first, with %s or %s",
			ref, s.host.KeyFor(keys.AdjudicateMet), s.host.KeyFor(keys.AdjudicateUnmet)))
		return
	}
	lesson := dialog.TextField("Lesson", "")
	lesson.Placeholder = "what it teaches, in a line; or leave it empty"
	form := &dialog.Form{
		Host: s.host, Title: fmt.Sprintf("Save %s as an anchor for %s", ref, anchor.Verdict),
		Fields: []*dialog.Field{lesson},
	}
	form.Below = func(size ui.Size) []string {
		source := cmp.Or(anchor.Source, "none is cited, so practice leaves it out")
		return ui.Wrap("Reason: "+anchor.Reason+"\nCode: "+source, size.Width, theme.Dim)
	}
	form.Submit = func() error {
		s.saveAnchor(ref, lesson.Value(), form.Title)
		return nil
	}
	s.host.OpenDialog(s.drafts.Keep(form.Title, form))
}
