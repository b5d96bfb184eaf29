package sidecar

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

type (
	// A Stage is a document that gets approved.
	Stage string
	// A StageStatus is what the state file says of a stage.
	StageStatus string
	// A Workflow decides which stage needs which.
	Workflow string
)

// The stages, their statuses and the workflows.
const (
	Requirements Stage = "requirements"
	Bugfix       Stage = "bugfix"
	Design       Stage = "design"
	Tasks        Stage = "tasks"

	Blocked  StageStatus = "blocked"
	Draft    StageStatus = "draft"
	Approved StageStatus = "approved"

	RequirementsFirst Workflow = "requirements-first"
	DesignFirst       Workflow = "design-first"
	Quick             Workflow = "quick"
)

// A State holds a managed spec's approvals.
type State struct {
	Type      SpecType
	Workflow  Workflow
	Approvals map[Stage]*Approval
}

// An Approval is one stage's entry, approved or not.
type Approval struct {
	Status         StageStatus
	File           string
	At             string
	Hash, PlanHash specdoc.Hash

	// Current and CurrentPlan are the hashes of the file now, if it was approved and is there.
	Current, CurrentPlan specdoc.Hash
}

// StatePath is where a spec's state is, if it has one.
func StatePath(spec string) string { return ".specbridge/state/specs/" + spec + ".json" }

// Stages are in the workflow's order.
func (s *State) Stages() []Stage {
	if s.Workflow == DesignFirst {
		return []Stage{Design, s.Type.Document(), Tasks}
	}
	return []Stage{s.Type.Document(), Design, Tasks}
}

// Prerequisites are the stages to approve before this one.
func (s *State) Prerequisites(stage Stage) []Stage {
	if s.Workflow == Quick && stage != Tasks {
		return nil
	}
	return s.Stages()[:slices.Index(s.Stages(), stage)]
}

// Modified reports whether the file is no longer the one that was approved.
func (a *Approval) Modified() bool {
	// Ticking a task changes the hash of tasks.md, but not its plan hash.
	samePlan := a.PlanHash != "" && a.CurrentPlan == a.PlanHash
	return a.Status == Approved && a.Current != a.Hash && !samePlan
}

// ModifiedPrerequisites are the modified prerequisites of a stage that is not modified itself.
func (s *State) ModifiedPrerequisites(stage Stage) []Stage {
	if s.Approvals[stage].Modified() {
		return nil
	}
	return slices.DeleteFunc(s.Prerequisites(stage), func(other Stage) bool { return !s.Approvals[other].Modified() })
}

// Unapproved are the prerequisites whose status is not approved.
func (s *State) Unapproved(stage Stage) []Stage {
	return slices.DeleteFunc(s.Prerequisites(stage), func(other Stage) bool {
		return s.Approvals[other].Status == Approved
	})
}

// InForce reports whether a stage is approved, and neither it nor a prerequisite was edited
// since. The state may be nil, as it is for an unmanaged spec.
func (s *State) InForce(stage Stage) bool {
	if s == nil {
		return false
	}
	approval := s.Approvals[stage]
	return approval.Status == Approved && !approval.Modified() && len(s.ModifiedPrerequisites(stage)) == 0
}

// Approved lists the stages with that status, in force or not.
func (s *State) Approved() []Stage {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(s.Stages(), func(stage Stage) bool { return s.Approvals[stage].Status != Approved })
}

// Lapsed lists the approved stages that are not in force.
func (s *State) Lapsed() []Stage { return slices.DeleteFunc(s.Approved(), s.InForce) }

func (w Workspace) readState(spec string) (*State, error) {
	state, err := readJSON(w, StatePath(spec), func(doc jsonfile.Value) *State { return decodeState(doc, spec) })
	for _, stage := range state.Approved() {
		approval := state.Approvals[stage]
		if data, err := w.ReadInside(approval.File); err == nil {
			approval.Current = specdoc.FileHash(data)
			if stage == Tasks {
				approval.CurrentPlan = specdoc.PlanHash(data)
			}
		}
	}
	return state, err
}

// ReadInside reads a document, unless its path leads out of the workspace.
func (w Workspace) ReadInside(name string) ([]byte, error) {
	if relative, err := filepath.Rel(w.Root, w.Path(name)); err != nil || !filepath.IsLocal(relative) {
		return nil, text.Errorf(name, 0, "this lies outside the workspace; name a file in the spec's folder")
	}
	return text.ReadBytes(w.Path(name), text.MaxDocument)
}

func decodeState(doc jsonfile.Value, spec string) *State {
	checkVersion(doc.Get("schemaVersion"))
	jsonfile.OneOf(doc.Get("specName"), spec)
	jsonfile.OneOf(doc.Optional("origin"), "created-by-specbridge", "existing-kiro-workspace")
	jsonfile.OneOf(doc.Get("status"),
		"REQUIREMENTS_DRAFT", "REQUIREMENTS_APPROVED", "BUGFIX_DRAFT", "BUGFIX_APPROVED",
		"DESIGN_DRAFT", "DESIGN_APPROVED", "TASKS_DRAFT", "READY_FOR_REVIEW", "READY_FOR_IMPLEMENTATION")
	decodeTime(doc.Get("createdAt"))
	decodeTime(doc.Get("updatedAt"))
	state := &State{
		Type:      jsonfile.OneOf(doc.Get("specType"), FeatureSpec, BugfixSpec),
		Workflow:  jsonfile.OneOf(doc.Get("workflowMode"), RequirementsFirst, DesignFirst, Quick),
		Approvals: map[Stage]*Approval{},
	}
	stages := doc.Get("stages")
	for _, stage := range state.Stages() {
		state.Approvals[stage] = decodeApproval(stages.Get(string(stage)))
	}
	if stages.Optional(string(Requirements)).Given() && stages.Optional(string(Bugfix)).Given() {
		stages.Faultf("must not hold both requirements and bugfix")
	}
	return state
}

func decodeTime(v jsonfile.Value) string {
	return v.Matching("a time like 2025-03-03T09:00:00.000Z", func(s string) bool {
		_, err := time.Parse(time.RFC3339, s)
		return err == nil
	})
}

func decodeHash(v jsonfile.Value) specdoc.Hash {
	return specdoc.Hash(v.Matching("64 lowercase hex digits", isHash))
}

func decodeApproval(v jsonfile.Value) *Approval {
	approval := &Approval{
		Status:   jsonfile.OneOf(v.Get("status"), Blocked, Draft, Approved),
		File:     v.Get("file").NonEmpty(),
		At:       decodeTime(v.Get("approvedAt").Nullable()),
		Hash:     decodeHash(v.Get("approvedHash").Nullable()),
		PlanHash: decodeHash(v.Optional("approvedPlanHash").Nullable()),
	}
	jsonfile.OneOf(v.Optional("hashAlgorithm"), "sha256")
	v.Optional("hashSemanticsVersion").Text()
	switch approved := approval.Status == Approved; {
	case approved && (approval.At == "" || approval.Hash == ""):
		v.Faultf("is approved, so it needs approvedAt and approvedHash")
	case !approved && (approval.At != "" || approval.Hash != "" || approval.PlanHash != ""):
		v.Faultf("is not approved, so its time and hashes must be null")
	}
	return approval
}
