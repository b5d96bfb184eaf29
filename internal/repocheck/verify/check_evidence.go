package verify

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// This file holds the rules about the evidence that tasks were done.

// doneLeaves yields each ticked task without subtasks, with its newest accepted record or nil.
func (t *target) doneLeaves() iter.Seq2[*specdoc.Task, *sidecar.Record] {
	return func(yield func(*specdoc.Task, *sidecar.Record) bool) {
		for _, task := range t.Plan.Tasks {
			if task.Done() && task.Leaf() && !yield(task, t.Evidence.Latest(task.ID)) {
				return
			}
		}
	}
}

func tasksWithoutEvidence(t *target) (found []finding) {
	for task, record := range t.doneLeaves() {
		supporting := facts{
			"evidenceRequired": t.policy.RequireEvidence, "checkboxState": task.Box,
			"invalidRecordsOnly": record != nil,
		}
		switch record.Validity() {
		case sidecar.Missing:
			found = append(found, t.atTask(task, supporting, "is ticked, but has no accepted record"))
		case sidecar.Invalid:
			found = append(found, t.atTask(task, supporting, "is ticked, but its record %s is invalid", record.Path))
		default:
		}
	}
	return found
}

func staleEvidence(t *target) []finding { return t.staleTasks(false) }

func outdatedEvidence(t *target) []finding { return t.staleTasks(true) }

// staleTasks finds the tasks whose evidence went stale: through a newer approval of the spec
// if specChanged is set, and otherwise for any other reason.
func (t *target) staleTasks(specChanged bool) (found []finding) {
	for task, record := range t.doneLeaves() {
		var reasons []sidecar.Staleness
		var messages []string
		for _, reason := range orZero(record).Stale {
			if reason.SpecChanged == specChanged {
				reasons = append(reasons, reason)
				messages = append(messages, reason.Message)
			}
		}
		if len(reasons) > 0 {
			found = append(found, t.atTask(task, facts{
				"runId": record.RunID, "evidenceStatus": record.Status,
				"manualAcceptance": record.Status == sidecar.ManuallyAccepted,
				"reasons":          reasons, "evaluatedAt": record.EvaluatedAt,
			}, "has stale evidence: %s", strings.Join(messages, "; ")))
		}
	}
	return found
}

func untestedTasks(t *target) (found []finding) {
	for task, record := range t.doneLeaves() {
		byRequirement := slices.ContainsFunc(t.Plan.ReferencesOf(task), func(r specdoc.Reference) bool {
			return orZero(t.Catalogue.Owner(r.ID)).MentionsTests
		})
		needsTest := task.MentionsTests || byRequirement
		if record.Validity() != sidecar.Valid || !needsTest || record.HasTest() {
			continue
		}
		commands := []string{}
		for _, command := range record.Commands {
			commands = append(commands, command.Name)
		}
		found = append(found, t.atTask(task, facts{
			"taskMentionsTests": task.MentionsTests, "requirementMentionsTests": byRequirement,
			"evidenceRunId": record.RunID, "recordedCommands": commands, "testEvidenceRequired": t.policy.RequireTested,
		}, "calls for tests, but its record shows none"))
	}
	return found
}

func unrecordedChanges(t *target) (found []finding) {
	if len(t.Evidence.ValidLatest()) == 0 {
		return nil
	}
	recorded := map[string]bool{}
	for _, record := range t.Evidence.Valid() {
		for _, file := range record.ChangedFiles {
			recorded[file.Path] = true
		}
	}
	for _, change := range ProductChanges(t.own) {
		if !recorded[change.Path] {
			found = append(found, atChange(change, "no valid record of "+t.Name+" lists it"))
		}
	}
	return found
}

func escapingEvidence(t *target) (found []finding) {
	for _, record := range t.Evidence.Records {
		if paths := record.EscapingPaths(); len(paths) > 0 {
			found = append(found, finding{
				message: fmt.Sprintf("The record %s lists paths outside the repository: %s.",
					record.Path, joinNames(paths)),
				task:  record.Owner,
				facts: facts{"runId": record.RunID, "paths": paths},
			})
		}
	}
	return found
}
