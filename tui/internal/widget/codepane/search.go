package codepane

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// mostHits bounds the hits that can be walked. All are still counted.
const mostHits = 20_000

type search struct {
	job   ui.Slot
	query subject.Query
	// hits start with the focused ones; at is -1 until the cursor is on one.
	hits        []subject.Hit
	focused, at int
	running     bool
	// then waits for the search to end.
	then []func()
	// terms are those searched so far, the latest first.
	terms []string
}

func (b *Browser) askSearch(record func(scoring.Search)) {
	term := dialog.Text("/", "")
	term.Recall, term.Placeholder = b.search.terms, "any letter case, unless you type a capital"
	form := &dialog.Form{Host: b.host, Title: "Search", Fields: []*dialog.Field{term}, Verb: "search"}
	isRegexp := false
	form.Shortcuts = []dialog.Option{{Key: "ctrl+r", Label: "regexp on or off", Do: func() {
		isRegexp = !isRegexp
		form.Title = map[bool]string{false: "Search", true: "Search by regular expression"}[isRegexp]
	}}}
	form.Submit = func() error {
		query := subject.Query{Term: term.Raw(), Regexp: isRegexp}
		if term.Value() == "" {
			if query = b.search.query; query.Term == "" {
				return nil
			}
		}
		pattern, err := query.Pattern()
		if err != nil {
			return fmt.Errorf("%w; mend it, or press ctrl+r to search for the text itself", err)
		}
		// The search before this one has yet to be recorded.
		b.AfterSearch(func() {
			b.view.Pattern = pattern
			b.startSearch(query, record)
		})
		return nil
	}
	b.host.Show(form)
}

// startSearch holds the keys only until the cursor is on the first hit.
func (b *Browser) startSearch(query subject.Query, record func(scoring.Search)) {
	s, source := &b.search, b.source
	s.job.Replace(nil)
	terms := slices.DeleteFunc(slices.Clone(s.terms), func(term string) bool { return term == query.Term })
	*s = search{query: query, at: -1, running: true, terms: append([]string{query.Term}, terms...)}
	b.listsHits = true
	s.job.Replace(b.host.Start(ui.Job{
		Label: "searching", Holds: true,
		Cancelled: func() { s.running, s.then = false, nil },
		Run: func(ctx context.Context, post func(func())) {
			passed := 0
			found, err := source.Search(ctx, query, func(hits []subject.Hit) {
				if hits = slices.Clone(hits[:min(len(hits), mostHits-passed)]); len(hits) > 0 {
					passed += len(hits)
					post(func() { b.takeHits(hits) })
				}
			})
			post(func() { b.endSearch(found, err, record) })
		},
	}))
}

func (b *Browser) takeHits(hits []subject.Hit) {
	s := &b.search
	if s.at >= 0 {
		s.hits = append(s.hits, hits...)
		return
	}
	pastFocus := false
	for _, hit := range hits {
		if b.Focus.holds(hit) {
			s.hits = slices.Insert(s.hits, s.focused, hit)
			s.focused++
		} else {
			s.hits = append(s.hits, hit)
			// Changed code and tests come first; named files may come at any time.
			pastFocus = pastFocus || len(b.Focus.Files) == 0 && (!hit.Changed || hit.Kind == scoring.SpecFile)
		}
	}
	if s.focused > 0 || pastFocus {
		b.showHit(0)
		s.job.Hold(len(s.then) > 0)
	}
}

func (f Focus) holds(hit subject.Hit) bool {
	if len(f.Files) > 0 {
		return slices.Contains(f.Files, hit.Path)
	}
	return hit.Changed && hit.Kind == f.Kind
}

func (b *Browser) endSearch(found scoring.Search, err error, record func(scoring.Search)) {
	s := &b.search
	then := s.then
	s.running, s.then = false, nil
	if err != nil {
		b.host.Refuse(err)
	} else {
		if s.at < 0 && len(s.hits) > 0 {
			b.showHit(0)
		}
		b.host.Say("%s: %s", found.Term, Tally(found.Hits))
		if record != nil {
			record(found)
		}
	}
	for _, do := range then {
		do()
	}
}

// AfterSearch calls do once no search is running, and makes the keys wait.
func (b *Browser) AfterSearch(do func()) {
	if !b.search.running {
		do()
		return
	}
	b.search.then = append(b.search.then, do)
	b.search.job.Hold(true)
}

func (b *Browser) showHit(i int) {
	hit := b.search.hits[i]
	b.search.at, b.listsHits = i, true
	b.Show(scoring.Span{Path: hit.Path, First: hit.Line, Last: hit.Line})
}

func (b *Browser) stepHit(step int) {
	s := &b.search
	switch next := s.at + step; {
	case s.running && (next < 0 || next >= len(s.hits)):
		b.AfterSearch(func() { b.stepHit(step) })
	case len(s.hits) == 0:
		b.host.Say("there is no hit to go to; search with %s", b.host.Key(keys.Search))
	default:
		b.view.Pattern, _ = s.query.Pattern()
		b.showHit((next + len(s.hits)) % len(s.hits))
	}
}

// Tally says how many hits a search had, and where.
func Tally(hits scoring.Hits) string {
	if hits.Total() == 0 {
		return "no hits"
	}
	var kinds []string
	for i, count := range []int{hits.Code, hits.Test, hits.Spec, hits.Generated} {
		if count > 0 {
			kinds = append(kinds, fmt.Sprint(count, " ", []string{"code", "test", "spec", "generated"}[i]))
		}
	}
	return text.Count(hits.Total(), "hit") + " (" + strings.Join(kinds, ", ") + ")"
}
