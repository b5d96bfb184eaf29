package result

import (
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
)

// doubtItems has a row for each doubt about a MET. Those that stand and those that were dismissed are apart.
func doubtItems(e *scoring.Evaluation) (standing, dismissed []listItem) {
	for _, doubt := range e.Doubts() {
		check, _ := e.Check(doubt.Check)
		item := listItem{item: scoring.Item(doubt.Check), Row: checklist.Row{
			Group: "Doubts about the evidence", Mark: checklist.Doubtful, ID: string(doubt.Check), Text: doubt.Why,
			Details: session.LabelledDetail("check", check.Text),
		}}
		if doubt.Dismissed == "" {
			standing = append(standing, item)
			continue
		}
		item.Group, item.Mark = "Dismissed doubts", checklist.Neutral
		item.Details = append(item.Details, session.LabelledDetail("dismissed", doubt.Dismissed)...)
		dismissed = append(dismissed, item)
	}
	return standing, dismissed
}
