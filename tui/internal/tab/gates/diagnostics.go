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

// verifyRow says what was checked and what was not.
func (t *Tab) verifyRow() splitview.Section {
	return splitview.Single{
		State: func() (scoring.Item, splitview.Need) {
			if !t.inspection.HasSpecs {
				return "", splitview.Done
			}
			return "spec verify", splitview.Done
		},
		Build: func() splitview.Entry {
			counts := verify.Count(t.inspection.Diagnostics)
			tally := fmt.Sprintf("%s, %s, %d for information", text.Count(counts.Errors, "error"), text.Count(counts.Warnings, "warning"), counts.Info)
			row := checklist.Row{Group: verifyGroup, Mark: checklist.Plain, Text: tally}
			if len(t.inspection.Warnings) > 0 {
				row.Aside = text.Count(len(t.inspection.Warnings), "notice")
			}
			return t.withPage(splitview.Entry{Row: row, Title: t.title()}, page{title: "spec verify", facts: t.verifyFacts()})
		},
	}
}

func (t *Tab) verifyFacts() []checklist.Detail {
	found := t.inspection
	facts := slices.Concat(
		[]checklist.Detail{{Text: "The change is checked against the specs as they are on disk. No verification command has run."}},
		session.Labelled("specs checked", strings.Join(found.Specs, ", ")),
		session.Labelled("`specjudge spec verify` would also run", strings.Join(found.NotRun, ", ")),
	)
	for _, warning := range found.Warnings {
		facts = append(facts, checklist.Detail{Text: warning, Ink: theme.Warn})
	}
	return facts
}

func (t *Tab) withPage(entry splitview.Entry, shown page) splitview.Entry {
	entry.Pane = func(size ui.Size) []string { return t.pane.draw(shown, size) }
	entry.Offers = t.pane.offers
	return entry
}

// diagnostics open their file at their line as the cursor comes to them.
type diagnostics struct{ *Tab }

func (d diagnostics) Len() int { return len(d.inspection.Diagnostics) }

func (diagnostics) Name(i int) scoring.Item { return scoring.Item(fmt.Sprint("diagnostic ", i+1)) }

func (diagnostics) Need(int) splitview.Need { return splitview.Done }

func (d diagnostics) Entry(i int) splitview.Entry {
	found := d.inspection.Diagnostics[i]
	mark := map[sidecar.Severity]checklist.Mark{sidecar.Error: checklist.Bad, sidecar.Warning: checklist.Doubtful, sidecar.Info: checklist.Neutral}[found.Severity]
	entry := splitview.Entry{
		Title: fmt.Sprintf("%s · %s", found.Severity, found.Title),
		Row:   checklist.Row{Group: verifyGroup, Mark: mark, ID: string(found.Rule), Text: found.Message},
	}
	cure := session.Labelled("fix", found.Remediation)
	file, line := found.Where()
	if file == "" {
		return d.withPage(entry, page{title: string(found.Rule), facts: append([]checklist.Detail{{Text: found.Message}}, cure...)})
	}
	span, place := scoring.Span{Path: file, First: line, Last: line}, file
	if line > 0 {
		place = span.String()
	}
	// Many messages speak only of "the file".
	entry.Text = path.Base(place) + " · " + entry.Text
	entry.Details = append([]checklist.Detail{{Text: place, Ink: theme.Accent}}, cure...)
	if lines, differs := d.inspection.onDisk[file]; differs {
		return d.withPage(entry, diskPage(place, lines, line))
	}
	entry.Evidence = []scoring.Span{span}
	return entry
}

// diskPage stands in for the code pane, which would show other lines or none.
func diskPage(place string, lines []string, line int) page {
	const around = 2
	if lines == nil {
		return page{title: place, facts: []checklist.Detail{{Text: "There is no such file, on disk or in the judged version."}}}
	}
	var excerpt strings.Builder
	for n := max(1, line-around); n <= min(len(lines), max(line, 1+around)+around); n++ {
		fmt.Fprintf(&excerpt, "%4d %s %s\n", n, map[bool]string{true: "▸", false: " "}[n == line], lines[n-1])
	}
	return page{
		title: place + " · on disk", output: excerpt.String(),
		facts: []checklist.Detail{{Text: "The specs are checked on disk, and the judged version differs.", Ink: theme.Warn}},
	}
}
