package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// An unmetForm is the dialog that records an UNMET. It asks for a fix. An UNMET needs a search as
// its evidence, so if the check has none yet, the form runs one as the judge types.
type unmetForm struct {
	*Tab
	row  row
	form *dialog.Form
	fix  *dialog.Field
	term *dialog.Field
	// writtenSearch replaces term when the repository is missing: the judge describes the search.
	writtenSearch *dialog.Field
	job           ui.JobSlot
	preview       *searchPreview
}

// A searchPreview is a finished search with its first few hits.
type searchPreview struct {
	search scoring.Search
	hits   []subject.Hit
}

// markUnmet first lets a running search finish, since it may be this check's evidence.
func (t *Tab) markUnmet(r row) {
	t.session.CodePane.AfterSearch(func() {
		_, repoErr := t.session.Subject()
		if repoErr != nil || t.judgement(r.ref).HasSearch() {
			t.showUnmetForm(r, nil)
			return
		}
		build, evaluation := t.session.Index(), t.session.Snapshot()
		ui.Await(t.session.Host, "choosing a search", func(context.Context) ([]string, error) {
			// With no index the form asks for a term, and its search reports the fault.
			index, _ := build()
			if index == nil {
				return nil, nil
			}
			return index.SearchTerms(evaluation, r.ref), nil
		}, func(names []string) { t.showUnmetForm(r, names) })
	})
}

// showUnmetForm proposes a search for the first of the names, or else for a sibling's term.
// With neither, it asks for one.
func (t *Tab) showUnmetForm(r row, names []string) {
	judgement := t.judgement(r.ref)
	u := &unmetForm{Tab: t, row: r, fix: dialog.TextField("Fix", judgement.Fix)}
	u.fix.Placeholder = "what would meet it (optional)"
	fixes, terms := t.earlierAnswers(r)
	u.fix.History = fixes
	form := &dialog.Form{
		Host:        t.session.Host,
		Title:       fmt.Sprintf("UNMET %s: %s", r.ref, r.Text),
		SubmitLabel: "record UNMET",
		Fields:      []*dialog.Field{u.fix},
		Below:       u.drawEvidence,
		Submit:      u.submit,
		OnCancel:    func() { u.job.Replace(nil) },
	}
	u.form = form
	_, repoErr := t.session.Subject()
	switch {
	case judgement.HasSearch():
	case repoErr != nil:
		u.writtenSearch = dialog.TextField("Searched", "")
		u.writtenSearch.Placeholder = "where you looked, and for what"
		form.Fields = append(form.Fields, u.writtenSearch)
	default:
		terms = slices.Concat(names, terms)
		if len(terms) == 0 {
			terms = []string{""}
		}
		u.term = dialog.TextField("Search", terms[0])
		u.term.Placeholder = "a name to look for"
		u.term.History = terms[1:]
		u.term.OnChange = func() { u.search(ui.Background, func() {}) }
		form.Fields = append(form.Fields, u.term)
		u.term.OnChange()
	}
	t.session.Host.OpenDialog(t.session.Drafts.Keep("fix of "+string(r.ref), form))
}

// earlierAnswers returns the fixes and search terms of the requirement's I- and T-checks, the last
// check first, for the judge to reuse.
func (t *Tab) earlierAnswers(r row) (fixes, terms []string) {
	e, requirement := t.session.Evaluation(), r.ref.Requirement()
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

// search runs the term that is in the form, in place of any earlier search.
func (u *unmetForm) search(run ui.Runner[*searchPreview], then func()) {
	const shown = 4
	u.preview = nil
	u.job.Replace(nil)
	if u.term.Value() == "" {
		return
	}
	source := u.session.CodePane.Source()
	kind := u.session.CodePane.Focus.Kind
	query := subject.Query{Term: u.term.Value()}
	u.job.Replace(run(u.session.Host, "searching", func(ctx context.Context) (*searchPreview, error) {
		var preferred, others []subject.Hit
		search, err := source.Search(ctx, query, func(hits []subject.Hit) {
			for _, hit := range hits {
				if hit.Kind == kind && len(preferred) < shown {
					preferred = append(preferred, hit)
				} else if hit.Kind != kind && len(others) < shown {
					others = append(others, hit)
				}
			}
		})
		hits := slices.Concat(preferred, others)
		return &searchPreview{search: search, hits: hits[:min(len(hits), shown)]}, err
	}, func(found *searchPreview) {
		u.preview = found
		then()
	}))
}

func (u *unmetForm) drawEvidence(size ui.Size) []string {
	var rows []string
	if u.session.CodePane.Selecting() {
		span, _ := u.session.CodePane.Span()
		rows = append(rows, theme.Dim.Render(" near miss: ")+theme.Accent.Render(ui.Sanitize(span.String())))
	}
	for _, detail := range session.SearchDetails(u.judgement(u.row.ref).Searches) {
		rows = append(rows, ui.WrapHanging(" ", detail.Text, size.Width, detail.Style)...)
	}
	switch {
	case u.term == nil:
	case u.term.Value() == "":
		rows = append(rows, theme.Dim.Render(" Type what the code would hold if the check were met."))
	case u.preview == nil:
		rows = append(rows, theme.Dim.Render(" searching…"))
	default:
		rows = append(rows, " "+codepane.HitSummary(u.preview.search.Hits))
		for _, hit := range u.preview.hits {
			place := ui.TruncateLeft(ui.Sanitize(fmt.Sprint(hit.Path, ":", hit.Line)), size.Width/2)
			rows = append(rows, " "+theme.Accent.Render(place)+"  "+theme.Dim.Render(ui.Sanitize(hit.Text)))
		}
	}
	return rows
}

func (u *unmetForm) submit() error {
	switch {
	case isBlank(u.term), isBlank(u.writtenSearch):
		u.form.Focus(cmp.Or(u.term, u.writtenSearch))
		return errors.New("UNMET needs a search; type what you looked for, then press enter")
	case u.term != nil && u.preview == nil:
		// If the search is cancelled or fails, the fix is there the next time.
		u.session.Drafts.Put("fix of "+string(u.row.ref), u.fix.Raw())
		u.search(ui.Await, u.citeNearMiss)
	default:
		u.citeNearMiss()
	}
	return nil
}

// isBlank reports whether the form has a field and the judge left it empty.
func isBlank(field *dialog.Field) bool { return field != nil && field.Value() == "" }

// citeNearMiss records the UNMET, and cites the selected lines, if any, as the near miss.
func (u *unmetForm) citeNearMiss() {
	u.session.Drafts.Put("fix of "+string(u.row.ref), "")
	if u.session.CodePane.Selecting() {
		u.session.Cite(func(nearMiss scoring.Citation) { u.record(nearMiss) })
	} else {
		u.record()
	}
}

func (u *unmetForm) record(nearMiss ...scoring.Citation) {
	ref := u.row.ref
	judgement := mark.WithVerdict(u.judgement(ref), scoring.Unmet).Citing(nearMiss...)
	judgement.Fix = u.fix.Value()
	if u.preview != nil {
		judgement = judgement.Searching(u.preview.search)
	}
	if u.writtenSearch != nil {
		judgement.Searched = u.writtenSearch.Value()
	}
	u.session.Apply(string(ref)+" UNMET", u.Advance, scoring.SetCheck{Ref: ref, Judgement: judgement})
}
