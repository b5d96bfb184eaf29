package ui

import "context"

// A Job is slow work. It must not touch a screen: it hands post the functions
// that do, and those run in order on the program's goroutine. Nothing that a
// cancelled job posts is run.
type Job struct {
	// Label is shown in the footer if the job takes a while.
	Label string
	// Holds keeps the keys typed meanwhile waiting, so that each acts on the
	// job's outcome. Esc cancels such a job.
	Holds bool
	Run   func(ctx context.Context, post func(func()))
	// Cancelled, if set, is called in place of what the job had left to post.
	Cancelled func()
}

// Running is a job that was started. Its methods do nothing once it has ended.
type Running interface {
	Cancel()
	// Hold changes [Job.Holds].
	Hold(bool)
}

// Await runs work while later keys wait, then gives its result to done. An
// error is shown instead.
func Await[T any](host Host, label string, work func(context.Context) (T, error), done func(T)) Running {
	job := jobOf(host, label, work, done)
	job.Holds = true
	return host.Start(job)
}

// Background is [Await] with the keys left free.
func Background[T any](host Host, label string, work func(context.Context) (T, error), done func(T)) Running {
	return host.Start(jobOf(host, label, work, done))
}

// A Runner is [Await] or [Background], for code that starts the same work either way.
type Runner[T any] func(host Host, label string, work func(context.Context) (T, error), done func(T)) Running

func jobOf[T any](host Host, label string, work func(context.Context) (T, error), done func(T)) Job {
	return Job{Label: label, Run: func(ctx context.Context, post func(func())) {
		result, err := work(ctx)
		post(func() {
			if err != nil {
				host.Refuse(err)
				return
			}
			done(result)
		})
	}}
}

// A Slot holds the latest job of a kind, so that a late answer cannot replace
// a newer one. The zero value is empty.
type Slot struct{ running Running }

// Replace cancels the job in the slot and takes another, or nil.
func (s *Slot) Replace(running Running) {
	if s.running != nil {
		s.running.Cancel()
	}
	s.running = running
}

// Hold makes later keys wait for the job in the slot, or stops them waiting.
func (s *Slot) Hold(holds bool) {
	if s.running != nil {
		s.running.Hold(holds)
	}
}
