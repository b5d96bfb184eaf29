package calibration

import (
	"errors"
	"fmt"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// gather gives the selection as the adjudicator's own citation, once any search has ended.
func (s *Screen) gather(needed bool, then func([]scoring.Citation)) {
	s.code.AfterSearch(func() {
		span, _ := s.code.Span()
		switch {
		case s.code.Selecting():
			// The selection stays, in case the form is cancelled.
			s.code.CiteAll([]scoring.Span{span}, then)
		case needed:
			s.host.Refuse(fmt.Errorf("no judge cites lines for that verdict; select yours with %s first", s.host.Key(keys.Range)))
		default:
			then(nil)
		}
	})
}

// A question asks why a topic gets a verdict.
type question struct {
	topic           topic
	verdict, reason string
	cited           []scoring.Citation
	// required, if set, is a further field that must be filled.
	required *dialog.Field
}

func (s *Screen) askForReason(q question, rule func(session *calibration.Session, reason, by string) (*calibration.Session, error)) {
	reason, by := dialog.Text("Reason", q.reason), dialog.Text("By", s.by)
	reason.Placeholder = "what decided it"
	form := &dialog.Form{Host: s.host, Title: fmt.Sprintf("Adjudicate %s as %s", q.topic.name(), q.verdict), Fields: []*dialog.Field{reason, by}}
	if q.required != nil {
		form.Fields = []*dialog.Field{reason, q.required, by}
	}
	if len(q.cited) > 0 {
		form.Below = func(size ui.Size) []string { return ui.Wrap("It cites "+q.cited[0].String(), size.Width, theme.Dim) }
	}
	form.Submit = func() error {
		why, who := reason.Value(), by.Value()
		switch {
		case why == "":
			return errors.New("an adjudication needs its reason; say what decided it")
		case q.required != nil && q.required.Value() == "":
			return errors.New("no judge has a search for that verdict; press tab, and say what you looked for")
		}
		s.by = who
		s.drafts.Put(form.Title, why)
		ruled := step{label: fmt.Sprint(q.topic.name(), " ruled ", q.verdict), items: []scoring.Item{q.topic.name()}}
		s.decide(ruled, func(session *calibration.Session) (*calibration.Session, error) { return rule(session, why, who) }, func() {
			s.drafts.Put(form.Title, "")
			s.code.Deselect()
			s.afterRuling(q.topic, ruled.label)
		})
		return nil
	}
	s.host.Show(s.drafts.Keep(form.Title, form))
}

// afterRuling stays on a check, since an anchor or a sharper wording often follows.
func (s *Screen) afterRuling(t topic, done string) {
	if _, isCheck := t.(check); !isCheck || s.pending == 0 {
		s.advance(done)
		return
	}
	s.host.Say("%s. %s saves it as an anchor, %s sharpens it, %s goes on.", done, s.host.Key(keys.SaveAnchor), s.host.Key(keys.Sharpen), s.host.Key(keys.NextItem))
}

func (s *Screen) withdraw(t topic, decided bool, change change) {
	if !decided {
		s.host.Say("nothing has been decided on %s", t.name())
		return
	}
	withdrawn := step{label: fmt.Sprint("the decision on ", t.name(), " withdrawn"), items: []scoring.Item{t.name()}}
	s.decide(withdrawn, change, func() { s.host.Say("%s", withdrawn.label) })
}

func ruledRemark(verdict, by, reason string) checklist.Detail {
	if by != "" {
		verdict += " by " + by
	}
	return checklist.Detail{Text: "ruled " + verdict + ": " + reason, Ink: theme.Accent}
}
