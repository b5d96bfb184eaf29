// Package progress writes a spec's approvals and the evidence of its tasks, in
// SpecBridge's formats.
package progress

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// A Refusal is a sound request that the spec's state does not allow. Any other
// error is bad input, or a failed write.
type Refusal struct{ error }

func refuse(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

// A Target names a spec, in any letter case, and a folder of its workspace.
type Target struct{ Dir, Spec string }

// An edit is a spec, read while no other writer can change its state.
type edit struct {
	*sidecar.Spec
	workspace sidecar.Workspace
	unlock    func()
}

func (t Target) open() (*edit, error) {
	workspace, err := sidecar.Find(t.Dir)
	if err != nil {
		return nil, err
	}
	name, err := workspace.SpecName(t.Spec)
	if err != nil {
		return nil, err
	}
	unlock, err := fsutil.Lock(workspace.Path(sidecar.StatePath(name)))
	if err != nil {
		return nil, err
	}
	spec, err := workspace.ReadSpec(name)
	if err != nil {
		unlock()
		return nil, err
	}
	return &edit{spec, workspace, unlock}, nil
}

// An Approval is what approving or revoking did.
type Approval struct {
	Spec string
	// Cleared are the later stages that lost their approval.
	Cleared []sidecar.Stage
	// Next is the first stage still to approve, if any.
	Next sidecar.Stage
	// Replaced is the fault of the invalid state file that a new one replaced.
	Replaced error
}

// Approve records the exact bytes of a stage's document.
func (t Target) Approve(stage sidecar.Stage, now time.Time) (Approval, error) {
	e, err := t.openStage(stage)
	if err != nil {
		return Approval{}, err
	}
	defer e.unlock()
	file, err := e.stateFile(stage, now)
	if err != nil {
		return Approval{}, err
	}
	for _, earlier := range e.State.Prerequisites(stage) {
		if !e.State.InForce(earlier) {
			return Approval{}, refuse(
				"%s builds on %s, which has no approval in force; run specjudge spec approve %s --stage %[2]s",
				stage, earlier, e.Name)
		}
	}
	approval := e.State.Approvals[stage]
	data, err := e.workspace.ReadInside(approval.File)
	if err != nil {
		return Approval{}, Refusal{err}
	}
	if err := checkReady(stage, approval.File, data); err != nil {
		return Approval{}, err
	}
	result := Approval{Spec: e.Name, Replaced: e.StateFault}
	hash := specdoc.FileHash(data)
	if approval.Status != sidecar.Approved || approval.Hash != hash {
		result.Cleared = file.clearAfter(stage)
	}
	approval.Status = sidecar.Approved
	entry := file.stage(stage)
	entry.Set("status", sidecar.Approved)
	entry.Set("approvedAt", jsonfile.Timestamp(now))
	entry.Set("approvedHash", hash)
	if stage == sidecar.Tasks {
		file.setPlanHash(specdoc.PlanHash(data))
	}
	result.Next = file.deriveStatuses()
	return result, file.save(now)
}

// Revoke clears a stage and those that need it.
func (t Target) Revoke(stage sidecar.Stage, now time.Time) (Approval, error) {
	e, err := t.openStage(stage)
	if err != nil {
		return Approval{}, err
	}
	defer e.unlock()
	if !slices.Contains(e.State.Approved(), stage) {
		return Approval{}, fmt.Errorf("the %s stage of %s is not approved, so there is nothing to revoke",
			stage, e.Name)
	}
	file, err := e.stateFile(stage, now)
	if err != nil {
		return Approval{}, err
	}
	file.clear(stage)
	result := Approval{Spec: e.Name, Cleared: file.clearAfter(stage)}
	result.Next = file.deriveStatuses()
	return result, file.save(now)
}

func (t Target) openStage(stage sidecar.Stage) (*edit, error) {
	e, err := t.open()
	if err != nil {
		return nil, err
	}
	if e.StatedType() == sidecar.UnknownSpec && stage == sidecar.Bugfix {
		e.Type = sidecar.BugfixSpec
	}
	stages := []sidecar.Stage{e.StatedType().Document(), sidecar.Design, sidecar.Tasks}
	if !slices.Contains(stages, stage) {
		e.unlock()
		return nil, fmt.Errorf("%s has no %q stage; use --stage %s, %s or %s",
			e.Name, stage, stages[0], stages[1], stages[2])
	}
	return e, nil
}

func checkReady(stage sidecar.Stage, path string, data []byte) error {
	faults := specdoc.DraftFaults(data)
	isEmpty := len(faults) > 0 && faults[0].Line == 0
	if !isEmpty {
		switch stage {
		case sidecar.Requirements:
			faults = append(faults, specdoc.RequirementFaults(data)...)
		case sidecar.Bugfix:
			faults = append(faults, specdoc.BugfixFaults(data)...)
		case sidecar.Tasks:
			faults = append(faults, specdoc.PlanFaults(data)...)
		default:
		}
	}
	if len(faults) == 0 {
		return nil
	}
	var errs []error
	for _, fault := range faults {
		errs = append(errs, text.Errorf(path, fault.Line, "%s", fault.Message))
	}
	return refuse("the %s stage is not ready for approval:\n%w", stage, errors.Join(errs...))
}
