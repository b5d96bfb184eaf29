// Package journal keeps an evaluation open for one judge: it applies actions at
// once, undoes them, saves them in the background, and merges what other
// writers do to the file meanwhile.
package journal

import (
	"errors"
	"fmt"

	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// An Entry is one step that can be undone.
type Entry struct {
	// Label says what was done: "S1.AC1.I2 MET".
	Label  string
	change scoring.Change
	// incidental marks a step, such as a recorded search, that the judge did
	// not take as one. It is undone with the step before it, and never fought over.
	incidental bool
	// baseline is the wording that the judge had before them.
	baseline scoring.Baseline
}

// Item is the first thing that the step changed.
func (e Entry) Item() scoring.Item { return e.change.Actions()[0].Item() }

// A Journal is for one goroutine; only its saves run on others.
type Journal struct {
	path       string
	file       *evalfile.Tracked
	evaluation *scoring.Evaluation
	revision   int
	undo, redo []Entry

	// worked is set by the first step. Until then there is nothing to lose.
	worked    bool
	unsaved   []Entry
	exchange  *exchange
	failure   error
	conflicts []Conflict
	// foreign holds the checks whose verdict another writer gave meanwhile.
	foreign map[scoring.CheckRef]bool
}

// Open reads an evaluation.
func Open(path string) (*Journal, error) {
	file, evaluation, err := evalfile.Track(path)
	if err != nil {
		return nil, err
	}
	return &Journal{path: path, file: file, evaluation: evaluation, foreign: map[scoring.CheckRef]bool{}}, nil
}

// Path is the evaluation's file.
func (j *Journal) Path() string { return j.path }

// Evaluation is the evaluation as it is now. Ask again after any other call.
func (j *Journal) Evaluation() *scoring.Evaluation { return j.evaluation }

// Revision changes whenever the evaluation does.
func (j *Journal) Revision() int { return j.revision }

// Do applies actions as one step.
func (j *Journal) Do(label string, actions ...scoring.Action) error {
	return j.apply(Entry{Label: label}, actions)
}

// Record applies actions that are no step of the judge's own.
func (j *Journal) Record(label string, actions ...scoring.Action) error {
	return j.apply(Entry{Label: label, incidental: true}, actions)
}

func (j *Journal) apply(entry Entry, actions []scoring.Action) (err error) {
	entry.change, err = j.evaluation.Apply(actions...)
	if err != nil || entry.change.Empty() {
		return err
	}
	if ref, overrules := j.Overrules(entry.change.Reverse().Actions()...); overrules {
		delete(j.foreign, ref)
	}
	j.undo, j.redo = append(j.undo, entry), nil
	j.queue(entry)
	return nil
}

func (j *Journal) queue(entry Entry) {
	entry.baseline = j.evaluation.Baseline
	j.unsaved, j.worked = append(j.unsaved, entry), true
	j.revision++
}

// Overrules names a check on which the actions would replace what another
// writer has decided since the journal was opened.
func (j *Journal) Overrules(actions ...scoring.Action) (scoring.CheckRef, bool) {
	for _, action := range actions {
		if set, ok := action.(scoring.SetCheck); ok && j.foreign[set.Ref] &&
			set.Judgement.Verdict != j.evaluation.Checks[set.Ref].Verdict {
			return set.Ref, true
		}
	}
	return "", false
}

// Undo takes back the judge's last step, and never another writer's.
func (j *Journal) Undo() (Entry, error) {
	if len(j.undo) == 0 {
		return Entry{}, errors.New("there is nothing to undo")
	}
	for {
		entry, err := j.shift(&j.undo, &j.redo)
		if !entry.incidental || len(j.undo) == 0 {
			return entry, err
		}
	}
}

// Redo takes the last undone step again.
func (j *Journal) Redo() (Entry, error) {
	if len(j.redo) == 0 {
		return Entry{}, errors.New("there is nothing to redo")
	}
	entry, err := j.shift(&j.redo, &j.undo)
	for len(j.redo) > 0 && j.redo[len(j.redo)-1].incidental {
		_, _ = j.shift(&j.redo, &j.undo) // An incidental step that no longer fits is dropped.
	}
	return entry, err
}

// shift reverses the top step of one stack and puts it on the other.
func (j *Journal) shift(from, to *[]Entry) (Entry, error) {
	entry := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	entry.change = entry.change.Reverse()
	if conflicts := j.evaluation.Replay(entry.change); len(conflicts) > 0 {
		return entry, fmt.Errorf("another writer has changed %s since, so it stays; change it by hand if you must",
			conflicts[0])
	}
	*to = append(*to, entry)
	queued := entry
	if from == &j.undo {
		// A conflict or a list of lost steps must not read as the opposite.
		queued.Label = "undo " + entry.Label
	}
	j.queue(queued)
	return entry, nil
}
