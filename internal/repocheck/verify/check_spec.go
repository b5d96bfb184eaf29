package verify

import (
	"fmt"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// This file holds the rules about a spec's documents and approvals.

func missingDocuments(t *target) (found []finding) {
	for _, stage := range []sidecar.Stage{t.Type.Document(), sidecar.Design, sidecar.Tasks} {
		if t.Type != sidecar.UnknownSpec && !t.Has(stage) {
			found = append(found, finding{
				message: fmt.Sprintf("The %s spec %s has no %s.md.", t.Type, t.Name, stage),
				path:    t.PathOf(stage),
				facts:   facts{"specType": t.Type, "missingFile": string(stage) + ".md"},
			})
		}
	}
	return found
}

func invalidPolicy(t *target) []finding {
	if t.policy.Fault == nil {
		return nil
	}
	return []finding{{
		message: fmt.Sprintf("The policy was dropped for the defaults: %v.", t.policy.Fault),
		path:    t.policy.Path,
		facts:   facts{"code": t.policy.FaultCode},
	}}
}

func modifiedStages(t *target) (found []finding) {
	for _, stage := range t.State.Approved() {
		approval, what := t.State.Approvals[stage], "was edited after"
		if !approval.Modified() {
			continue
		}
		if approval.Current == "" {
			what = "is gone since"
		}
		found = append(found, finding{
			message: fmt.Sprintf("The %s document %s its approval of %s.", stage, what, approval.At),
			path:    approval.File,
			facts: facts{
				"stage": stage, "approvedHash": approval.Hash,
				"currentHash": orNull(approval.Current), "approvedAt": approval.At,
			},
		})
	}
	return found
}

func invalidPrerequisites(t *target) (found []finding) {
	for _, stage := range t.State.Approved() {
		key, earlier, fault := "prerequisites", t.State.ModifiedPrerequisites(stage), "edited since approval"
		listed := t.State.Prerequisites(stage)
		if len(earlier) == 0 {
			key, earlier, fault = "unapprovedPrerequisites", t.State.Unapproved(stage), "not approved"
			listed = earlier
		}
		if len(earlier) > 0 {
			found = append(found, finding{
				message: fmt.Sprintf("The %s stage is approved, but builds on %s (%s).",
					stage, joinNames(earlier), fault),
				path:  t.State.Approvals[stage].File,
				facts: facts{"stage": stage, key: listed},
			})
		}
	}
	return found
}

// atTask is a finding on a task's line, whose message starts with the task.
func (t *target) atTask(task *specdoc.Task, supporting facts, format string, args ...any) finding {
	return finding{
		message: fmt.Sprintf("Task %s (%s) %s.", task.ID, task.Title, fmt.Sprintf(format, args...)),
		path:    t.PathOf(sidecar.Tasks), line: task.Line, task: task.ID, facts: supporting,
	}
}

func ticksBeforeApproval(t *target) (found []finding) {
	if t.State == nil {
		return nil
	}
	status := t.State.Approvals[sidecar.Tasks].Status
	for _, task := range t.Plan.Tasks {
		if task.Done() && status != sidecar.Approved {
			supporting := facts{"tasksStageStatus": status}
			found = append(found, t.atTask(task, supporting, "is ticked, but the plan's status is %s", status))
		}
	}
	return found
}

func rewrittenPlan(t *target) []finding {
	change, edited := t.editedPlan()
	if !edited || t.basePlan == "" || t.basePlan == specdoc.PlanHash(t.Documents[sidecar.Tasks].Data) {
		return nil
	}
	return []finding{{
		message: "The change edits the plan itself, not just its checkboxes.",
		path:    change.Path,
		facts:   facts{"comparison": t.session.Label, "changeType": change.Type},
	}}
}

// unimplemented lists the requirements that no task refers to, by their own id or that of a
// criterion.
func (t *target) unimplemented() (requirements []*specdoc.Requirement) {
	referred := map[specdoc.ID]bool{}
	for _, reference := range t.Plan.References {
		if owner := t.Catalogue.Owner(reference.ID); owner != nil {
			// A requirement's own id counts even where another's criterion has taken it.
			referred[owner.ID], referred[reference.ID] = true, true
		}
	}
	for _, requirement := range t.Catalogue.Requirements {
		if !referred[requirement.ID] {
			requirements = append(requirements, requirement)
		}
	}
	return requirements
}

func unimplementedRequirements(t *target) (found []finding) {
	if !t.Has(sidecar.Tasks) {
		return nil
	}
	for _, r := range t.unimplemented() {
		name := r.Written
		if r.Title != "" {
			name += " (" + r.Title + ")"
		}
		found = append(found, finding{
			message: fmt.Sprintf("No task refers to requirement %s.", name),
			path:    t.PathOf(sidecar.Requirements), line: r.Line, requirement: r.Written,
			facts: facts{"canonicalId": r.ID, "criteria": r.Criteria},
		})
	}
	return found
}

func (t *target) linkedTasks() (linked int) {
	for _, task := range t.Plan.Tasks {
		if len(t.Plan.ReferencesOf(task)) > 0 {
			linked++
		}
	}
	return linked
}

func unlinkedTasks(t *target) (found []finding) {
	linked := t.Plan.LinkedIDs()
	if linked == 0 || len(t.Catalogue.Requirements) == 0 {
		return nil
	}
	for _, task := range t.Plan.Tasks {
		if task.Leaf() && len(t.Plan.ReferencesOf(task)) == 0 && !task.Chore() {
			supporting := facts{"linkedTasks": linked, "totalTasks": len(t.Plan.Tasks)}
			found = append(found, t.atTask(task, supporting, "refers to no requirement"))
		}
	}
	return found
}

func danglingReferences(t *target) (found []finding) {
	const maxKnownIDs = 20
	known := t.Catalogue.Written[:min(maxKnownIDs, len(t.Catalogue.Written))]
	for _, reference := range t.Plan.References {
		if len(known) == 0 || t.Catalogue.Owner(reference.ID) != nil {
			continue
		}
		f := finding{
			message: fmt.Sprintf("Task %s refers to %q, which is not in requirements.md.",
				reference.Task, reference.Written),
			path: t.PathOf(sidecar.Tasks), line: reference.Line,
			task: reference.Task, requirement: reference.Written,
			facts: facts{
				"reference": reference.Written, "canonical": orNull(reference.ID),
				"method": reference.Method, "knownIds": known,
			},
		}
		if reference.Method == specdoc.KeywordRef {
			f.fixedSeverity, f.heuristic = sidecar.Warning, true
		}
		found = append(found, f)
	}
	return found
}

func prematureParents(t *target) (found []finding) {
	for _, task := range t.Plan.Tasks {
		if !task.Done() {
			continue
		}
		if unfinished := task.Unfinished(); len(unfinished) > 0 {
			supporting := facts{"incompleteChildren": unfinished}
			found = append(found, t.atTask(task, supporting, "is ticked ahead of %s", joinNames(unfinished)))
		}
	}
	return found
}

func absentDesignPaths(t *target) (found []finding) {
	workspace := t.session.workspace
	for _, reference := range t.DesignPaths {
		if !workspace.Exists(reference.Path) && !workspace.Exists(sidecar.SpecFolder(t.Name)+"/"+reference.Path) {
			found = append(found, finding{
				message: fmt.Sprintf("The design names %s, which does not exist.", reference.Path),
				path:    t.PathOf(sidecar.Design), line: reference.Line,
				facts: facts{"referencedPath": reference.Path, "method": reference.Method},
			})
		}
	}
	return found
}
