// Package calibration is the screen on which judges settle their splits: a grid
// of topics by judges, above a split view of each judge's evidence and the code.
package calibration

import (
	"context"
	"slices"
	"sync"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Screen is an open calibration.
type Screen struct {
	host    ui.Host
	session *calibration.Session
	// outcome and pending are derived from the session. pending counts the topics
	// that await a decision.
	outcome calibration.Outcome
	pending int

	topics   []topic
	current  int
	grid     grid
	split    *splitview.SplitView
	codePane *codepane.Pane
	// gridTop and splitTop are the first screen rows of the two, as last drawn.
	gridTop, splitTop int
	// showsContext is set while the split view has room for the topic's context.
	showsContext bool

	repo    string
	subject *subject.Subject
	// subjectWarning says why the repository is not open.
	subjectWarning string
	// realPaths maps the paths that reports cite to the repository's files.
	realPaths map[string]string

	// adjudicator is the name on rulings, and searches are their searches on each item.
	adjudicator string
	searches    map[scoring.Item][]scoring.Search
	drafts      dialog.Drafts

	file  *openfile.File[calibration.Decisions]
	saver *saver.Saver[calibration.Decisions]
	// staleErr is set while the judges' files have changed and cannot be read again.
	staleErr error
	// outputs lets the writing of a report or a consensus end before the program does.
	outputs sync.WaitGroup
	// analysis is nil until there is one; analysed is the session that it describes.
	analysis  *calibration.Analysis
	analysed  *calibration.Session
	analysing ui.JobSlot
}

// Open reads the judges' files, and what has been settled so far. If repo is empty, the
// repository is found from those files.
func Open(ctx context.Context, host ui.Host, paths []string, reference, repo string) (*Screen, error) {
	session, err := calibration.Open(ctx, paths, reference)
	if err != nil {
		return nil, err
	}
	s := &Screen{host: host, session: session, repo: repo, searches: map[scoring.Item][]scoring.Search{}}
	s.openFile()
	s.topics = topicsOf(s)
	s.grid = newGrid(session.Names(), s.topics)
	s.codePane = codepane.New(host, codepane.NewStoredSource(nil, errNotOpen))
	s.codePane.Tags = s.tags
	s.split = splitview.New(host, s.codePane)
	s.split.Sections = []splitview.Section{judgeList{s}}
	s.split.Focus = func() codepane.Focus { return codepane.Focus{Kind: s.topic().fileKind()} }
	return s, nil
}

// Start implements [ui.Screen].
func (s *Screen) Start() {
	s.setSession(s.session)
	s.current, _ = s.nextPending(0)
	s.connect(func() { s.goTo(s.current) })
	s.host.OnTick(s.saver.Poll)
	saver.WatchInputs(s.host, s.session.Inputs(), func() { s.rereadJudges(func() {}) })
}

// setSession shows a later state of the session, and starts to analyse it.
func (s *Screen) setSession(session *calibration.Session) {
	s.session = session
	s.outcome = session.Outcome()
	s.pending = 0
	for _, t := range s.topics {
		if t.pending() {
			s.pending++
		}
	}
	s.analysing.Replace(ui.Background(s.host, "", session.Analyse, func(a *calibration.Analysis) {
		s.analysis, s.analysed = a, session
	}))
}

func (s *Screen) topic() topic { return s.topics[s.current] }

// currentJudge is the index of the judge whose evidence is shown.
func (s *Screen) currentJudge() int { return slices.Index(s.grid.names, string(s.split.Current())) }

func (s *Screen) showJudge(judge int) {
	count := len(s.grid.names)
	s.split.Reveal(scoring.Item(s.grid.names[(judge+count)%count]))
}

func (s *Screen) goTo(at int) {
	s.current = ui.Clamp(at, 0, len(s.topics)-1)
	s.showJudge(s.currentJudge())
}

func (s *Screen) reveal(item scoring.Item) {
	s.goTo(slices.IndexFunc(s.topics, func(t topic) bool { return t.name() == item }))
}

func (s *Screen) nextPending(from int) (at int, found bool) {
	for step := range s.topics {
		if at := (from + step) % len(s.topics); s.topics[at].pending() {
			return at, true
		}
	}
	return 0, false
}

// advance moves to the next pending topic after a decision, and says what was done.
func (s *Screen) advance(done string) {
	if at, found := s.nextPending(s.current + 1); found {
		s.goTo(at)
		s.host.Notify("%s", done)
		return
	}
	s.host.Notify("%s. All is settled: %s writes the calibration report, and %s the consensus.",
		done, s.host.KeyFor(keys.WriteReport), s.host.KeyFor(keys.WriteConsensus))
}

func (s *Screen) showOtherSide() {
	t, count, from := s.topic(), len(s.grid.names), s.currentJudge()
	for step := 1; step < count; step++ {
		if other := t.verdictText((from + step) % count); other != "" && other != t.verdictText(from) {
			s.showJudge(from + step)
			return
		}
	}
	s.host.Notify("no judge says otherwise")
}

// KeyHandlers implements [ui.Screen]. The grid's keys go before those of the split view.
func (s *Screen) KeyHandlers() []ui.KeyHandler {
	code := s.split.KeyHandlers()
	for i := range code {
		code[i].Label = ""
	}
	return slices.Concat(s.saver.KeyHandlers(), []ui.KeyHandler{
		{Intent: keys.NextJudge, Label: "judge", Do: func() { s.showJudge(s.currentJudge() + 1) }},
		{Intent: keys.PreviousJudge, Do: func() { s.showJudge(s.currentJudge() - 1) }},
		{Intent: keys.OtherSide, Do: s.showOtherSide},
	}, s.topic().keyHandlers(), []ui.KeyHandler{
		{Intent: keys.NextItem, Label: "next", Do: func() { s.goTo(s.current + 1) }},
		{Intent: keys.PreviousItem, Do: func() { s.goTo(s.current - 1) }},
		{Intent: keys.Agreement, Label: "figures", Do: s.showFigures},
		{Intent: keys.WriteReport, Label: "report", Do: func() { s.whenCurrent(s.writeReport) }},
		{Intent: keys.WriteConsensus, Label: "consensus", Do: func() { s.whenCurrent(s.writeConsensus) }},
		{Intent: keys.ReviseBaseline, Do: func() { s.whenCurrent(s.askToRevise) }},
		{Intent: keys.Inspect, Do: s.inspect},
		{Intent: keys.Undo, Label: "undo", Do: func() { s.saver.Undo(s.reveal) }},
		{Intent: keys.Redo, Do: func() { s.saver.Redo(s.reveal) }},
		{Intent: keys.Quit, Label: "quit", Do: s.saver.Quit},
	}, code)
}

// Close implements [ui.Closer].
func (s *Screen) Close() error {
	s.outputs.Wait()
	s.codePane.Close()
	if s.subject != nil {
		_ = s.subject.Close() // It only reads, so nothing can be lost.
	}
	return s.saver.Close()
}
