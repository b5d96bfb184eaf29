package shell

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// receiveKeys queues each key of a message. Esc and ctrl+c go past the queue to
// cancel a job that is seen to be slow, and the keys that waited for it.
func (s *Shell) receiveKeys(msg tea.KeyMsg) {
	for _, key := range separate(msg) {
		slow := s.holder()
		if slow == nil || !slow.overdue || key.Type != tea.KeyEsc && key.Type != tea.KeyCtrlC {
			s.waiting = append(s.waiting, key)
			continue
		}
		s.waiting = nil
		s.Say("cancelled %s", slow.Label)
		slow.Cancel()
	}
}

// separate undoes what one read of fast typing does: letters run together, and
// Esc before a key makes it Alt.
func separate(msg tea.KeyMsg) []tea.KeyMsg {
	var separated []tea.KeyMsg
	if msg.Alt && msg.Type != tea.KeyBackspace && msg.Type != tea.KeyLeft && msg.Type != tea.KeyRight {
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

// drainInput reports whether it took any.
func (s *Shell) drainInput() (took bool) {
	for len(s.waiting) > 0 && s.holder() == nil && !s.quitting {
		took = true
		msg := s.waiting[0]
		s.waiting = s.waiting[1:]
		switch msg := msg.(type) {
		case tea.KeyMsg:
			s.press(msg)
		case tea.MouseMsg:
			s.point(msg)
		}
	}
	return took
}

func (s *Shell) press(key tea.KeyMsg) {
	s.notice = notice{}
	switch {
	case key.Type == tea.KeyCtrlZ:
		s.commands = append(s.commands, tea.Suspend)
	case s.tooSmall():
		// No verdict is given on a check that cannot be seen.
		if s.settings.Keys.Means(dialog.KeyName(key), keys.Quit) {
			s.Quit()
		}
	case len(s.dialogs) > 0:
		s.pressInDialog(s.dialogs[len(s.dialogs)-1], key)
	case key.Paste:
		s.Refuse(errors.New("a paste goes only into a text field; open one first"))
	default:
		s.dispatch(key, s.offers())
	}
}

func (s *Shell) pressInDialog(top ui.Dialog, key tea.KeyMsg) {
	if key.Type == tea.KeyCtrlC {
		key.Type = tea.KeyEsc
	}
	pager, isPager := top.(*dialog.Pager)
	if isPager && s.dispatch(key, pager.Offers()) {
		return
	}
	top.Key(key)
	if isPager && pager.Aside && key.Type != tea.KeyEsc {
		s.press(key)
	}
}

func (s *Shell) dispatch(key tea.KeyMsg, offers []ui.Offer) bool {
	name := dialog.KeyName(key)
	for _, offer := range offers {
		if s.settings.Keys.Means(name, offer.Intent) {
			offer.Do()
			return true
		}
	}
	return false
}

// offers are the screen's, then the two that every screen has.
func (s *Shell) offers() []ui.Offer {
	return append(s.screen.Offers(),
		ui.Offer{Intent: keys.Help, Do: s.showHelp},
		ui.Offer{Intent: keys.Quit, Do: s.Quit},
	)
}

func (s *Shell) point(msg tea.MouseMsg) {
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
	} else if scrolls, ok := s.dialogs[len(s.dialogs)-1].(interface{ Wheel(int) }); ok {
		scrolls.Wheel(mouse.Wheel())
	}
}
