package suggest

import (
	"math"
	"slices"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

// A choice is the candidates of one question, of which some are right.
type choice struct {
	job      string
	learning bool
	signals  [][]float64
	right    []bool
}

// odds are the candidates' probabilities under some weights.
func (c choice) odds(weights []float64) []float64 {
	odds, sum := make([]float64, len(c.signals)), 0.0
	for i, signals := range c.signals {
		odds[i] = math.Exp(weighted(signals, weights))
		sum += odds[i]
	}
	for i := range odds {
		odds[i] /= sum
	}
	return odds
}

// addSlope adds the gradient of the logarithm of the right candidates' probability.
func (c choice) addSlope(slope, weights []float64) {
	odds, right := c.odds(weights), 0.0
	for i, each := range odds {
		right += each * one(c.right[i])
	}
	for i := 0; i < len(odds) && right > 0; i++ {
		pull := odds[i] * (one(c.right[i])/right - 1)
		for s, value := range c.signals[i] {
			slope[s] += pull * value
		}
	}
}

// fit climbs to the likeliest weights for the signals that have one in listed. A penalty keeps
// them small, and is light for the one signal that is trusted.
func fit(choices []choice, listed []float64, trusted int) []float64 {
	const steps, rate, momentum, penalty = 120, 1, 0.9, 2
	weights, speed := make([]float64, len(listed)), make([]float64, len(listed))
	for range steps {
		slope := make([]float64, len(listed))
		for _, c := range choices {
			c.addSlope(slope, weights)
		}
		for s := range weights {
			slope[s] -= penalty * weights[s] * (1 - 0.95*one(s == trusted))
			speed[s] = momentum*speed[s] + rate*slope[s]/float64(len(choices))
			weights[s] += speed[s] * one(listed[s] != 0)
		}
	}
	return weights
}

// crossValidate logs the fitted weights, and how often weights that were fitted without a job are right on it.
func crossValidate(t *testing.T, name string, choices []choice, listed []float64, trusted int, hit func(choice, []float64) bool) {
	fitted, hits, all := map[string][]float64{}, 0.0, 0
	for _, c := range choices {
		if fitted[c.job] == nil {
			fitted[c.job] = fit(slices.DeleteFunc(slices.Clone(choices), func(o choice) bool { return o.job == c.job }), listed, trusted)
		}
		if !c.learning {
			hits, all = hits+one(hit(c, c.odds(fitted[c.job]))), all+1
		}
	}
	weights := fit(choices, listed, trusted)
	t.Logf("%s: %.0f/%d with each job left out in turn; weights %.1f", name, hits, all, weights)
	for s, weight := range weights {
		if math.Abs(weight-listed[s]) > 0.25 {
			t.Errorf("%s: signal %d has the weight %.1f, and %.1f fits better", name, s, listed[s], weight)
		}
	}
}

// choicesOf gives a check's shortlist, and the lines of the first right passage on it.
func (j job) choicesOf(e *scoring.Evaluation, entry scoring.CheckEntry) (passages, lines choice) {
	q, _ := questionOf(e, entry.Ref)
	in := j.index.inquire(e, q)
	top := in.best(shortlist)
	passages, lines = choice{job: j.name, signals: in.signalsOf(top)}, choice{job: j.name}
	for _, r := range top {
		passages.right = append(passages.right, cites(entry, r.path, r.first, r.last))
	}
	if at := slices.Index(passages.right, true); at >= 0 {
		p := top[at].passage
		lines.signals = p.lineSignals(Lines{p.first, p.last}, in.found, in.asked)
		for line := p.first; line <= p.last; line++ {
			lines.right = append(lines.right, cites(entry, p.path, line, line))
		}
	}
	return passages, lines
}

func TestFitWeights(t *testing.T) {
	passages, lines := map[bool][]choice{}, map[bool][]choice{}
	for _, j := range loadJobs(t) {
		for _, learning := range []bool{false, true} {
			j.ask(learning, func(e *scoring.Evaluation, entry scoring.CheckEntry) {
				ofPassages, ofLines := j.choicesOf(e, entry)
				ofPassages.learning = learning
				passages[entry.ID.IsTest()] = append(passages[entry.ID.IsTest()], ofPassages)
				if !learning && ofLines.right != nil {
					lines[entry.ID.IsTest()] = append(lines[entry.ID.IsTest()], ofLines)
				}
			})
		}
	}
	topIsRight := func(c choice, odds []float64) bool {
		return len(odds) > 0 && c.right[slices.Index(odds, slices.Max(odds))]
	}
	focusIsRight := func(c choice, odds []float64) bool {
		first, last := likeliestRun(odds)
		return slices.Contains(c.right[first:last+1], true)
	}
	crossValidate(t, "code", passages[false], codeWeights[:], int(firstScore), topIsRight)
	crossValidate(t, "tests", passages[true], testWeights[:], int(firstScore), topIsRight)
	crossValidate(t, "lines of code", lines[false], codeLineWeights[:], -1, focusIsRight)
	crossValidate(t, "lines of tests", lines[true], testLineWeights[:], -1, focusIsRight)
}
