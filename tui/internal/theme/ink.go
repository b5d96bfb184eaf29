// Package theme holds every colour. Screens draw in the terminal's own sixteen,
// which suit any background; another theme recolours the finished frame.
package theme

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// An Ink is the escape sequence that starts a style. It is taken from lipgloss
// once, because a frame of code has too many pieces to render each.
type Ink string

// Reset ends any ink.
const Reset = "\x1b[0m"

// Paint writes text in the ink.
func (i Ink) Paint(text string) string {
	if i == "" || text == "" {
		return text
	}
	return string(i) + text + Reset
}

func style() lipgloss.Style {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	return renderer.NewStyle()
}

var plain = style()

func inkOf(style lipgloss.Style) Ink {
	start, _, _ := strings.Cut(style.Render("x"), "x")
	return Ink(start)
}

func colour(number string) Ink { return inkOf(plain.Foreground(lipgloss.Color(number))) }

// The inks, by what they mean.
var (
	Plain   = Ink("")
	Dim     = inkOf(plain.Faint(true))
	Bold    = inkOf(plain.Bold(true))
	Reverse = inkOf(plain.Reverse(true))

	Bad    = colour("1")
	Good   = colour("2")
	Warn   = colour("3")
	Accent = colour("6")
	Title  = Bold + Accent
	Hit    = Reverse + Warn

	Keyword = colour("5")
	String  = Good
	Number  = Warn
	Name    = Accent
	Comment = Dim
)
