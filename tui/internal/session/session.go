// Package session is an open evaluation as its tabs share it: the journal that
// saves it, its scores, its subject and the code pane.
package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/journal"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Desk is one judge's open evaluation.
type Desk struct {
	Host    ui.Host
	Browser *codepane.Browser
	Drafts  dialog.Drafts
	// Reveal goes to an item, on whichever tab has it. Finished says what to do
	// once a tab has no open item left. The screen that holds the tabs sets both.
	Reveal   func(scoring.Item) bool
	Finished func()

	journal  *journal.Journal
	subject  *subject.Subject
	absence  error
	result   func() scoring.Result
	snapshot func() *scoring.Evaluation
	asking   bool
	citing   citing

	indexed []string
	index   func() (*suggest.Index, error)
	// life ends with the desk, and with it the work that no one job owns.
	life context.Context
	end  context.CancelFunc
}

// New makes a desk with no subject yet; see Connect.
func New(host ui.Host, open *journal.Journal) *Desk {
	d := &Desk{Host: host, journal: open, absence: errors.New("the repository is not open yet")}
	d.life, d.end = context.WithCancel(context.Background())
	d.result = Memo(d, func() scoring.Result { return d.Evaluation().Result() })
	d.snapshot = Memo(d, func() *scoring.Evaluation { return d.Evaluation().Clone() })
	d.Browser = codepane.New(host, codepane.NewStored(nil, d.absence))
	return d
}

// Memo keeps a value for as long as the evaluation does not change.
func Memo[T any](d *Desk, compute func() T) func() T {
	var value T
	revision := -1
	return func() T {
		if revision != d.journal.Revision() {
			revision, value = d.journal.Revision(), compute()
		}
		return value
	}
}

// Connect finds the subject while the keys wait. Without one, the code pane
// shows the stored evidence.
func (d *Desk) Connect(repo string, then func()) {
	path, evaluation := d.Path(), d.Snapshot()
	settle := func(found *subject.Subject, err error) {
		d.subject, d.absence = found, err
		if err == nil {
			d.Browser.SetSource(found)
		} else {
			d.Browser.SetSource(codepane.NewStored(allCitations(evaluation), err))
		}
		then()
	}
	d.Host.Start(ui.Job{
		Label: "opening the repository", Holds: true,
		Run: func(ctx context.Context, post func(func())) {
			found, err := workspace.Connect(ctx, path, evaluation, repo)
			post(func() { settle(found, err) })
		},
		Cancelled: func() {
			if d.subject == nil {
				settle(nil, errors.New("opening the repository was cancelled; quit and start again to judge the code"))
			}
		},
	})
}

// Subject is the code being judged, or the reason why it cannot be had.
func (d *Desk) Subject() (*subject.Subject, error) { return d.subject, d.absence }

// Path is the evaluation's file.
func (d *Desk) Path() string { return d.journal.Path() }

// Evaluation is for reading at once: it changes, so a job needs a Snapshot.
func (d *Desk) Evaluation() *scoring.Evaluation { return d.journal.Evaluation() }

// Snapshot is a copy that nothing changes.
func (d *Desk) Snapshot() *scoring.Evaluation { return d.snapshot() }

// Result is the evaluation's scores.
func (d *Desk) Result() scoring.Result { return d.result() }

// Revision changes whenever the evaluation does.
func (d *Desk) Revision() int { return d.journal.Revision() }

// Index gives a function for jobs, which builds the index of likely evidence
// the first time that it is called.
func (d *Desk) Index() func() (*suggest.Index, error) {
	found, absence, derived := d.subject, d.absence, d.Evaluation().Derived
	if found == nil {
		return func() (*suggest.Index, error) { return nil, absence }
	}
	if d.index == nil || !slices.Equal(d.indexed, derived) {
		d.indexed = derived
		d.index = sync.OnceValues(func() (*suggest.Index, error) { return suggest.Build(d.life, found, derived) })
	}
	return d.index
}

// Hints makes a finder of a question to the index.
func (d *Desk) Hints(ask func(index *suggest.Index, limit int) []suggest.Hint) codepane.HintFinder {
	const limit = 12
	build := d.Index()
	return func(ctx context.Context) ([]codepane.Hint, error) {
		index, err := build()
		if err != nil || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
		var hints []codepane.Hint
		for _, hint := range ask(index, limit) {
			hints = append(hints, codepane.Hint(hint))
		}
		return hints, nil
	}
}

// NewBench makes a bench for a tab that is about files of one kind. For specs,
// those are the derived spec's.
func (d *Desk) NewBench(kind scoring.FileKind) *splitview.Bench {
	made := splitview.New(d.Host, d.Browser)
	made.Focus = func() codepane.Focus {
		if kind == scoring.SpecFile {
			return codepane.Focus{Kind: kind, Files: d.Evaluation().Derived}
		}
		return codepane.Focus{Kind: kind}
	}
	made.Start = func() (scoring.Span, bool) {
		if last, found := d.lastCited(kind); found {
			return last, true
		}
		start, found := made.Focus().Start(d.Evaluation().Subject.Surface)
		return start, found && d.subject != nil
	}
	made.Finished = func() { d.Finished() }
	return made
}

// Do takes one step that can be undone, and starts saving it. It asks before it
// overrules another writer, so what is to follow the step goes in then, which
// may be nil.
func (d *Desk) Do(label string, then func(), actions ...scoring.Action) {
	take := func() {
		if err := d.Try(label, actions...); err != nil {
			d.Host.Refuse(err)
		} else if then != nil {
			then()
		}
	}
	ref, overrules := d.journal.Overrules(actions...)
	if !overrules {
		take()
		return
	}
	question := fmt.Sprintf("Another writer has just marked %s %s. Yours is: %s.", ref, d.Evaluation().Checks[ref].Verdict, label)
	d.askWhose(question, take, nil)
}

// Try is Do for a form, which shows the error itself, and for steps that give
// no check a verdict.
func (d *Desk) Try(label string, actions ...scoring.Action) error {
	if err := d.journal.Do(label, actions...); err != nil {
		return err
	}
	d.save()
	return nil
}

// Record saves something that the judge did not take as a step, such as a
// search. Undo takes it back with the step before it.
func (d *Desk) Record(label string, actions ...scoring.Action) {
	if err := d.journal.Record(label, actions...); err != nil {
		d.Host.Refuse(err)
	}
	d.save()
}

// Undo takes back the last step, and goes to its item.
func (d *Desk) Undo() { d.retrace("undone", d.journal.Undo) }

// Redo takes the last undone step again.
func (d *Desk) Redo() { d.retrace("redone", d.journal.Redo) }

func (d *Desk) retrace(verb string, step func() (journal.Entry, error)) {
	d.Browser.AfterSearch(func() {
		entry, err := step()
		d.save()
		if err != nil {
			d.Host.Refuse(err)
			return
		}
		// What was selected was meant for the item that the judge is leaving.
		d.Browser.Deselect()
		d.Reveal(entry.Item())
		d.Host.Say("%s: %s", verb, entry.Label)
	})
}

// Close saves what is left, and lets go of the repository.
func (d *Desk) Close() error {
	d.end()
	err := d.journal.Close()
	d.Browser.Close()
	if d.subject != nil {
		_ = d.subject.Close() // It only reads, so nothing can be lost.
	}
	return err
}
