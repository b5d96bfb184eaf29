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

// maxHits limits the hits that can be stepped through. All are still counted.
const maxHits = 20_000

type search struct {
	job   ui.JobSlot
	query subject.Query
	// hits starts with those in the tab's focus, and focused counts them.
	hits    []subject.Hit
	focused int
	// at is the index of the hit that the cursor is on, or -1.
	at      int
	running bool
	// onDone is what waits for the search to end.
	onDone []func()
	// terms are those searched so far, the latest first.
	terms []string
}

func (p *Pane) askSearch(record func(scoring.Search)) {
	term := dialog.TextField("/", "")
	term.History = p.search.terms
	term.Placeholder = "any letter case, unless you type a capital"
	form := &dialog.Form{Host: p.host, Title: "Search", Fields: []*dialog.Field{term}, SubmitLabel: "search"}
	isRegexp := false
	form.Shortcuts = []dialog.Option{{Key: "ctrl+r", Label: "regexp on or off", Do: func() {
		isRegexp = !isRegexp
		form.Title = "Search"
		if isRegexp {
			form.Title = "Search by regular expression"
		}
	}}}
	form.Submit = func() error {
		query := subject.Query{Term: term.Raw(), Regexp: isRegexp}
		if term.Value() == "" {
			query = p.search.query // An empty term repeats the last search.
		}
		if query.Term == "" {
			return nil
		}
		pattern, err := query.Pattern()
		if err != nil {
			return fmt.Errorf("%w; mend it, or press ctrl+r to search for the text itself", err)
		}
		// A search that is still running must finish and be recorded first.
		p.AfterSearch(func() {
			p.view.Pattern = pattern
			p.startSearch(query, record)
		})
		return nil
	}
	p.host.OpenDialog(form)
}

// startSearch blocks input only until the cursor is on the first hit.
func (p *Pane) startSearch(query subject.Query, record func(scoring.Search)) {
	s, source := &p.search, p.source
	s.job.Replace(nil)
	terms := slices.DeleteFunc(slices.Clone(s.terms), func(term string) bool { return term == query.Term })
	*s = search{query: query, at: -1, running: true, terms: append([]string{query.Term}, terms...)}
	p.listsHits = true
	s.job.Replace(p.host.StartJob(ui.Job{
		Label: "searching", BlocksInput: true,
		OnCancel: func() { s.running, s.onDone = false, nil },
		Run: func(ctx context.Context, post func(func())) {
			passed := 0
			found, err := source.Search(ctx, query, func(hits []subject.Hit) {
				hits = slices.Clone(hits[:min(len(hits), maxHits-passed)])
				if len(hits) > 0 {
					passed += len(hits)
					post(func() { p.addHits(hits) })
				}
			})
			post(func() { p.endSearch(found, err, record) })
		},
	}))
}

// addHits takes a batch of hits. It jumps to the first once it has one in focus, or knows that none
// will come.
func (p *Pane) addHits(hits []subject.Hit) {
	s := &p.search
	if s.at >= 0 {
		s.hits = append(s.hits, hits...)
		return
	}
	pastFocus := false
	for _, hit := range hits {
		if p.Focus.contains(hit) {
			s.hits = slices.Insert(s.hits, s.focused, hit)
			s.focused++
		} else {
			s.hits = append(s.hits, hit)
			pastFocus = pastFocus || p.Focus.endsBefore(hit)
		}
	}
	if s.focused > 0 || pastFocus {
		p.showHit(0)
		s.job.SetBlocking(len(s.onDone) > 0)
	}
}

// endsBefore reports whether no hit in focus can follow this one. A search reports changed code and
// tests first, but a file that the focus names may come at any time.
func (f Focus) endsBefore(hit subject.Hit) bool {
	return len(f.Files) == 0 && (!hit.Changed || hit.Kind == scoring.SpecFile)
}

func (f Focus) contains(hit subject.Hit) bool {
	if len(f.Files) > 0 {
		return slices.Contains(f.Files, hit.Path)
	}
	return hit.Changed && hit.Kind == f.Kind
}

func (p *Pane) endSearch(found scoring.Search, err error, record func(scoring.Search)) {
	s := &p.search
	waiting := s.onDone
	s.running, s.onDone = false, nil
	if err != nil {
		p.host.ShowError(err)
	} else {
		if s.at < 0 && len(s.hits) > 0 {
			p.showHit(0)
		}
		p.host.Notify("%s: %s", found.Term, HitSummary(found.Hits))
		if record != nil {
			record(found)
		}
	}
	for _, do := range waiting {
		do()
	}
}

// AfterSearch calls do once no search is running, and blocks input until then.
func (p *Pane) AfterSearch(do func()) {
	if !p.search.running {
		do()
		return
	}
	p.search.onDone = append(p.search.onDone, do)
	p.search.job.SetBlocking(true)
}

func (p *Pane) showHit(i int) {
	hit := p.search.hits[i]
	p.search.at, p.listsHits = i, true
	p.Show(scoring.Span{Path: hit.Path, First: hit.Line, Last: hit.Line})
}

func (p *Pane) stepHit(step int) {
	s := &p.search
	switch next := s.at + step; {
	case s.running && (next < 0 || next >= len(s.hits)):
		p.AfterSearch(func() { p.stepHit(step) })
	case len(s.hits) == 0:
		p.host.Notify("there is no hit to go to; search with %s", p.host.KeyFor(keys.Search))
	default:
		p.view.Pattern, _ = s.query.Pattern()
		p.showHit((next + len(s.hits)) % len(s.hits))
	}
}

// HitSummary says how many hits a search had, and where.
func HitSummary(hits scoring.Hits) string {
	if hits.Total() == 0 {
		return "no hits"
	}
	var kinds []string
	add := func(count int, kind string) {
		if count > 0 {
			kinds = append(kinds, fmt.Sprint(count, " ", kind))
		}
	}
	add(hits.Code, "code")
	add(hits.Test, "test")
	add(hits.Spec, "spec")
	add(hits.Generated, "generated")
	return text.Count(hits.Total(), "hit") + " (" + strings.Join(kinds, ", ") + ")"
}
