package checks

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// An unmetForm is the one prompt of an UNMET: its fix and, if the check has no
// search yet, one that is run for it.
type unmetForm struct {
	*Tab
	row  row
	fix  *dialog.Field
	term *dialog.Field
	// account stands in for term when there is no subject to search.
	account *dialog.Field
	job     ui.Slot
	probe   *probe
}

type probe struct {
	search scoring.Search
	hits   []subject.Hit
}

func (t *Tab) askFix(r row) {
	judgement := t.judgement(r.ref)
	u := &unmetForm{Tab: t, row: r, fix: dialog.Text("Fix", judgement.Fix)}
	u.fix.Placeholder = "what would meet it (optional)"
	fixes, terms := t.siblingsWork(r)
	u.fix.Recall = fixes
	form := &dialog.Form{
		Host: t.desk.Host, Title: fmt.Sprintf("UNMET %s: %s", r.ref, r.Text), Verb: "record UNMET",
		Fields: []*dialog.Field{u.fix}, Below: u.below, Submit: u.submit, Cancel: func() { u.job.Replace(nil) },
	}
	if _, absence := t.desk.Subject(); !judgement.HasSearch() && absence != nil {
		u.account = dialog.Text("Searched", "")
		u.account.Placeholder = "where you looked, and for what"
		form.Fields = append(form.Fields, u.account)
	} else if !judgement.HasSearch() {
		terms = slices.Concat(suggest.SearchTerms(t.desk.Evaluation(), r.ref), terms, []string{r.Text})
		u.term = dialog.Text("Search", terms[0])
		u.term.Recall, u.term.Changed = terms[1:], func() { u.search(ui.Background, func() {}) }
		form.Fields = append(form.Fields, u.term)
		u.term.Changed()
	}
	t.desk.Host.Show(t.desk.Drafts.Keep("fix of "+string(r.ref), form))
}

// siblingsWork is the fixes and search terms of the requirement's other checks,
// of either kind, the later ones first.
func (t *Tab) siblingsWork(r row) (fixes, terms []string) {
	e, requirement := t.desk.Evaluation(), r.ref.Requirement()
	ac, _ := e.Baseline.AC(requirement)
	addition, _ := e.Addition(scoring.AdditionID(requirement))
	for _, check := range slices.Backward(slices.Concat(ac.Checks, addition.Checks)) {
		judgement := t.judgement(requirement.Check(check.ID))
		if judgement.Fix != "" && !slices.Contains(fixes, judgement.Fix) {
			fixes = append(fixes, judgement.Fix)
		}
		for _, search := range judgement.Searches {
			if !search.Regexp && !slices.Contains(terms, search.Term) {
				terms = append(terms, search.Term)
			}
		}
	}
	return fixes, terms
}

type runner func(ui.Host, string, func(context.Context) (*probe, error), func(*probe)) ui.Running

func (u *unmetForm) search(run runner, then func()) {
	const shown = 4
	u.probe = nil
	if u.job.Replace(nil); u.term.Value() == "" {
		return
	}
	source, kind, query := u.desk.Browser.Source(), u.desk.Browser.Focus.Kind, subject.Query{Term: u.term.Value()}
	u.job.Replace(run(u.desk.Host, "searching", func(ctx context.Context) (*probe, error) {
		var suited, others []subject.Hit
		search, err := source.Search(ctx, query, func(hits []subject.Hit) {
			for _, hit := range hits {
				if hit.Kind == kind && len(suited) < shown {
					suited = append(suited, hit)
				} else if hit.Kind != kind && len(others) < shown {
					others = append(others, hit)
				}
			}
		})
		hits := slices.Concat(suited, others)
		return &probe{search: search, hits: hits[:min(len(hits), shown)]}, err
	}, func(found *probe) {
		u.probe = found
		then()
	}))
}

func (u *unmetForm) below(size ui.Size) []string {
	var rows []string
	if span, _ := u.desk.Browser.Span(); u.desk.Browser.Selecting() {
		rows = append(rows, theme.Dim.Paint(" near miss: ")+theme.Accent.Paint(ui.Clean(span.String())))
	}
	for _, detail := range session.SearchDetails(u.judgement(u.row.ref).Searches) {
		rows = append(rows, ui.Hang(" ", detail.Text, size.Width, detail.Ink)...)
	}
	switch {
	case u.term == nil:
	case u.term.Value() == "":
		rows = append(rows, theme.Dim.Paint(" Type what the code would hold if the check were met."))
	case u.probe == nil:
		rows = append(rows, theme.Dim.Paint(" searching…"))
	default:
		rows = append(rows, " "+codepane.Tally(u.probe.search.Hits))
		for _, hit := range u.probe.hits {
			place := ui.CutLeft(ui.Clean(fmt.Sprint(hit.Path, ":", hit.Line)), size.Width/2)
			rows = append(rows, " "+theme.Accent.Paint(place)+"  "+theme.Dim.Paint(ui.Clean(hit.Text)))
		}
	}
	return rows
}

func (u *unmetForm) submit() error {
	switch {
	case u.term != nil && u.term.Value() == "", u.account != nil && u.account.Value() == "":
		return errors.New("UNMET needs a search; press tab and fill in the second field")
	case u.term != nil && u.probe == nil:
		// If the search is cancelled or fails, the fix is there the next time.
		u.desk.Drafts.Put("fix of "+string(u.row.ref), u.fix.Raw())
		u.search(ui.Await, u.citeNearMiss)
	default:
		u.citeNearMiss()
	}
	return nil
}

func (u *unmetForm) citeNearMiss() {
	u.desk.Drafts.Put("fix of "+string(u.row.ref), "")
	if u.desk.Browser.Selecting() {
		u.desk.Cite(func(nearMiss scoring.Citation) { u.record(nearMiss) })
	} else {
		u.record()
	}
}

func (u *unmetForm) record(nearMiss ...scoring.Citation) {
	u.desk.Do(string(u.row.ref)+" UNMET", u.Advance, u.change(u.row.ref, func(j *scoring.Judgement) {
		if j.Verdict == scoring.Met {
			j.Citations = nil // What was taken for proof is no near miss.
		}
		*j = j.Citing(nearMiss...)
		if u.probe != nil {
			*j = j.Searching(u.probe.search)
		}
		if u.account != nil {
			j.Searched = u.account.Value()
		}
		j.Verdict, j.Carried, j.Fix = scoring.Unmet, false, u.fix.Value()
	}))
}
