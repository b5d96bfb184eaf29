// Package home is the first screen: what a repository has to resume or to start
// from.
package home

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/app/discover"
	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A Screen lists a repository's evaluations, baselines and specs.
type Screen struct {
	// OnOpen is called with the file that the user chose, and OnDemo if they chose the demo.
	OnOpen func(root string, entry discover.Entry)
	OnDemo func()

	host   ui.Host
	dir    string
	survey *discover.Survey
	// surveyErr is why the repository could not be searched.
	surveyErr error
	entries   []discover.Entry
	// search is nil once it has ended.
	search ui.JobHandle
	// deferred is the action of a key that waits until the search has found awaitedRow.
	deferred   func()
	awaitedRow int

	list   checklist.List
	cursor int
	size   ui.Size
}

// New makes the screen for a folder's repository; "" is the current folder.
func New(host ui.Host, dir string) *Screen { return &Screen{host: host, dir: dir} }

// Start implements [ui.Screen]. Rows are listed as they are found and keep their
// places, so that one can be opened while the search goes on.
func (s *Screen) Start() {
	s.search = s.host.StartJob(ui.Job{
		Label:    "looking for specs",
		Run:      s.runSearch,
		OnCancel: func() { s.search, s.deferred = nil, nil },
	})
}

// runSearch runs in the background, so it changes the screen only through post.
func (s *Screen) runSearch(ctx context.Context, post func(func())) {
	survey, err := discover.NewSurvey(ctx, s.dir)
	var evaluations, candidates []discover.Entry
	if err == nil {
		evaluations = survey.Evaluations(ctx)
		post(func() {
			s.survey = survey
			s.setEntries(evaluations)
		})
		candidates = survey.Candidates(ctx, func(found []discover.Entry) {
			post(func() { s.setEntries(slices.Concat(evaluations, found)) })
		})
	}
	post(func() {
		s.search, s.surveyErr = nil, err
		s.setEntries(slices.Concat(evaluations, candidates))
	})
}

// setEntries shows a longer list, and runs the deferred action if it can run now.
func (s *Screen) setEntries(entries []discover.Entry) {
	s.entries = entries
	action := s.deferred
	if action == nil || s.search != nil && s.awaitedRow >= len(entries) {
		return
	}
	s.deferred = nil
	if s.search != nil {
		s.search.SetBlocking(false)
	}
	action()
}

// whenListed wraps a key's action so that it waits until the row that it needs is listed,
// or the search has ended.
func (s *Screen) whenListed(row int, do func()) func() {
	return func() {
		if s.search == nil || row < len(s.entries) {
			do()
			return
		}
		s.deferred, s.awaitedRow = do, row
		s.search.SetBlocking(true)
	}
}

func (s *Screen) moveTo(row int) { s.cursor = ui.Clamp(row, 0, len(s.entries)-1) }

// KeyHandlers implements [ui.Screen].
func (s *Screen) KeyHandlers() []ui.KeyHandler {
	const end = 1 << 30
	to := func(row int) func() { return s.whenListed(row, func() { s.moveTo(row) }) }
	half := max(1, s.size.Height/2)
	labels := map[keys.Intent]string{
		keys.Proceed: "start", keys.Down: "down", keys.Up: "up",
		keys.Filter: "find", keys.OpenAny: "other file", keys.Demo: "demo",
	}
	switch {
	case len(s.entries) > 0 && s.entries[s.cursor].Kind == detect.Evaluation:
		labels[keys.Proceed] = "resume"
	case len(s.entries) == 0 && s.search == nil:
		labels = map[keys.Intent]string{keys.Proceed: "try the demo"}
		if s.survey != nil {
			labels[keys.OpenAny] = "open a file"
		}
	}
	handlers := []ui.KeyHandler{
		{Intent: keys.Proceed, Do: s.whenListed(s.cursor, s.proceed)},
		{Intent: keys.Down, Do: to(s.cursor + 1)},
		{Intent: keys.Up, Do: to(s.cursor - 1)},
		{Intent: keys.NextItem, Do: to(s.cursor + 1)},
		{Intent: keys.PreviousItem, Do: to(s.cursor - 1)},
		{Intent: keys.HalfDown, Do: to(s.cursor + half)},
		{Intent: keys.HalfUp, Do: to(s.cursor - half)},
		{Intent: keys.Top, Do: to(0)},
		{Intent: keys.Bottom, Do: to(end)},
		{Intent: keys.Filter, Do: s.whenListed(end, s.filter)},
		{Intent: keys.OpenAny, Do: s.whenListed(end, s.openAny)},
		{Intent: keys.Demo, Do: s.OnDemo},
	}
	for i := range handlers {
		handlers[i].Label = labels[handlers[i].Intent]
	}
	return append(handlers, ui.KeyHandler{Intent: keys.Quit, Label: "quit", Do: s.host.Quit})
}

func (s *Screen) proceed() {
	if len(s.entries) == 0 {
		s.OnDemo()
	} else {
		s.OnOpen(s.survey.Root, s.entries[s.cursor])
	}
}

func (s *Screen) filter() {
	matches := make([]dialog.Match, len(s.entries))
	for i, entry := range s.entries {
		matches[i] = dialog.Match{Label: entry.Name, Detail: entry.Title, Pick: func() {
			s.moveTo(i)
			s.proceed()
		}}
	}
	dialog.Pick(s.host, "Open an evaluation, a baseline or a spec", dialog.MatchList(matches))
}

func (s *Screen) openAny() {
	if s.survey == nil {
		s.host.ShowError(errors.New("there is no repository here; run specjudge inside one"))
		return
	}
	var matches []dialog.Match
	for _, name := range s.survey.Documents() {
		entry := discover.Entry{Path: filepath.Join(s.survey.Root, filepath.FromSlash(name))}
		matches = append(matches, dialog.Match{Label: name, Pick: func() { s.OnOpen(s.survey.Root, entry) }})
	}
	dialog.Pick(s.host, "Open a document as a spec, a baseline or a report", dialog.MatchList(matches))
}

// View implements [ui.Screen].
func (s *Screen) View(size ui.Size) []string {
	name, status := "", theme.Dim.Render(s.counts())
	if s.survey != nil {
		name = filepath.Base(s.survey.Root)
	}
	size.Height--
	s.size = ui.InnerSize(size)
	box := ui.Box{Title: theme.Bold.Render("What do you want to judge?")}
	if len(s.entries) == 0 {
		box.Rows = ui.Indent(ui.Wrap("\n"+s.advice(), s.size.Width-2, theme.Plain))
	} else {
		box.Corner = theme.Dim.Render(fmt.Sprintf("%d/%d", s.cursor+1, len(s.entries)))
		box.Rows = s.list.Draw(s.size, len(s.entries), s.cursor, s.row)
	}
	return append([]string{ui.Headline(size.Width, status, name)}, box.Draw(size)...)
}

func (s *Screen) counts() string {
	counts := map[detect.Kind]int{}
	for _, entry := range s.entries {
		counts[entry.Kind]++
	}
	var parts []string
	for _, kind := range []detect.Kind{detect.Evaluation, detect.Baseline, detect.Spec, detect.Report} {
		if counts[kind] > 0 {
			parts = append(parts, text.Count(counts[kind], string(kind)))
		}
	}
	return strings.Join(parts, " · ")
}

func (s *Screen) advice() string {
	demo := fmt.Sprintf("\n\nPress %s to try the demo: a small sample repository with a spec and a change to judge.",
		s.host.KeyFor(keys.Proceed))
	switch {
	case s.search != nil:
		return "Looking for evaluations and specs…"
	case errors.Is(s.surveyErr, subject.ErrUnavailable):
		return "This folder is in no git repository. Run specjudge in the one whose change you want to judge." + demo
	case s.surveyErr != nil:
		return s.surveyErr.Error() + demo
	default:
		return "No evaluation, baseline or spec with acceptance criteria was found in this repository." + demo +
			fmt.Sprintf("\n\nOr press %s to open any document, and select the lines that are its criteria.",
				s.host.KeyFor(keys.OpenAny))
	}
}

func (s *Screen) row(i int) checklist.Row {
	entry := s.entries[i]
	row := checklist.Row{
		Group: "Start from", Mark: checklist.Suggested, Text: entry.Title,
		RightText: entry.Description + " · " + entry.Status,
		Details:   []checklist.Detail{{Text: entry.Name, Style: theme.Dim}},
	}
	switch {
	case entry.Kind == detect.Evaluation:
		row.Group, row.Mark, row.RightText = "Resume", checklist.Open, entry.Status
		row.Text = strings.TrimPrefix(entry.Description+" · "+entry.Title, " · ")
		if entry.Finished {
			row.Mark = checklist.Good
		}
	case entry.Kind == detect.Report:
		row.Group = "Review a report"
	case entry.Touched():
		row.Group = "Start from what the latest change touches"
	}
	if ui.Width(row.RightText) > s.size.Width/2 {
		row.RightText = entry.Status
		row.Details = append(row.Details, checklist.Detail{Text: entry.Description, Style: theme.Dim})
	}
	if entry.Problem != nil {
		row.Mark, row.Details = checklist.Bad, []checklist.Detail{{Text: entry.Problem.Error(), Style: theme.Bad}}
	}
	return row
}

// Mouse implements [ui.Screen]. A click on the current row opens it.
func (s *Screen) Mouse(mouse ui.Mouse) {
	const firstRow = 2
	row, found := s.list.At(mouse.Y - firstRow)
	switch {
	case mouse.Action != ui.Click || !found:
		s.moveTo(s.cursor + mouse.Wheel())
	case row == s.cursor:
		s.proceed()
	default:
		s.moveTo(row)
	}
}
