package scoring

import "slices"

// A Result is every number of the method for one evaluation.
type Result struct {
	// Final is unknown while a weighted check is open, or when no story has weight.
	Final Score
	// Adjusted is half of Final when a gate is red, and otherwise unknown.
	Adjusted Score
	// Range runs from every open check UNMET to every one MET.
	Range Range
	// BorderlineRange also lets every borderline verdict go either way.
	BorderlineRange Range
	// Checks counts the checks of the stories that have weight.
	Checks  Tally
	Stories []StoryResult

	Elicitation  Elicitation
	Scope        ScopeState
	Harness      Harness
	Robustness   Score
	Distribution Distribution
	Gates        map[GateName]GateState

	// Gaps are the UNMET checks that have weight, by gain and then in order.
	Gaps []Gap
	// RoadmapGaps are the UNMET checks of the stories that have none.
	RoadmapGaps []CheckRef
}

// A Range bounds a score that is not settled.
type Range struct {
	Low  Score `json:"low"`
	High Score `json:"high"`
}

// A Tally counts checks by verdict.
type Tally struct{ Met, Open, Total int }

// Judged counts the checks that have a verdict.
func (t Tally) Judged() int { return t.Total - t.Open }

// Score is MET over all, and unknown while one is open or there are none.
func (t Tally) Score() Score {
	if t.Open > 0 {
		return Score{}
	}
	return Fraction(t.Met, t.Total)
}

func (t *Tally) count(verdict Verdict) {
	t.Total++
	switch verdict {
	case Met:
		t.Met++
	case Open:
		t.Open++
	default:
	}
}

func (t *Tally) add(other Tally) {
	t.Met, t.Open, t.Total = t.Met+other.Met, t.Open+other.Open, t.Total+other.Total
}

// A StoryResult is a story with its scores.
type StoryResult struct {
	ID       StoryID
	Title    string
	Priority Priority
	Assumed  bool
	// Score is unknown while one of the story's checks is open.
	Score Score
	Range Range
	ACs   []ACResult
}

// An ACResult is a criterion with its scores. T has no checks when it is waived.
type ACResult struct {
	ID   ACID
	I, T Tally
	// Score is unknown while one of the criterion's checks is open.
	Score Score
	Range Range
	// GainI and GainT are what one more MET of that kind adds to Final.
	GainI, GainT Score
}

// A Gap is an UNMET check with what meeting it would add to Final.
type Gap struct {
	Check CheckRef `json:"check"`
	Gain  Score    `json:"gain"`
}

// Harness is the T-checks over the sanctioned set: the criteria that have
// weight, and the built, valid additions.
type Harness struct {
	Tally
	// Tested counts the requirements with a MET T-check, of those that have T-checks.
	Tested, Requirements int
}

func (h *Harness) addRequirement(tests Tally) {
	h.add(tests)
	h.Requirements += min(tests.Total, 1)
	h.Tested += min(tests.Met, 1)
}

// Result derives every score from the verdicts.
func (e *Evaluation) Result() Result {
	result := Result{Elicitation: e.elicitation(), Scope: e.scopeState(), Gates: map[GateName]GateState{}}
	e.scoreStories(&result)
	for _, addition := range e.Ledger {
		if addition.Sanctioned() {
			result.Harness.addRequirement(e.tallies(addition.ID.Requirement(), addition.Checks).given.t)
		}
	}
	result.Distribution, result.Robustness = e.distribution()
	for _, name := range GateNames() {
		result.Gates[name] = e.Gates[name].State()
		if result.Gates[name] == GateFail {
			result.Adjusted = result.Final.times(Fraction(1, 2))
		}
	}
	return result
}

func (e *Evaluation) scoreStories(result *Result) {
	stories := e.JudgedStories()
	weights, totalWeight := make([]int, len(stories)), 0
	for i, story := range stories {
		weights[i] = story.Priority.Weight()
		totalWeight += weights[i]
	}
	scorer := storyScorer{evaluation: e, result: result, totalWeight: totalWeight, shapes: map[acShape]ACResult{}}
	var ranges, borderlineRanges []Range
	for _, story := range stories {
		scored, borderline := scorer.score(story)
		result.Stories = append(result.Stories, scored)
		ranges, borderlineRanges = append(ranges, scored.Range), append(borderlineRanges, borderline)
	}
	result.Range, result.BorderlineRange = meanRange(ranges, weights), meanRange(borderlineRanges, weights)
	if result.Checks.Open == 0 {
		result.Final = result.Range.Low
	}
	slices.SortStableFunc(result.Gaps, func(a, b Gap) int { return b.Gain.Compare(a.Gain) })
}

func meanRange(ranges []Range, weights []int) Range {
	lows, highs := make([]Score, len(ranges)), make([]Score, len(ranges))
	for i, r := range ranges {
		lows[i], highs[i] = r.Low, r.High
	}
	return Range{WeightedMean(lows, weights), WeightedMean(highs, weights)}
}
