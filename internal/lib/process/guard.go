package process

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// Guard puts off the end of this process until its caller has cleaned up.
// SIGINT, SIGTERM or SIGHUP cancels the context, and release sends the signal
// again, to do what it would have done. So guards nest, and a program that
// handles the signal itself lives on.
func Guard(parent context.Context) (ctx context.Context, release func()) {
	if parent.Value(signalsHeld{}) != nil {
		return parent, func() {}
	}
	ctx, cancel := context.WithCancel(parent)
	signals := notifyOnTermination()
	// With `specjudge … | head`, a write then fails and the process lives.
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	caught := make(chan os.Signal, 1)
	go func() {
		caught <- <-signals
		cancel()
	}()
	return ctx, func() {
		signal.Stop(brokenPipe)
		signal.Stop(signals)
		close(signals)
		if received := <-caught; received != nil {
			raise(received)
		}
	}
}

type signalsHeld struct{}

// HoldSignals is for a program that acts on those signals itself, by cancelling the
// context and waiting, and has more to put right afterwards, such as a terminal.
// Until release none of them ends the process, and guards under it do nothing.
func HoldSignals(parent context.Context) (ctx context.Context, release func()) {
	signals := notifyOnTermination()
	return context.WithValue(parent, signalsHeld{}, true), func() { signal.Stop(signals) }
}

func notifyOnTermination() chan os.Signal {
	signals := make(chan os.Signal, 1)
	for _, termination := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		// Asking for an ignored signal would undo nohup.
		if !signal.Ignored(termination) {
			signal.Notify(signals, termination)
		}
	}
	return signals
}
