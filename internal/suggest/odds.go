package suggest

import (
	"math"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// oddsOf is how likely a passage is to be evidence, whatever the check.
func oddsOf(p *passage) float64 {
	var lines [blankLine + 1]int
	for _, kind := range p.lines[p.first-1 : p.last] {
		lines[kind]++
	}
	odds := roleOdds[p.role]
	if p.role == declaration && lines[annotationLine] > 1 {
		odds = annotatedOdds // constraints and routes are behaviour
	}
	code := lines[codeLine] + lines[annotationLine] + lines[assertionLine]
	switch {
	case p.role == testCase && lines[assertionLine] == 0:
		odds *= noAssertionOdds
	case code == 0:
		odds *= remarkOdds * remarkOdds
	case 2*code < lines[commentLine]:
		odds *= remarkOdds
	}
	if p.role == setting && isManual(p.path) {
		odds = manualOdds
	}
	if isAside(p.path) {
		odds *= sideFolderOdds
	}
	if !p.changed {
		return odds * unchangedOdds
	}
	// A few new lines in an old function are as likely evidence as a new function.
	fresh := min(1, float64(p.freshLines(p.first, p.last))/float64(min(p.last-p.first+1, 6)))
	return odds * (untouchedOdds + (1-untouchedOdds)*math.Sqrt(fresh))
}

// isAside is true in the top folders that hold no part of the product.
func isAside(name string) bool {
	switch folder, _, _ := strings.Cut(name, "/"); folder {
	case "example", "examples", "sample", "samples", "scripts", "bench", "benches", "benchmarks", ".github":
		return true
	}
	return false
}

func isManual(name string) bool {
	lower := strings.ToLower(name)
	return strings.Contains(lower, "readme") || strings.Contains(lower, "changelog") || strings.HasPrefix(lower, "docs/")
}

// titleOdds is low for a test whose title is about something else: it has
// words that the check lacks, or it is about a failure and the check is not.
func titleOdds(p *passage, wanted *query, asksFailure bool) float64 {
	v := words()
	foreign, isFailure := 0.0, false
	for _, t := range p.title {
		isFailure = isFailure || v.failure[t.term()]
		if t&wholeName == 0 && !v.stop[t.term()] && !wanted.has(t.term()) {
			foreign++
		}
	}
	if p.role != testCase {
		if len(p.title) == 0 {
			foreign = 2
		}
		return 1 / (1 + foreignNameCost*math.Sqrt(foreign))
	}
	odds := 1 / (1 + foreignWordCost*math.Sqrt(foreign))
	if isFailure != asksFailure {
		odds *= otherPathOdds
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
