package dialog

import (
	"context"
	"errors"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Match is one row of a picker. Its text may be untrusted.
type Match struct {
	Label, Detail string
	Pick          func()
}

// A Matcher returns the rows for what is typed, best first. It runs in a job.
type Matcher func(ctx context.Context, query string) ([]Match, error)

// MatchList makes a matcher for a fixed list. Rows that contain the query come first, then fuzzy
// matches.
func MatchList(all []Match) Matcher {
	return func(_ context.Context, query string) ([]Match, error) {
		query = strings.ToLower(strings.TrimSpace(query))
		var found, rest []Match
		var labels []string
		for _, match := range all {
			label := strings.ToLower(match.Label + " " + match.Detail)
			if strings.Contains(label, query) {
				found = append(found, match)
			} else {
				rest = append(rest, match)
				labels = append(labels, label)
			}
		}
		for _, loose := range fuzzy.Find(query, labels) {
			found = append(found, rest[loose.Index])
		}
		return found, nil
	}
}

// A Picker narrows a list as the user types.
type Picker struct {
	host    ui.Host
	title   string
	matcher Matcher
	query   input
	job     ui.JobSlot
	matches []Match
	// stale is set until the matches are those of the query.
	stale       bool
	cursor, top int
}

// Pick shows a picker.
func Pick(host ui.Host, title string, matcher Matcher) {
	picker := &Picker{host: host, title: title, matcher: matcher, query: newInput("")}
	picker.match(ui.Background, func() {})
	host.OpenDialog(picker)
}

func (p *Picker) match(run ui.Runner[[]Match], then func()) {
	query := p.query.value()
	p.stale = true
	p.job.Replace(run(p.host, "matching", func(ctx context.Context) ([]Match, error) {
		return p.matcher(ctx, query)
	}, func(matches []Match) {
		p.matches = matches
		p.stale = false
		p.cursor, p.top = 0, 0
		then()
	}))
}

// whenFresh calls do once the matches are those of the current query, so that a key that was typed
// ahead does not act on older ones.
func (p *Picker) whenFresh(do func()) {
	if p.stale {
		p.match(ui.Await, do)
	} else {
		do()
	}
}

// Key implements [ui.Dialog].
func (p *Picker) Key(key tea.KeyMsg) {
	switch key.Type {
	case tea.KeyEsc:
		p.job.Replace(nil)
		p.host.CloseDialog()
	case tea.KeyEnter:
		p.whenFresh(p.pick)
	case tea.KeyDown, tea.KeyTab, tea.KeyCtrlN:
		p.whenFresh(func() { p.Wheel(1) })
	case tea.KeyUp, tea.KeyShiftTab, tea.KeyCtrlP:
		p.whenFresh(func() { p.Wheel(-1) })
	default:
		changed := p.query.key(key)
		if changed {
			p.match(ui.Background, func() {})
		}
	}
}

func (p *Picker) pick() {
	// It closes even with no match, or the keys typed after enter would go into the query.
	p.host.CloseDialog()
	if len(p.matches) == 0 {
		p.host.ShowError(errors.New("nothing matches " + p.query.value() + "; try again with fewer letters"))
		return
	}
	p.matches[p.cursor].Pick()
}

// Wheel moves the cursor.
func (p *Picker) Wheel(turns int) { p.cursor = ui.Clamp(p.cursor+turns, 0, len(p.matches)-1) }

// View implements [ui.Dialog].
func (p *Picker) View(size ui.Size) []string {
	size.Height = min(size.Height, max(11, size.Height/2))
	inside := ui.InnerSize(size)
	shown := inside.Height - 1
	p.top = ui.Clamp(p.top, p.cursor-shown+1, p.cursor)
	rows := []string{theme.Title.Render(" > ") + p.query.rows(inside.Width-4, 1, true)[0]}
	for i := p.top; i < min(len(p.matches), p.top+shown); i++ {
		marker, style := "   ", theme.Plain
		if i == p.cursor {
			marker, style = theme.Title.Render(" ▸ "), theme.Bold
		}
		label := ui.TruncateLeft(ui.Sanitize(p.matches[i].Label), inside.Width-4)
		rows = append(rows, marker+style.Render(label)+"  "+theme.Dim.Render(ui.Sanitize(p.matches[i].Detail)))
	}
	if len(p.matches) == 0 && !p.stale {
		rows = append(rows, theme.Dim.Render("   Nothing matches. Delete some letters."))
	}
	corner := theme.Dim.Render(fmt.Sprintf("%d/%d", min(p.cursor+1, len(p.matches)), len(p.matches)))
	return ui.Box{Title: theme.Title.Render(ui.Sanitize(p.title)), Corner: corner, Rows: rows, Focused: true}.Draw(size)
}

// KeyHints implements [ui.Dialog].
func (p *Picker) KeyHints() []ui.KeyHint {
	return []ui.KeyHint{{Key: "enter", Label: "pick"}, {Key: "↑ ↓", Label: "move"}, {Key: "esc", Label: "cancel"}}
}
