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
	shell   *Shell
	stop    context.CancelFunc
	posts   chan func()
	overdue bool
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
	s.commands = append(s.commands, j.next)
	if work.Label != "" {
		s.commands = append(s.commands, s.settings.After(labelAfter, overdue{j}))
	}
	return j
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
		s.commands = append(s.commands, msg.job.next)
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
