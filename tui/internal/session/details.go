package session

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// LabelledDetail returns a "label: value" line to show under an item, or nothing if the value is blank.
func LabelledDetail(label, value string) []checklist.Detail {
	if strings.TrimSpace(value) == "" {
		return nil
	}
	return []checklist.Detail{{Text: label + ": " + value, Style: theme.Dim}}
}

// CitationDetails are the lines that show citations under an item.
func CitationDetails(citations []scoring.Citation) []checklist.Detail {
	return citationDetails(citations, " (outside the diff)")
}

// SpecDetails is [CitationDetails] for a spec. It does not flag lines outside the diff, since a
// spec is often older than the change.
func SpecDetails(citations []scoring.Citation) []checklist.Detail {
	return citationDetails(citations, "")
}

func citationDetails(citations []scoring.Citation, outsideNote string) []checklist.Detail {
	const limit = 6
	var details []checklist.Detail
	for _, citation := range citations[:min(len(citations), limit)] {
		line := citation.String()
		if citation.Outside {
			line += outsideNote
		}
		details = append(details, checklist.Detail{Text: line, Style: theme.Accent})
	}
	if len(citations) > limit {
		more := fmt.Sprint("and ", len(citations)-limit, " more")
		details = append(details, checklist.Detail{Text: more, Style: theme.Dim})
	}
	return details
}

// SearchDetails is the line that shows an item's searches.
func SearchDetails(searches []scoring.Search) []checklist.Detail {
	terms := make([]string, len(searches))
	for i, search := range searches {
		terms[i] = fmt.Sprintf("%s (%s)", search.Term, text.Count(search.Hits.Total(), "hit"))
	}
	return LabelledDetail("searched", strings.Join(terms, ", "))
}

// Prompt shows a form with one field. Text that is abandoned with esc comes back the next time that a
// form with this title is shown.
func (s *Session) Prompt(title, label, value string, submit func(string) error) {
	field := dialog.TextField(label, value)
	form := &dialog.Form{Host: s.Host, Title: title, Fields: []*dialog.Field{field}}
	form.Submit = func() error { return submit(field.Value()) }
	s.Host.OpenDialog(s.Drafts.Keep(title, form))
}

// PlainSentence turns cited lines of markdown into one line of plain text, as a first wording for an entry.
func PlainSentence(cited string) string {
	document, err := markdown.Parse("", cited)
	if err != nil || len(document.Blocks) == 0 {
		return text.Line(cited)
	}
	var parts []string
	for _, block := range document.Blocks {
		parts = append(parts, markdown.Plain(block.Text))
	}
	return cmp.Or(text.Line(strings.Join(parts, " ")), text.Line(cited))
}
