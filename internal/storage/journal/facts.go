package journal

import "github.com/specjudge/specjudge/scoring"

// Establish applies what came about by itself, such as a gate's result. It is
// saved like a step, but undo and redo pass it by.
func (j *Journal) Establish(label string, actions ...scoring.Action) error {
	change, err := j.evaluation.Apply(actions...)
	if err == nil && !change.Empty() {
		j.queue(Entry{Label: label, change: change})
	}
	return err
}
