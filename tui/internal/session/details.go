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

// Labelled is a line under an item, or none if there is nothing to say.
func Labelled(label, value string) []checklist.Detail {
	if strings.TrimSpace(value) == "" {
		return nil
	}
	return []checklist.Detail{{Text: label + ": " + value, Ink: theme.Dim}}
}

// SearchDetails is the line that shows an item's searches.
func SearchDetails(searches []scoring.Search) []checklist.Detail {
	terms := make([]string, len(searches))
	for i, search := range searches {
		terms[i] = fmt.Sprintf("%s (%s)", search.Term, text.Count(search.Hits.Total(), "hit"))
	}
	return Labelled("searched", strings.Join(terms, ", "))
}

// Ask shows a form of one field. What is typed survives esc, until the same
// question is asked again.
func (d *Desk) Ask(title, label, value string, submit func(string) error) {
	field := dialog.Text(label, value)
	form := &dialog.Form{Host: d.Host, Title: title, Fields: []*dialog.Field{field}}
	form.Submit = func() error { return submit(field.Value()) }
	d.Host.Show(d.Drafts.Keep(title, form))
}

// Prose is cited lines of a spec as one plain sentence, to start an entry from.
func Prose(cited string) string {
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
