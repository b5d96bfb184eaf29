package uitest

import (
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/lib/text"
)

var colours = text.Pattern(`\x1b\[[0-9;]*m`)

// Keys turns text into key messages. A named key is written in angle brackets: "x<enter>".
func Keys(typed string) []tea.Msg {
	named := map[string]tea.KeyType{"space": tea.KeySpace}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		if name := key.String(); name != "" {
			named[name] = key
		}
	}
	var messages []tea.Msg
	for typed != "" {
		r, size := utf8.DecodeRuneInString(typed)
		key := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
		name, _, closed := strings.Cut(typed[size:], ">")
		if special, known := named[name]; r == '<' && closed && known {
			key, size = tea.KeyMsg{Type: special}, len(name)+2
		}
		if r == ' ' || key.Type == tea.KeySpace {
			key = tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
		}
		messages = append(messages, key)
		typed = typed[size:]
	}
	return messages
}
