package suggest

import (
	"path"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// An expectation is the kind of evidence that a check calls for, whatever its subject.
type expectation struct {
	// topic is what the check speaks of, and around what its criterion does.
	topic, around  topic
	level          scoring.Level
	manual, isTest bool
}

func (q question) expectation() expectation {
	return expectation{
		topic:  topicOf(appendTokens(nil, q.check.Text)),
		around: topicOf(appendTokens(nil, q.criterion)),
		isTest: q.ref.ID().IsTest(),
		level:  q.check.Level,
		manual: slices.ContainsFunc(plainWords(q.check.Text), func(word string) bool {
			return slices.Contains([]string{"readme", "docs", "changelog", "documentation", "documented"}, word)
		}),
	}
}

// placeFactor says how well a passage's file suits: a view for what a user sees, a test at the level asked for.
func (e expectation) placeFactor(p *passage) float64 {
	switch {
	case p.role == testCase || p.role == testSupport:
		return levelFactor(e.level, p.level)
	case e.manual && p.role == configuration && isDocumentation(p.path):
		return 1 / documentationFactor
	case !isView(p.path):
		return 1
	case e.topic&ofScreen != 0:
		return viewFactor
	case e.around&ofScreen != 0:
		return 1
	default:
		return unwantedViewFactor
	}
}

func isView(name string) bool {
	switch path.Ext(name) {
	case ".tsx", ".jsx", ".vue", ".svelte", ".html", ".erb", ".haml", ".twig", ".razor", ".cshtml", ".xaml", ".axaml":
		return true
	}
	return false
}

// shapeFactor says how well what a passage does suits: code that refuses for a
// check of failure, a test of an absence for a check of one.
func (e expectation) shapeFactor(p *passage) float64 {
	factor := 1.0
	if p.role == testCase {
		differs := e.topic ^ topicOf(p.title)
		if differs&ofFailure != 0 {
			factor *= otherPathFactor
		}
		if differs&ofAbsence != 0 {
			factor *= otherSenseFactor
		}
		return factor
	}
	does := topicOf(p.tokensOf(p.first, p.last))
	if e.topic&ofFailure != 0 && does&ofGuard != 0 && p.role != testSupport {
		factor *= guardFactor
	}
	if does&ofBranch != 0 && p.role == logic {
		factor *= branchFactor
	}
	return factor
}

// levelFactor favours tests at the level asked for. A higher one also counts.
func levelFactor(wanted, has scoring.Level) float64 {
	switch {
	case wanted == "" || (wanted == scoring.Unit) == (has == scoring.Unit):
		return 1
	case wanted == scoring.Unit:
		return higherLevel
	case wanted == scoring.Outcome:
		return outcomeFactor
	default:
		return wrongLevel
	}
}
