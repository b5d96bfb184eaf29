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

// A Frame is one screen of a recording, with the caption under it.
type Frame struct {
	Caption string
	svg     string
}

// Recording is an SVG that shows the frames in turn, for ever. Where nothing is animated it shows the first.
func (term *Terminal) Recording(frames []Frame) string {
	const secondsEach = 3
	width := term.screen.Width()*cellWidth + 2*margin
	height := (term.screen.Height()+2)*cellHeight + 2*margin
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" fill="%s" `, width, height, ink)
	svg.WriteString(`font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="13.3">` + "\n")
	fmt.Fprintf(&svg, "<style>text{white-space:pre} g+g{opacity:0} g{animation:show %ds step-end infinite} "+
		"@keyframes show{0%%{opacity:1} %.2f%%,to{opacity:0}}</style>\n", secondsEach*len(frames), 100/float64(len(frames)))
	fmt.Fprintf(&svg, `<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", paper)
	for i, frame := range frames {
		fmt.Fprintf(&svg, `<g style="animation-delay:%ds">`+"\n%s", i*secondsEach, frame.svg)
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="middle" font-size="15" fill="%s">%s</text></g>`+"\n",
			width/2, height-margin-2, palette[3], html.EscapeString(frame.Caption))
	}
	return svg.String() + "</svg>\n"
}

// Frame draws the screen as it is now. Each run of text is stretched over its cells,
// so the borders meet in any monospaced font.
func (term *Terminal) Frame(caption string) Frame {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	columns, rows := term.screen.Width(), term.screen.Height()
	var svg strings.Builder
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
	return Frame{caption, svg.String()}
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
