// Package terminit keeps bubbletea's init from asking the terminal for its
// background colour, which stalls for five seconds on a terminal that does not
// answer and eats typed-ahead keys on one that does.
//
// Go initialises a package as soon as its imports are ready, so this one must
// import nothing above syscall in order to run before bubbletea's dependencies.
package terminit

import (
	"runtime"
	"syscall"
)

var term, hadTerm = syscall.Getenv("TERM")

var ballast []byte

func init() { _ = syscall.Setenv("TERM", "dumb") }

// Restore puts TERM back, and drops the ballast. It is the first thing that main does.
func Restore() {
	runtime.KeepAlive(ballast)
	ballast = nil
	if hadTerm {
		_ = syscall.Setenv("TERM", term)
	} else {
		_ = syscall.Unsetenv("TERM")
	}
}
