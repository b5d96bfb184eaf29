// Package mutate tests a T-check's evidence. In a disposable copy it breaks the lines that the criterion's
// I-checks cite, and sees whether the cited test notices.
//
// A [Plan] chooses the tests (selection.go) and the changes (rank.go), and runs nothing. A [Bench] holds
// the copy, and runs an approved plan there (trial.go).
package mutate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
)

// testCommand names a test's command where it is shown for approval.
const testCommand gates.Name = "test"

// A Request says which checks to try, and how.
type Request struct {
	// Checks are T-checks. With none, all are tried that cite something. For one that cites nothing,
	// all the tests near the code are run, to find those that notice.
	Checks []scoring.CheckRef
	// Setup overrides the gates' setup command; an empty one turns it off.
	Setup *string
	// Test is a shell command that replaces the runners. Only its exit code counts.
	Test string
	// Timeout limits each command; 0 is that of the gates.
	Timeout time.Duration
	// Choice, if set, replaces the changes that would be chosen by rule.
	Choice *Choice
}

// A Choice is the lines that a judge wants broken.
type Choice struct {
	scoring.Span
	// After, if set, replaces the first of them. It gets that line's indentation.
	After *string
}

// A Plan is what would be tried. Have the commands of its embedded plan approved, then run it on a [Bench].
type Plan struct {
	*gates.Plan
	trials []trial
	code   *code
}

// A trial is the work for one check.
type trial struct {
	ref   scoring.CheckRef
	basis scoring.Digest
	// obstacle says why nothing can be tried.
	obstacle   string
	selections []selection
	changes    ranking
	// cited are the check's own citations, and evidence is those with the citations of its I-checks.
	cited, evidence []scoring.Citation
	// earlier is the result that a judge's own change is added to.
	earlier []scoring.Mutant
}

// NewPlan reads the subject and chooses the tests and the changes.
func NewPlan(ctx context.Context, w *workspace.Workspace, r Request) (*Plan, error) {
	refs, err := r.checks(w.Evaluation)
	if err != nil {
		return nil, err
	}
	c, err := readCode(ctx, w.Subject)
	if err != nil {
		return nil, err
	}
	p := &Plan{code: c}
	var commands []gates.Command
	for _, ref := range refs {
		t, err := c.plan(w.Evaluation, ref, r)
		if err != nil {
			return nil, err
		}
		p.trials = append(p.trials, t)
		for _, s := range t.selections {
			if t.obstacle == "" && !slices.Contains(commands, s.command()) {
				commands = append(commands, s.command())
			}
		}
	}
	p.Plan, err = gates.NewSandboxPlan(ctx, w, r.Setup, r.Timeout, commands)
	return p, errors.Join(err, ctx.Err())
}

// Checks lists the checks that the plan tries, in order.
func (p *Plan) Checks() []scoring.CheckRef {
	refs := make([]scoring.CheckRef, len(p.trials))
	for i, t := range p.trials {
		refs[i] = t.ref
	}
	return refs
}

func (r Request) checks(e *scoring.Evaluation) ([]scoring.CheckRef, error) {
	if r.Choice != nil && len(r.Checks) != 1 {
		return nil, errors.New("a chosen line is for one check; name that T-check")
	}
	var refs []scoring.CheckRef
	for _, ref := range r.Checks {
		if !ref.ID().IsTest() {
			return nil, fmt.Errorf("%s is an I-check, which has no test to run; name a T-check of %s",
				ref, ref.Requirement())
		}
		if !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	for entry := range e.AllChecks() {
		if len(r.Checks) == 0 && entry.ID.IsTest() && len(inHead(entry.Judgement.Citations)) > 0 {
			refs = append(refs, entry.Ref)
		}
	}
	return refs, nil
}

// inHead leaves out the citations of removed code, which can be neither run nor broken.
func inHead(citations []scoring.Citation) []scoring.Citation {
	return slices.DeleteFunc(slices.Clone(citations), func(c scoring.Citation) bool { return c.Base })
}

func (c *code) plan(e *scoring.Evaluation, ref scoring.CheckRef, r Request) (trial, error) {
	t := trial{ref: ref, basis: e.MutationBasis(ref), cited: inHead(e.Checks[ref].Citations)}
	t.evidence = slices.Clone(t.cited)
	for _, entry := range e.Implementation(ref) {
		t.evidence = append(t.evidence, inHead(entry.Judgement.Citations)...)
	}
	var err error
	if r.Choice == nil {
		t.changes = c.rank(e, ref)
	} else {
		current, _ := e.CurrentMutation(ref)
		t.earlier = current.Mutants
		t.changes, err = c.chosen(e, ref, *r.Choice)
	}
	t.obstacle = c.obstacle(t, r)
	if t.obstacle == "" {
		t.selections, t.obstacle = c.selections(t, strings.TrimSpace(r.Test))
	}
	return t, err
}

func (c *code) obstacle(t trial, r Request) string {
	for _, citation := range t.evidence {
		if c.text(citation.Span) != citation.Text {
			return citation.String() + " has changed since it was cited; cite it again"
		}
	}
	switch {
	case len(t.changes.best) > 0:
		return ""
	case r.Choice == nil && len(t.evidence) == len(t.cited):
		return fmt.Sprintf("no I-check of %s cites code to break; cite that first, or pick a line", t.ref.Requirement())
	default:
		return "no change was found for the lines; pick another line, or type the change"
	}
}
