package codepane

import (
	"context"
	"time"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Hint is likely evidence.
type Hint struct {
	scoring.Span
	Name string
}

// A HintFinder ranks the likely evidence of one item. It runs in a job.
type HintFinder func(context.Context) ([]Hint, error)

type hints struct {
	find  HintFinder
	job   ui.Slot
	found []Hint
	ready bool
	// at is -1 until one is selected.
	at int
}

// SetHints starts looking for the evidence of another item; nil is for an item
// that has none.
func (b *Browser) SetHints(find HintFinder) {
	b.hints.job.Replace(nil)
	b.hints, b.listsHits = hints{find: find, at: -1}, false
	b.WhenShown(b.findHints)
}

func (b *Browser) findHints() {
	// Ranking waits for the frame to go out, and for a judge who is passing by.
	const pause = 10 * time.Millisecond
	find := b.hints.find
	if find == nil {
		return
	}
	b.hints.job.Replace(b.host.Start(ui.Job{Run: func(ctx context.Context, post func(func())) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		// An error is for whoever asks for a hint.
		if found, err := find(ctx); err == nil {
			post(func() { b.hints.found, b.hints.ready = found, true })
		}
	}}))
}

func (b *Browser) stepHint(step int) {
	h := &b.hints
	switch {
	case !h.ready:
		h.job.Replace(ui.Await(b.host, "looking for evidence", h.find, func(found []Hint) {
			h.found, h.ready = found, true
			b.stepHint(step)
		}))
	case len(h.found) == 0:
		b.host.Say("nothing looks like evidence for this; search with %s", b.host.Key(keys.Search))
	case h.at < 0 && step < 0:
		b.selectHint(len(h.found) - 1)
	default:
		b.selectHint((h.at + step + len(h.found)) % len(h.found))
	}
}

func (b *Browser) selectHint(i int) {
	b.hints.at, b.listsHits = i, false
	b.Select(b.hints.found[i].Span)
}
