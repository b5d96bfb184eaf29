// Package journal keeps an evaluation open for one judge. It is an [openfile.File] whose steps are
// actions, and it knows the two ways in which a judge could be misled by another writer: a check
// that they reworded, and a verdict that they have just given.
package journal

import (
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Step is one step of the judge's.
type Step = openfile.Step[*scoring.Evaluation]

// A Journal is an open evaluation.
type Journal struct {
	*openfile.File[*scoring.Evaluation]
	// judgedByOthers holds the checks whose verdict another writer gave since the journal was opened.
	judgedByOthers map[scoring.CheckRef]bool
}

// Open reads an evaluation.
func Open(path string) (*Journal, error) {
	file, err := openfile.Open(evalfile.Kind(), path)
	if err != nil {
		return nil, err
	}
	j := &Journal{File: file, judgedByOthers: map[scoring.CheckRef]bool{}}
	file.OnMerge = j.noteOthersVerdicts
	return j, nil
}

// Evaluation is the evaluation as it is now. Ask again after any other call.
func (j *Journal) Evaluation() *scoring.Evaluation { return j.Value() }

// Do applies actions as one step.
func (j *Journal) Do(label string, actions ...scoring.Action) error {
	return j.apply(label, openfile.Deliberate, actions)
}

// Record applies actions that are a by-product of the step before, such as a search.
func (j *Journal) Record(label string, actions ...scoring.Action) error {
	return j.apply(label, openfile.Incidental, actions)
}

// Establish applies the result of background work, such as a gate's run. Undo passes it by.
func (j *Journal) Establish(label string, actions ...scoring.Action) error {
	return j.apply(label, openfile.Automatic, actions)
}

// Derive applies what can be worked out again, such as doubts.
func (j *Journal) Derive(label string, actions ...scoring.Action) error {
	return j.apply(label, openfile.Derived, actions)
}

func (j *Journal) apply(label string, role openfile.Role, actions []scoring.Action) error {
	evaluation := j.Evaluation()
	applied, err := evaluation.Apply(actions...)
	if err != nil || applied.Empty() {
		return err
	}
	if ref, overruled := j.Overrules(applied.Reverse().Actions()...); overruled {
		delete(j.judgedByOthers, ref)
	}
	j.Add(Step{Label: label, At: actions[0].Item(), Role: role, Change: change{applied, evaluation.Baseline}})
	return nil
}

// Overrules names a check on which the actions would replace another writer's verdict.
func (j *Journal) Overrules(actions ...scoring.Action) (scoring.CheckRef, bool) {
	for _, action := range actions {
		set, isCheck := action.(scoring.SetCheck)
		if !isCheck || !j.judgedByOthers[set.Ref] {
			continue
		}
		if set.Judgement.Verdict != j.Evaluation().Checks[set.Ref].Verdict {
			return set.Ref, true
		}
	}
	return "", false
}

func (j *Journal) noteOthersVerdicts(before *scoring.Evaluation) {
	now := j.Evaluation().Checks
	for ref := range j.judgedByOthers {
		if now[ref].Verdict == scoring.Open {
			delete(j.judgedByOthers, ref)
		}
	}
	for ref, judgement := range now {
		if judgement.Verdict != scoring.Open && judgement.Verdict != before.Checks[ref].Verdict {
			j.judgedByOthers[ref] = true
		}
	}
}
