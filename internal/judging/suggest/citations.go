package suggest

import (
	"cmp"
	"math"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/scoring"
)

// An evidence is the cited lines of a passage, and how much they bear on the check.
type evidence struct {
	*passage
	from, to int
	weight   float64
}

// citationBoosts say how much the citations of other checks speak for passages and files.
type citationBoosts struct {
	// counterparts are the criterion's cited code for a T-check, and its cited tests for an I-check.
	counterparts []evidence
	passages     map[*passage]float64
	files        map[*document]float64
}

// maxCounterparts bounds the citations that are followed from code to tests, or from tests to code.
const maxCounterparts = 16

func (x *Index) boostsFor(e *scoring.Evaluation, q question) citationBoosts {
	boosts := citationBoosts{passages: map[*passage]float64{}, files: map[*document]float64{}}
	raise := func(p *passage, forPassage, forFile float64) {
		boosts.passages[p] = max(boosts.passages[p], forPassage)
		boosts.files[p.document] = max(boosts.files[p.document], forFile)
	}
	requirement := q.ref.Requirement()
	for ref, judgement := range e.Checks {
		sameSide := ref.ID().IsTest() == q.ref.ID().IsTest()
		if ref.Requirement() != requirement && sameSide && judgement.Verdict == scoring.Met {
			nearness := 0.5
			if ref.Requirement().Story() == requirement.Story() {
				nearness = 1
			}
			for _, cited := range x.resolve(judgement.Citations) {
				raise(cited.passage, nearness*otherCriterionShare, nearness)
			}
		}
	}
	own := similarity.Of(q.check.Text)
	for _, sibling := range q.siblings {
		if sibling.ID == q.check.ID {
			continue
		}
		alike := own.Similarity(similarity.Of(sibling.Text))
		for _, cited := range x.resolve(e.Checks[requirement.Check(sibling.ID)].Citations) {
			if sibling.ID.IsTest() == q.ref.ID().IsTest() {
				raise(cited.passage, 0.5+alike, 1)
			} else {
				cited.weight = 0.3 + alike
				boosts.counterparts = append(boosts.counterparts, cited)
			}
		}
	}
	slices.SortStableFunc(boosts.counterparts, func(a, b evidence) int { return cmp.Compare(b.weight, a.weight) })
	boosts.counterparts = boosts.counterparts[:min(len(boosts.counterparts), maxCounterparts)]
	return boosts
}

// resolve finds the passages that citations touch.
func (x *Index) resolve(citations []scoring.Citation) []evidence {
	var all []evidence
	for _, citation := range citations {
		d := x.documents[citation.Path]
		if d == nil || citation.Base {
			continue
		}
		for _, p := range d.passages {
			if p.first <= citation.Last && citation.First <= p.last {
				from, to := max(p.first, citation.First), min(p.last, citation.Last)
				all = append(all, evidence{passage: p, from: from, to: to})
			}
		}
	}
	return all
}

func termSet(text string) map[term]bool {
	set := map[term]bool{}
	for _, t := range appendTokens(nil, text) {
		if !words().stop[t.term()] {
			set[t.term()] = true
		}
	}
	return set
}

// queryForTests looks for the tests of some code. They call it, or call what calls it,
// and they repeat its names and messages.
func (x *Index) queryForTests(code []evidence) *query {
	wanted := newQuery()
	names := map[term]float64{}
	for _, cited := range code {
		if cited.name != 0 {
			wanted.add(cited.name, cited.weight)
			names[cited.name] = max(names[cited.name], cited.weight)
		}
	}
	for _, p := range x.code.passages {
		if p.name == 0 || p.role != logic || len(names) == 0 {
			continue
		}
		for _, t := range p.tokensOf(p.first, p.last) {
			if t&called != 0 && names[t.term()] > 0 {
				wanted.add(p.name, callerWeight*names[t.term()])
			}
		}
	}
	for _, cited := range code {
		// The fewer lines the judge chose, the more each word of them says.
		focus := cited.weight * min(1, math.Sqrt(8/float64(cited.to-cited.from+1)))
		for _, t := range cited.tokensOf(cited.from, cited.to) {
			if t&wholeName != 0 {
				wanted.add(t.term(), citedNameWeight*focus)
			} else if !words().stop[t.term()] {
				wanted.add(t.term(), citedWordWeight*focus)
			}
		}
	}
	return wanted
}

// namingBonus favours a test that is about the code over one that only calls it during
// setup. Such a test's title, group or file is named after that code.
func namingBonus(test *passage, code []evidence) float64 {
	named, namesake := 0.0, 0.0
	for _, cited := range code {
		if test.stem == cited.stem {
			namesake = max(namesake, cited.weight)
		}
		lacks := func(t token) bool {
			return t&wholeName == 0 && !holdsTerm(test.title, t) && !holdsTerm(test.context, t)
		}
		if cited.name != 0 && !slices.ContainsFunc(cited.title, lacks) {
			named = max(named, cited.weight)
		}
	}
	return namedWeight*named + namesakeWeight*namesake
}

func holdsTerm(tokens []token, wanted token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.term() == wanted.term() })
}

// queryForCode looks for the code under some tests: what they call, and what they assert.
func queryForCode(tests []evidence) *query {
	wanted := newQuery()
	for _, cited := range tests {
		for line := cited.first; line <= cited.last; line++ {
			for _, t := range cited.tokensOf(line, line) {
				if t&(called|wholeName) != 0 {
					wanted.add(t.term(), cited.weight)
				} else if cited.lines[line-1] == assertionLine && !words().stop[t.term()] {
					wanted.add(t.term(), assertedWeight*cited.weight)
				}
			}
		}
	}
	return wanted
}
