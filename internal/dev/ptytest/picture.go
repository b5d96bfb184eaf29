//go:build unix

package ptytest

import (
	"fmt"
	"html"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	cellWidth, cellHeight, margin = 8, 17, 12
	paper, ink                    = "#1b1d23", "#d7dae0"
)

var palette = [8]string{paper, "#e5727b", "#98c379", "#e5c07b", "#61afef", "#c678dd", "#56b6c2", ink}

// Picture is the screen as an SVG. Each run of text is stretched over its cells,
// so the borders meet in any monospaced font.
func (term *Terminal) Picture() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	columns, rows := term.screen.Width(), term.screen.Height()
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="13.3" fill="%s">`+"\n",
		columns*cellWidth+2*margin, rows*cellHeight+2*margin, ink)
	fmt.Fprintf(&svg, `<style>text{white-space:pre}</style><rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", paper)
	for y := range rows {
		for x := 0; x < columns; {
			first, style, text := x, term.screen.CellAt(x, y).Style, ""
			for ; x < columns && term.screen.CellAt(x, y).Style.Equal(&style); x++ {
				text += term.screen.CellAt(x, y).Content
			}
			svg.WriteString(drawRun(first, y, text, style))
		}
		svg.WriteString("\n")
	}
	return svg.String() + "</svg>\n"
}

func drawRun(x, y int, text string, style uv.Style) string {
	colour, behind := ink, ""
	if basic, ok := style.Fg.(ansi.BasicColor); ok {
		colour = palette[basic%8]
	}
	if style.Attrs&uv.AttrReverse != 0 {
		behind = fmt.Sprintf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`,
			margin+x*cellWidth, margin+y*cellHeight, ansi.StringWidth(text)*cellWidth, cellHeight, colour)
		colour = paper
	}
	x += len(text) - len(strings.TrimLeft(text, " "))
	text = strings.TrimSpace(text)
	if text == "" {
		return behind
	}
	look := fmt.Sprintf(` fill="%s"`, colour)
	if style.Attrs&uv.AttrBold != 0 {
		look += ` font-weight="bold"`
	}
	if style.Attrs&uv.AttrFaint != 0 {
		look += ` opacity=".55"`
	}
	const baseline = 13
	return behind + fmt.Sprintf(`<text x="%d" y="%d" textLength="%d"%s>%s</text>`,
		margin+x*cellWidth, margin+y*cellHeight+baseline, ansi.StringWidth(text)*cellWidth, look, html.EscapeString(text))
}
