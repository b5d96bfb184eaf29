package detect

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	finalScore = text.Pattern(`(?i)^[^\pL]*(?:(?:adjusted|prd|overall|nota) )?final(?: grade| score)?\b` +
		`[^\n]{0,120}?\b[01][.,]\d\d|\bFinal[*_]* ?[=:][*_ ]*[01][.,]\d\d`)
	verdictCell = text.Pattern(`(?i)^[*_ ]*(?:(?:un)?met\b|open\b|not yet scored)`)
	checkColumn = text.Pattern(`(?i)\b[IT][- ]checks?\b`)
)

// isReport reports whether a document has a table of checks with verdicts, or
// states a Final score and speaks of verdicts.
func isReport(doc *markdown.Document) bool {
	hasFinal, hasVerdicts := false, false
	for block := range doc.ByLine {
		if block.Table == nil {
			hasFinal = hasFinal || statesFinal(block.Text)
			hasVerdicts = hasVerdicts || speaksOfVerdicts(block)
			continue
		}
		for _, row := range block.Table.Rows {
			judged := slices.ContainsFunc(row.Cells, verdictCell().MatchString)
			if judged && checkColumn().MatchString(block.Table.Header.Source) {
				return true
			}
			hasFinal = hasFinal || statesFinal(row.Source)
			hasVerdicts = hasVerdicts || judged
		}
	}
	return hasFinal && hasVerdicts
}

func statesFinal(line string) bool {
	// Most lines fail the first test, which is far cheaper than the pattern.
	return strings.Contains(strings.ToLower(line), "final") && finalScore().MatchString(line)
}

func speaksOfVerdicts(block markdown.Block) bool {
	if strings.Contains(block.Text, "MET") {
		return true
	}
	return block.Kind == markdown.Heading && strings.Contains(strings.ToLower(block.Text), "eval")
}
