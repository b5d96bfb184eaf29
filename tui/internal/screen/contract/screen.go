// Package contract is the screen on which a person reviews a sprint contract:
// a list of its five dimensions, beside the files that the review covers.
package contract

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Screen is a review in progress.
type Screen struct {
	host ui.Host
	// review is never changed in place, so jobs and the history may hold it.
	review     *contract.Review
	pane       *codepane.Pane
	split      *splitview.SplitView
	formDrafts dialog.Drafts

	undoStack, redoStack []step
	// justCited is the dimension that has just been given a citation without going on.
	justCited contract.Dimension

	// notices say what could not be restored from the draft, and draftErr why none was written.
	notices  []string
	draftErr error
	// edited is set while the contract on disk is not the one under review.
	edited, checking bool
	// saveErr is why the review as it stands could not be saved.
	saveErr error

	// stripEnds are the columns at which the dimensions end in the strip, and bodyTop
	// is the first row below the header. Both are for mouse clicks.
	stripEnds []int
	bodyTop   int
}

// A step is an entry of the undo or redo stack: the review to go back to.
type step struct {
	review    *contract.Review
	dimension contract.Dimension
	label     string
}

// New shows a review that has just been started.
func New(host ui.Host, review *contract.Review) *Screen {
	s := &Screen{host: host, review: review, pane: codepane.New(host, newSource(review))}
	s.pane.Tags = s.tags
	s.split = splitview.New(host, s.pane)
	s.split.OnAllJudged = s.finished
	s.split.Start = func() (scoring.Span, bool) {
		_, open := s.pane.Span()
		return s.spanOf(review.Contract.Criteria[0]), !open
	}
	for _, d := range contract.Dimensions() {
		s.split.Sections = append(s.split.Sections, section{s, d})
	}
	return s
}

// Start implements [ui.Screen].
func (s *Screen) Start() {
	fresh, resumed := s.review, s.review.Clone()
	s.host.OnTick(s.checkContract)
	ui.Await(s.host, "looking for a draft", func(context.Context) ([]string, error) {
		return resumed.Resume(), nil
	}, func(notices []string) {
		s.review, s.notices = resumed, notices
		if resumed.Unsaved() {
			s.undoStack = []step{{fresh, contract.SpecFidelity, "taking up the draft"}}
			s.host.Notify("Your draft is back. %s starts afresh.", s.host.KeyFor(keys.Undo))
		}
		s.split.Enter()
	})
}

// checkContract looks in the background for an edit to the contract on disk.
func (s *Screen) checkContract() {
	if s.checking {
		return
	}
	s.checking = true
	review := s.review
	check := func(context.Context) (bool, error) { return review.Edited(), nil }
	ui.Background(s.host, "", check, func(edited bool) {
		s.edited, s.checking = edited, false
	})
}

// apply makes a change to the section's dimension, as a step that can be undone.
// It reads no file, since every span comes from a file that has been shown.
func (s section) apply(label string, change func(*contract.Review) error) error {
	changed := s.review.Clone()
	if err := change(changed); err != nil {
		return err
	}
	s.undoStack = append(s.undoStack, step{s.review, s.dimension, label})
	s.redoStack = nil
	s.setReview(changed)
	s.host.Notify("%s", label)
	return nil
}

// applyOrShowError is apply outside a form. It reports whether the change was made.
func (s section) applyOrShowError(label string, change func(*contract.Review) error) bool {
	err := s.apply(label, change)
	if err != nil {
		s.host.ShowError(err)
	}
	return err == nil
}

// setReview makes review the current one. Keys wait while its draft is written, so that
// drafts reach the disk in order.
func (s *Screen) setReview(review *contract.Review) {
	s.review, s.justCited, s.saveErr = review, "", nil
	ui.Await(s.host, "keeping the draft", func(context.Context) (fault, _ error) {
		return review.KeepDraft(), nil
	}, func(fault error) { s.draftErr = fault })
}

func (s *Screen) undo() { s.moveInHistory(&s.undoStack, &s.redoStack, "undo") }

func (s *Screen) redo() { s.moveInHistory(&s.redoStack, &s.undoStack, "redo") }

// moveInHistory undoes or redoes: it takes the last step of one stack, and adds its reverse to the other.
func (s *Screen) moveInHistory(from, to *[]step, verb string) {
	if len(*from) == 0 {
		s.host.Notify("there is nothing to %s", verb)
		return
	}
	last := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	*to = append(*to, step{s.review, last.dimension, last.label})
	s.setReview(last.review)
	s.goTo(last.dimension)
	s.host.Notify("%s: %s", verb, last.label)
}

func (s *Screen) goTo(d contract.Dimension) { s.split.Reveal(scoring.Item(d)) }

// current is the dimension of the item under the cursor.
func (s *Screen) current() contract.Dimension {
	name, _, _ := strings.Cut(string(s.split.Current()), ".")
	return contract.Dimension(name)
}

func (s *Screen) finished() {
	s.host.Notify("All five dimensions are decided: %s. %s saves the verdict.",
		s.review.Outcome(), s.host.KeyFor(keys.WriteReport))
}

// KeyHandlers implements [ui.Screen].
func (s *Screen) KeyHandlers() []ui.KeyHandler {
	// There is no change here to walk or to compare.
	offers := slices.DeleteFunc(s.split.KeyHandlers(), func(offer ui.KeyHandler) bool {
		return slices.Contains([]keys.Intent{keys.NextChange, keys.PreviousChange, keys.Diff}, offer.Intent)
	})
	for i, offer := range offers {
		offers[i].Help = cmp.Or(offer.Help, reviewHelp(offer.Intent))
	}
	save := ui.KeyHandler{Intent: keys.WriteReport, Label: "save", Help: "save the findings and the verdict",
		Do: func() { s.save(func() {}) }}
	quit := ui.KeyHandler{Intent: keys.Quit, Label: "quit", Help: "quit; what is not saved is kept as a draft",
		Do: s.quit}
	undo := ui.KeyHandler{Intent: keys.Undo, Label: "undo", Do: s.undo}
	if s.review.Outcome() == contract.Open {
		offers = append(offers, undo, save, quit)
	} else {
		offers = append([]ui.KeyHandler{save, quit}, append(offers, undo)...)
	}
	offers = append(offers, ui.KeyHandler{Intent: keys.Redo, Do: s.redo})
	for i, d := range contract.Dimensions() {
		offers = append(offers, ui.KeyHandler{Intent: keys.Tab(i + 1), Help: d.Title(), Do: func() { s.goTo(d) }})
	}
	return offers
}

// reviewHelp rewords the shared keys whose usual help speaks of an evaluation.
func reviewHelp(intent keys.Intent) string {
	return map[keys.Intent]string{
		keys.NextHint:     "select the next criterion, or a line that names one",
		keys.PreviousHint: "select the previous one",
		keys.Search:       "search the contract, the specs, the tests and the source",
		keys.Jump:         "jump through the dimension's criteria, or what it cites",
		keys.NextItem:     "next dimension or finding",
		keys.PreviousItem: "previous dimension or finding",
		keys.Inspect:      "show the dimension in full, with the last review's findings",
	}[intent]
}

// Close implements [ui.Closer]. It keeps what is not saved, and says so.
func (s *Screen) Close() error {
	s.pane.Close()
	if !s.review.Unsaved() {
		return nil
	}
	if err := s.review.KeepDraft(); err != nil {
		return fmt.Errorf("the review is not saved, and no draft could be kept: %w", err)
	}
	switch {
	case s.review.Edited():
		s.host.PrintOnExit("The contract was edited during the review. Your draft comes back if that edit is undone.")
	case s.review.Saved() != nil:
		s.host.PrintOnExit("What you changed after saving is kept as a draft; the same command takes it up.")
	default:
		s.host.PrintOnExit("Your review is kept as a draft; the same command takes it up.")
	}
	return nil
}
