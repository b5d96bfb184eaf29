package progress

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// Accept records that a person vouches for a task without subtasks, and ticks it.
func (t Target) Accept(ctx context.Context, id specdoc.TaskID, reason string, now time.Time) (*sidecar.Record, error) {
	reason = strings.TrimSpace(reason)
	if reason == "" {
		return nil, errors.New("--reason is empty; say how you know that the task is done")
	}
	e, task, err := t.openLeaf(id)
	if err != nil {
		return nil, err
	}
	defer e.unlock()
	if task.Done() {
		return nil, Refusal{text.Errorf(e.PathOf(sidecar.Tasks), task.Line,
			"task %s is already done; untick it to accept it again", id)}
	}
	if lapse := e.lapsedApproval(); lapse != "" {
		return nil, refuse("%s", lapse)
	}
	// Without a repository the record simply names no commit.
	tree, err := verify.Compare(ctx, e.workspace, verify.Comparison{})
	if err != nil {
		return nil, err
	}
	record := e.newRecord("manual-", task, tree, now)
	record.Status = sidecar.ManuallyAccepted
	record.Acceptance = &sidecar.Acceptance{Actor: sidecar.LocalUser, Reason: reason, AcceptedAt: record.EvaluatedAt}
	return record, e.save(record, task, now)
}

// Record runs every configured command and records the results with the working
// tree's changes. The record's Warnings say why it is not verified, if it is not.
func (t Target) Record(
	ctx context.Context, id specdoc.TaskID, now func() time.Time, onResult func(verify.CommandResult),
) (*sidecar.Record, error) {
	before, _, err := t.openLeaf(id)
	if err != nil {
		return nil, err
	}
	// The commands may take long, so the lock is not held while they run.
	before.unlock()
	config, err := before.workspace.ReadConfig()
	if err != nil {
		return nil, err
	}
	tree, err := verify.Compare(ctx, before.workspace, verify.Comparison{})
	if err != nil {
		return nil, err
	}
	if tree.Unavailable != nil {
		return nil, tree.Unavailable
	}
	commands := []sidecar.RecordedCommand{}
	var problems []string
	for _, command := range config.Commands {
		result, err := verify.RunCommand(ctx, before.workspace, command)
		if err != nil {
			return nil, err
		}
		onResult(result)
		commands = append(commands, sidecar.RecordedCommand{
			Name: result.Name, Argv: result.Argv, Required: result.Required,
			ExitCode: result.ExitCode, DurationMs: *result.DurationMs, Passed: result.Passed,
		})
		if result.Required && !result.Passed {
			problems = append(problems, fmt.Sprintf("the required command %s %s", result.Name, result.Describe()))
		}
	}
	e, task, err := t.openLeaf(id)
	if err != nil {
		return nil, err
	}
	defer e.unlock()
	if task.Fingerprint() != before.Plan.Task(id).Fingerprint() {
		return nil, refuse("task %s was edited while the commands ran; record it again", id)
	}
	record := e.newRecord("run-", task, tree, now())
	record.Commands = commands
	record.Skipped = len(commands) == 0
	record.ChangedFiles = recordedFiles(tree.Changes)
	e.setStatus(record, problems)
	return record, e.save(record, task, now())
}

// setStatus sets a record's status. Any problem keeps it from being verified.
func (e *edit) setStatus(record *sidecar.Record, problems []string) {
	if record.Skipped {
		problems = append(problems,
			"no command is configured; add one to verification.commands in "+sidecar.ConfigPath)
	}
	if lapse := e.lapsedApproval(); lapse != "" {
		problems = append(problems, lapse)
	}
	switch {
	case len(record.ChangedFiles) == 0:
		record.Status = sidecar.NoChange
		record.Warnings = []string{
			"the working tree has no change outside .kiro and .specbridge; record a task before you commit its work",
		}
	case len(problems) > 0:
		record.Status, record.Warnings = sidecar.Unverified, problems
	default:
		record.Status = sidecar.Verified
	}
}

func recordedFiles(changes []verify.Change) []sidecar.RecordedFile {
	files := []sidecar.RecordedFile{}
	add := func(path string, change subject.ChangeType) {
		if !sidecar.IsInfrastructure(path) {
			files = append(files, sidecar.RecordedFile{Path: path, ChangeType: string(change), ModifiedDuringRun: true})
		}
	}
	for _, change := range changes {
		if change.OldPath != nil {
			add(*change.OldPath, subject.FileDeleted)
		}
		if change.Type == subject.FileRenamed || change.Type == subject.FileUntracked {
			change.Type = subject.FileAdded
		}
		add(change.Path, change.Type)
	}
	slices.SortStableFunc(files, func(a, b sidecar.RecordedFile) int { return strings.Compare(a.Path, b.Path) })
	return files
}

func (t Target) openLeaf(id specdoc.TaskID) (*edit, *specdoc.Task, error) {
	e, err := t.open()
	if err != nil {
		return nil, nil, err
	}
	task, path := e.Plan.Task(id), e.PathOf(sidecar.Tasks)
	switch {
	case task == nil:
		err = text.Errorf(path, 0, "there is no task %q; give its number, such as 2.1, or line:N if it has none", id)
	case !task.Leaf():
		err = text.Errorf(path, task.Line,
			"task %s has tasks below it; name one of those, such as %s", id, task.Children[0].ID)
	default:
		return e, task, nil
	}
	e.unlock()
	return nil, nil, err
}

// lapsedApproval describes the first approval that is no longer in force, and is empty if there is
// none.
func (e *edit) lapsedApproval() string {
	lapsed := e.State.Lapsed()
	if len(lapsed) == 0 {
		return ""
	}
	return fmt.Sprintf(
		"the %s approval is no longer in force; undo the edit, or run specjudge spec approve %s --stage %[1]s",
		lapsed[0], e.Name)
}

func (e *edit) newRecord(idPrefix string, task *specdoc.Task, tree verify.ComparisonResult, now time.Time) *sidecar.Record {
	context := &sidecar.SpecContext{Fingerprint: task.Fingerprint(), TaskText: task.Text}
	for _, stage := range e.State.Approved() {
		switch hash := e.State.ApprovedHash(stage); stage {
		case sidecar.Design:
			context.DesignHash = hash
		case sidecar.Tasks:
			context.PlanHash = hash
		default:
			context.DocumentHash = hash
		}
	}
	dirty := len(verify.ProductChanges(tree.Changes)) > 0
	record := &sidecar.Record{
		SchemaVersion: "1.0.0", RunID: idPrefix + verify.NewUUID(), SpecName: e.Name,
		TaskID: task.ID, Runner: sidecar.LocalUser,
		Repository:   sidecar.Repository{DirtyBefore: dirty, DirtyAfter: dirty},
		ChangedFiles: []sidecar.RecordedFile{}, Commands: []sidecar.RecordedCommand{}, Skipped: true,
		Violations: []string{}, Warnings: []string{}, EvaluatedAt: jsonfile.Timestamp(now), Context: context,
	}
	if tree.HeadSHA != nil {
		record.Repository.HeadBefore, record.Repository.HeadAfter = string(*tree.HeadSHA), string(*tree.HeadSHA)
	}
	folder := sidecar.EvidenceFolder(e.Name) + "/" + sidecar.FileName(string(task.ID))
	record.Path = folder + "/" + record.RunID + ".json"
	return record
}

// save ticks last, so that a crash never leaves a tick without its record, and
// takes the record back if the tick fails.
func (e *edit) save(record *sidecar.Record, task *specdoc.Task, now time.Time) error {
	path := e.workspace.Path(record.Path)
	if err := jsonfile.Create(path, record); err != nil {
		return err
	}
	if !record.Accepted() || task.Done() {
		return nil
	}
	err := e.tick(task, now)
	if err != nil {
		os.Remove(path)
	}
	return err
}

func (e *edit) tick(task *specdoc.Task, now time.Time) error {
	plan := e.Documents[sidecar.Tasks]
	ticked, ok := specdoc.Tick(plan.Data, task)
	if !ok {
		return Refusal{text.Errorf(plan.Path, task.Line,
			"cannot tick a box in this encoding; save the file as UTF-8")}
	}
	if slices.Contains(e.State.Approved(), sidecar.Tasks) {
		if specdoc.PlanHash(ticked) != specdoc.PlanHash(plan.Data) {
			return Refusal{text.Errorf(plan.Path, task.Line,
				"[%s] is part of the approved plan, so a tick would undo the approval; "+
					"write [ ] and approve the tasks again", task.Box)}
		}
		if err := e.addPlanHash(now); err != nil {
			return err
		}
	}
	return fsutil.WriteFile(e.workspace.Path(plan.Path), ticked)
}

// addPlanHash adds the plan hash to an approval that has only the hash of the exact bytes,
// which a tick would change. The approval stays in force even if the tick then fails.
func (e *edit) addPlanHash(now time.Time) error {
	approval := e.State.Approvals[sidecar.Tasks]
	if approval.PlanHash != "" {
		return nil
	}
	file, err := e.stateFile(sidecar.Tasks, now)
	if err != nil {
		return err
	}
	file.setPlanHash(approval.CurrentPlan)
	return file.save(now)
}
