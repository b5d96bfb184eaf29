// Package theme holds every colour. Screens draw in the terminal's own sixteen,
// which suit any background; another theme recolours the finished frame.
package theme

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Style is the escape sequence that starts a text style. Adding two combines them. Each is taken
// from lipgloss once, because a frame of code has too many pieces to render each through it.
type Style string

// Reset ends any style.
const Reset = "\x1b[0m"

// Render returns the text in this style.
func (s Style) Render(text string) string {
	if s == "" || text == "" {
		return text
	}
	return string(s) + text + Reset
}

func baseStyle() lipgloss.Style {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	return renderer.NewStyle()
}

var plain = baseStyle()

func fromLipgloss(style lipgloss.Style) Style {
	start, _, _ := strings.Cut(style.Render("x"), "x")
	return Style(start)
}

func colour(number string) Style { return fromLipgloss(plain.Foreground(lipgloss.Color(number))) }

// The styles, by what they mean.
var (
	Plain   = Style("")
	Dim     = fromLipgloss(plain.Faint(true))
	Bold    = fromLipgloss(plain.Bold(true))
	Reverse = fromLipgloss(plain.Reverse(true))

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
