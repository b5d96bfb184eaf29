package codepane

import (
	"context"
	"slices"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// takeHints lists the hints at once, and adds their doubts as a job finds them.
func (p *Pane) takeHints(found []Hint) {
	p.hints.found, p.hints.ready = found, true
	p.hints.doubts = make([]string, len(found))
	if !slices.ContainsFunc(found, func(hint Hint) bool { return hint.Examine != nil }) {
		return
	}
	doubts := p.hints.doubts
	p.hints.examining.Replace(p.host.StartJob(ui.Job{Run: func(ctx context.Context, post func(func())) {
		for i, hint := range found {
			if hint.Examine == nil || ctx.Err() != nil {
				continue
			}
			if why := hint.Examine(ctx); why != "" {
				post(func() { doubts[i] = why })
			}
		}
	}}))
}

// hintDetail is a hint's name, after a mark if it is doubted.
func (p *Pane) hintDetail(i int) string {
	if p.hints.doubts[i] != "" {
		return "? " + p.hints.found[i].Name
	}
	return p.hints.found[i].Name
}

// selectedHintDoubt draws the doubt about the selected hint, or is empty.
func (p *Pane) selectedHintDoubt() string {
	h := &p.hints
	selection, _ := p.view.Span()
	isSelected := h.ready && h.at >= 0 && p.view.Selecting()
	if !isSelected || h.doubts[h.at] == "" || !selection.Overlaps(h.found[h.at].Span) {
		return ""
	}
	return theme.Warn.Render(ui.Sanitize("doubt: " + h.doubts[h.at]))
}
