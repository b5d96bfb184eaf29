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

// citeSelection passes on the selected lines as the adjudicator's own citation.
// With no selection it passes on none, unless a citation is required.
func (s *Screen) citeSelection(required bool, then func([]scoring.Citation)) {
	span, _ := s.codePane.Span()
	switch {
	case s.codePane.Selecting():
		// The selection stays, in case the form is cancelled.
		s.codePane.CiteAll([]scoring.Span{span}, then)
	case required:
		s.host.ShowError(fmt.Errorf("no judge cites lines for that verdict; select yours with %s first",
			s.host.KeyFor(keys.SelectRange)))
	default:
		then(nil)
	}
}

// A rulingForm describes the form that asks for the reason of a ruling.
type rulingForm struct {
	topic           topic
	verdict, reason string
	cited           []scoring.Citation
	// required, if set, is a further field that must be filled.
	required *dialog.Field
}

// A saveRuling saves a ruling once its reason and its author are known.
type saveRuling func(session *calibration.Session, reason, by string) (*calibration.Session, error)

func (s *Screen) askForReason(q rulingForm, rule saveRuling) {
	reason, by := dialog.TextField("Reason", q.reason), dialog.TextField("By", s.adjudicator)
	reason.Placeholder = "what decided it"
	title := fmt.Sprintf("Adjudicate %s as %s", q.topic.name(), q.verdict)
	form := &dialog.Form{Host: s.host, Title: title, Fields: []*dialog.Field{reason, by}}
	if q.required != nil {
		form.Fields = []*dialog.Field{reason, q.required, by}
	}
	if len(q.cited) > 0 {
		form.Below = func(size ui.Size) []string {
			return ui.Wrap("It cites "+q.cited[0].String(), size.Width, theme.Dim)
		}
	}
	form.Submit = func() error {
		why, who := reason.Value(), by.Value()
		switch {
		case why == "":
			return calibration.ErrNoReason
		case q.required != nil && q.required.Value() == "":
			return errors.New("no judge has a search for that verdict; press tab, and say what you looked for")
		}
		s.adjudicator = who
		s.drafts.Put(form.Title, why)
		ruled := fmt.Sprint(q.topic.name(), " ruled ", q.verdict)
		save := func(session *calibration.Session) (*calibration.Session, error) { return rule(session, why, who) }
		s.decide(ruled, q.topic.name(), save, func() {
			s.drafts.Put(form.Title, "")
			s.codePane.Deselect()
			s.afterRuling(q.topic, ruled)
		})
		return nil
	}
	s.host.OpenDialog(s.drafts.Keep(form.Title, form))
}

// afterRuling stays on a check, since an anchor or a sharper wording often follows.
func (s *Screen) afterRuling(t topic, done string) {
	if _, isCheck := t.(check); !isCheck || s.pending == 0 {
		s.advance(done)
		return
	}
	s.host.Notify("%s. %s saves it as an anchor, %s sharpens it, %s goes on.",
		done, s.host.KeyFor(keys.SaveAnchor), s.host.KeyFor(keys.Sharpen), s.host.KeyFor(keys.NextItem))
}

func (s *Screen) withdraw(t topic, decided bool, change change) {
	if !decided {
		s.host.Notify("nothing has been decided on %s", t.name())
		return
	}
	withdrawn := fmt.Sprint("the decision on ", t.name(), " withdrawn")
	s.decide(withdrawn, t.name(), change, func() { s.host.Notify("%s", withdrawn) })
}

func ruledRemark(verdict, by, reason string) checklist.Detail {
	if by != "" {
		verdict += " by " + by
	}
	return checklist.Detail{Text: "ruled " + verdict + ": " + reason, Style: theme.Accent}
}
