package shell

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// receiveKeys queues each key of a message. While a slow job blocks input, esc and ctrl+c skip the
// queue: they cancel the job and drop the keys that were waiting for it.
func (s *Shell) receiveKeys(msg tea.KeyMsg) {
	for _, key := range splitKeys(msg) {
		blocking := s.blockingJob()
		isCancel := key.Type == tea.KeyEsc || key.Type == tea.KeyCtrlC
		if blocking == nil || !blocking.isSlow || !isCancel {
			s.inputQueue = append(s.inputQueue, key)
			continue
		}
		s.inputQueue = nil
		s.Notify("cancelled %s", blocking.Label)
		blocking.Cancel()
	}
}

// splitKeys recovers the single keys of fast typing. When several arrive in one read, bubbletea
// joins the letters into one message, and takes esc before a key for alt.
func splitKeys(msg tea.KeyMsg) []tea.KeyMsg {
	var separated []tea.KeyMsg
	editsByWord := msg.Type == tea.KeyBackspace || msg.Type == tea.KeyLeft || msg.Type == tea.KeyRight
	if msg.Alt && !editsByWord {
		msg.Alt = false
		separated = append(separated, tea.KeyMsg{Type: tea.KeyEsc})
	}
	switch {
	case msg.Type == tea.KeyCtrlJ:
		// Enter arrives as a line feed when it is typed before the terminal is raw.
		msg.Type = tea.KeyEnter
	case msg.Type == tea.KeyCtrlH:
		msg.Type = tea.KeyBackspace
	case msg.Type == tea.KeyRunes && !msg.Paste:
		for _, r := range msg.Runes {
			separated = append(separated, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
		return separated
	}
	return append(separated, msg)
}

// drainInput handles queued input until a job blocks it, and reports whether it handled any.
func (s *Shell) drainInput() (handled bool) {
	for len(s.inputQueue) > 0 && s.blockingJob() == nil && !s.quitting {
		handled = true
		msg := s.inputQueue[0]
		s.inputQueue = s.inputQueue[1:]
		switch msg := msg.(type) {
		case tea.KeyMsg:
			s.handleKey(msg)
		case tea.MouseMsg:
			s.handleMouse(msg)
		}
	}
	return handled
}

func (s *Shell) handleKey(key tea.KeyMsg) {
	s.notice = notice{}
	switch {
	case key.Type == tea.KeyCtrlZ:
		s.commands = append(s.commands, tea.Suspend)
	case s.tooSmall():
		// No verdict is given on a check that cannot be seen.
		if s.settings.Keys.Matches(dialog.KeyName(key), keys.Quit) {
			s.Quit()
		}
	case len(s.dialogs) > 0:
		s.handleDialogKey(s.dialogs[len(s.dialogs)-1], key)
	case key.Paste:
		s.ShowError(errors.New("a paste goes only into a text field; open one first"))
	default:
		s.dispatch(key, s.keyHandlers())
	}
}

func (s *Shell) handleDialogKey(top ui.Dialog, key tea.KeyMsg) {
	if key.Type == tea.KeyCtrlC {
		key.Type = tea.KeyEsc
	}
	pager, isPager := top.(*dialog.Pager)
	if isPager {
		scrolled := s.dispatch(key, pager.KeyHandlers())
		if scrolled {
			return
		}
	}
	top.Key(key)
	if isPager && pager.PassesKeyOn && key.Type != tea.KeyEsc {
		s.handleKey(key)
	}
}

// dispatch runs the first handler that the key is bound to, and reports whether there was one.
func (s *Shell) dispatch(key tea.KeyMsg, handlers []ui.KeyHandler) bool {
	name := dialog.KeyName(key)
	for _, handler := range handlers {
		if s.settings.Keys.Matches(name, handler.Intent) {
			handler.Do()
			return true
		}
	}
	return false
}

// keyHandlers returns the screen's handlers, followed by help and quit, which every screen has.
func (s *Shell) keyHandlers() []ui.KeyHandler {
	return append(s.screen.KeyHandlers(),
		ui.KeyHandler{Intent: keys.Help, Do: s.showHelp},
		ui.KeyHandler{Intent: keys.Quit, Do: s.Quit},
	)
}

func (s *Shell) handleMouse(msg tea.MouseMsg) {
	mouse := ui.Mouse{X: msg.X, Y: msg.Y}
	switch {
	case s.tooSmall():
		return
	case msg.Button == tea.MouseButtonWheelUp:
		mouse.Action = ui.WheelUp
	case msg.Button == tea.MouseButtonWheelDown:
		mouse.Action = ui.WheelDown
	case msg.Button != tea.MouseButtonLeft, msg.Action == tea.MouseActionRelease:
		return
	case msg.Action == tea.MouseActionMotion:
		mouse.Action = ui.Drag
	}
	if len(s.dialogs) == 0 {
		s.screen.Mouse(mouse)
	} else if scrollable, ok := s.dialogs[len(s.dialogs)-1].(interface{ Wheel(int) }); ok {
		scrollable.Wheel(mouse.Wheel())
	}
}
