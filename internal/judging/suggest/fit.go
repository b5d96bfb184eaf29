package suggest

import (
	"path"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// An ask is the kind of evidence that a check calls for, whatever its subject.
type ask struct {
	// topic is what the check speaks of, and around what its criterion does.
	topic, around topic
	level         scoring.Level
	manual        bool
}

func (q question) asks() ask {
	return ask{
		topic:  topicOf(appendTokens(nil, q.check.Text)),
		around: topicOf(appendTokens(nil, q.criterion)),
		level:  q.check.Level,
		manual: slices.ContainsFunc(plainWords(q.check.Text), func(word string) bool {
			return word == "readme" || word == "docs" || word == "changelog" || word == "documentation" || word == "documented"
		}),
	}
}

// placeOdds says how well a passage's file suits: a view for what a user sees, a test at the level asked for.
func (a ask) placeOdds(p *passage) float64 {
	switch {
	case p.role == testCase || p.role == testSupport:
		return levelOdds(a.level, p.level)
	case a.manual && p.role == setting && isManual(p.path):
		return 1 / manualOdds
	case !isView(p.path):
		return 1
	case a.topic&ofScreen != 0:
		return viewOdds
	case a.around&ofScreen != 0:
		return 1
	default:
		return strayViewOdds
	}
}

func isView(name string) bool {
	switch path.Ext(name) {
	case ".tsx", ".jsx", ".vue", ".svelte", ".html", ".erb", ".haml", ".twig", ".razor", ".cshtml", ".xaml", ".axaml":
		return true
	}
	return false
}

// shapeOdds says how well what a passage does suits: code that refuses for a
// check of failure, a test of an absence for a check of one.
func (a ask) shapeOdds(p *passage) float64 {
	odds := 1.0
	if p.role == testCase {
		differs := a.topic ^ topicOf(p.title)
		if differs&ofFailure != 0 {
			odds *= otherPathOdds
		}
		if differs&ofAbsence != 0 {
			odds *= otherSenseOdds
		}
		return odds
	}
	does := topicOf(p.tokensOf(p.first, p.last))
	if a.topic&ofFailure != 0 && does&ofGuard != 0 && p.role != testSupport {
		odds *= guardOdds
	}
	if does&ofBranch != 0 && p.role == logic {
		odds *= branchOdds
	}
	return odds
}

// levelOdds favours tests at the level asked for. A higher one also counts.
func levelOdds(wanted, has scoring.Level) float64 {
	switch {
	case wanted == "" || (wanted == scoring.Unit) == (has == scoring.Unit):
		return 1
	case wanted == scoring.Unit:
		return higherLevel
	case wanted == scoring.Outcome:
		return outcomeOdds
	default:
		return wrongLevel
	}
}
