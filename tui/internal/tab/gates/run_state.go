package gates

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

const (
	// maxScrollback is how much of a running command's output can be scrolled back to.
	maxScrollback = 256 << 10
	// frameTime is the time between two screen updates of a run, however fast a command prints.
	frameTime = 50 * time.Millisecond
)

// A runState is one run of a plan, as the screen knows it. The zero value has ended.
type runState struct {
	active, cancelled, atBase bool
	// pending are the commands that have not ended, and current the last one started.
	pending []gates.Name
	current gates.Command
	since   time.Time
	output  string
	setup   *scoring.Attempt

	recorded  []scoring.GateName
	notices   []string
	startedAt scoring.Item

	inbox   inbox
	cancel  context.CancelFunc
	ended   chan struct{}
	release func()
}

func (s *runState) isPending(name gates.Name) bool {
	return s.active && slices.Contains(s.pending, name)
}

func (s *runState) isRunning(name gates.Name) bool {
	return s.isPending(name) && s.current.Name == name
}

// An inbox carries a run's updates to the UI goroutine. The run never waits
// for the screen, and what is in here when the app ends is still recorded.
type inbox struct {
	mutex   sync.Mutex
	updates []func()
	printed []byte
}

func (b *inbox) put(apply func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.updates = append(b.updates, apply)
}

func (b *inbox) empty() bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return len(b.updates)+len(b.printed) == 0
}

func (b *inbox) print(output string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	// Trimming only at twice the size keeps the copying linear.
	b.printed = append(b.printed, output...)
	if len(b.printed) > 2*maxScrollback {
		b.printed = append(b.printed[:0], b.printed[len(b.printed)-maxScrollback-1:]...)
	}
}

// begin queues the start of a command, and drops the unread output of the one before.
func (b *inbox) begin(apply func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.updates = append(b.updates, apply)
	b.printed = nil
}

func (b *inbox) take() (updates []func(), printed string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	updates, printed = b.updates, string(b.printed)
	b.updates, b.printed = nil, b.printed[:0]
	return updates, printed
}

// drainInbox applies all that is in the inbox.
func (s *runState) drainInbox() {
	updates, printed := s.inbox.take()
	for _, apply := range updates {
		apply()
	}
	s.output = tail(s.output+printed, maxScrollback)
}

// onEvent is called on the run's goroutine.
func (s *runState) onEvent(event gates.Event) {
	switch event := event.(type) {
	case gates.Started:
		now := time.Now()
		s.inbox.begin(func() { s.current, s.since, s.output = event.Command, now, "" })
	case gates.Printed:
		s.inbox.print(event.Text)
	case gates.Ended:
		s.inbox.put(func() { s.end(event) })
	case gates.Warning:
		s.inbox.put(func() { s.notices = append(s.notices, event.Text) })
	}
}

func (s *runState) end(event gates.Ended) {
	name := event.Command.Name
	s.pending = slices.DeleteFunc(s.pending, func(pending gates.Name) bool { return pending == name })
	if changed := event.Attempt.Changed; len(changed) > 0 {
		s.notices = append(s.notices, fmt.Sprintf("%s changed the subject: %s", name, gates.FormatFiles(changed)))
	}
	if !event.Cancelled {
		s.current = gates.Command{}
		if name == gates.Setup {
			s.setup = &event.Attempt
		}
	}
}

// pace has the inbox applied once a frame, until the run has ended.
func (s *runState) pace(post func(func())) {
	for {
		select {
		case <-s.ended:
			return
		case <-time.After(frameTime):
			if !s.inbox.empty() {
				post(s.drainInbox)
			}
		}
	}
}

// start runs an approved plan in the background.
func (t *Tab) start(plan *gates.Plan, notices []string) {
	s := &runState{active: true, notices: notices, startedAt: t.Current(), ended: make(chan struct{})}
	s.atBase, t.visit = plan.AtBase, nil
	for _, name := range plan.Excused {
		s.notices = append(s.notices, string(name)+" stays not-run")
	}
	for _, command := range plan.Commands {
		s.pending = append(s.pending, command.Name)
	}
	// The app ends on a signal by itself, and Close then ends the run.
	ctx, release := process.HoldSignals(context.Background())
	ctx, s.cancel = context.WithCancel(ctx)
	s.release, t.run = release, s
	record := func(name scoring.GateName, change func(*scoring.Gate)) error {
		s.inbox.put(func() { t.record(name, change) })
		return nil
	}
	t.session.Host.StartJob(ui.Job{Label: "gates running", Run: func(_ context.Context, post func(func())) {
		var pacing sync.WaitGroup
		pacing.Go(func() { s.pace(post) })
		err := func() error {
			defer pacing.Wait()
			defer close(s.ended)
			return plan.RunWith(ctx, record, s.onEvent)
		}()
		post(func() { t.finish(err) })
	}})
}

func (t *Tab) record(name scoring.GateName, change func(*scoring.Gate)) {
	gate := t.session.Evaluation().Gates[name]
	change(&gate)
	label := fmt.Sprint("the ", name, " gate's ", gate.State())
	if err := t.session.ApplyWithoutUndo(label, scoring.SetGate{Name: name, Gate: gate}); err != nil {
		t.run.notices = append(t.run.notices, err.Error())
		return
	}
	t.run.recorded = append(t.run.recorded, name)
}

func (t *Tab) finish(err error) {
	s := t.run
	s.cancel()
	s.drainInbox()
	s.release()
	s.active = false
	s.cancelled = errors.Is(err, context.Canceled)
	if err != nil && !s.cancelled {
		t.session.Host.ShowError(fmt.Errorf("the gates did not run: %w", err))
		return
	}
	t.session.Host.Notify("%s", t.summaryOf(s))
}

// Close implements [ui.Closer]. It returns once the run's processes and its copy are gone.
func (t *Tab) Close() error {
	s := t.run
	if !s.active {
		return nil
	}
	s.cancel()
	<-s.ended
	s.drainInbox()
	var cause error
	if len(s.pending) > 0 || s.current.Name != "" {
		cause = context.Canceled
	}
	t.finish(cause)
	t.session.Host.PrintOnExit(t.summaryOf(s))
	return nil
}
