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
	// mostLive is how much of a running command's output can be scrolled back to.
	mostLive = 256 << 10
	// frameTime paces the news of a run, however fast a command prints.
	frameTime = 50 * time.Millisecond
)

// A runState is one run of a plan, as the screen knows it. The zero value has ended.
type runState struct {
	active, cancelled bool
	// left are the commands that have not ended, and current the last one started.
	left    []gates.Name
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

func (s *runState) awaits(name gates.Name) bool { return s.active && slices.Contains(s.left, name) }

func (s *runState) isRunning(name gates.Name) bool { return s.awaits(name) && s.current.Name == name }

// An inbox carries a run's news to the program's goroutine. The run never waits
// for the screen, and what is in here when the app ends is still recorded.
type inbox struct {
	mutex   sync.Mutex
	news    []func()
	printed []byte
}

func (b *inbox) put(apply func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.news = append(b.news, apply)
}

func (b *inbox) empty() bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return len(b.news)+len(b.printed) == 0
}

func (b *inbox) print(output string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	// Trimming only at twice the size keeps the copying linear.
	if b.printed = append(b.printed, output...); len(b.printed) > 2*mostLive {
		b.printed = append(b.printed[:0], b.printed[len(b.printed)-mostLive-1:]...)
	}
}

// begin drops the last command's output with the news that another has started.
func (b *inbox) begin(apply func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.news, b.printed = append(b.news, apply), nil
}

func (b *inbox) take() (news []func(), printed string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	news, printed = b.news, string(b.printed)
	b.news, b.printed = nil, b.printed[:0]
	return news, printed
}

func (s *runState) catchUp() {
	news, printed := s.inbox.take()
	for _, apply := range news {
		apply()
	}
	s.output = tail(s.output+printed, mostLive)
}

// tell is called on the run's goroutine.
func (s *runState) tell(event gates.Event) {
	switch event := event.(type) {
	case gates.Started:
		now := time.Now()
		s.inbox.begin(func() { s.current, s.since, s.output = event.Command, now, "" })
	case gates.Printed:
		s.inbox.print(event.Text)
	case gates.Ended:
		s.inbox.put(func() { s.end(event) })
	case gates.Noticed:
		s.inbox.put(func() { s.notices = append(s.notices, event.Text) })
	}
}

func (s *runState) end(event gates.Ended) {
	name := event.Command.Name
	s.left = slices.DeleteFunc(s.left, func(left gates.Name) bool { return left == name })
	if changed := event.Attempt.Changed; len(changed) > 0 {
		s.notices = append(s.notices, fmt.Sprintf("%s changed the subject: %s", name, gates.NameFiles(changed)))
	}
	if !event.Cancelled {
		s.current = gates.Command{}
		if name == gates.Setup {
			s.setup = &event.Attempt
		}
	}
}

// pace posts the news a frame at a time, until the run has ended.
func (s *runState) pace(post func(func())) {
	for {
		select {
		case <-s.ended:
			return
		case <-time.After(frameTime):
			if !s.inbox.empty() {
				post(s.catchUp)
			}
		}
	}
}

// start runs an approved plan in the background.
func (t *Tab) start(plan *gates.Plan, notices []string) {
	s := &runState{active: true, notices: notices, startedAt: t.Current(), ended: make(chan struct{})}
	for _, command := range plan.Commands {
		s.left = append(s.left, command.Name)
	}
	// The app ends on a signal by itself, and Close then ends the run.
	ctx, release := process.Shelter(context.Background())
	ctx, s.cancel = context.WithCancel(ctx)
	s.release, t.run = release, s
	record := func(name scoring.GateName, change func(*scoring.Gate)) error {
		s.inbox.put(func() { t.record(name, change) })
		return nil
	}
	t.session.Host.Start(ui.Job{Label: "gates running", Run: func(_ context.Context, post func(func())) {
		var pacing sync.WaitGroup
		pacing.Go(func() { s.pace(post) })
		err := func() error {
			defer pacing.Wait()
			defer close(s.ended)
			return plan.RunWith(ctx, record, s.tell)
		}()
		post(func() { t.finish(err) })
	}})
}

func (t *Tab) record(name scoring.GateName, change func(*scoring.Gate)) {
	gate := t.session.Evaluation().Gates[name]
	change(&gate)
	if err := t.session.Establish(fmt.Sprint("the ", name, " gate's ", gate.State()), scoring.SetGate{Name: name, Gate: gate}); err != nil {
		t.run.notices = append(t.run.notices, err.Error())
		return
	}
	t.run.recorded = append(t.run.recorded, name)
}

func (t *Tab) finish(err error) {
	s := t.run
	s.cancel()
	s.catchUp()
	s.release()
	if s.active, s.cancelled = false, errors.Is(err, context.Canceled); err != nil && !s.cancelled {
		t.session.Host.Refuse(fmt.Errorf("the gates did not run: %w", err))
		return
	}
	t.session.Host.Say("%s", t.summaryOf(s))
}

// Close implements [ui.Closer]. It returns once the run's processes and its copy are gone.
func (t *Tab) Close() error {
	s := t.run
	if !s.active {
		return nil
	}
	s.cancel()
	<-s.ended
	s.catchUp()
	var cause error
	if len(s.left) > 0 || s.current.Name != "" {
		cause = context.Canceled
	}
	t.finish(cause)
	t.session.Host.Farewell(t.summaryOf(s))
	return nil
}
