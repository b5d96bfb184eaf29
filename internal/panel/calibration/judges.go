package calibration

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// JudgeFigures compare one judge with the others.
type JudgeFigures struct {
	Judge string        `json:"judge"`
	File  string        `json:"file"`
	Final scoring.Score `json:"final"`
	Range scoring.Range `json:"range"`
	// Judged counts the checks with a verdict, and Met those that are MET.
	Judged int `json:"judged"`
	Met    int `json:"met"`
	// Leniency is false METs minus false UNMETs against the consensus, divided by
	// the checks compared. Above 0 is lenient. It is nil when nothing can be
	// compared, or when every split is still tied, where it could only be 0.
	Leniency  *float64 `json:"leniency"`
	Consensus Misses   `json:"against_consensus"`
	// Reference is nil with no reference.
	Reference *Misses   `json:"against_reference,omitempty"`
	SameLines SameLines `json:"same_lines"`
}

// Misses are where a judge departs from verdicts that are taken as true.
type Misses struct {
	// Compared counts the checks on which both have a verdict.
	Compared   int                `json:"compared"`
	FalseMet   []scoring.CheckRef `json:"false_met"`
	FalseUnmet []scoring.CheckRef `json:"false_unmet"`
}

func newMisses() Misses {
	return Misses{FalseMet: []scoring.CheckRef{}, FalseUnmet: []scoring.CheckRef{}}
}

func (m *Misses) count(ref scoring.CheckRef, given, truth scoring.Verdict) {
	if given == scoring.Open || truth == scoring.Open {
		return
	}
	m.Compared++
	switch given {
	case truth:
	case scoring.Met:
		m.FalseMet = append(m.FalseMet, ref)
	default:
		m.FalseUnmet = append(m.FalseUnmet, ref)
	}
}

// SameLines says whether a judge agreed for the same reason as the others.
type SameLines struct {
	// Agreed counts the checks that this judge and another both cited as MET,
	// and Same those on which their citations share a line.
	Agreed int `json:"agreed"`
	Same   int `json:"same"`
}

func (a *Analysis) addJudges() {
	s := a.session
	for _, judge := range s.Members {
		result := judge.Result()
		figures := JudgeFigures{
			Judge: judge.Name, File: judge.Path, Final: result.Final, Range: result.Range, Consensus: newMisses(),
		}
		if s.Reference != nil {
			figures.Reference = new(newMisses())
		}
		a.ByJudge = append(a.ByJudge, figures)
	}
	a.DifferentLines = []scoring.CheckRef{}
	for _, row := range s.Rows {
		a.countVerdicts(row)
		a.countLines(row)
	}
	onlyTies := len(a.Splits) > 0 && len(a.Consensus.Ties) == len(a.Splits)
	met, judged := 0, 0
	for i := range a.ByJudge {
		judge := &a.ByJudge[i]
		met += judge.Met
		judged += judge.Judged
		if misses := judge.Consensus; misses.Compared > 0 && !onlyTies {
			judge.Leniency = new(float64(len(misses.FalseMet)-len(misses.FalseUnmet)) / float64(misses.Compared))
		}
	}
	a.metShare = scoring.Fraction(met, judged)
}

func (a *Analysis) countVerdicts(row Row) {
	consensus, truth := a.session.Verdict(row), scoring.Open
	if a.session.Reference != nil {
		truth = a.session.Reference.Judgement(row.Ref).Verdict
	}
	for i, verdict := range row.Verdicts {
		judge := &a.ByJudge[i]
		if verdict != scoring.Open {
			judge.Judged++
		}
		if verdict == scoring.Met {
			judge.Met++
		}
		judge.Consensus.count(row.Ref, verdict, consensus)
		if judge.Reference != nil {
			judge.Reference.count(row.Ref, verdict, truth)
		}
	}
}

func (a *Analysis) countLines(row Row) {
	var judges []int
	var cited [][]scoring.Citation
	for i, judge := range a.session.Members {
		if row.Verdicts[i] != scoring.Met {
			continue
		}
		if citations := judge.Judgement(row.Ref).Citations; len(citations) > 0 {
			judges = append(judges, i)
			cited = append(cited, citations)
		}
	}
	if len(judges) < 2 {
		return
	}
	differ := false
	for at, i := range judges {
		shares := func(other []scoring.Citation) bool { return shareLines(cited[at], other) }
		a.ByJudge[i].SameLines.Agreed++
		if slices.ContainsFunc(cited[:at], shares) || slices.ContainsFunc(cited[at+1:], shares) {
			a.ByJudge[i].SameLines.Same++
		} else {
			differ = true
		}
	}
	if differ {
		a.DifferentLines = append(a.DifferentLines, row.Ref)
	}
}
