// Package contract is the screen on which a person reviews a sprint contract:
// its five dimensions on a bench, beside the files of its manifest.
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
	review  *contract.Review
	browser *codepane.Browser
	bench   *splitview.Bench
	typed   dialog.Drafts

	undoable, redoable []step
	// added is the dimension that has just been given a citation without going on.
	added contract.Dimension

	// notices are from taking up a draft, and draftFault from keeping one.
	notices    []string
	draftFault error
	// edited is set while the contract on disk is not the one under review.
	edited, checking bool
	// saveFault is why the review as it stands could not be saved.
	saveFault error

	stripEnds []int
	bodyTop   int
}

// A step is the review on the other side of a change.
type step struct {
	review    *contract.Review
	dimension contract.Dimension
	label     string
}

// New shows a review that has just been started.
func New(host ui.Host, review *contract.Review) *Screen {
	s := &Screen{host: host, review: review, browser: codepane.New(host, newSource(review))}
	s.browser.Tags = s.tags
	s.bench = splitview.New(host, s.browser)
	s.bench.Finished = s.finished
	s.bench.Start = func() (scoring.Span, bool) {
		_, open := s.browser.Span()
		return s.spanOf(review.Contract.Criteria[0]), !open
	}
	for _, d := range contract.Dimensions() {
		s.bench.Sections = append(s.bench.Sections, section{s, d})
	}
	return s
}

// Start implements [ui.Screen].
func (s *Screen) Start() {
	fresh, resumed := s.review, s.review.Clone()
	s.host.Every(s.checkContract)
	ui.Await(s.host, "looking for a draft", func(context.Context) ([]string, error) {
		return resumed.Resume(), nil
	}, func(notices []string) {
		if s.review, s.notices = resumed, notices; resumed.Unsaved() {
			s.undoable = []step{{fresh, contract.SpecFidelity, "taking up the draft"}}
			s.host.Say("Your draft is back. %s starts afresh.", s.host.Key(keys.Undo))
		}
		s.bench.Enter()
	})
}

func (s *Screen) checkContract() {
	if s.checking {
		return
	}
	s.checking = true
	review := s.review
	ui.Background(s.host, "", func(context.Context) (bool, error) { return review.Edited(), nil }, func(edited bool) {
		s.edited, s.checking = edited, false
	})
}

// try changes one dimension as a step that can be undone. It reads no file,
// since every span comes from a file that has been shown.
func (s *Screen) try(d contract.Dimension, label string, alter func(*contract.Judgement)) error {
	changed, judgement := s.review.Clone(), s.review.Judgement(d)
	alter(&judgement)
	if err := changed.Set(d, judgement); err != nil {
		return err
	}
	s.undoable, s.redoable = append(s.undoable, step{s.review, d, label}), nil
	s.adopt(changed)
	s.host.Say("%s", label)
	return nil
}

// do is try for a key: it shows a refusal, and reports whether there was none.
func (s *Screen) do(d contract.Dimension, label string, alter func(*contract.Judgement)) bool {
	err := s.try(d, label, alter)
	if err != nil {
		s.host.Refuse(err)
	}
	return err == nil
}

// adopt holds the keys while the draft is written, so drafts land in order.
func (s *Screen) adopt(review *contract.Review) {
	s.review, s.added, s.saveFault = review, "", nil
	ui.Await(s.host, "keeping the draft", func(context.Context) (fault, _ error) {
		return review.KeepDraft(), nil
	}, func(fault error) { s.draftFault = fault })
}

func (s *Screen) travel(from, to *[]step, verb string) {
	if len(*from) == 0 {
		s.host.Say("there is nothing to %s", verb)
		return
	}
	last := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, step{s.review, last.dimension, last.label})
	s.adopt(last.review)
	s.goTo(last.dimension)
	s.host.Say("%s: %s", verb, last.label)
}

func (s *Screen) goTo(d contract.Dimension) { s.bench.Reveal(scoring.Item(d)) }

// current is the dimension of the item under the cursor.
func (s *Screen) current() contract.Dimension {
	name, _, _ := strings.Cut(string(s.bench.Current()), ".")
	return contract.Dimension(name)
}

func (s *Screen) finished() {
	s.host.Say("All five dimensions are decided: %s. %s saves the verdict.", s.review.Outcome(), s.host.Key(keys.Write))
}

// Offers implements [ui.Screen].
func (s *Screen) Offers() []ui.Offer {
	// There is no change here to walk or to compare.
	offers := slices.DeleteFunc(s.bench.Offers(), func(offer ui.Offer) bool {
		return slices.Contains([]keys.Intent{keys.NextChange, keys.PreviousChange, keys.Diff}, offer.Intent)
	})
	for i, offer := range offers {
		offers[i].Help = cmp.Or(offer.Help, benchHelp(offer.Intent))
	}
	save := ui.Offer{Intent: keys.Write, Label: "save", Help: "save the findings and the verdict", Do: func() { s.save(func() {}) }}
	quit := ui.Offer{Intent: keys.Quit, Label: "quit", Help: "quit; what is not saved is kept as a draft", Do: s.quit}
	undo := ui.Offer{Intent: keys.Undo, Label: "undo", Do: func() { s.travel(&s.undoable, &s.redoable, "undo") }}
	if s.review.Outcome() == contract.Open {
		offers = append(offers, undo, save, quit)
	} else {
		offers = append([]ui.Offer{save, quit}, append(offers, undo)...)
	}
	offers = append(offers, ui.Offer{Intent: keys.Redo, Do: func() { s.travel(&s.redoable, &s.undoable, "redo") }})
	for i, d := range contract.Dimensions() {
		offers = append(offers, ui.Offer{Intent: keys.Tab(i + 1), Help: d.Title(), Do: func() { s.goTo(d) }})
	}
	return offers
}

// benchHelp rewords the shared keys whose usual help speaks of an evaluation.
func benchHelp(intent keys.Intent) string {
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
	s.browser.Close()
	if !s.review.Unsaved() {
		return nil
	}
	if err := s.review.KeepDraft(); err != nil {
		return fmt.Errorf("the review is not saved, and no draft could be kept: %w", err)
	}
	switch {
	case s.review.Edited():
		s.host.Farewell("The contract was edited during the review. Your draft comes back if that edit is undone.")
	case s.review.Saved() != nil:
		s.host.Farewell("What you changed after saving is kept as a draft; the same command takes it up.")
	default:
		s.host.Farewell("Your review is kept as a draft; the same command takes it up.")
	}
	return nil
}
