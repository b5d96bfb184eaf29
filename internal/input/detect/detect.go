package spec

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Kind says which of the product's inputs a file is.
type Kind string

// The kinds. Any text that is none of the others is a spec, even with no AC.
const (
	KindSpec       Kind = "spec"
	KindBaseline   Kind = "baseline"
	KindEvaluation Kind = "evaluation"
	KindReport     Kind = "report"
)

var (
	opensJSON    = text.Pattern(`^\s*(?:<<<<<<<.*\s*)?\{\s*(?:$|["}<])`)
	ownFront     = text.Pattern(`(?im)^specjudge *:`)
	statedFinal  = text.Pattern(`(?i)^[^\pL]*(?:(?:adjusted|prd|overall|nota) )?final(?: grade| score)?\b[^\n]{0,120}?\b[01][.,]\d\d|\bFinal[*_]* ?[=:][*_ ]*[01][.,]\d\d`)
	verdictCell  = text.Pattern(`(?i)^[*_ ]*(?:(?:un)?met\b|open\b|not yet scored)`)
	checkColumn  = text.Pattern(`(?i)\b[IT][- ]checks?\b`)
	ownCheckLine = text.Pattern(`(?im)^\s*[-*+] [*_]*I\d+[*_]*:`)
)

// KindOf tells by its decoded content what a file is. A damaged file gets the kind whose
// reader will explain the damage best.
func KindOf(path, content string) Kind {
	if opensJSON().MatchString(content[:min(len(content), 4096)]) {
		return KindEvaluation
	}
	// A frozen baseline is told without a parse, as its reader makes another.
	if strings.HasPrefix(content, "---\nspecjudge:") {
		return KindBaseline
	}
	doc, err := markdown.Parse(path, content)
	if err != nil {
		return KindSpec
	}
	if ownFront().MatchString(doc.FrontMatter.Text) {
		return KindBaseline
	}
	file, err := baseline.Parse(path, content)
	hasChecks := false
	if err == nil {
		_, i, _ := baseline.Count(file.Baseline)
		hasChecks = i > 0
	}
	if hasChecks && !file.Foreign || text.RefuseConflict(path, content) != nil && ownCheckLine().MatchString(content) {
		return KindBaseline
	}
	report := isReport(doc)
	if !hasChecks && !report {
		return KindSpec
	}
	// A task file may hold its own review, verdicts and all.
	if s, err := Parse(path, content); err == nil && s.Format != PRD {
		return KindSpec
	}
	if report {
		return KindReport
	}
	return KindBaseline
}

func statesFinal(line string) bool {
	return strings.Contains(strings.ToLower(line), "final") && statedFinal().MatchString(line)
}

func isReport(doc *markdown.Document) bool {
	final, verdicts := false, false
	for block := range doc.ByLine {
		if block.Table == nil {
			final = final || statesFinal(block.Text)
			verdicts = verdicts || strings.Contains(block.Text, "MET") || block.Kind == markdown.Heading && strings.Contains(strings.ToLower(block.Text), "eval")
			continue
		}
		for _, row := range block.Table.Rows {
			judged := slices.ContainsFunc(row.Cells, verdictCell().MatchString)
			if judged && checkColumn().MatchString(block.Table.Header.Source) {
				return true
			}
			final, verdicts = final || statesFinal(row.Source), verdicts || judged
		}
	}
	return final && verdicts
}
