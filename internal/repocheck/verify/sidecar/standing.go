package sidecar

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// A Validity says whether a record still counts as evidence.
type Validity string

// The standings.
const (
	Valid   Validity = "valid"
	Stale   Validity = "stale"
	Invalid Validity = "invalid"
	Missing Validity = "missing"
)

// A Staleness is one reason why a record no longer counts.
type Staleness struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// SpecChanged is set when a newer approval is the reason.
	SpecChanged bool `json:"-"`
}

// Accepted reports whether the status says that the task was done. The record may still be stale.
func (r *Record) Accepted() bool { return r.Status == Verified || r.Status == ManuallyAccepted }

// Validity is Missing for no record, and for one that is not accepted.
func (r *Record) Validity() Validity {
	switch {
	case r == nil || !r.Accepted():
		return Missing
	case r.Malformed:
		return Invalid
	case len(r.Stale) > 0:
		return Stale
	default:
		return Valid
	}
}

// Latest is a task's newest accepted record, or nil.
func (e Evidence) Latest(task specdoc.TaskID) *Record { return e.latest[task] }

// ValidLatest lists each task's newest accepted record if that is valid, in no order.
func (e Evidence) ValidLatest() []*Record {
	var records []*Record
	for _, record := range e.latest {
		if record.Validity() == Valid {
			records = append(records, record)
		}
	}
	return records
}

// Valid lists the valid records, older ones included.
func (e Evidence) Valid() []*Record {
	return slices.DeleteFunc(slices.Clone(e.Records), func(r *Record) bool { return r.Validity() != Valid })
}

// EscapingPaths lists the changed paths that lead outside the repository.
func (r *Record) EscapingPaths() []string {
	var paths []string
	for _, file := range r.ChangedFiles {
		if escapes(file.Path) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// HasTest reports whether a test command passed or a test file changed.
func (r *Record) HasTest() bool {
	isPassedTest := func(c RecordedCommand) bool {
		return c.Passed && strings.Contains(strings.ToLower(c.Name+" "+strings.Join(c.Argv, " ")), "test")
	}
	isTestFile := func(f RecordedFile) bool { return isTestPath(strings.ToLower(f.Path)) }
	return slices.ContainsFunc(r.Commands, isPassedTest) || slices.ContainsFunc(r.ChangedFiles, isTestFile)
}

func isTestPath(name string) bool {
	if marker := path.Ext(strings.TrimSuffix(name, path.Ext(name))); marker == ".test" || marker == ".spec" {
		return true
	}
	return slices.ContainsFunc(strings.Split(name, "/"), func(segment string) bool {
		return segment == "test" || segment == "tests" || segment == "__tests__"
	})
}

// AssessEvidence decides each record's standing. Diverged holds the recorded commits
// that lie outside the checked-out history.
func (s *Spec) AssessEvidence(diverged map[string]bool) {
	for _, r := range s.Evidence.Records {
		r.Malformed = !r.wellFormed(s.Name)
		r.Stale = nil
		if !r.Accepted() || r.Malformed {
			continue
		}
		s.checkTask(r)
		if head := r.Repository.HeadAfter; diverged[head] {
			r.markStale("history-diverged", false, "its commit %.7s is not in the checked-out history", head)
		}
		if r.Context != nil {
			s.checkHashes(r)
		} else {
			s.checkTimes(r)
		}
	}
}

// wellFormed checks what the JSON's shape cannot: the spec, the time, the acceptance and the paths.
func (r *Record) wellFormed(spec string) bool {
	if r.Status == ManuallyAccepted && r.Acceptance == nil {
		return false
	}
	_, dated := parseTime(r.EvaluatedAt)
	return r.SpecName == spec && dated && len(r.EscapingPaths()) == 0
}

func (r *Record) markStale(code string, specChanged bool, format string, args ...any) {
	r.Stale = append(r.Stale, Staleness{code, fmt.Sprintf(format, args...), specChanged})
}

// checkTask marks a record stale if its task is gone or was reworded.
func (s *Spec) checkTask(r *Record) {
	task, context := s.Plan.LastTask(r.TaskID), cmp.Or(r.Context, &SpecContext{})
	switch {
	case task == nil:
		r.markStale("task-missing", false, "the plan no longer has task %s", r.TaskID)
	case context.Fingerprint != "" && context.Fingerprint != task.Fingerprint(),
		context.Fingerprint == "" && context.TaskText != "" && !task.SameLine(context.TaskText):
		r.markStale("task-identity-changed", false, "the task's wording or references have changed")
	}
}

// checkHashes marks a record stale if the approvals that it was made under no longer hold.
func (s *Spec) checkHashes(r *Record) {
	for _, recorded := range []struct {
		stage Stage
		hash  specdoc.Hash
		code  string
	}{
		{s.StatedType().Document(), r.Context.DocumentHash, "document-hash-changed"},
		{Design, r.Context.DesignHash, "design-hash-changed"},
		{Tasks, r.Context.PlanHash, "plan-hash-changed"},
	} {
		switch {
		case recorded.hash == "":
		case !s.State.InForce(recorded.stage):
			r.markStale("stage-not-approved", false, "the %s approval is no longer in force", recorded.stage)
		case recorded.hash != s.State.ApprovedHash(recorded.stage):
			r.markStale(recorded.code, true, "another version of %s.md has been approved since", recorded.stage)
		}
	}
}

// ApprovedHash is what a record notes of a stage: for tasks, the plan hash.
func (s *State) ApprovedHash(stage Stage) specdoc.Hash {
	approval := s.Approvals[stage]
	if stage == Tasks {
		return cmp.Or(approval.PlanHash, approval.CurrentPlan)
	}
	return approval.Hash
}

// checkTimes marks a record without hashes stale if any stage was approved after it.
func (s *Spec) checkTimes(r *Record) {
	written := r.EvaluatedAt
	if r.Acceptance != nil {
		written = r.Acceptance.AcceptedAt
	}
	made, dated := parseTime(written)
	for _, stage := range s.State.Approved() {
		if approved, _ := parseTime(s.State.Approvals[stage].At); dated && approved.After(made) {
			r.markStale("approved-after-evidence", true, "%s.md was approved after the record was made", stage)
		}
	}
}

func parseTime(s string) (time.Time, bool) {
	layouts := []string{
		time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.DateTime, time.DateOnly, time.RFC1123,
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, s); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
