package shell

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/ui"
)

// labelDelay is how long a job runs before its label is shown, so that quick jobs do not flicker.
const labelDelay = 150 * time.Millisecond

type job struct {
	ui.Job
	shell *Shell
	stop  context.CancelFunc
	posts chan func()
	// isSlow is set once the job has run for labelDelay, and timerStarted once that is being timed.
	timerStarted, isSlow bool
}

// A postMsg carries a function that a job posted. A nil function means that the job has ended.
type postMsg struct {
	job   *job
	apply func()
}

// A slowMsg says that a job has run for labelDelay.
type slowMsg struct{ job *job }

// StartJob implements [ui.Host].
func (s *Shell) StartJob(work ui.Job) ui.JobHandle {
	ctx, stop := context.WithCancel(context.Background())
	j := &job{Job: work, shell: s, stop: stop, posts: make(chan func())}
	s.jobs = append(s.jobs, j)
	s.running.Go(func() { j.run(ctx, work.Run) })
	s.unsubscribed = append(s.unsubscribed, j)
	return j
}

// awaitQuickJob delivers the next post of the job that blocks input, if that comes before the
// deadline. It reports whether it did.
func (s *Shell) awaitQuickJob(deadline <-chan time.Time) bool {
	i := slices.IndexFunc(s.unsubscribed, func(j *job) bool { return j == s.blockingJob() })
	if i < 0 {
		return false
	}
	select {
	case apply := <-s.unsubscribed[i].posts:
		j := s.unsubscribed[i]
		s.unsubscribed = slices.Delete(s.unsubscribed, i, i+1)
		s.deliver(postMsg{job: j, apply: apply})
		return true
	case <-deadline:
		return false
	}
}

// subscribe queues a command that waits for the next post of each job that lacks one.
func (s *Shell) subscribe() {
	for _, j := range s.unsubscribed {
		s.commands = append(s.commands, j.next)
		if j.Label != "" && !j.timerStarted {
			s.commands = append(s.commands, s.settings.After(labelDelay, slowMsg{j}))
			j.timerStarted = true
		}
	}
	s.unsubscribed = nil
}

func (j *job) run(ctx context.Context, run func(context.Context, func(func()))) {
	defer close(j.posts)
	post := func(apply func()) {
		select {
		case j.posts <- apply:
		case <-ctx.Done():
		}
	}
	// A panic is handed to the program's goroutine, which restores the terminal.
	defer func() {
		if cause := recover(); cause != nil {
			trace := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
			post(func() { panic(trace) })
		}
	}()
	run(ctx, post)
}

func (j *job) next() tea.Msg { return postMsg{job: j, apply: <-j.posts} }

// Cancel implements [ui.Running].
func (j *job) Cancel() {
	if j.end() && j.OnCancel != nil {
		j.OnCancel()
	}
}

// SetBlocking implements [ui.Running].
func (j *job) SetBlocking(holds bool) { j.BlocksInput = holds }

// end stops the job and takes it off the list. It reports whether the job was still running.
func (j *job) end() bool {
	j.stop()
	i := slices.Index(j.shell.jobs, j)
	if i >= 0 {
		j.shell.jobs = slices.Delete(j.shell.jobs, i, i+1)
	}
	return i >= 0
}

// deliver runs what a job posted, unless the job was cancelled. It reports whether the screen may
// have changed.
func (s *Shell) deliver(msg postMsg) bool {
	switch {
	case msg.apply == nil:
		return msg.job.end() && msg.job.isSlow
	case slices.Contains(s.jobs, msg.job):
		s.unsubscribed = append(s.unsubscribed, msg.job)
		msg.apply()
		return true
	}
	return false
}

// awaitJobs gives cancelled jobs time to end their child processes and remove their temporary
// files. It gives up on a job that ignores its context.
func (s *Shell) awaitJobs() {
	const timeout = 2 * time.Second
	ended := make(chan struct{})
	go func() {
		s.running.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(timeout):
	}
}

// blockingJob returns the job that input is waiting for, or nil.
func (s *Shell) blockingJob() *job {
	for _, j := range s.jobs {
		if j.BlocksInput {
			return j
		}
	}
	return nil
}

func (s *Shell) busyLabel() string {
	if j := s.blockingJob(); j != nil && j.isSlow {
		return j.Label + "… esc cancels"
	}
	for _, j := range s.jobs {
		if j.isSlow {
			return j.Label + "…"
		}
	}
	return ""
}
