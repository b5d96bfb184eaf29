package mutate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

const (
	// maxMutants keeps a check within four runs of its test, with the one that must pass first.
	maxMutants = 3
	// maxUnbuilt is how many more may be tried that do not build, which takes less than a run.
	maxUnbuilt = 3
	// A mutant may take slowdown times as long as the code that it was made from, and leeway more.
	slowdown = 3
	leeway   = 10 * time.Second
)

// An attempt is a trial while it runs.
type attempt struct {
	trial
	bench *Bench
	plan  *Plan
	// unbroken holds each selection's run on the code as it is.
	unbroken []run
	tried    []scoring.Mutant
	// spent counts the mutants that ran, and unbuilt those that did not.
	spent, unbuilt int
}

func unknown(reason string) scoring.Mutation {
	return scoring.Mutation{Outcome: scoring.MutationUnknown, Reason: reason}
}

// decide sees the tests pass, and then tries mutants until it knows whether they notice.
func (a *attempt) decide(ctx context.Context) (scoring.Mutation, error) {
	if a.obstacle != "" {
		return a.withMutants(unknown(a.obstacle)), nil
	}
	obstacle, err := a.runUnbroken(ctx)
	if err != nil || obstacle != "" {
		return a.withMutants(unknown(obstacle)), err
	}
	var result scoring.Mutation
	if a.changes.everywhere {
		result, err = a.noticesEach(ctx, a.changes.best)
	} else {
		result, err = a.noticesOne(ctx, a.changes.best)
	}
	if err == nil && result.Outcome == scoring.MutationCaught && a.canTryStores() {
		var stored scoring.Mutation
		stored, err = a.noticesOne(ctx, a.changes.stores)
		if stored.Outcome == scoring.MutationMissed {
			result = stored
			result.Reason = "the check is about an outcome, and the test passes when the write is dropped"
		}
	}
	if result.Outcome == scoring.MutationMissed && a.changes.traced {
		result = unknown("the test passes, but the changed lines are only those that the scope list traces " +
			"to the addition; pick the deciding line")
	}
	return a.withMutants(result), err
}

// withMutants adds the mutants to a result, after the earlier ones that were not tried again.
func (a *attempt) withMutants(result scoring.Mutation) scoring.Mutation {
	result.Mutants = append(slices.DeleteFunc(slices.Clone(a.earlier), a.wasTried), a.tried...)
	return result
}

func (a *attempt) wasTried(m scoring.Mutant) bool { return slices.ContainsFunc(a.tried, isSame(m)) }

func isSame(m scoring.Mutant) func(scoring.Mutant) bool {
	return func(other scoring.Mutant) bool { return other.Span() == m.Span() && other.After == m.After }
}

// canTryStores asks for two runs, since one of two writes often makes the other needless.
func (a *attempt) canTryStores() bool {
	stores := a.changes.stores
	return len(stores) > 0 && maxMutants-a.spent >= min(2, len(stores))
}

// runUnbroken says why the tests cannot tell anything, if they do not pass as they are.
func (a *attempt) runUnbroken(ctx context.Context) (obstacle string, err error) {
	setup := a.bench.sandbox.Setup
	setupFault := fmt.Sprintf("the setup %s: %s", gates.DescribeExit(setup), gist(setup.Output))
	if a.bench.SetupFailed() {
		return setupFault, nil
	}
	for _, s := range a.selections {
		r, err := a.bench.runOnce(ctx, s, nil, a.plan.Timeout)
		if err != nil {
			return "", err
		}
		a.unbroken = append(a.unbroken, r)
		obstacle = a.faultOfUnbroken(r)
		if obstacle != "" && setup.ExitCode != 0 {
			return obstacle + "; before that, " + setupFault, nil
		}
		if obstacle != "" {
			return obstacle, nil
		}
	}
	return "", nil
}

func (a *attempt) faultOfUnbroken(r run) string {
	switch {
	case r.passed(), len(a.cited) == 0 && len(r.Passed) > 0:
		return "" // Among all the tests, those that pass can still notice.
	case r.fault != "":
		return "the test did not run on the unchanged code: " + r.fault
	case len(r.Failures) > 0:
		return "the test fails on the unchanged code: " + shorten(r.Failures[0].Message)
	case r.Broken != "":
		return "the test does not build or load on the unchanged code: " + gist(r.Broken)
	default:
		return "the selection ran no test; it may be skipped, or not be one that its runner finds"
	}
}

// noticesOne is caught as soon as one change is.
func (a *attempt) noticesOne(ctx context.Context, changes []scoring.Mutant) (scoring.Mutation, error) {
	result := unknown("no change could be tried")
	missed := 0
	for _, change := range changes {
		m, tried, err := a.try(ctx, change, missed > 0)
		switch {
		case err != nil || !tried:
			return result, err
		case m.Outcome == scoring.MutationCaught:
			return scoring.Mutation{Outcome: m.Outcome}, nil
		case m.Outcome == scoring.MutationMissed:
			missed++
			result = scoring.Mutation{Outcome: m.Outcome, Reason: a.whyMissed(missed)}
		case missed == 0:
			result = unknown("no change gave a result: " + m.Reason)
		}
	}
	return result, nil
}

func (a *attempt) whyMissed(count int) string {
	if len(a.cited) == 0 {
		return "no test noticed " + text.Count(count, "change")
	}
	return fmt.Sprintf("the test passes after %s: it never reaches that code, or does not assert what it does",
		text.Count(count, "change"))
}

// noticesEach is missed as soon as one change is.
func (a *attempt) noticesEach(ctx context.Context, changes []scoring.Mutant) (scoring.Mutation, error) {
	result := unknown("no change gave a result")
	for _, change := range changes {
		m, tried, err := a.try(ctx, change, false)
		switch {
		case err != nil || !tried:
			return result, err
		case m.Outcome == scoring.MutationMissed:
			reason := "the check is about every case, and the test passes when " + m.Span().String() + " is broken"
			return scoring.Mutation{Outcome: m.Outcome, Reason: reason}, nil
		case m.Outcome == scoring.MutationCaught:
			result = scoring.Mutation{Outcome: m.Outcome}
		}
	}
	return result, nil
}

// try runs the tests on one change, unless the check has had its runs. A crash shows only that a line
// is reached, so it does not outweigh a likelier change that went unnoticed.
func (a *attempt) try(ctx context.Context, m scoring.Mutant, afterMiss bool) (_ scoring.Mutant, tried bool, _ error) {
	if at := slices.IndexFunc(a.tried, isSame(m)); at >= 0 {
		return a.tried[at], true, nil
	}
	if a.spent >= maxMutants || a.unbuilt > maxUnbuilt {
		return m, false, nil
	}
	m.Outcome = scoring.MutationMissed
	built := true
	for i, s := range a.selections {
		limit := min(a.plan.Timeout, slowdown*a.unbroken[i].duration.Round(time.Second)+leeway)
		r, err := a.bench.runOnce(ctx, s, &m, limit)
		if err != nil {
			return m, false, err
		}
		failures, crashed := a.locate(s, r.Failures, a.unbroken[i])
		switch {
		case len(failures) > 0 && crashed && afterMiss:
			m.Outcome, m.Reason, m.Failures = scoring.MutationUnknown, "it crashed before any assertion", failures
		case len(failures) > 0:
			m.Outcome, m.Reason, m.Failures = scoring.MutationCaught, a.caveat(failures, crashed), failures
		case r.Broken != "" && r.Broken != a.unbroken[i].Broken && len(r.Passed) < len(a.unbroken[i].Passed):
			m.Outcome, m.Reason, built = scoring.MutationUnknown, "it does not build or load: "+gist(r.Broken), false
		case r.fault != "" || len(r.Passed) == 0:
			m.Outcome, m.Reason = scoring.MutationUnknown, cmp.Or(r.fault, "it ran no test")
		}
		if m.Outcome != scoring.MutationMissed {
			break
		}
	}
	if built {
		a.spent++
	} else {
		a.unbuilt++
	}
	a.tried = append(a.tried, m)
	return m, true, nil
}

// caveat says when it was not a cited assertion that noticed.
func (a *attempt) caveat(failures []scoring.TestFailure, crashed bool) string {
	isCited := func(f scoring.TestFailure) bool {
		at := scoring.Span{Path: f.Path, First: f.Line, Last: f.Line}
		return f.Path == "" || slices.ContainsFunc(a.cited, func(c scoring.Citation) bool { return c.Overlaps(at) })
	}
	switch {
	case crashed:
		return "by an error in the code, before any assertion"
	case len(a.cited) > 0 && !slices.ContainsFunc(failures, isCited):
		return "outside the cited lines"
	default:
		return ""
	}
}
