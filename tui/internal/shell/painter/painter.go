// Package painter writes each frame to the terminal as soon as it is drawn.
//
// bubbletea's renderer waits for a timer, which at its highest rate was still four fifths of a
// key's latency. So bubbletea only sets the terminal's modes, and is given a placeholder in place
// of each frame. The painter drops the placeholder and writes the rows that have changed.
package painter

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/tui/internal/ui"
)

const (
	placeholder = "\ue000"
	// minInterval separates two paints, so that a flood of frames cannot swamp a slow terminal.
	minInterval = 4 * time.Millisecond
)

// A Device is a terminal, as bubbletea needs it in order to set its modes.
type Device interface {
	io.ReadWriteCloser
	Fd() uintptr
}

// A Painter is the output of a program whose model went through its Wrap method.
type Painter struct {
	Device

	mutex sync.Mutex
	// inAltScreen is false before the program starts, after it ends, and while an editor or the
	// user's shell has the terminal. Nothing is painted then.
	inAltScreen   bool
	width         int
	wanted, shown []string
	// painting is set while the painting goroutine runs, and stale when it has a new frame to paint.
	painting, stale bool
}

// Write passes bubbletea's escape sequences on to the terminal. They are also the only sign that
// bubbletea gives of entering or leaving the alternate screen.
func (c *Painter) Write(data []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	has := func(text string) bool { return bytes.Contains(data, []byte(text)) }
	switch {
	case has(placeholder):
		return len(data), nil
	case has(ansi.ResetModeAltScreenSaveCursor):
		c.inAltScreen = false
	case has(ansi.SetModeAltScreenSaveCursor), c.inAltScreen && has(ansi.EraseEntireScreen):
		c.inAltScreen, c.shown = true, nil
		c.requestPaint()
	}
	return c.Device.Write(data)
}

// requestPaint starts the painting goroutine, unless it is running. The caller holds the mutex.
func (c *Painter) requestPaint() {
	c.stale = true
	if c.painting {
		return
	}
	c.painting = true
	go func() {
		for c.paint() {
			time.Sleep(minInterval)
		}
	}()
}

// paint writes the latest frame, and reports whether a paint had been requested.
func (c *Painter) paint() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.painting, c.stale = c.stale, false
	if c.painting && c.inAltScreen {
		if update := difference(c.shown, c.wanted, c.width); update != "" {
			// A terminal that has gone ends the program through its input.
			_, _ = io.WriteString(c.Device, update)
			c.shown = c.wanted
		}
	}
	return c.painting
}

// difference returns the output that turns the rows shown into the rows wanted. If shown is nil,
// the whole screen is redrawn.
func difference(shown, wanted []string, width int) string {
	if slices.Equal(shown, wanted) {
		return ""
	}
	var update strings.Builder
	// A row that the terminal finds wider than we do must not spill into the next.
	update.WriteString(ansi.ResetModeAutoWrap + ansi.CursorHomePosition)
	if len(shown) != len(wanted) {
		update.WriteString(ansi.EraseScreenBelow)
		shown = make([]string, len(wanted))
	}
	for i, row := range wanted {
		if i > 0 {
			update.WriteString("\r\n")
		}
		if row == shown[i] {
			continue
		}
		cells, certain := ui.CertainWidth(row)
		if !certain {
			writeWithBordersPinned(&update, row)
			continue
		}
		update.WriteString(row)
		// After a full row the cursor is still on its last cell, which erasing would take.
		if cells < width {
			update.WriteString(ansi.EraseLineRight)
		}
	}
	return update.String() + "\r" + ansi.SetModeAutoWrap
}

// writeWithBordersPinned moves the cursor to the column of each border before it draws it. Terminals
// disagree on the width of Hindi, Thai and much else, and this keeps the frames straight on all of them.
func writeWithBordersPinned(update *strings.Builder, row string) {
	update.WriteString(ansi.EraseEntireLine)
	column, start := 1, 0
	for at, r := range row {
		if strings.ContainsRune("│┃╭╮╰╯", r) {
			column += ui.Width(row[start:at])
			update.WriteString(row[start:at] + ansi.CursorHorizontalAbsolute(column))
			start = at
		}
	}
	update.WriteString(row[start:])
}

// Wrap returns a model whose frames are written by this painter.
func (c *Painter) Wrap(model tea.Model) tea.Model { return &paintedModel{Model: model, painter: c} }

type paintedModel struct {
	tea.Model
	painter *Painter
	frame   string
	// resized holds a new size until there is a frame of that size.
	resized *tea.WindowSizeMsg
}

func (p *paintedModel) Update(msg tea.Msg) (_ tea.Model, command tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		p.resized = &size
	}
	p.Model, command = p.Model.Update(msg)
	return p, command
}

func (p *paintedModel) View() string {
	frame, c := p.Model.View(), p.painter
	if frame == p.frame && p.resized == nil {
		return placeholder
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if p.resized != nil {
		// If the terminal reports no width, no row counts as full.
		c.width, c.shown = cmp.Or(p.resized.Width, math.MaxInt), nil
	}
	p.frame, p.resized, c.wanted = frame, nil, strings.Split(frame, "\n")
	c.requestPaint()
	return placeholder
}
