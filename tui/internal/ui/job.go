package ui

import "context"

// A Job is slow work that runs on its own goroutine. It must not touch a screen directly. It passes
// functions to post, and those run in order on the program's goroutine. Once a job is cancelled,
// nothing that it posts is run.
type Job struct {
	// Label is shown in the footer if the job takes a while.
	Label string
	// BlocksInput queues the keys that are typed while the job runs, so that they act on its result.
	// Esc cancels such a job.
	BlocksInput bool
	Run         func(ctx context.Context, post func(func()))
	// OnCancel, if set, is called in place of what the job had left to post.
	OnCancel func()
}

// A JobHandle controls a job that was started. Its methods do nothing once the job has ended.
type JobHandle interface {
	Cancel()
	// SetBlocking changes whether the job blocks input.
	SetBlocking(bool)
}

// Await runs work as a job that blocks input, then passes its result to done. If work fails, the
// error is shown and done is not called.
func Await[T any](host Host, label string, work func(context.Context) (T, error), done func(T)) JobHandle {
	job := newJob(host, label, work, done)
	job.BlocksInput = true
	return host.StartJob(job)
}

// Background is [Await] without blocking input.
func Background[T any](host Host, label string, work func(context.Context) (T, error), done func(T)) JobHandle {
	return host.StartJob(newJob(host, label, work, done))
}

// A Runner is [Await] or [Background], for code that starts the same work either way.
type Runner[T any] func(Host, string, func(context.Context) (T, error), func(T)) JobHandle

func newJob[T any](host Host, label string, work func(context.Context) (T, error), done func(T)) Job {
	return Job{Label: label, Run: func(ctx context.Context, post func(func())) {
		result, err := work(ctx)
		post(func() {
			if err != nil {
				host.ShowError(err)
				return
			}
			done(result)
		})
	}}
}

// A JobSlot holds the latest job of a kind, so that a late answer cannot replace
// a newer one. The zero value is empty.
type JobSlot struct{ job JobHandle }

// Replace cancels the job in the slot and takes another, or nil.
func (s *JobSlot) Replace(job JobHandle) {
	if s.job != nil {
		s.job.Cancel()
	}
	s.job = job
}

// SetBlocking changes whether the job in the slot blocks input.
func (s *JobSlot) SetBlocking(blocks bool) {
	if s.job != nil {
		s.job.SetBlocking(blocks)
	}
}
