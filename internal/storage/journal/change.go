package journal

import (
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

// A change is a group of applied actions, as an [openfile.Change].
type change struct {
	applied scoring.Change
	// baseline has the wording that the judge saw.
	baseline scoring.Baseline
}

func (c change) Items() []scoring.Item {
	var items []scoring.Item
	for _, action := range c.applied.Actions() {
		items = append(items, action.Item())
	}
	return items
}

func (c change) Replay(e *scoring.Evaluation) (*scoring.Evaluation, []scoring.Item) {
	if reworded := c.reworded(e.Baseline); len(reworded) > 0 {
		return e, reworded
	}
	return e, e.Replay(c.applied)
}

func (c change) Overwrite(e *scoring.Evaluation) (*scoring.Evaluation, openfile.Change[*scoring.Evaluation]) {
	applied := e.Overwrite(c.applied)
	return e, change{applied, e.Baseline}
}

func (c change) Reverse() openfile.Change[*scoring.Evaluation] {
	return change{c.applied.Reverse(), c.baseline}
}

// reworded lists the checks that the change judges, and that another writer's revision of the
// baseline has altered or dropped since.
func (c change) reworded(now scoring.Baseline) (items []scoring.Item) {
	for _, action := range c.applied.Actions() {
		if action.Item() == "baseline" {
			return nil // The change is itself the revision.
		}
		set, isCheck := action.(scoring.SetCheck)
		givesVerdict := isCheck && set.Judgement.Verdict != scoring.Open
		if givesVerdict && wordingOf(c.baseline, set.Ref) != wordingOf(now, set.Ref) {
			items = append(items, set.Item())
		}
	}
	return items
}

// A wording is all that a check asks.
type wording struct {
	criterion, check string
	level            scoring.Level
}

func wordingOf(baseline scoring.Baseline, ref scoring.CheckRef) wording {
	ac, _ := baseline.AC(ref.Requirement())
	for _, check := range ac.Checks {
		if check.ID == ref.ID() {
			return wording{text.Line(ac.Text), text.Line(check.Text), check.Level}
		}
	}
	return wording{}
}
