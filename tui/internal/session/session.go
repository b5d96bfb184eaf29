// Package session holds what the tabs of an open evaluation share: the journal that saves it, its
// scores, the repository being judged and the code pane.
package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/journal"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Session is one judge's open evaluation.
type Session struct {
	Host     ui.Host
	CodePane *codepane.Pane
	Drafts   dialog.Drafts
	Saver    *saver.Saver[*scoring.Evaluation]
	// GoToItem goes to an item, on whichever tab has it. The screen that holds the tabs sets it.
	GoToItem func(scoring.Item) bool
	// OnTabDone is called when a tab has no open item left. The same screen sets it.
	OnTabDone func()

	journal *journal.Journal
	subject *subject.Subject
	// subjectErr says why subject is nil.
	subjectErr error
	result     func() scoring.Result
	spotCheck  func() *spotcheck.Status
	snapshot   func() *scoring.Evaluation
	citing     citationHistory
	// connected is set once the repository is open, or known to be away.
	connected bool
	examining examining

	// index is built once for the derived spec whose files are in indexedFiles.
	indexedFiles []string
	index        func() (*suggest.Index, error)
	// ctx is cancelled by Close. It is for work that several jobs share.
	ctx    context.Context
	cancel context.CancelFunc
}

// New makes a session whose repository is not open yet. Connect opens it.
func New(host ui.Host, opened *journal.Journal) *Session {
	s := &Session{Host: host, journal: opened, subjectErr: errors.New("the repository is not open yet")}
	s.Saver = saver.New(host, opened.File)
	s.Saver.DescribeTheirs = s.describeTheirs
	s.Saver.OnSynced = s.examine
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.result = Memo(s, func() scoring.Result { return s.Evaluation().Result() })
	s.spotCheck = Memo(s, func() *spotcheck.Status { return spotcheck.Of(s.Evaluation()) })
	s.snapshot = Memo(s, func() *scoring.Evaluation { return s.Evaluation().Clone() })
	s.CodePane = codepane.New(host, codepane.NewStoredSource(nil, s.subjectErr))
	return s
}

// Memo returns a function that caches the result of compute until the evaluation changes.
func Memo[T any](s *Session, compute func() T) func() T {
	var value T
	revision := -1
	return func() T {
		if revision != s.journal.Revision() {
			revision, value = s.journal.Revision(), compute()
		}
		return value
	}
}

// Connect opens the repository, and blocks input meanwhile. If that fails, the code pane shows the
// cited lines that the evaluation stores.
func (s *Session) Connect(repo string, then func()) {
	path, evaluation := s.Path(), s.Snapshot()
	useSubject := func(found *subject.Subject, err error) {
		s.subject, s.subjectErr = found, err
		if err == nil {
			s.CodePane.SetSource(found)
		} else {
			s.CodePane.SetSource(codepane.NewStoredSource(allCitations(evaluation), err))
		}
		s.connected = true
		then()
		s.CodePane.AfterLoad(s.examine)
	}
	s.Host.StartJob(ui.Job{
		Label: "opening the repository", BlocksInput: true,
		Run: func(ctx context.Context, post func(func())) {
			found, err := workspace.Connect(ctx, path, evaluation, repo)
			post(func() { useSubject(found, err) })
		},
		OnCancel: func() {
			if s.subject == nil {
				err := errors.New("opening the repository was cancelled; quit and start again to judge the code")
				useSubject(nil, err)
			}
		},
	})
}

// Subject returns the code being judged, or the reason why it is not available.
func (s *Session) Subject() (*subject.Subject, error) { return s.subject, s.subjectErr }

// Path is the evaluation's file.
func (s *Session) Path() string { return s.journal.Path() }

// Evaluation returns the live evaluation. It changes with every step, so a job must use Snapshot.
func (s *Session) Evaluation() *scoring.Evaluation { return s.journal.Evaluation() }

// Snapshot returns a copy of the evaluation that never changes.
func (s *Session) Snapshot() *scoring.Evaluation { return s.snapshot() }

// Result is the evaluation's scores.
func (s *Session) Result() scoring.Result { return s.result() }

// SpotCheck is the status of the evaluation's sample, or nil if it has none.
func (s *Session) SpotCheck() *spotcheck.Status { return s.spotCheck() }

// Revision changes whenever the evaluation does.
func (s *Session) Revision() int { return s.journal.Revision() }

// Index returns a function for a job to call. The first call builds the index of likely evidence.
func (s *Session) Index() func() (*suggest.Index, error) {
	found, subjectErr, derived := s.subject, s.subjectErr, s.Evaluation().Derived
	if found == nil {
		return func() (*suggest.Index, error) { return nil, subjectErr }
	}
	if s.index == nil || !slices.Equal(s.indexedFiles, derived) {
		s.indexedFiles = derived
		s.index = sync.OnceValues(func() (*suggest.Index, error) { return suggest.Build(s.ctx, found, derived) })
	}
	return s.index
}

// HintFinder wraps a query of the evidence index for the code pane.
func (s *Session) HintFinder(query func(index *suggest.Index, limit int) []suggest.Hint) codepane.HintFinder {
	const limit = 12
	build := s.Index()
	return func(ctx context.Context) ([]codepane.Hint, error) {
		index, err := build()
		if err != nil || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
		return PaneHints(query(index, limit)), nil
	}
}

// PaneHints converts hints for the code pane.
func PaneHints(found []suggest.Hint) []codepane.Hint {
	var hints []codepane.Hint
	for _, hint := range found {
		focus := scoring.Span{Path: hint.Path, First: hint.Focus.First, Last: hint.Focus.Last}
		hints = append(hints, codepane.Hint{Span: hint.Span, Name: hint.Name, Focus: focus})
	}
	return hints
}

// NewSplitView makes the split view of a tab that is about one kind of file. For specs, those are the
// files of the derived spec.
func (s *Session) NewSplitView(kind scoring.FileKind) *splitview.SplitView {
	view := splitview.New(s.Host, s.CodePane)
	view.Focus = func() codepane.Focus {
		if kind == scoring.SpecFile {
			return codepane.Focus{Kind: kind, Files: s.Evaluation().Derived}
		}
		return codepane.Focus{Kind: kind}
	}
	view.Start = func() (scoring.Span, bool) {
		if last, found := s.lastCited(kind); found {
			return last, true
		}
		start, found := view.Focus().Start(s.Evaluation().Subject.Surface)
		return start, found && s.subject != nil
	}
	view.OnAllJudged = func() { s.OnTabDone() }
	return view
}

// Apply applies actions as one step that can be undone, and starts saving it. If the step would
// overrule another writer, the judge is asked first, so whatever must follow the step goes in then,
// which may be nil.
func (s *Session) Apply(label string, then func(), actions ...scoring.Action) {
	apply := func() {
		if err := s.TryApply(label, actions...); err != nil {
			s.Host.ShowError(err)
		} else if then != nil {
			then()
		}
	}
	ref, overrules := s.journal.Overrules(actions...)
	if !overrules {
		apply()
		return
	}
	question := fmt.Sprintf("Another writer has just marked %s %s. Yours is: %s.",
		ref, s.Evaluation().Checks[ref].Verdict, label)
	s.Saver.AskWhose(question, apply, nil)
}

// TryApply applies a step without asking, and returns its error for a form to show. Use it for steps
// that give no check a verdict.
func (s *Session) TryApply(label string, actions ...scoring.Action) error {
	if err := s.journal.Do(label, actions...); err != nil {
		return err
	}
	s.save()
	return nil
}

// ApplyWithLastStep saves something that is not a step of its own, such as a search. Undo takes it back
// together with the step before it.
func (s *Session) ApplyWithLastStep(label string, actions ...scoring.Action) {
	if err := s.journal.Record(label, actions...); err != nil {
		s.Host.ShowError(err)
	}
	s.save()
}

// Close saves what is left, and closes the repository.
func (s *Session) Close() error {
	s.cancel()
	err := s.Saver.Close()
	s.CodePane.Close()
	if s.subject != nil {
		_ = s.subject.Close() // It only reads, so nothing can be lost.
	}
	return err
}
