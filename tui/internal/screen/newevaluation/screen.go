package newevaluation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/tab/baseline"
	"github.com/specjudge/specjudge/tui/internal/tab/setup"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
)

const (
	setupTab = iota + 1
	baselineTab
	codeTab
	lastTab = 8
)

// A screen shows the Setup and Baseline tabs before there is an evaluation.
type screen struct {
	router    Router
	host      ui.Host
	draft     *draft.Draft
	skipSetup bool
	form      *setup.Form
	editor    *baseline.Editor

	// keptChoices are Setup's choices as last stored, and started is set once an evaluation has them.
	keptChoices launch.Choices
	started     bool
	resumed     bool

	current int
	entered bool
	bar     ui.TabBar
	bodyTop int
}

func newScreen(door Router, target launch.Target) *screen {
	s := &screen{router: door, host: door.Host, draft: target.Draft, skipSetup: target.SkipSetup, current: setupTab}
	s.editor = baseline.New(s.host, s.draft, s.draft.Content)
	s.editor.ReadOnly = s.editor.Frozen()
	s.resumed = target.Resumed != nil
	choseDerived := s.resumed && target.Resumed.Derived != nil
	s.form = setup.NewForm(s.host, s.draft, s.editor, target.Request, !target.SkipSetup && !choseDerived)
	s.keptChoices = s.form.Choices()
	s.form.OnHome = s.goHome
	s.form.OnNext = func() {
		if s.editor.ReadOnly {
			s.freeze()
		} else {
			s.goTo(baselineTab)
		}
	}
	return s
}

// Start implements [ui.Screen].
func (s *screen) Start() {
	s.form.Start()
	if s.resumed {
		s.host.Notify("Your earlier choices in Setup are back.")
	}
	s.host.OnTick(s.keepChoicesOrWarn)
	s.host.OnTick(s.editor.Saver.Poll)
	saver.WatchInputs(s.host, openfile.NoteInputs(s.draft.SpecPath()), func() {
		s.host.Notify("the spec has changed on disk; open it again to compare the baseline with its new text")
	})
	if s.skipSetup {
		s.goTo(baselineTab)
		s.confirmFreeze()
	}
}

// goTo switches to a tab. The tabs after Baseline need an evaluation, so choosing one
// starts it.
func (s *screen) goTo(number int) {
	s.current = min(number, baselineTab)
	if s.current == baselineTab && !s.entered {
		s.entered = true
		s.editor.Enter()
	}
	if number >= codeTab {
		s.proceed()
	}
}

func (s *screen) proceed() {
	if s.editor.NeedsConversion() {
		s.confirmFreeze()
	} else if s.editor.Ready() {
		s.form.ConfirmPriorities(s.confirmFreeze)
	}
}

// KeyHandlers implements [ui.Screen].
func (s *screen) KeyHandlers() []ui.KeyHandler {
	var handlers []ui.KeyHandler
	if s.editor.ReadOnly {
		handlers = append(handlers, ui.KeyHandler{Intent: keys.Revise, Label: "revise", Do: func() {
			s.editor.ReadOnly = false
			s.goTo(baselineTab)
		}})
	}
	if s.current == setupTab {
		handlers = append(s.form.KeyHandlers(), handlers...)
	} else {
		proceed := ui.KeyHandler{Intent: keys.Proceed, Label: "freeze", Do: s.proceed}
		switch {
		case s.editor.ReadOnly:
			proceed.Label = "start judging"
		case s.editor.NeedsConversion():
			proceed.Label = "convert"
		case len(s.editor.Content().Baseline.Stories) == 0:
			proceed.Label = ""
		}
		handlers = slices.Concat([]ui.KeyHandler{proceed}, handlers, s.editor.KeyHandlers())
	}
	for number := setupTab; number <= lastTab; number++ {
		handlers = append(handlers, ui.KeyHandler{Intent: keys.Tab(number), Do: func() { s.goTo(number) }})
	}
	if s.current == setupTab {
		handlers = append(handlers, ui.KeyHandler{Intent: keys.Cancel, Label: "all specs", Do: s.goHome})
	}
	handlers = append(handlers, ui.KeyHandler{Intent: keys.Quit, Label: "quit", Do: s.editor.Saver.Quit})
	return append(s.editor.Saver.KeyHandlers(), handlers...)
}

func (s *screen) goHome() { s.editor.Saver.Leave(s.router.GoHome) }

// View implements [ui.Screen].
func (s *screen) View(size ui.Size) []string {
	content := s.editor.Content()
	labels := []ui.TabLabel{{Number: setupTab}, {Number: baselineTab}, {Number: codeTab}}
	if n := len(content.Proposed); n > 0 {
		labels[1].Progress = fmt.Sprint(n, " proposed")
	}
	status := s.editor.CountSummary() + theme.Dim.Render(" · ") + s.editor.Saver.Status(s.state())
	rows := []string{
		ui.Headline(size.Width, status, cmp.Or(content.Baseline.Title, "Baseline")),
		s.bar.Draw(s.host, labels, s.current, size.Width),
	}
	if warning := s.editor.Saver.Warning(size); warning != nil {
		rows = append(rows, warning...)
	} else {
		guide, style := s.guide()
		rows = append(rows, baseline.DrawGuide(guide, style, size)...)
	}
	s.bodyTop = len(rows)
	size.Height -= len(rows)
	if s.current == setupTab {
		return append(rows, s.form.View(size)...)
	}
	return append(rows, s.editor.View(size)...)
}

// state describes a draft that has nothing left to save.
func (s *screen) state() string {
	switch {
	case s.editor.Frozen():
		return theme.Good.Render("frozen")
	case s.draft.File() == nil:
		return theme.Dim.Render("new draft")
	case s.editor.NeedsConversion():
		return theme.Warn.Render("another layout")
	default:
		return theme.Good.Render("draft saved")
	}
}

func (s *screen) guide() (string, theme.Style) {
	key := s.host.KeyFor
	switch obstacle := s.editor.FreezeBlocker(); {
	case s.current == setupTab:
		return s.form.Guide(), theme.Accent
	case s.editor.NeedsConversion():
		return fmt.Sprintf("This is the baseline as it was read. %s offers to convert it.", key(keys.Proceed)),
			theme.Accent
	case obstacle != "":
		return obstacle, theme.Warn
	case s.editor.ReadOnly && s.draft.SpecChanged(s.editor.Content().Baseline):
		return fmt.Sprintf("The spec has changed since the freeze. %s revises the baseline; %s judges by it as it is.",
			key(keys.Revise), key(keys.Proceed)), theme.Warn
	case s.editor.ReadOnly:
		return fmt.Sprintf("The baseline is frozen. %s starts judging; %s revises it.",
			key(keys.Proceed), key(keys.Revise)), theme.Accent
	default:
		return fmt.Sprintf("Read the checks with %s and mend any; then %s asks to freeze the baseline.",
			key(keys.NextItem), key(keys.Proceed)), theme.Accent
	}
}

// Mouse implements [ui.Screen].
func (s *screen) Mouse(mouse ui.Mouse) {
	const barRow = 1
	if mouse.Y == barRow && mouse.Action == ui.Click {
		if number := s.bar.At(mouse.X); number > 0 {
			s.goTo(number)
		}
		return
	}
	mouse.Y -= s.bodyTop
	if s.current == setupTab {
		s.form.Mouse(mouse)
	} else {
		s.editor.Mouse(mouse)
	}
}

// Prepare implements [ui.Preparer].
func (s *screen) Prepare(size ui.Size) { s.form.Prepare(size) }

// Close implements [ui.Closer].
func (s *screen) Close() error { return errors.Join(s.editor.Saver.Close(), s.closeChoices()) }
