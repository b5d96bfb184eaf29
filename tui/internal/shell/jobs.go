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

// labelAfter keeps a quick job's label from flickering.
const labelAfter = 150 * time.Millisecond

type job struct {
	ui.Job
	shell *Shell
	stop  context.CancelFunc
	posts chan func()
	// timed is set once the timer that makes it overdue runs.
	timed, overdue bool
}

// posted carries one of a job's functions; nil is the job's end.
type posted struct {
	job   *job
	apply func()
}

type overdue struct{ job *job }

// Start implements [ui.Host].
func (s *Shell) Start(work ui.Job) ui.Running {
	ctx, stop := context.WithCancel(context.Background())
	j := &job{Job: work, shell: s, stop: stop, posts: make(chan func())}
	s.jobs = append(s.jobs, j)
	s.running.Go(func() { j.run(ctx, work.Run) })
	s.unheard = append(s.unheard, j)
	return j
}

// hearQuickJob delivers the next post of a job that holds the keys, if it comes
// before the grace has run out. It reports whether one did.
func (s *Shell) hearQuickJob(grace <-chan time.Time) bool {
	i := slices.IndexFunc(s.unheard, func(j *job) bool { return j == s.holder() })
	if i < 0 {
		return false
	}
	select {
	case apply := <-s.unheard[i].posts:
		j := s.unheard[i]
		s.unheard = slices.Delete(s.unheard, i, i+1)
		s.deliver(posted{job: j, apply: apply})
		return true
	case <-grace:
		return false
	}
}

// listen asks the program for each job's next post.
func (s *Shell) listen() {
	for _, j := range s.unheard {
		s.commands = append(s.commands, j.next)
		if j.Label != "" && !j.timed {
			s.commands, j.timed = append(s.commands, s.settings.After(labelAfter, overdue{j})), true
		}
	}
	s.unheard = nil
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

func (j *job) next() tea.Msg { return posted{job: j, apply: <-j.posts} }

// Cancel implements [ui.Running].
func (j *job) Cancel() {
	if j.end() && j.Cancelled != nil {
		j.Cancelled()
	}
}

// Hold implements [ui.Running].
func (j *job) Hold(holds bool) { j.Holds = holds }

// end reports whether the job was still running.
func (j *job) end() bool {
	j.stop()
	i := slices.Index(j.shell.jobs, j)
	if i >= 0 {
		j.shell.jobs = slices.Delete(j.shell.jobs, i, i+1)
	}
	return i >= 0
}

// deliver reports whether the screen may have changed.
func (s *Shell) deliver(msg posted) bool {
	switch {
	case msg.apply == nil:
		return msg.job.end() && msg.job.overdue
	case slices.Contains(s.jobs, msg.job):
		s.unheard = append(s.unheard, msg.job)
		msg.apply()
		return true
	}
	return false
}

// awaitJobs lets cancelled jobs end their child processes and remove their
// scratch files, but does not hang on one that heeds no context.
func (s *Shell) awaitJobs() {
	const patience = 2 * time.Second
	ended := make(chan struct{})
	go func() {
		s.running.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(patience):
	}
}

// holder is a job that the keys are waiting for, or nil.
func (s *Shell) holder() *job {
	for _, j := range s.jobs {
		if j.Holds {
			return j
		}
	}
	return nil
}

func (s *Shell) busyLabel() string {
	if j := s.holder(); j != nil && j.overdue {
		return j.Label + "… esc cancels"
	}
	for _, j := range s.jobs {
		if j.overdue {
			return j.Label + "…"
		}
	}
	return ""
}
