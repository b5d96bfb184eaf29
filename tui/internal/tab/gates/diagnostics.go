package gates

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

const verifyGroup = "spec verify, which moves no score"

// An inspection is what `spec verify` says of the judged change.
type inspection struct {
	verify.Inspection
	// onDisk is the result of [verify.Inspection.DiskVersions].
	onDisk map[string][]string
}

// verifyRow says what was checked and what was not.
func (t *Tab) verifyRow() splitview.Section {
	return splitview.SingleItem{
		State: func() (scoring.Item, splitview.Status) {
			if !t.inspection.HasSpecs {
				return "", splitview.Done
			}
			return "spec verify", splitview.Done
		},
		Build: func() splitview.Entry {
			counts := verify.Count(t.inspection.Diagnostics)
			tally := fmt.Sprintf("%s, %s, %d for information",
				text.Count(counts.Errors, "error"), text.Count(counts.Warnings, "warning"), counts.Info)
			row := checklist.Row{Group: verifyGroup, Mark: checklist.Plain, Text: tally}
			if len(t.inspection.Warnings) > 0 {
				row.RightText = text.Count(len(t.inspection.Warnings), "notice")
			}
			entry := splitview.Entry{Row: row, Title: t.title()}
			return t.withPage(entry, page{title: "spec verify", facts: t.verifyFacts()})
		},
	}
}

func (t *Tab) verifyFacts() []checklist.Detail {
	found := t.inspection
	const intro = "The change is checked against the specs as they are on disk. No verification command has run."
	facts := slices.Concat(
		[]checklist.Detail{{Text: intro}},
		session.LabelledDetail("specs checked", strings.Join(found.Specs, ", ")),
		session.LabelledDetail("`specjudge spec verify` would also run", strings.Join(found.NotRun, ", ")),
	)
	for _, warning := range found.Warnings {
		facts = append(facts, checklist.Detail{Text: warning, Style: theme.Warn})
	}
	return facts
}

func (t *Tab) withPage(entry splitview.Entry, shown page) splitview.Entry {
	entry.Pane = func(size ui.Size) []string { return t.pane.draw(shown, size) }
	entry.KeyHandlers = t.pane.keyHandlers
	return entry
}

// diagnostics is the section that lists what `spec verify` found. Each row shows its file at its line.
type diagnostics struct{ *Tab }

func (d diagnostics) Len() int { return len(d.inspection.Diagnostics) }

func (diagnostics) Name(i int) scoring.Item { return scoring.Item(fmt.Sprint("diagnostic ", i+1)) }

func (diagnostics) Status(int) splitview.Status { return splitview.Done }

func (d diagnostics) Entry(i int) splitview.Entry {
	found := d.inspection.Diagnostics[i]
	mark := map[sidecar.Severity]checklist.Mark{
		sidecar.Error:   checklist.Bad,
		sidecar.Warning: checklist.Doubtful,
		sidecar.Info:    checklist.Neutral,
	}[found.Severity]
	entry := splitview.Entry{
		Title: fmt.Sprintf("%s · %s", found.Severity, found.Title),
		Row:   checklist.Row{Group: verifyGroup, Mark: mark, ID: string(found.Rule), Text: found.Message},
	}
	fix := session.LabelledDetail("fix", found.Remediation)
	file, line := found.Where()
	if file == "" {
		facts := append([]checklist.Detail{{Text: found.Message}}, fix...)
		return d.withPage(entry, page{title: string(found.Rule), facts: facts})
	}
	span, place := scoring.Span{Path: file, First: line, Last: line}, file
	if line > 0 {
		place = span.String()
	}
	// Many messages speak only of "the file".
	entry.Text = path.Base(place) + " · " + entry.Text
	entry.Details = append([]checklist.Detail{{Text: place, Style: theme.Accent}}, fix...)
	if lines, differs := d.inspection.onDisk[file]; differs {
		return d.withPage(entry, diskPage(place, lines, line))
	}
	entry.Evidence = []scoring.Span{span}
	return entry
}

// diskPage quotes a file from disk, where the code pane would show other lines or none.
func diskPage(place string, lines []string, line int) page {
	const contextLines = 2
	if lines == nil {
		missing := checklist.Detail{Text: "There is no such file, on disk or in the judged version."}
		return page{title: place, facts: []checklist.Detail{missing}}
	}
	first := max(1, line-contextLines)
	last := min(len(lines), first+2*contextLines)
	var excerpt strings.Builder
	for n := first; n <= last; n++ {
		pointer := " "
		if n == line {
			pointer = "▸"
		}
		fmt.Fprintf(&excerpt, "%4d %s %s\n", n, pointer, lines[n-1])
	}
	warning := checklist.Detail{Text: "The specs are checked on disk, and the judged version differs.", Style: theme.Warn}
	return page{title: place + " · on disk", output: excerpt.String(), facts: []checklist.Detail{warning}}
}
