package scoring

// counts are a requirement's tallies of I-checks and T-checks.
type counts struct{ i, t Tally }

func (c *counts) count(id CheckID, verdict Verdict) {
	if id.IsTest() {
		c.t.count(verdict)
	} else {
		c.i.count(verdict)
	}
}

type tallies struct {
	given counts
	// firm takes each borderline verdict as open.
	firm  counts
	unmet []CheckRef
}

func (e *Evaluation) tallies(requirement Requirement, checks []Check) tallies {
	var all tallies
	// The name is built in place, since this runs for every check on every verdict.
	name := append(append(make([]byte, 0, 64), requirement...), '.')
	for _, check := range checks {
		judgement := e.Checks[CheckRef(append(name, check.ID...))]
		all.given.count(check.ID, judgement.Verdict)
		if judgement.Borderline {
			all.firm.count(check.ID, Open)
		} else {
			all.firm.count(check.ID, judgement.Verdict)
		}
		if judgement.Verdict == Unmet {
			all.unmet = append(all.unmet, requirement.Check(check.ID))
		}
	}
	return all
}

// An acShape is all that a criterion's numbers depend on. A long baseline has
// few shapes, so each is worked out once.
type acShape struct {
	counts
	// The criterion is weight/whole of Final.
	weight, whole int
}

func (s acShape) result() ACResult {
	scored := ACResult{I: s.i, T: s.t, Range: Range{
		Low:  ACScore(Fraction(s.i.Met, s.i.Total), Fraction(s.t.Met, s.t.Total)),
		High: ACScore(Fraction(s.i.Met+s.i.Open, s.i.Total), Fraction(s.t.Met+s.t.Open, s.t.Total)),
	}}
	if s.i.Open+s.t.Open == 0 {
		scored.Score = scored.Range.Low
	}
	share := Fraction(s.weight, s.whole)
	scored.GainI = share.times(ACScore(Fraction(1, s.i.Total), Fraction(0, s.t.Total)))
	if s.t.Total > 0 {
		scored.GainT = share.times(ACScore(Fraction(0, 1), Fraction(1, s.t.Total)))
	}
	return scored
}

type storyScorer struct {
	evaluation  *Evaluation
	result      *Result
	totalWeight int
	shapes      map[acShape]ACResult
}

func (s storyScorer) criterion(story Story, c counts) ACResult {
	shape := acShape{counts: c, weight: story.Priority.Weight(), whole: s.totalWeight * len(story.ACs)}
	scored, known := s.shapes[shape]
	if !known {
		scored = shape.result()
		s.shapes[shape] = scored
	}
	return scored
}

// score also adds the story's checks and gaps to the whole result.
func (s storyScorer) score(story Story) (scored StoryResult, borderline Range) {
	scored = StoryResult{ID: story.ID, Title: story.Title, Priority: story.Priority, Assumed: story.Assumed}
	scored.ACs = make([]ACResult, 0, len(story.ACs))
	ranges, firmRanges := make([]Range, len(story.ACs)), make([]Range, len(story.ACs))
	open, anyBorderline := 0, false
	for i, ac := range story.ACs {
		all := s.evaluation.tallies(story.ID.Requirement(ac.ID), ac.Checks)
		criterion := s.criterion(story, all.given)
		criterion.ID = ac.ID
		scored.ACs = append(scored.ACs, criterion)
		ranges[i], firmRanges[i] = criterion.Range, criterion.Range
		if all.firm != all.given {
			firmRanges[i], anyBorderline = s.criterion(story, all.firm).Range, true
		}
		open += criterion.I.Open + criterion.T.Open
		s.record(story, criterion, all.unmet)
	}
	scored.Range = meanRange(ranges, nil)
	if open == 0 {
		scored.Score = scored.Range.Low
	}
	if !anyBorderline {
		return scored, scored.Range
	}
	return scored, meanRange(firmRanges, nil)
}

func (s storyScorer) record(story Story, criterion ACResult, unmet []CheckRef) {
	if story.Priority.Weight() == 0 {
		s.result.RoadmapGaps = append(s.result.RoadmapGaps, unmet...)
		return
	}
	s.result.Checks.add(criterion.I)
	s.result.Checks.add(criterion.T)
	s.result.Harness.addRequirement(criterion.T)
	for _, ref := range unmet {
		s.result.Gaps = append(s.result.Gaps, Gap{Check: ref, Gain: criterion.Gain(ref.ID())})
	}
}

// Gain is what one more MET of the check's kind adds to Final.
func (r ACResult) Gain(id CheckID) Score {
	if id.IsTest() {
		return r.GainT
	}
	return r.GainI
}
