package suggest

import (
	"math"
	"slices"
	"strings"
)

// priorOf is how likely a passage is to be evidence, whatever the check.
func priorOf(p *passage) float64 {
	var lines [blankLine + 1]int
	for _, kind := range p.lines[p.first-1 : p.last] {
		lines[kind]++
	}
	factor := roleFactor[p.role]
	if p.role == declaration && lines[annotationLine] > 1 {
		factor = annotatedFactor // constraints and routes are behaviour
	}
	code := lines[codeLine] + lines[annotationLine] + lines[assertionLine]
	switch {
	case p.role == testCase && lines[assertionLine] == 0:
		factor *= noAssertionFactor
	case code == 0:
		factor *= commentFactor * commentFactor
	case 2*code < lines[commentLine]:
		factor *= commentFactor
	}
	if p.role == configuration && isDocumentation(p.path) {
		factor = documentationFactor
	}
	if isPeripheral(p.path) {
		factor *= sideFolderFactor
	}
	if !p.changed {
		return factor * unchangedFactor
	}
	// A few new lines in an old function are as likely evidence as a new function.
	fresh := min(1, float64(p.addedLines(p.first, p.last))/float64(min(p.last-p.first+1, 6)))
	return factor * (untouchedFactor + (1-untouchedFactor)*math.Sqrt(fresh))
}

// isPeripheral reports whether a file is in a top folder that holds no part of
// the product, or in a folder that scaffolding fills.
func isPeripheral(name string) bool {
	switch folder, _, _ := strings.Cut(name, "/"); folder {
	case "example", "examples", "sample", "samples", "scripts", "bench", "benches", "benchmarks", ".github":
		return true
	}
	lower := "/" + strings.ToLower(name)
	scaffolded := []string{"/migrations/", "/migrate/", "/factories/", "/seeds/", "/seeders/", "/components/ui/"}
	return slices.ContainsFunc(scaffolded, func(folder string) bool { return strings.Contains(lower, folder) })
}

func isDocumentation(name string) bool {
	lower := strings.ToLower(name)
	return strings.Contains(lower, "readme") || strings.Contains(lower, "changelog") ||
		strings.HasPrefix(lower, "docs/")
}

// titleFactor is low for a passage whose title has words that the question lacks.
func titleFactor(p *passage, wanted *query) float64 {
	extra := 0.0
	for _, t := range p.title {
		if t.isWord() && !wanted.has(t.term()) {
			extra++
		}
	}
	if p.role == testCase {
		return 1 / (1 + extraTitleWordCost*math.Sqrt(extra))
	}
	if len(p.title) == 0 {
		extra = 2
	}
	return 1 / (1 + extraNameWordCost*math.Sqrt(extra))
}
