package shell

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// UntilSignal returns a context that is cancelled by SIGHUP, SIGTERM or an interrupt. Further
// signals are ignored until stop is called, so that none cuts the last save short. bubbletea's own
// handler is not used, because it lets a second signal kill the process, and it deadlocks on a
// signal that arrives while the program is ending.
func (s *Shell) UntilSignal(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(parent)
	quitSignals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
	signals := make(chan os.Signal, len(quitSignals))
	signal.Notify(signals, quitSignals...)
	go func() {
		defer cancel()
		for received := range signals {
			// Ctrl+c in an editor is meant for the editor.
			if received != os.Interrupt || !s.childHasTerminal.Load() {
				return
			}
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
	}
}
