package gates

import (
	"regexp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A search looks for a term in the pane's output. A term with no capital matches either case.
type search struct {
	term    string
	pattern *regexp.Regexp
	// line is the output's line of the current hit, from 0, or -1 before the first.
	line int
}

func newSearch(term string) *search {
	expression := regexp.QuoteMeta(strings.ToValidUTF8(term, ""))
	if term == strings.ToLower(term) {
		expression = "(?i)" + expression
	}
	return &search{term: term, pattern: regexp.MustCompile(expression), line: -1}
}

func (s *search) highlight(row string) string {
	return s.pattern.ReplaceAllStringFunc(row, theme.Hit.Render)
}

// step goes to the next line with a hit, or with -1 to the one before, and wraps around.
// It gives that hit's number, and how many there are.
func (p *pane) step(direction int) (number, count int) {
	p.pause()
	var hits []int
	for i, line := range strings.Split(p.page.output, "\n") {
		if p.search.pattern.MatchString(line) {
			hits = append(hits, i)
		}
	}
	if len(hits) == 0 {
		return 0, 0
	}
	at, isOnHit := slices.BinarySearch(hits, p.search.line)
	if isOnHit || direction < 0 {
		at += direction
	}
	at = (at + len(hits)) % len(hits)
	p.search.line = hits[at]
	p.showLine(hits[at])
	return at + 1, len(hits)
}

func (t *Tab) searchHandlers() []ui.KeyHandler {
	label := ""
	if t.pane.page.output != "" {
		label = "search"
	}
	return []ui.KeyHandler{
		{Intent: keys.Search, Label: label, Help: "search the output", Do: t.askTerm},
		{Intent: keys.NextHit, Do: func() { t.stepSearch(1) }},
		{Intent: keys.PreviousHit, Do: func() { t.stepSearch(-1) }},
	}
}

func (t *Tab) askTerm() {
	t.session.Prompt("Search the output", "Text", "", func(term string) error {
		t.pane.search = nil
		if term != "" {
			t.pane.search = newSearch(term)
			t.stepSearch(1)
		}
		return nil
	})
}

func (t *Tab) stepSearch(direction int) {
	if t.pane.search == nil {
		t.session.Host.Notify("%s searches the output", t.key(keys.Search))
		return
	}
	t.syncPane()
	number, count := t.pane.step(direction)
	if count == 0 {
		t.session.Host.Notify("the output has no %q", t.pane.search.term)
		return
	}
	t.session.Host.Notify("%q: line %d of %d with a hit; %s goes to the next",
		t.pane.search.term, number, count, t.key(keys.NextHit))
}
