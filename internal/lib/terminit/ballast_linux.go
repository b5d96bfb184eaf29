package terminit

import (
	"syscall"
	"unsafe"
)

// Collecting garbage while the libraries build their tables and the evaluation
// is read took a fifth of the time to the first frame. The ballast puts the next
// collection off until as much again is allocated; its pages are never touched.
// A command in a pipeline keeps its smaller heap.
func init() {
	var modes syscall.Termios
	stdout := uintptr(syscall.Stdout)
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, stdout, syscall.TCGETS, uintptr(unsafe.Pointer(&modes)))
	if onTerminal := errno == 0; onTerminal {
		ballast = make([]byte, 12<<20)
	}
}
