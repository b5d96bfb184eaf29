package session

import (
	"context"
	"fmt"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// Saved reports whether the file holds every step.
func (d *Desk) Saved() bool { return d.journal.Saved() }

// Failure is why the last save failed, until one succeeds.
func (d *Desk) Failure() error { return d.journal.Failure() }

// Watch picks up other writers' changes, and tries a failed save again.
func (d *Desk) Watch() {
	d.Host.Every(func() { d.sync(ui.Background, "", func() {}) })
}

func (d *Desk) save() {
	if !d.Saved() {
		d.sync(ui.Background, "", func() {})
	}
}

// WhenSaved makes the keys wait until every step is saved or a save fails, then
// calls then. If a conflict comes up, the judge is asked about that instead.
func (d *Desk) WhenSaved(then func()) {
	d.Browser.AfterSearch(func() {
		if d.Saved() {
			then()
			return
		}
		d.sync(ui.Await, "saving", func() {
			if d.Failure() != nil {
				then()
			} else if !d.asking {
				d.WhenSaved(then)
			}
		})
	})
}

type runner func(ui.Host, string, func(context.Context) (bool, error), func(bool)) ui.Running

func (d *Desk) sync(run runner, label string, then func()) {
	done := d.journal.Sync()
	run(d.Host, label, func(ctx context.Context) (bool, error) {
		select {
		case <-done:
		case <-ctx.Done():
		}
		return true, nil
	}, func(bool) {
		merged, again := d.journal.Settle()
		if merged {
			d.Host.Say("another writer changed this evaluation; you now see their changes too")
		}
		if again {
			d.save()
		}
		d.askAboutConflict()
		then()
	})
}

func (d *Desk) askAboutConflict() {
	conflict, found := d.journal.Conflict()
	if !found || d.asking {
		return
	}
	d.asking = true
	resolve := func(keepMine bool) func() {
		return func() {
			d.asking = false
			d.journal.Resolve(keepMine)
			d.save()
			d.askAboutConflict()
		}
	}
	theirs := "changed " + string(conflict.Items[0])
	if verdict := d.Evaluation().Checks[scoring.CheckRef(conflict.Items[0])].Verdict; verdict != scoring.Open {
		theirs = fmt.Sprintf("marked %s %s", conflict.Items[0], verdict)
	}
	d.askWhose(fmt.Sprintf("Another writer %s first. Yours, which is not saved, is: %s.", theirs, conflict.Label), resolve(true), resolve(false))
}

// askWhose uses keys that judging does not, since it may come up in mid-typing.
func (d *Desk) askWhose(question string, mine, theirs func()) {
	d.Host.Show(&dialog.Menu{Host: d.Host, Title: "Two writers changed the same item", Text: question, Cancel: theirs, Options: []dialog.Option{
		{Key: "T", Label: "keep theirs", Do: theirs},
		{Key: "O", Label: "overwrite it with mine", Do: mine},
	}})
}
