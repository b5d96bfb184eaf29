package suggest

import (
	"math"
	"slices"
	"strings"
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

// isAside is true in the top folders that hold no part of the product, and in
// those that scaffolding fills.
func isAside(name string) bool {
	switch folder, _, _ := strings.Cut(name, "/"); folder {
	case "example", "examples", "sample", "samples", "scripts", "bench", "benches", "benchmarks", ".github":
		return true
	}
	lower := "/" + strings.ToLower(name)
	return slices.ContainsFunc([]string{"/migrations/", "/migrate/", "/factories/", "/seeds/", "/seeders/", "/components/ui/"},
		func(folder string) bool { return strings.Contains(lower, folder) })
}

func isManual(name string) bool {
	lower := strings.ToLower(name)
	return strings.Contains(lower, "readme") || strings.Contains(lower, "changelog") || strings.HasPrefix(lower, "docs/")
}

// titleOdds is low for a passage whose title has words that the question lacks.
func titleOdds(p *passage, wanted *query) float64 {
	foreign := 0.0
	for _, t := range p.title {
		if t&wholeName == 0 && !words().stop[t.term()] && !wanted.has(t.term()) {
			foreign++
		}
	}
	if p.role == testCase {
		return 1 / (1 + foreignWordCost*math.Sqrt(foreign))
	}
	if len(p.title) == 0 {
		foreign = 2
	}
	return 1 / (1 + foreignNameCost*math.Sqrt(foreign))
}
