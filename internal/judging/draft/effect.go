package draft

import "github.com/specjudge/specjudge/scoring"

// An Effect is what a revision of the baseline does to an evaluation.
type Effect struct {
	// Reopened lose their verdicts, Dropped are judged checks that the revision lacks, and Added are new.
	Reopened, Dropped, Added []scoring.CheckRef
	// Kept counts the verdicts that stay.
	Kept int
}

// EffectOf tries a revision on a copy of the evaluation.
func EffectOf(e *scoring.Evaluation, revision scoring.Baseline) (Effect, error) {
	actions, reopened := e.Revise(revision)
	after := e.Clone()
	if _, err := after.Apply(actions...); err != nil {
		return Effect{}, err
	}
	effect := Effect{Reopened: reopened}
	for entry := range e.AllChecks() {
		_, stays := after.Check(entry.Ref)
		if !stays && entry.Judgement.Verdict != scoring.Open {
			effect.Dropped = append(effect.Dropped, entry.Ref)
		}
	}
	for entry := range after.AllChecks() {
		_, existed := e.Check(entry.Ref)
		if !existed {
			effect.Added = append(effect.Added, entry.Ref)
		} else if entry.Judgement.Verdict != scoring.Open {
			effect.Kept++
		}
	}
	return effect, nil
}
