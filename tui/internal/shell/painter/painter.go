// Package painter puts each frame on the terminal as soon as it is drawn.
//
// bubbletea's renderer waits for a timer, which at its highest rate was still
// four fifths of a key's latency. So bubbletea keeps the terminal's modes, and
// is handed a placeholder for every frame; the canvas drops that, and paints the
// rows that have changed.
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
	// rest follows each painting, so that a flood of frames cannot swamp a slow terminal.
	rest = 4 * time.Millisecond
)

// A Device is a terminal, as bubbletea needs it in order to set its modes.
type Device interface {
	io.ReadWriteCloser
	Fd() uintptr
}

// A Canvas is the output of a program whose model went through [Canvas.Wrap].
type Canvas struct {
	Device

	mutex sync.Mutex
	// ours is false before the program starts, after it ends, and while an editor
	// or the shell has the terminal.
	ours          bool
	width         int
	wanted, shown []string
	// painting is set while a goroutine paints or rests, and stale when it has more to do.
	painting, stale bool
}

// Write passes bubbletea's own sequences on, and learns from them whose the screen is.
func (c *Canvas) Write(data []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch has := func(text string) bool { return bytes.Contains(data, []byte(text)) }; {
	case has(placeholder):
		return len(data), nil
	case has(ansi.ResetModeAltScreenSaveCursor):
		c.ours = false
	case has(ansi.SetModeAltScreenSaveCursor), c.ours && has(ansi.EraseEntireScreen):
		c.ours, c.shown = true, nil
		c.request()
	}
	return c.Device.Write(data)
}

func (c *Canvas) request() {
	if c.stale = true; !c.painting {
		c.painting = true
		go func() {
			for c.paint() {
				time.Sleep(rest)
			}
		}()
	}
}

// paint reports whether there was a request.
func (c *Canvas) paint() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.painting, c.stale = c.stale, false
	if c.painting && c.ours {
		if update := difference(c.shown, c.wanted, c.width); update != "" {
			// A terminal that has gone ends the program through its input.
			_, _ = io.WriteString(c.Device, update)
			c.shown = c.wanted
		}
	}
	return c.painting
}

// difference turns one screen into another. Nothing is known of a nil one.
func difference(shown, wanted []string, width int) string {
	if slices.Equal(shown, wanted) {
		return ""
	}
	var update strings.Builder
	update.WriteString(ansi.CursorHomePosition)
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
		update.WriteString(row)
		// After a full row the cursor is still on its last cell, which erasing would take.
		if ui.Width(row) < width {
			update.WriteString(ansi.EraseLineRight)
		}
	}
	return update.String() + "\r"
}

// Wrap sends a model's frames to the canvas.
func (c *Canvas) Wrap(model tea.Model) tea.Model { return &painted{Model: model, canvas: c} }

type painted struct {
	tea.Model
	canvas *Canvas
	frame  string
	// resized holds a new size until there is a frame of that size.
	resized *tea.WindowSizeMsg
}

func (p *painted) Update(msg tea.Msg) (_ tea.Model, command tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		p.resized = &size
	}
	p.Model, command = p.Model.Update(msg)
	return p, command
}

func (p *painted) View() string {
	frame, c := p.Model.View(), p.canvas
	if frame == p.frame && p.resized == nil {
		return placeholder
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if p.resized != nil {
		// A terminal that tells no size is not known to be full at any width.
		c.width, c.shown = cmp.Or(p.resized.Width, math.MaxInt), nil
	}
	p.frame, p.resized, c.wanted = frame, nil, strings.Split(frame, "\n")
	c.request()
	return placeholder
}
