package shell

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// UntilSignal gives a context that a hang-up, a termination or an interrupt
// ends. Further signals are absorbed until stop, so none cuts the last save short.
//
// It replaces bubbletea's handler, which lets a second signal kill the process,
// and hangs for good on one that comes as the program ends for another reason.
func (s *Shell) UntilSignal(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(parent)
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
	signals := make(chan os.Signal, len(endings))
	signal.Notify(signals, endings...)
	go func() {
		defer cancel()
		for received := range signals {
			// Ctrl+c in an editor is meant for the editor.
			if received != os.Interrupt || !s.lent.Load() {
				return
			}
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
	}
}
