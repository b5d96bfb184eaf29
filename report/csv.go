package report

import (
	"strconv"
	"strings"

	layout "github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/scoring"
)

// CSV writes a header and a row for each check. No cell is a formula.
func CSV(e *scoring.Evaluation, options Options) ([]byte, error) {
	rows := [][]string{{
		"check", "story", "priority", "requirement", "kind", "level", "text", "verdict",
		"citations", "searched", "fix", "note", "borderline", "gain", "links",
	}}
	gains := map[scoring.CheckRef]string{}
	for _, gap := range e.Result().Gaps {
		// A spreadsheet would take a fraction such as 3/50 for a date.
		gains[gap.Check] = gap.Gain.Rat().FloatString(4)
	}
	site := forgeOf(e.Subject, options)
	for entry := range e.AllChecks() {
		j, requirement := entry.Judgement, entry.Ref.Requirement()
		story, _ := e.Baseline.Story(requirement.Story())
		var spans, links []string
		for _, citation := range j.Citations {
			spans = append(spans, citation.String())
			if link := site.link(citation.Span); link != "" {
				links = append(links, link)
			}
		}
		rows = append(rows, []string{
			string(entry.Ref), string(story.ID), string(story.Priority), string(requirement), string(entry.ID[:1]),
			string(entry.Level),
			entry.Text, j.Verdict.String(), strings.Join(spans, "; "), searchesText(j.Searches, j.Searched).Plain(),
			j.Fix, j.Note, strconv.FormatBool(j.Borderline), gains[entry.Ref], strings.Join(links, " "),
		})
	}
	return layout.CSV(rows)
}
