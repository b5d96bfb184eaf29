package reportparse

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// unnamedJudge stands for a writer whom the report does not name.
const unnamedJudge = "unnamed model"

// By is the report's judge.
func (r *Report) By() string { return orElse(r.Judge, unnamedJudge) }

func orElse(s, fallback string) string {
	if strings.TrimSpace(s) == "" {
		return fallback
	}
	return s
}

// Baseline is the checklist that the rows spell out, with the report's own ids
// as labels. It has checks only for a report of the kind [PerCheck].
func (r *Report) Baseline() scoring.Baseline {
	b := scoring.Baseline{Title: r.Title, OutOfScope: r.OutOfScope}
	label := func(written, id string) string {
		if written == id {
			return ""
		}
		return written
	}
	for _, story := range r.Stories {
		derived := scoring.Story{
			ID: story.ID, Title: story.Title, Label: label(story.Label, string(story.ID)), Priority: story.Priority, Assumed: story.Assumed,
		}
		for _, ac := range story.ACs {
			criterion := scoring.AC{
				ID:     ac.ID,
				Label:  label(ac.Label, string(ac.ID)),
				Text:   cmp.Or(ac.Text, ac.defaultText, ac.Label),
				Checks: checksOf(ac.Rows),
			}
			if !ac.T.Known() {
				criterion.Waiver = orElse(ac.Waiver, "the report has no T-check")
			}
			derived.ACs = append(derived.ACs, criterion)
		}
		b.Stories = append(b.Stories, derived)
	}
	b.Categories = r.ownCategories(b.Rubric())
	return b
}

func checksOf(rows []*Row) []scoring.Check {
	var checks []scoring.Check
	for _, row := range rows {
		checks = append(checks, scoring.Check{ID: row.ID, Text: orElse(row.Text, row.Name), Level: row.Level})
	}
	return checks
}

// Refs names each row's check in an evaluation.
type Refs map[*Row]scoring.CheckRef

// Refs are those of the derived [Report.Baseline].
func (r *Report) Refs() Refs {
	refs := Refs{}
	for ac := range r.ACs() {
		for _, row := range ac.Rows {
			refs[row] = ac.Story.ID.Requirement(ac.ID).Check(row.ID)
		}
	}
	return refs
}

// NeedChecks says why the report has no verdicts to take over, if it has none.
func (r *Report) NeedChecks() error {
	switch {
	case r.Kind == PerCheck:
		return nil
	case r.Kind == PerAC:
		return text.Errorf(r.Path, 0, "the report has only I and T for each AC, and no verdict for each check; `specjudge audit` can still check its arithmetic")
	case len(r.Doubts) > 0:
		return r.NeedCertainty()
	default:
		return text.Errorf(r.Path, 0, "the report states a Final and has no table of verdicts; name one with a MET or UNMET row for each check")
	}
}

// NeedCertainty gives the first doubt as an error.
func (r *Report) NeedCertainty() error {
	if len(r.Doubts) == 0 {
		return nil
	}
	doubt := r.Doubts[0]
	return text.Errorf(r.Path, doubt.Line, "%s; give each check a row under its story and AC (`specjudge audit` lists all that is unclear)", doubt.Message)
}

// Evaluation is the report under its writer's name, with no subject and every
// row as a claim. It fails unless the rows are whole and their grouping is clear.
func (r *Report) Evaluation() (*scoring.Evaluation, error) {
	if err := cmp.Or(r.NeedChecks(), r.NeedCertainty()); err != nil {
		return nil, err
	}
	e, err := scoring.New(r.Baseline(), scoring.Subject{Base: r.Base, Head: r.Head, Worktree: r.Worktree}, r.Details())
	if err == nil {
		err = r.Fill(e, r.Refs(), nil)
	}
	if err != nil {
		return nil, &text.Error{Path: r.Path, Err: err}
	}
	return e, nil
}

// Details are the report's judge, author, pass and derived spec.
func (r *Report) Details() scoring.Details {
	return scoring.Details{Judge: r.By(), Author: r.Author, Pass: r.Pass, Derived: r.Derived}
}

// A Resolver finds a citation's lines in the subject.
type Resolver func(Citation) (scoring.Citation, error)

// Fill records the report in a new evaluation. Each row becomes a claim, and a
// verdict too if it has the evidence that one needs. With no resolver no
// citation is found, so no MET stands.
func (r *Report) Fill(e *scoring.Evaluation, refs Refs, resolve Resolver) error {
	e.Origin.Import = &scoring.ImportOrigin{Report: filepath.Base(r.Path), By: r.By()}
	f := filler{Report: r, evaluation: e, resolve: resolve}
	for _, note := range slices.Concat(r.Doubts, r.Notes) {
		f.note("line %d: %s", note.Line, note.Message)
	}
	for ac := range r.ACs() {
		for _, row := range ac.Rows {
			if ref, found := refs[row]; found {
				f.add(scoring.SetCheck{Ref: ref, Judgement: f.judgement(row)})
			}
		}
	}
	f.categories()
	f.ledger()
	f.scope()
	f.tests()
	f.gates()
	_, err := e.Apply(f.actions...)
	return err
}

type filler struct {
	*Report
	evaluation *scoring.Evaluation
	resolve    Resolver
	actions    []scoring.Action
}

func (f *filler) add(action scoring.Action) { f.actions = append(f.actions, action) }

func (f *filler) note(format string, args ...any) {
	origin := f.evaluation.Origin.Import
	origin.Notes = append(origin.Notes, fmt.Sprintf(format, args...))
}

// resolved are a cell's citations as far as they can be found.
type resolved struct {
	// sure are those that name their file, and guessed those that lean on another row.
	sure, guessed []scoring.Citation
	// all has each as found, or else as written.
	all   []scoring.Citation
	fault error
}

func (f *filler) citations(evidence Evidence) resolved {
	var cited resolved
	for _, written := range evidence.Citations {
		citation := scoring.Citation{Span: written.Span}
		if f.resolve != nil {
			switch found, err := f.resolve(written); {
			case err != nil:
				cited.fault = cmp.Or(cited.fault, err)
			case written.Leaning:
				citation, cited.guessed = found, append(cited.guessed, found)
			default:
				citation, cited.sure = found, append(cited.sure, found)
			}
		}
		cited.all = append(cited.all, citation)
	}
	return cited
}

func (f *filler) judgement(row *Row) scoring.Judgement {
	cited := f.citations(row.Evidence)
	judgement := scoring.Judgement{Fix: row.Fix, Note: row.Note, Borderline: row.Borderline}.Citing(cited.sure...)
	if row.accountIsSearch || row.Verdict == scoring.Unmet {
		judgement.Searched = row.Account
	}
	if row.Verdict == scoring.Open {
		return judgement
	}
	claim := &scoring.Claim{Verdict: row.Verdict, Citations: cited.all, Evidence: row.Written}
	if row.Verdict == scoring.Met {
		claim.Doubt = f.doubtOfMet(row, cited)
	} else {
		claim.Doubt = doubtOfUnmet(row)
	}
	judgement.Claim = claim
	selfServing := row.Borderline && f.evaluation.SelfJudged()
	switch {
	case row.Verdict == scoring.Unmet && judgement.HasSearch(), row.Verdict == scoring.Met && len(cited.sure) > 0 && !selfServing:
		judgement.Verdict = row.Verdict
	case len(cited.sure) == 0:
		judgement = judgement.Citing(cited.guessed...)
	}
	return judgement
}

func (f *filler) doubtOfMet(row *Row, cited resolved) string {
	inside := slices.ContainsFunc(cited.sure, func(c scoring.Citation) bool { return !c.Outside })
	switch {
	case len(row.Citations) == 0:
		return "MET with no file:line"
	case f.resolve == nil:
		return "its citations were not looked up: there was no repository"
	case cited.fault != nil:
		return cited.fault.Error()
	case len(cited.sure) == 0:
		return "its lines name no file; " + cited.guessed[0].Path + " is taken from an earlier row"
	case !inside:
		return "it cites only files that the change did not touch"
	case row.Borderline:
		return "the report calls it borderline"
	default:
		return ""
	}
}

func doubtOfUnmet(row *Row) string {
	switch {
	case row.NotRun:
		return "its test was not run"
	case !row.Searched:
		return "UNMET with no search"
	case row.Borderline:
		return "the report calls it borderline"
	default:
		return ""
	}
}
