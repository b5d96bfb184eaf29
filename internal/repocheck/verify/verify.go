// Package verify checks a change against the Kiro specs of its workspace, and
// gives the diagnostics, exit code and JSON of SpecBridge's `spec verify`.
package verify

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// Run verifies the selected specs. An error means that there is no report: no workspace, an
// invalid config or an unknown spec.
func Run(ctx context.Context, options Options) (*Report, error) {
	s, err := openSession(ctx, options)
	if err != nil {
		return nil, err
	}
	if s.Unavailable == nil {
		if err := s.selectSpecs(ctx, ""); err != nil {
			return nil, err
		}
		// Verifiers go first: what the commands leave behind is not part of the change.
		for _, t := range s.selected {
			t.runVerifiers(ctx)
		}
		if err := s.runCommands(ctx); err != nil {
			return nil, err
		}
	}
	report := s.report()
	if err := s.saveOutput(report); err != nil {
		report.Warnings = append(report.Warnings, "the commands' output was not kept: "+err.Error())
	}
	return report, ctx.Err()
}

// An Outcome is the gravest thing that happened in a run. It decides the exit code.
type Outcome int

// The outcomes, in the order in which they apply.
const (
	NoComparison Outcome = iota
	InvalidPolicy
	CouldNotStart
	TimedOut
	ThresholdExceeded
	Succeeded
)

// The rules that have an outcome of their own.
const (
	policyRule     sidecar.RuleID = "SBV020"
	comparisonRule sidecar.RuleID = "SBV021"
)

// Outcome returns the first outcome that applies. Only FellShort depends on --fail-on.
func (r *Report) Outcome() Outcome {
	fired := func(diagnostics []Diagnostic, id sidecar.RuleID) bool {
		return slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return d.Rule == id })
	}
	switch {
	case fired(r.Global, comparisonRule):
		return NoComparison
	case slices.ContainsFunc(r.Specs, func(s SpecResult) bool { return fired(s.Diagnostics, policyRule) }):
		return InvalidPolicy
	case slices.ContainsFunc(r.Commands, func(c CommandResult) bool { return c.Required && c.StartErr != nil }):
		return CouldNotStart
	case slices.ContainsFunc(r.Commands, func(c CommandResult) bool { return c.Required && c.TimedOut }):
		return TimedOut
	case r.Summary.Result == Failed:
		return ThresholdExceeded
	default:
		return Succeeded
	}
}

func (s *session) report() *Report {
	report := &Report{
		SchemaVersion: schemaVersion,
		Tool:          Tool{"specjudge", s.options.Version},
		ID:            NewUUID(),
		CreatedAt:     jsonfile.Timestamp(time.Now()),
		Comparison:    s.ComparisonReport,
		Selection:     Selection{s.options.Select, s.selectedNames()},
		Specs:         []SpecResult{},
		Commands:      orEmpty(s.commands),
		Warnings:      s.warnings(),
	}
	bySpec := s.evaluate()
	report.Global = sorted(bySpec[""])
	for _, t := range s.selected {
		report.Specs = append(report.Specs, t.result(sorted(bySpec[t.Name])))
		report.Verifiers = append(report.Verifiers, t.verifiers...)
	}
	var counts Counts
	for _, diagnostics := range bySpec {
		more := Count(diagnostics)
		counts = Counts{counts.Errors + more.Errors, counts.Warnings + more.Warnings, counts.Info + more.Info}
	}
	report.Summary = Summary{s.options.FailOn.result(counts), len(s.selected), counts}
	if s.Unavailable != nil {
		report.Summary.Result = Failed
	}
	return report
}

func (s *session) selectedNames() []string {
	names := make([]string, len(s.selected))
	for i, t := range s.selected {
		names[i] = t.Name
	}
	return names
}

func (t *target) result(diagnostics []Diagnostic) SpecResult {
	return SpecResult{
		Name:         t.Name,
		Type:         t.StatedType(),
		Workflow:     cmp.Or(orZero(t.State).Workflow, "unknown"),
		Managed:      t.State != nil,
		Result:       t.session.options.FailOn.result(Count(diagnostics)),
		PolicyMode:   t.policy.Mode,
		PolicyPath:   orNull(t.policy.Path),
		MatchedBy:    orEmpty(t.matchedBy),
		ChangedFiles: orEmpty(t.own),
		Traceability: Traceability{
			Requirements:          len(t.Catalogue.Requirements),
			RequirementsWithTasks: len(t.Catalogue.Requirements) - len(t.unimplemented()),
			Tasks:                 len(t.Plan.Tasks),
			TasksWithRequirements: t.linkedTasks(),
		},
		Evidence:    t.evidenceCounts(),
		Diagnostics: diagnostics,
	}
}

func (t *target) evidenceCounts() EvidenceCounts {
	by, manual := map[sidecar.Validity]int{}, 0
	for _, record := range t.doneLeaves() {
		by[record.Validity()]++
		if record.Validity() == sidecar.Valid && record.Status == sidecar.ManuallyAccepted {
			manual++
		}
	}
	return EvidenceCounts{
		Valid:            by[sidecar.Valid],
		Stale:            by[sidecar.Stale],
		Missing:          by[sidecar.Missing],
		Invalid:          by[sidecar.Invalid] + len(t.Evidence.Skipped),
		ManuallyAccepted: manual,
	}
}

// NewUUID returns a random UUID of version 4.
func NewUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:])
	b[6] = b[6]&0x0f | 0x40 // version
	b[8] = b[8]&0x3f | 0x80 // variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
