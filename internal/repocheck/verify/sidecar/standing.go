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

// A Standing is what a task's evidence is worth.
type Standing string

// The standings.
const (
	Valid   Standing = "valid"
	Stale   Standing = "stale"
	Invalid Standing = "invalid"
	Missing Standing = "missing"
)

// A Staleness is one reason why a record no longer counts.
type Staleness struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// SpecChanged is set when a newer approval is the reason.
	SpecChanged bool `json:"-"`
}

// Accepted goes by the status alone.
func (r *Record) Accepted() bool { return r.Status == Verified || r.Status == ManuallyAccepted }

// Standing is Missing for no record, and for one that is not accepted.
func (r *Record) Standing() Standing {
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

// Deciding is a task's newest accepted record, or nil.
func (e Evidence) Deciding(task specdoc.TaskID) *Record { return e.deciding[task] }

// ValidDeciding lists the deciding records of the tasks of valid standing, in no order.
func (e Evidence) ValidDeciding() []*Record {
	var records []*Record
	for _, record := range e.deciding {
		if record.Standing() == Valid {
			records = append(records, record)
		}
	}
	return records
}

// Valid lists the valid records, deciding or not.
func (e Evidence) Valid() []*Record {
	return slices.DeleteFunc(slices.Clone(e.Records), func(r *Record) bool { return r.Standing() != Valid })
}

// Escaping lists the changed paths that lead outside the repository.
func (r *Record) Escaping() []string {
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
	return slices.ContainsFunc(r.Commands, func(c RecordedCommand) bool {
		return c.Passed && strings.Contains(strings.ToLower(c.Name+" "+strings.Join(c.Argv, " ")), "test")
	}) || slices.ContainsFunc(r.ChangedFiles, func(f RecordedFile) bool { return isTestPath(strings.ToLower(f.Path)) })
}

func isTestPath(name string) bool {
	if marker := path.Ext(strings.TrimSuffix(name, path.Ext(name))); marker == ".test" || marker == ".spec" {
		return true
	}
	return slices.ContainsFunc(strings.Split(name, "/"), func(segment string) bool {
		return segment == "test" || segment == "tests" || segment == "__tests__"
	})
}

// Judge decides each record's standing. Diverged holds the recorded commits
// that lie outside the checked-out history.
func (s *Spec) Judge(diverged map[string]bool) {
	for _, r := range s.Evidence.Records {
		_, dated := parseTime(r.EvaluatedAt)
		r.Malformed = r.SpecName != s.Name || !dated || r.Status == ManuallyAccepted && r.Acceptance == nil || len(r.Escaping()) > 0
		r.Stale = nil
		if !r.Accepted() || r.Malformed {
			continue
		}
		s.judgeTask(r)
		if head := r.Repository.HeadAfter; diverged[head] {
			r.stale("history-diverged", false, "its commit %.7s is not in the checked-out history", head)
		}
		if r.Context != nil {
			s.judgeHashes(r)
		} else {
			s.judgeTimes(r)
		}
	}
}

func (r *Record) stale(code string, specChanged bool, format string, args ...any) {
	r.Stale = append(r.Stale, Staleness{code, fmt.Sprintf(format, args...), specChanged})
}

func (s *Spec) judgeTask(r *Record) {
	task, context := s.Plan.Evidenced(r.TaskID), cmp.Or(r.Context, &SpecContext{})
	switch {
	case task == nil:
		r.stale("task-missing", false, "the plan no longer has task %s", r.TaskID)
	case context.Fingerprint != "" && context.Fingerprint != task.Fingerprint(),
		context.Fingerprint == "" && context.TaskText != "" && !task.SameLine(context.TaskText):
		r.stale("task-identity-changed", false, "the task's wording or references have changed")
	}
}

func (s *Spec) judgeHashes(r *Record) {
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
			r.stale("stage-not-approved", false, "the %s approval is no longer in force", recorded.stage)
		case recorded.hash != s.State.ApprovedHash(recorded.stage):
			r.stale(recorded.code, true, "another version of %s.md has been approved since", recorded.stage)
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

func (s *Spec) judgeTimes(r *Record) {
	written := r.EvaluatedAt
	if r.Acceptance != nil {
		written = r.Acceptance.AcceptedAt
	}
	made, dated := parseTime(written)
	for _, stage := range s.State.Approved() {
		if approved, _ := parseTime(s.State.Approvals[stage].At); dated && approved.After(made) {
			r.stale("approved-after-evidence", true, "%s.md was approved after the record was made", stage)
		}
	}
}

func parseTime(s string) (time.Time, bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.DateTime, time.DateOnly, time.RFC1123} {
		if t, err := time.Parse(layout, s); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
