package mutate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/mutate/mutant"
	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/scoring"
)

// A Bench is a copy of the subject that is set up once, and remembers every run. It serves one plan
// at a time. The zero value is ready, and must be closed.
type Bench struct {
	sandbox *gates.Sandbox
	setup   gates.Command
	runs    map[runKey]run
}

// A runKey is a selection of tests and the change that they ran on, if any.
type runKey struct {
	selection, after string
	at               scoring.Span
}

// A Listener hears of a run's progress. Its functions are called one at a time.
type Listener struct {
	// Setup gets the events of the copy and of its setup command.
	Setup func(gates.Event)
	// Ended takes a check's result. An error ends the run.
	Ended func(scoring.SetMutation) error
}

// Run tries each check of an approved plan. Cancelling ends the running test, and returns the context's error.
func (b *Bench) Run(ctx context.Context, p *Plan, listener Listener) error {
	if p.NeedsApproval() {
		return gates.ErrUnapproved
	}
	if err := b.open(ctx, p, listener.Setup); err != nil {
		return err
	}
	for _, t := range p.trials {
		result, err := (&attempt{trial: t, bench: b, plan: p}).decide(ctx)
		if err != nil {
			return err
		}
		result.Basis = t.basis
		if err := listener.Ended(scoring.SetMutation{Ref: t.ref, Mutation: result}); err != nil {
			return err
		}
	}
	return nil
}

// open makes the copy, unless the last one will do: it was set up in the same way, and has the cited lines.
func (b *Bench) open(ctx context.Context, p *Plan, emit func(gates.Event)) error {
	setup := p.Known[gates.Setup]
	willDo := b.sandbox != nil && b.setup.Line == setup.Line && !b.SetupFailed() && b.holdsEvidence(p)
	if willDo || len(p.Commands) == 0 {
		return nil
	}
	b.Close()
	sandbox, err := p.OpenSandbox(ctx, emit)
	*b = Bench{sandbox: sandbox, setup: setup, runs: map[runKey]run{}}
	return err
}

// holdsEvidence reports whether the cited files of a work tree are still as they were copied.
func (b *Bench) holdsEvidence(p *Plan) bool {
	if !p.code.subject.IsWorktree() {
		return true
	}
	for _, t := range p.trials {
		for _, citation := range t.evidence {
			copied, _ := readIn(b.sandbox.Dir(), citation.Path)
			judged, _ := readIn(p.code.subject.Root(), citation.Path)
			if !bytes.Equal(copied, judged) {
				return false
			}
		}
	}
	return true
}

// SetupFailed reports whether a setup that somebody chose has failed. One that was only proposed
// may not be needed, so the tests are tried without it.
func (b *Bench) SetupFailed() bool {
	return b.sandbox != nil && b.sandbox.Setup.ExitCode != 0 && b.setup.Source != gates.Proposed
}

// Close deletes the copy.
func (b *Bench) Close() {
	if b.sandbox != nil {
		b.sandbox.Close()
	}
	*b = Bench{}
}

// Guard is for a command: a signal ends the process only after release, which closes the bench.
func (b *Bench) Guard(ctx context.Context) (guarded context.Context, release func()) {
	guarded, unguard := process.Guard(ctx)
	return guarded, func() {
		b.Close()
		unguard()
	}
}

// runOnce runs the tests on a mutant, or on the code as it is if there is none. Checks share the outcome.
func (b *Bench) runOnce(ctx context.Context, s selection, m *scoring.Mutant, limit time.Duration) (run, error) {
	key := runKey{selection: s.key()}
	if m != nil {
		key.at, key.after = m.Span(), m.After
	}
	if known, found := b.runs[key]; found {
		return known, nil
	}
	restore := func() error { return nil }
	if m != nil {
		var err error
		restore, err = b.apply(*m)
		if err != nil {
			return run{fault: err.Error()}, nil //nolint:nilerr // Only this mutant is lost, and it says why.
		}
	}
	r, err := b.execute(ctx, s, limit)
	if restoreErr := restore(); restoreErr != nil {
		b.Close() // No later run may take a broken copy for the subject.
		return r, errors.Join(err, fmt.Errorf("cannot restore the copy: %w", restoreErr))
	}
	// A run that told nothing may do better when it is asked for again.
	isResult := m != nil || r.passed()
	if err == nil && !r.timedOut && isResult {
		b.runs[key] = r
	}
	return r, err
}

// apply writes a mutant into the copy. No link can lead that outside it.
func (b *Bench) apply(m scoring.Mutant) (restore func() error, err error) {
	write := func(content []byte) error {
		root, err := os.OpenRoot(b.sandbox.Dir())
		if err != nil {
			return err
		}
		return errors.Join(root.WriteFile(m.Path, content, 0o666), root.Close())
	}
	original, err := readIn(b.sandbox.Dir(), m.Path)
	if err != nil {
		return nil, err
	}
	changed, fits := mutant.Apply(original, m)
	if !fits {
		return nil, fmt.Errorf("%s differs in the copy, perhaps by its setup or its encoding", m.Span())
	}
	return func() error { return write(original) }, write(changed)
}

// readIn reads a file of a folder, by no link that leaves the folder.
func readIn(dir, name string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // It only reads.
	return root.ReadFile(name)
}
