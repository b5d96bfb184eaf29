//go:build unix

package ptytest

import (
	"reflect"
	"strings"
	"syscall"

	"github.com/creack/pty"
	xterm "golang.org/x/term"
)

// HangUp closes the terminal, as a closed window or a dropped connection does.
func (term *Terminal) HangUp() {
	_ = term.device.Close()
	// The device stays open until its reader's last read returns, so ask for a frame.
	_ = term.Command.Process.Signal(syscall.SIGWINCH)
}

// IsRestored fails the test unless the program has left the terminal as a shell
// expects it. Call it after Wait.
func (term *Terminal) IsRestored() {
	term.t.Helper()
	raw := term.Raw()
	for name, mode := range map[string][2]string{
		"the alternate screen": {"?1049h", "?1049l"}, "the hidden cursor": {"?25l", "?25h"},
		"mouse reporting": {"?1002h", "?1002l"}, "bracketed paste": {"?2004h", "?2004l"},
	} {
		if strings.LastIndex(raw, "\x1b["+mode[0]) > strings.LastIndex(raw, "\x1b["+mode[1]) {
			term.t.Errorf("%s was left on", name)
		}
	}
	fresh, other, err := pty.Open()
	if err != nil {
		term.t.Fatal(err)
	}
	defer fresh.Close()
	defer other.Close()
	want, _ := xterm.GetState(int(fresh.Fd()))
	// Some systems forget the modes once the program's end is closed.
	if got, err := xterm.GetState(int(term.device.Fd())); err == nil && !reflect.DeepEqual(got, want) {
		term.t.Error("the terminal was left raw")
	}
}
