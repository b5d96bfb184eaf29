package codepane

import (
	"context"
	"fmt"
	"slices"
	"sort"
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

// A search is a list of places to step through: the hits of a query, or the definitions or uses of a name.
type search struct {
	job   ui.JobSlot
	title string
	query subject.Query
	// hits starts with those in the open file and in the tab's focus, and focused counts them.
	hits    []subject.Hit
	focused int
	// at is the index of the hit that the cursor is on, or -1.
	at      int
	running bool
	// showsBodies is set if the hits are definitions.
	showsBodies bool
	// onDone is what waits for the search to end.
	onDone []func()
	// typed is the last query that was typed, and terms are all so far, the latest first.
	typed subject.Query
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
			query = p.search.typed // An empty term repeats the last search.
		}
		if query.Term == "" {
			return nil
		}
		if _, err := query.Pattern(); err != nil {
			return fmt.Errorf("%w; mend it, or press ctrl+r to search for the text itself", err)
		}
		// A search that is still running must finish and be recorded first.
		p.AfterSearch(func() {
			s := &p.search
			earlier := slices.DeleteFunc(slices.Clone(s.terms), func(term string) bool { return term == query.Term })
			s.typed, s.terms = query, append([]string{query.Term}, earlier...)
			p.startSearch(query.Term, query, record)
		})
		return nil
	}
	p.host.OpenDialog(form)
}

// resetSearch ends any search, and starts an empty list of hits whose matches are highlighted.
func (p *Pane) resetSearch(title string, query subject.Query) {
	s := &p.search
	s.job.Replace(nil)
	*s = search{title: title, query: query, at: -1, typed: s.typed, terms: s.terms}
	p.view.Pattern, _ = query.Pattern()
}

// startSearch blocks input only until the cursor is on the first hit.
func (p *Pane) startSearch(term string, query subject.Query, record func(scoring.Search)) {
	s, source := &p.search, p.source
	p.resetSearch("/"+term, query)
	s.running, p.listsHits = true, true
	open, cursor := subject.File{}, p.view.Cursor()
	if doc := p.view.Document(); doc != nil {
		open = subject.File{Path: doc.Path, Lines: doc.Lines}
	}
	s.job.Replace(p.host.StartJob(ui.Job{
		Label: "searching", BlocksInput: true,
		OnCancel: func() { s.running, s.onDone = false, nil },
		Run: func(ctx context.Context, post func(func())) {
			own := hitsFrom(ctx, open, cursor, query)
			post(func() { p.addOwnHits(own) })
			passed := len(own)
			found, err := source.Search(ctx, query, func(hits []subject.Hit) {
				hits = slices.Clone(hits[:min(len(hits), maxHits-passed)])
				hits = slices.DeleteFunc(hits, func(hit subject.Hit) bool { return hit.Path == open.Path })
				if len(hits) > 0 {
					passed += len(hits)
					post(func() { p.addHits(hits) })
				}
			})
			post(func() { p.endSearch(term, found, err, record) })
		},
	}))
}

// hitsFrom searches one file from a line on, and then from its start.
func hitsFrom(ctx context.Context, file subject.File, line int, query subject.Query) []subject.Hit {
	var above, below []subject.Hit
	only := slices.Values([]subject.TextFile{{Path: file.Path, Text: strings.Join(file.Lines, "\n")}})
	// An error comes up again in the search of all the files.
	_, _ = subject.SearchTexts(ctx, only, query, func(hits []subject.Hit) {
		first := sort.Search(len(hits), func(i int) bool { return hits[i].Line >= line })
		above, below = hits[:first], hits[first:]
	})
	all := slices.Concat(below, above)
	return all[:min(len(all), maxHits)]
}

// addOwnHits takes the hits in the open file, which come before all others.
func (p *Pane) addOwnHits(hits []subject.Hit) {
	p.search.hits, p.search.focused = hits, len(hits)
	if len(hits) > 0 {
		p.showFirstHit()
	}
}

// addHits takes a batch of hits. It jumps to the first once it has one in focus, or knows that none
// will come.
func (p *Pane) addHits(hits []subject.Hit) {
	s := &p.search
	pastFocus := false
	for _, hit := range hits {
		if p.Focus.contains(hit) && s.at < s.focused {
			s.hits = slices.Insert(s.hits, s.focused, hit)
			s.focused++
		} else {
			s.hits = append(s.hits, hit)
			pastFocus = pastFocus || p.Focus.endsBefore(hit)
		}
	}
	if s.at < 0 && (s.focused > 0 || pastFocus) {
		p.showFirstHit()
	}
}

func (p *Pane) showFirstHit() {
	p.showHit(0)
	p.search.job.SetBlocking(len(p.search.onDone) > 0)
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

func (p *Pane) endSearch(term string, found scoring.Search, err error, record func(scoring.Search)) {
	s := &p.search
	waiting := s.onDone
	s.running, s.onDone = false, nil
	if err != nil {
		p.host.ShowError(err)
	} else {
		if s.at < 0 && len(s.hits) > 0 {
			p.showHit(0)
		}
		p.host.Notify("%s: %s", term, HitSummary(found.Hits))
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
	span := scoring.Span{Path: hit.Path, First: hit.Line, Last: hit.Line}
	if p.search.showsBodies {
		span = withBody(hit.Path, hit.Line)
	}
	p.Show(span)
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
