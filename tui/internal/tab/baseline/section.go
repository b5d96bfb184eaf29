package baseline

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// section is the outline as the split view lists it.
type section struct{ *Editor }

func (s section) Len() int { return len(s.outline.rows) }

func (s section) Name(i int) scoring.Item { return s.outline.rows[i].name }

func (s section) Status(i int) splitview.Status {
	switch r := s.outline.rows[i]; {
	case r.fileLine > 0, s.outline.faults[r.name] != nil:
		return splitview.Doubtful
	case s.content.Proposed[scoring.CheckRef(r.name)]:
		return splitview.Open
	default:
		return splitview.Done
	}
}

func (s section) Entry(i int) splitview.Entry {
	r := s.outline.rows[i]
	entry := splitview.Entry{Row: s.rowOf(r), Title: cmp.Or(s.content.Baseline.Title, "Baseline"), ShowsEvidence: true}
	if r.story != nil {
		entry.Title = string(r.story.ID) + " " + r.story.Title
	}
	if n := len(s.content.Proposed); n > 0 {
		entry.Footnote = fmt.Sprint("○ ", n, " proposed")
	}
	if s.draft.Spec == nil {
		entry.Pane = func(size ui.Size) []string { return s.drawInsteadOfSpec(r, size) }
	} else if r.first > 0 {
		entry.Evidence = []scoring.Span{s.specSpan(r.first, r.last)}
	}
	detail := func(style theme.Style, prefix string, messages []string) {
		for _, message := range messages {
			entry.Details = append(entry.Details, checklist.Detail{Text: prefix + message, Style: style})
		}
	}
	if r.skipped != nil {
		detail(theme.Dim, "", []string{fmt.Sprintf("%s takes all as a story; %s takes one",
			s.host.KeyFor(keys.AcceptCheck), s.host.KeyFor(keys.AcceptGroup))})
	}
	if r.kind == acRow && s.outline.gone[r.requirement()] {
		entry.Mark = checklist.Doubtful
		detail(theme.Warn, "", []string{"the spec no longer has these words"})
	}
	if hints := s.outline.hintsOn(r, s.host.KeyFor(keys.Split)); len(hints) > 0 && !s.ReadOnly {
		entry.RightText = strings.TrimSpace(entry.RightText + " hint")
		detail(theme.Warn, "hint: ", hints)
	}
	if faults := s.outline.faults[r.name]; faults != nil {
		entry.Mark = checklist.Bad
		detail(theme.Bad, "fault: ", faults)
	}
	return entry
}

func (e *Editor) rowOf(r row) checklist.Row {
	switch r.kind {
	case noteRow:
		if r.fileLine > 0 {
			return checklist.Row{Group: "Cannot be read", Mark: checklist.Bad, Text: r.text}
		}
		return checklist.Row{Group: "Skipped or in doubt", Mark: checklist.Doubtful, Text: r.text}
	case newInSpecRow:
		wording := markdown.Plain(r.text)
		return checklist.Row{Group: "New or reworded in the spec", Mark: checklist.Suggested, Text: wording}
	case categoryRow:
		return checklist.Row{Group: "Rubric categories", Mark: checklist.Plain, Text: r.text}
	case outOfScopeRow:
		return checklist.Row{Group: "Out of scope", Mark: checklist.Neutral, Text: r.text}
	case storyRow:
		return e.storyRowOf(*r.story)
	case acRow:
		return checklist.Row{
			Group: groupOf(*r.story), Mark: checklist.Plain, ID: string(r.ac.ID), Text: markdown.Plain(r.ac.Text),
		}
	case waiverRow:
		return checklist.Row{Group: groupOf(*r.story), Mark: checklist.Neutral, ID: "T", Text: "waived, " + r.ac.Waiver}
	default:
		return e.checkRowOf(r)
	}
}

func groupOf(story scoring.Story) string {
	return strings.TrimSpace(string(story.ID) + " " + story.Label)
}

func (e *Editor) storyRowOf(story scoring.Story) checklist.Row {
	item := checklist.Row{
		Group: groupOf(story), Mark: checklist.Plain,
		ID: string(story.Priority), Text: story.Title, RightText: text.Count(len(story.ACs), "AC"),
	}
	about := fmt.Sprint("weight ", story.Priority.Weight())
	if story.Priority.Weight() == 0 {
		item.Mark, item.RightText, about = checklist.Neutral, "does not count", "it does not count in Final"
	}
	if written := e.content.AsWritten[story.ID]; written != "" {
		about += fmt.Sprintf("; the spec says %q", written)
	} else if story.Assumed {
		about += "; assumed, as the spec gives no priority"
	}
	item.Details = []checklist.Detail{{Text: about, Style: theme.Dim}}
	return item
}

func (e *Editor) checkRowOf(r row) checklist.Row {
	item := checklist.Row{
		Group: groupOf(*r.story), Mark: checklist.Good,
		ID: string(r.check.ID), Text: r.check.Text, RightText: string(r.check.Level),
		ShortText: checklist.Abbreviate(*r.ac, *r.check),
	}
	if e.ReadOnly {
		// A tick here would be read as a verdict.
		item.Mark = checklist.Plain
	} else if e.content.Proposed[r.ref()] {
		item.Mark = checklist.Open
	}
	if e.CheckNote != nil {
		item.RightText = cmp.Or(e.CheckNote(r.ref()), item.RightText)
	}
	return item
}

func (e *Editor) drawInsteadOfSpec(r row, size ui.Size) []string {
	box := ui.Box{Title: theme.Bold.Render(ui.TruncateLeft(ui.Sanitize(fsutil.Nearby(e.draft.Path)), size.Width-6))}
	width := size.Width - 4
	if r.ac != nil {
		name := theme.Accent.Render(ui.Sanitize(string(r.requirement())))
		box.Rows = append(ui.WrapHanging(name+" ", markdown.PlainWithCode(r.ac.Text), width, theme.Plain), "")
	}
	why := "This baseline names no spec, so there is none to show."
	if source := e.content.Baseline.Source.Path; source != "" {
		why = "Its spec, " + source + ", is gone or cannot be read."
	}
	box.Rows = ui.Indent(append(box.Rows, ui.Wrap(why, width, theme.Dim)...))
	return box.Draw(size)
}

// tags marks each AC's lines in the spec, and those that were left out.
func (e *Editor) tags(string) []codeview.Tag {
	var tags []codeview.Tag
	current := e.current()
	for _, r := range e.outline.rows {
		if r.kind == acRow && r.first > 0 {
			tags = append(tags, codeview.Tag{
				First: r.first, Last: max(r.first, r.last), Label: string(r.ac.ID), Current: r.ac == current.ac,
			})
		}
		if r.skipped != nil {
			for _, ac := range r.skipped.ACs {
				tag := codeview.Tag{First: ac.Line, Last: ac.Last, Label: "out", Current: r.name == current.name}
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

func (e *Editor) current() row { return e.outline.rows[e.outline.rowIndex[e.split.Current()]] }
