package suggest

import (
	"cmp"
	"math"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/scoring"
)

// An evidence is the cited lines of a passage, and how much they bear on the question.
type evidence struct {
	*passage
	from, to int
	weight   float64
}

// lessons are what the citations of other checks say about this one.
type lessons struct {
	// across is the criterion's code for a T-check, and its tests for an I-check.
	across   []evidence
	passages map[*passage]float64
	files    map[*document]float64
}

func (l lessons) bonus(p *passage) float64 { return l.passages[p] + l.files[p.document] }

// mostAcross bounds the citations that are followed to the other side.
const mostAcross = 16

func (x *Index) learn(e *scoring.Evaluation, q question) lessons {
	l := lessons{passages: map[*passage]float64{}, files: map[*document]float64{}}
	raise := func(p *passage, passageBonus, ofFile float64) {
		l.passages[p] = max(l.passages[p], passageBonus)
		l.files[p.document] = max(l.files[p.document], ofFile)
	}
	requirement := q.ref.Requirement()
	for ref, judgement := range e.Checks {
		if ref.Requirement() != requirement && ref.ID().IsTest() == q.ref.ID().IsTest() && judgement.Verdict == scoring.Met {
			nearness := 0.5
			if ref.Requirement().Story() == requirement.Story() {
				nearness = 1
			}
			for _, cited := range x.resolve(judgement.Citations) {
				raise(cited.passage, nearness*citedBonus, nearness*fileBonus)
			}
		}
	}
	own := similarity.Of(q.check.Text)
	for _, sibling := range q.siblings {
		if sibling.ID == q.check.ID {
			continue
		}
		alike := own.Likeness(similarity.Of(sibling.Text))
		for _, cited := range x.resolve(e.Checks[requirement.Check(sibling.ID)].Citations) {
			if sibling.ID.IsTest() == q.ref.ID().IsTest() {
				raise(cited.passage, siblingBonus*(0.5+alike), fileBonus)
			} else {
				cited.weight = 0.3 + alike
				l.across = append(l.across, cited)
			}
		}
	}
	slices.SortStableFunc(l.across, func(a, b evidence) int { return cmp.Compare(b.weight, a.weight) })
	l.across = l.across[:min(len(l.across), mostAcross)]
	return l
}

// resolve finds the passages that citations touch.
func (x *Index) resolve(citations []scoring.Citation) []evidence {
	var all []evidence
	for _, citation := range citations {
		d := x.documents[citation.Path]
		if d == nil {
			continue
		}
		for _, p := range d.passages {
			if p.first <= citation.Last && citation.First <= p.last {
				all = append(all, evidence{passage: p, from: max(p.first, citation.First), to: min(p.last, citation.Last)})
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

// testsOf asks for the tests of some code: they call it, or what calls it,
// and they repeat its names and messages.
func (x *Index) testsOf(code []evidence) *query {
	wanted := newQuery()
	names := map[term]float64{}
	for _, cited := range code {
		if cited.name != 0 {
			wanted.want(cited.name, cited.weight)
			names[cited.name] = max(names[cited.name], cited.weight)
		}
	}
	for _, p := range x.code.passages {
		if p.name == 0 || p.role != logic || len(names) == 0 {
			continue
		}
		for _, t := range p.tokensOf(p.first, p.last) {
			if t&called != 0 && names[t.term()] > 0 {
				wanted.want(p.name, callerWeight*names[t.term()])
			}
		}
	}
	for _, cited := range code {
		// The fewer lines the judge chose, the more each word of them says.
		focus := cited.weight * min(1, math.Sqrt(8/float64(cited.to-cited.from+1)))
		for _, t := range cited.tokensOf(cited.from, cited.to) {
			if t&wholeName != 0 {
				wanted.want(t.term(), citedNameWeight*focus)
			} else if !words().stop[t.term()] {
				wanted.want(t.term(), citedWordWeight*focus)
			}
		}
	}
	return wanted
}

// focusOn tells a test that is about the code from one that only calls it to
// set the scene: its title, its group or its file is named after that code.
func focusOn(test *passage, code []evidence) float64 {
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
	return focusWeight*named + namesakeWeight*namesake
}

func holdsTerm(tokens []token, wanted token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.term() == wanted.term() })
}

// codeOf asks for the code under some tests: what they call, and what they assert.
func codeOf(tests []evidence) *query {
	wanted := newQuery()
	for _, cited := range tests {
		for line := cited.first; line <= cited.last; line++ {
			for _, t := range cited.tokensOf(line, line) {
				if t&(called|wholeName) != 0 {
					wanted.want(t.term(), cited.weight)
				} else if cited.lines[line-1] == assertionLine && !words().stop[t.term()] {
					wanted.want(t.term(), assertedWeight*cited.weight)
				}
			}
		}
	}
	return wanted
}
