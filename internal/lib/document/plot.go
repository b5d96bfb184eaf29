package document

import (
	"fmt"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// An Interval is one row of a plot on a scale from 0 to 1. A row with no points is drawn empty.
type Interval struct {
	Label           string
	Points          []float64
	Mean, Low, High float64
}

// Bar draws the interval in so many cells: ├───●───┤.
func (row Interval) Bar(width int) string {
	cells := []rune(strings.Repeat("·", width))
	if len(row.Points) == 0 || width == 0 {
		return string(cells)
	}
	cellOf := func(value float64) int { return int(math.Round(value * float64(width-1))) }
	for i := cellOf(row.Low); i <= cellOf(row.High); i++ {
		cells[i] = '─'
	}
	cells[cellOf(row.Low)] = '├'
	cells[cellOf(row.High)] = '┤'
	cells[cellOf(row.Mean)] = '●'
	return string(cells)
}

// IntervalPlot adds a plot of means with their intervals. HTML draws it as a picture, with each point.
func (s *Document) IntervalPlot(rows []Interval) {
	switch s.renderer.(type) {
	case htmlRenderer:
		s.add(svgPlot(rows))
	case markdownRenderer:
		// No row can close the fence, since each begins with its bar.
		s.add("```text\n" + textPlot(rows) + "\n```")
	default:
		s.add(textPlot(rows))
	}
}

func textPlot(rows []Interval) string {
	const width = 51
	var lines []string
	for _, row := range rows {
		lines = append(lines, row.Bar(width)+"  "+text.Line(row.Label))
	}
	axis := fmt.Sprintf("%-*s%-*s1", width/2-1, "0", width/2+1, "0.5")
	return strings.Join(append(lines, axis), "\n")
}

func svgPlot(rows []Interval) string {
	const left, span, rowHeight, axisHeight, labelCells = 200, 560, 32, 24, 24
	x := func(value float64) float64 { return left + value*span }
	bottom := len(rows) * rowHeight
	var out strings.Builder
	fmt.Fprintf(&out, `<svg class="plot" viewBox="0 0 %d %d" role="img" aria-label="Means with their intervals">`,
		left+span+20, bottom+axisHeight)
	for _, tick := range []float64{0, 0.25, 0.5, 0.75, 1} {
		fmt.Fprintf(&out, `<line class="grid" x1="%.1f" x2="%.1[1]f" y2="%d"/>`, x(tick), bottom)
		fmt.Fprintf(&out, `<text x="%.1f" y="%d" text-anchor="middle">%g</text>`+"\n", x(tick), bottom+16, tick)
	}
	for i, row := range rows {
		y := i*rowHeight + rowHeight/2
		label := escapeHTML(ansi.Truncate(text.Line(row.Label), labelCells, "…"))
		fmt.Fprintf(&out, `<text x="%d" y="%d" text-anchor="end">%s</text>`+"\n", left-12, y+4, label)
		if len(row.Points) == 0 {
			continue
		}
		fmt.Fprintf(&out, `<line x1="%.1f" x2="%.1f" y1="%d" y2="%[3]d"/>`, x(row.Low), x(row.High), y)
		for _, point := range row.Points {
			fmt.Fprintf(&out, `<circle class="point" cx="%.1f" cy="%d" r="2.5"/>`, x(point), y+9)
		}
		fmt.Fprintf(&out, `<circle cx="%.1f" cy="%d" r="5"/>`+"\n", x(row.Mean), y)
	}
	return out.String() + "</svg>"
}
