package tests

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/mutate"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	gatestab "github.com/specjudge/specjudge/tui/internal/tab/gates"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// mutating is the work of breaking the code, which goes on while the judge does.
type mutating struct {
	// bench holds the one bench while no job is using it, so that jobs take turns and share its copy.
	bench chan *mutate.Bench
	jobs  []ui.JobHandle
	// pending are the checks that wait for a result.
	pending []scoring.CheckRef
	// shown counts the presses of the key that goes through the places of shownFor's result.
	shownFor scoring.CheckRef
	shown    int
}

func newMutating() mutating {
	bench := make(chan *mutate.Bench, 1)
	bench <- &mutate.Bench{}
	return mutating{bench: bench}
}

func (t *Tab) mutationKeyHandlers(ref scoring.CheckRef) []ui.KeyHandler {
	one := mutate.Request{Checks: []scoring.CheckRef{ref}}
	run := ui.KeyHandler{Intent: keys.Mutate, Label: "break", Do: func() { t.mutate(one) }}
	show := ui.KeyHandler{Intent: keys.ShowCatch, Do: func() { t.showCatch(ref) }}
	stop := ui.KeyHandler{Intent: keys.StopMutating, Do: t.stopMutating}
	if current, _ := t.session.Evaluation().CurrentMutation(ref); len(current.Mutants) > 0 {
		run.Label, show.Label = "", "assertion"
		if current.Outcome != scoring.MutationCaught {
			show.Label = "change"
		}
	}
	if len(t.mutating.pending) > 0 {
		stop.Label = "stop"
	}
	return []ui.KeyHandler{
		run, show, stop,
		{Intent: keys.MutateLine, Do: func() { t.askChange(one) }},
		{Intent: keys.MutateAll, Do: func() { t.mutate(mutate.Request{}) }},
	}
}

// askChange offers the cursor's line for editing. Left as it is, the change is chosen by rule.
func (t *Tab) askChange(request mutate.Request) {
	host := t.session.Host
	t.session.CodePane.Cite(func(picked scoring.Citation) {
		if judged, err := t.session.Subject(); err == nil && judged.Kind(picked.Path) == scoring.TestFile {
			host.ShowError(fmt.Errorf("this is a test; %s shows the code that the I-checks cite, to pick a line there",
				host.KeyFor(keys.CitedCode)))
			return
		}
		line, _, isRange := strings.Cut(picked.Text, "\n")
		request.Choice = &mutate.Choice{Span: picked.Span}
		if isRange {
			t.mutate(request)
			return
		}
		line = strings.TrimSpace(line)
		t.session.Prompt("Break "+picked.String()+": type the change, or leave it to have one chosen", "Line", line,
			func(typed string) error {
				if strings.TrimSpace(typed) != line {
					request.Choice.After = &typed
				}
				t.mutate(request)
				return nil
			})
	})
}

// mutate makes a plan, asks for approval if it needs any, and runs exactly that plan.
func (t *Tab) mutate(request mutate.Request) {
	host := t.session.Host
	judged, err := t.session.Subject()
	if err != nil {
		host.ShowError(err)
		return
	}
	w := &workspace.Workspace{Path: t.session.Path(), Evaluation: t.session.Snapshot(), Subject: judged}
	var unapproved bool
	ui.Await(host, "choosing the changes", func(ctx context.Context) (*mutate.Plan, error) {
		plan, err := mutate.NewPlan(ctx, w, request)
		unapproved = err == nil && plan.NeedsApproval()
		return plan, err
	}, func(plan *mutate.Plan) {
		switch {
		case len(plan.Checks()) == 0:
			host.Notify("no T-check cites a test yet; %s on one finds the tests that notice", host.KeyFor(keys.Mutate))
		case unapproved:
			gatestab.AskApproval(host, plan.Plan, func() { t.startMutating(plan, true) })
		default:
			t.startMutating(plan, false)
		}
	})
}

func (t *Tab) startMutating(plan *mutate.Plan, approve bool) {
	state, host := &t.mutating, t.session.Host
	state.pending = append(state.pending, plan.Checks()...)
	left := plan.Checks()
	ended := func(refs ...scoring.CheckRef) {
		for _, ref := range refs {
			if at := slices.Index(state.pending, ref); at >= 0 {
				state.pending = slices.Delete(state.pending, at, at+1)
			}
		}
		left = left[len(refs):]
	}
	job := ui.Job{Label: "breaking the code", Run: func(ctx context.Context, post func(func())) {
		var approvalErr error
		if approve {
			approvalErr = plan.Approve()
		}
		err := state.run(ctx, plan, mutate.Listener{
			Setup: func(gates.Event) {},
			Ended: func(result scoring.SetMutation) error {
				post(func() {
					ended(result.Ref)
					t.recordMutation(result)
				})
				return nil
			},
		})
		post(func() {
			ended(left...)
			if err := errors.Join(err, approvalErr); err != nil {
				host.ShowError(err)
			}
		})
	}}
	state.jobs = append(state.jobs, host.StartJob(job))
}

// run waits for the bench, on a job's goroutine.
func (m *mutating) run(ctx context.Context, plan *mutate.Plan, listener mutate.Listener) error {
	bench := <-m.bench
	defer func() { m.bench <- bench }()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// The app ends on a signal by itself, and Close then ends the run.
	ctx, release := process.HoldSignals(ctx)
	defer release()
	return bench.Run(ctx, plan, listener)
}

func (t *Tab) recordMutation(result scoring.SetMutation) {
	host := t.session.Host
	if err := t.session.ApplyWithoutUndo("the mutation of "+string(result.Ref), result); err != nil {
		host.ShowError(err)
		return
	}
	judgement := t.session.Evaluation().Checks[result.Ref]
	if len(judgement.Citations) > 0 || result.Mutation.Outcome != scoring.MutationCaught {
		host.Notify("%s %s", result.Ref, result.Mutation.Summary())
		return
	}
	if t.Current() == scoring.Item(result.Ref) && t.isShown {
		t.Refresh()
	}
	host.Notify("%s: the tests that noticed are now its first hints; %s selects one",
		result.Ref, host.KeyFor(keys.NextHint))
}

// cancel ends every job, and reports whether a check was waiting.
func (m *mutating) cancel() bool {
	for _, job := range m.jobs {
		job.Cancel()
	}
	waited := len(m.pending) > 0
	m.jobs, m.pending = nil, nil
	return waited
}

func (t *Tab) stopMutating() {
	if t.mutating.cancel() {
		t.session.Host.Notify("stopped; the checks that had ended keep their results")
	} else {
		t.session.Host.Notify("no code is being broken")
	}
}

// Close implements [ui.Closer]. It returns once the tests' processes and the copy are gone.
func (t *Tab) Close() error {
	t.mutating.cancel()
	bench := <-t.mutating.bench
	bench.Close()
	t.mutating.bench <- bench
	return nil
}

// expireMutations marks the results whose code has changed in the work tree.
func (t *Tab) expireMutations() {
	judged, err := t.session.Subject()
	e := t.session.Snapshot()
	if err != nil || !judged.IsWorktree() || len(e.Mutations) == 0 {
		return
	}
	ui.Await(t.session.Host, "reading the cited code", func(ctx context.Context) ([]scoring.Action, error) {
		return workspace.ExpiredMutations(ctx, e, judged), nil
	}, func(actions []scoring.Action) {
		if len(actions) == 0 {
			return
		}
		if err := t.session.ApplyWithoutUndo("stale mutations", actions...); err != nil {
			t.session.Host.ShowError(err)
		}
	})
}
