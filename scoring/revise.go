package scoring

import (
	"errors"
	"slices"
)

// Revise gives the actions that move the evaluation to a revision of its
// baseline, and the judged checks that they reopen: those whose text, level or
// criterion was reworded. Each keeps its evidence, and its verdict as a claim.
func (e *Evaluation) Revise(revision Baseline) (actions []Action, reopened []CheckRef) {
	actions = []Action{setBaseline{revision}}
	for _, story := range revision.Stories {
		if !e.covers(story.ID) {
			continue
		}
		for _, ac := range story.ACs {
			requirement := story.ID.Requirement(ac.ID)
			for _, check := range ac.Checks {
				ref := requirement.Check(check.ID)
				judgement := e.Checks[ref]
				if judgement.Verdict == Open || e.Baseline.asksTheSame(ref, ac, check) {
					continue
				}
				judgement.Claim = &Claim{Verdict: judgement.Verdict, Citations: judgement.Citations,
					Doubt: "the wording was revised"}
				judgement.Verdict, judgement.Carried = Open, false
				actions = append(actions, SetCheck{ref, judgement})
				reopened = append(reopened, ref)
			}
		}
	}
	return append(actions, e.followCategories(revision)...), reopened
}

func (b Baseline) asksTheSame(ref CheckRef, ac AC, check Check) bool {
	oldAC, _ := b.AC(ref.Requirement())
	old, found := findCheck(oldAC.Checks, check.ID)
	return found && squeeze(old.Text) == squeeze(check.Text) && old.Level == check.Level &&
		squeeze(oldAC.Text) == squeeze(ac.Text)
}

// followCategories moves the verdicts on added categories with their names,
// since their numbers are only their places.
func (e *Evaluation) followCategories(revision Baseline) []Action {
	var actions []Action
	first := CategoryID(len(standardRubric) + 1)
	for i := range max(len(e.Baseline.Categories), len(revision.Categories)) {
		var judgement CategoryJudgement
		if i < len(revision.Categories) {
			if was := slices.Index(e.Baseline.Categories, revision.Categories[i]); was >= 0 {
				judgement = e.Categories[first+CategoryID(was)]
			}
		}
		actions = append(actions, SetCategory{first + CategoryID(i), judgement})
	}
	return actions
}

type setBaseline struct{ Baseline Baseline }

func (setBaseline) Item() Item { return "baseline" }

func (a setBaseline) allowed(e *Evaluation) error {
	if faults := a.Baseline.Faults(); len(faults) > 0 {
		return faults[0]
	}
	if !slices.ContainsFunc(a.Baseline.Stories, func(s Story) bool { return e.covers(s.ID) }) {
		return errors.New("the revision has none of the judged stories; start a new evaluation")
	}
	return nil
}

func (setBaseline) current(e *Evaluation) Action { return setBaseline{e.Baseline} }

func (a setBaseline) put(e *Evaluation) { e.Baseline = a.Baseline }
