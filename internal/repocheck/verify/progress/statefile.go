package progress

import (
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// A stateFile edits the JSON in place, so that fields of other tools survive.
type stateFile struct {
	path   string
	state  *sidecar.State
	fields *jsonfile.Fields
}

// stateFile opens the spec's state, or starts one in which this stage comes first.
func (e *edit) stateFile(first sidecar.Stage, now time.Time) (stateFile, error) {
	path := e.workspace.Path(sidecar.StatePath(e.Name))
	if e.State != nil {
		content, err := text.ReadFile(path, text.MaxDocument)
		return stateFile{path, e.State, jsonfile.Edit([]byte(content))}, err
	}
	state := &sidecar.State{
		Type: sidecar.FeatureSpec, Workflow: sidecar.RequirementsFirst,
		Approvals: map[sidecar.Stage]*sidecar.Approval{},
	}
	if e.Type == sidecar.BugfixSpec {
		state.Type = e.Type
	}
	if first == sidecar.Design {
		state.Workflow = sidecar.DesignFirst
	}
	e.State = state
	file := stateFile{path, state, jsonfile.Edit(nil)}
	for _, field := range [][2]string{
		{"schemaVersion", "1.0.0"}, {"specName", e.Name},
		{"specType", string(state.Type)}, {"workflowMode", string(state.Workflow)},
		{"origin", "existing-kiro-workspace"}, {"status", ""},
		{"createdAt", jsonfile.Timestamp(now)}, {"updatedAt", ""},
	} {
		file.fields.Set(field[0], field[1])
	}
	for _, stage := range state.Stages() {
		state.Approvals[stage] = &sidecar.Approval{File: e.PathOf(stage)}
		file.setStatus(stage, sidecar.Draft)
		file.stage(stage).Set("file", e.PathOf(stage))
		file.clear(stage)
	}
	return file, nil
}

func (f stateFile) stage(stage sidecar.Stage) *jsonfile.Fields {
	return f.fields.Child("stages").Child(string(stage))
}

func (f stateFile) setStatus(stage sidecar.Stage, status sidecar.StageStatus) {
	f.state.Approvals[stage].Status = status
	f.stage(stage).Set("status", status)
}

func (f stateFile) setPlanHash(hash specdoc.Hash) {
	entry := f.stage(sidecar.Tasks)
	entry.Set("approvedPlanHash", hash)
	entry.Set("hashAlgorithm", "sha256")
	entry.Set("hashSemanticsVersion", "2")
}

func (f stateFile) clear(stage sidecar.Stage) {
	f.setStatus(stage, sidecar.Draft)
	entry := f.stage(stage)
	entry.Set("approvedAt", nil)
	entry.Set("approvedHash", nil)
	for _, key := range []string{"approvedPlanHash", "hashAlgorithm", "hashSemanticsVersion"} {
		entry.Delete(key)
	}
}

// clearAfter clears the approved stages that need this one, and lists them.
func (f stateFile) clearAfter(stage sidecar.Stage) (cleared []sidecar.Stage) {
	for _, later := range f.state.Approved() {
		if slices.Contains(f.state.Prerequisites(later), stage) {
			f.clear(later)
			cleared = append(cleared, later)
		}
	}
	return cleared
}

// deriveStatuses derives every status from the approvals, and gives the first stage without one.
func (f stateFile) deriveStatuses() (next sidecar.Stage) {
	for _, stage := range slices.Backward(f.state.Stages()) {
		if f.state.Approvals[stage].Status == sidecar.Approved {
			continue
		}
		next = stage
		f.setStatus(stage, sidecar.Draft)
		if len(f.state.Unapproved(stage)) > 0 {
			f.setStatus(stage, sidecar.Blocked)
		}
	}
	switch {
	case next == "":
		f.fields.Set("status", "READY_FOR_IMPLEMENTATION")
	case f.state.Workflow == sidecar.Quick:
		f.fields.Set("status", "READY_FOR_REVIEW")
	default:
		f.fields.Set("status", strings.ToUpper(string(next))+"_DRAFT")
	}
	return next
}

func (f stateFile) save(now time.Time) error {
	f.fields.Set("updatedAt", jsonfile.Timestamp(now))
	return jsonfile.Write(f.path, f.fields)
}
