package codepane

import (
	"context"
	"time"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Hint is a span that is likely to be evidence for the current item.
type Hint struct {
	scoring.Span
	Name string
	// Focus, if it has lines, is the part that is likeliest to decide the item.
	Focus scoring.Span
	// Examine, if set, says what would be doubted if the hint were cited, or nothing. It runs in a job.
	Examine func(context.Context) string
}

// A HintFinder ranks the likely evidence of one item. It runs in a job.
type HintFinder func(context.Context) ([]Hint, error)

type hints struct {
	find  HintFinder
	job   ui.JobSlot
	found []Hint
	ready bool
	// doubts has one for each hint that was found, empty until the job in examining has one.
	doubts    []string
	examining ui.JobSlot
	// at is the index of the selected hint, or -1.
	at int
}

// SetHints starts looking for the evidence of another item; nil is for an item
// that has none.
func (p *Pane) SetHints(find HintFinder) {
	p.hints.job.Replace(nil)
	p.hints.examining.Replace(nil)
	p.hints = hints{find: find, at: -1}
	p.listsHits = false
	p.view.Marked = scoring.Span{}
	p.AfterLoad(p.findHints)
}

func (p *Pane) findHints() {
	// The pause lets the frame be painted first, and skips items that the judge only scrolls past.
	const pause = 10 * time.Millisecond
	find := p.hints.find
	if find == nil {
		return
	}
	p.hints.job.Replace(p.host.StartJob(ui.Job{Run: func(ctx context.Context, post func(func())) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		// An error is not shown here. It comes up again if the judge asks for a hint.
		if found, err := find(ctx); err == nil {
			post(func() { p.takeHints(found) })
		}
	}}))
}

func (p *Pane) stepHint(step int) {
	h := &p.hints
	switch {
	case !h.ready:
		h.job.Replace(ui.Await(p.host, "looking for evidence", h.find, func(found []Hint) {
			p.takeHints(found)
			p.stepHint(step)
		}))
	case len(h.found) == 0:
		p.host.Notify("nothing looks like evidence for this; search with %s", p.host.KeyFor(keys.Search))
	case h.at < 0 && step < 0:
		p.selectHint(len(h.found) - 1)
	default:
		p.selectHint((h.at + step + len(h.found)) % len(h.found))
	}
}

func (p *Pane) selectHint(i int) {
	p.hints.at, p.listsHits = i, false
	hint := p.hints.found[i]
	p.jump(hint.Span, func() {
		p.view.Select(hint.First, hint.Last)
		p.view.Mark(hint.Focus)
	})
}

// ShowFirstHint shows the first hint that is found, and selects nothing. If there is none, it calls
// otherwise. Keys wait for it, since they act on what it shows.
func (p *Pane) ShowFirstHint(find HintFinder, otherwise func()) {
	p.AfterLoad(func() {
		ui.Await(p.host, "looking for evidence", func(ctx context.Context) ([]Hint, error) {
			// An error comes up again if the judge asks for a hint.
			found, _ := find(ctx)
			return found, nil
		}, func(found []Hint) {
			if len(found) == 0 {
				otherwise()
				return
			}
			p.open(found[0].Span, func() { p.view.Mark(found[0].Focus) })
		})
	})
}

// IsEmpty reports whether no file has been shown yet.
func (p *Pane) IsEmpty() bool { return len(p.files) == 0 }
