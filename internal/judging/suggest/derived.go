package suggest

import (
	"math"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// A Requirement is a statement of the derived spec.
type Requirement struct {
	scoring.Span
	Text string
}

// A Task is a piece of work that the derived spec plans.
type Task struct {
	scoring.Span
	Text string
	// Done is set when its box is ticked.
	Done bool
}

// Tasks are the tasks that the derived spec plans, in its order: the
// candidates for plan drift.
func (x *Index) Tasks() []Task {
	// Where there is a plan, the boxes outside it are goals and conditions.
	hasPlan := slices.ContainsFunc(x.statements, func(s statement) bool { return s.isTask && s.inPlan })
	var tasks []Task
	for _, s := range x.statements {
		if s.isTask && (s.inPlan || !hasPlan) {
			tasks = append(tasks, Task{s.Span, s.text, s.done})
		}
	}
	return tasks
}

// minRestatedShare is how much of a requirement's words, weighted by rarity, one criterion
// must hold for the requirement to count as a restatement of it. It is just under a half,
// so that a tie does not depend on the order of a floating-point sum.
const minRestatedShare = 0.499

// Additions are the requirements of the derived spec that resemble no criterion of the
// baseline, in the spec's order. They are the candidates for the ledger, so those that
// it cites already are left out.
func (x *Index) Additions(e *scoring.Evaluation) []Requirement {
	holders := criteriaByTerm(e.Baseline)
	frequency := map[term]float64{}
	terms := make([]map[term]bool, len(x.statements))
	for i, s := range x.statements {
		terms[i] = termSet(s.text)
		for t := range terms[i] {
			frequency[t]++
		}
	}
	var additions []Requirement
	seen := map[string]bool{}
	for i, s := range x.statements {
		if s.isTask || seen[s.text] || inLedger(e, s.Span) {
			continue
		}
		seen[s.text] = true
		total, best, shared := 0.0, 0.0, map[int]float64{}
		for t := range terms[i] {
			rarity := math.Log(1 + float64(len(x.statements))/frequency[t])
			total += rarity
			for _, criterion := range holders[t] {
				shared[criterion] += rarity
				best = max(best, shared[criterion])
			}
		}
		if best < minRestatedShare*total {
			additions = append(additions, Requirement{s.Span, s.text})
		}
	}
	return additions
}

// criteriaByTerm numbers the criteria, and lists those that hold each term or a synonym of it.
func criteriaByTerm(b scoring.Baseline) map[term][]int {
	holders := map[term][]int{}
	number := 0
	hold := func(t term) {
		if have := holders[t]; len(have) == 0 || have[len(have)-1] != number {
			holders[t] = append(have, number)
		}
	}
	for _, story := range b.Stories {
		for _, ac := range story.ACs {
			number++
			text := story.Title + " " + ac.Label + " " + ac.Text
			for _, check := range ac.Checks {
				text += " " + check.Text
			}
			for t := range termSet(text) {
				hold(t)
				for _, synonym := range words().alike[t] {
					hold(synonym)
				}
			}
		}
	}
	return holders
}

func inLedger(e *scoring.Evaluation, span scoring.Span) bool {
	for _, addition := range e.Ledger {
		for _, citation := range addition.Citations {
			if citation.Overlaps(span) {
				return true
			}
		}
	}
	return false
}
