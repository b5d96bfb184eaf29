// Package contract is the screen on which a person reviews a sprint contract:
// a list of its five dimensions, beside the files that the review covers.
package contract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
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

	// draft keeps the review, and its history, until the verdict is saved.
	draft *openfile.File[*contract.Review]
	saver *saver.Saver[*contract.Review]
	// justCited is the dimension that has just been given a citation without going on.
	justCited contract.Dimension

	// notices say what could not be restored from the draft.
	notices []string
	// lostVerdict describes a verdict that was saved and has gone missing since.
	lostVerdict string
	// edited is set while the contract on disk is not the one under review.
	edited bool
	// saveErr is why the review as it stands could not be saved.
	saveErr error

	// stripEnds are the columns at which the dimensions end in the strip, and bodyTop
	// is the first row below the header. Both are for mouse clicks.
	stripEnds []int
	bodyTop   int
}

// New shows a review that has just been started.
func New(host ui.Host, review *contract.Review) *Screen {
	s := &Screen{host: host, review: review, pane: codepane.New(host, newSource(review))}
	s.useDraft(review.NewDraft())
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
	s.host.OnTick(func() { s.saver.Poll() })
	saver.WatchInputs(s.host, s.review.Inputs(), func() { s.checkFiles(func() {}) })
	s.takeUpDraft()
}

// apply makes a change to the section's dimension, as a step that can be undone.
// It reads no file, since every span comes from a file that has been shown.
func (s section) apply(label string, change func(*contract.Review) error) error {
	changed := s.review.Clone()
	if err := change(changed); err != nil {
		return err
	}
	s.draft.Set(label, scoring.Item(s.dimension), changed)
	s.showDraft()
	s.saver.Save()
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

func (s *Screen) reveal(item scoring.Item) { s.split.Reveal(item) }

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
	undo := ui.KeyHandler{Intent: keys.Undo, Label: "undo", Do: func() { s.saver.Undo(s.reveal) }}
	if s.review.Outcome() == contract.Open {
		offers = append(offers, undo, save, quit)
	} else {
		offers = append([]ui.KeyHandler{save, quit}, append(offers, undo)...)
	}
	offers = append(offers, ui.KeyHandler{Intent: keys.Redo, Do: func() { s.saver.Redo(s.reveal) }})
	for i, d := range contract.Dimensions() {
		offers = append(offers, ui.KeyHandler{Intent: keys.Tab(i + 1), Help: d.Title(), Do: func() { s.goTo(d) }})
	}
	if s.lostVerdict != "" {
		offers = append(offers, ui.KeyHandler{Intent: keys.Recover, Do: save.Do})
	}
	return append(s.saver.KeyHandlers(), offers...)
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
	if s.review.VerdictGone() {
		s.review.ForgetVerdict()
		s.draft.Touch()
	}
	err := s.saver.Close()
	switch {
	case !s.review.Unsaved():
		// The verdict is on disk, so a draft that could not be written would add nothing.
	case err != nil:
		return err
	case s.review.Edited():
		s.host.PrintOnExit("The contract was edited or moved during the review. Your draft comes back if that is undone.")
	case s.review.Saved() != nil:
		s.host.PrintOnExit("What you changed after saving is kept as a draft; the same command takes it up.")
	default:
		s.host.PrintOnExit("Your review is kept as a draft; the same command takes it up.")
	}
	return nil
}
