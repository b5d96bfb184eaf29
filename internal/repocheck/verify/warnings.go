package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// warnings name what the rules pass over in silence, as SpecBridge's do.
func (s *session) warnings() []string {
	var warnings []string
	for _, t := range s.selected {
		if t.StateFault != nil {
			warnings = append(warnings, fmt.Sprintf("%v; %s counts as unmanaged, so its approval rules are off until the state is mended", t.StateFault, t.Name))
		}
		for _, r := range t.Catalogue.Dropped {
			warnings = append(warnings, fmt.Sprintf(`%s:%d: this heading is dropped, because %q is no requirement id; write it as "Requirement 3: Title"`, t.PathOf(sidecar.Requirements), r.Line, r.Written))
		}
		hidden := func(stage sidecar.Stage, what string, lines []int) {
			for _, line := range lines {
				warnings = append(warnings, fmt.Sprintf("%s:%d: this line is no %s, because of a no-break space; retype its spaces", t.PathOf(stage), line, what))
			}
		}
		hidden(sidecar.Requirements, "heading or criterion", t.Catalogue.Lookalikes)
		hidden(sidecar.Tasks, "task", t.Plan.Lookalikes)
		for _, task := range t.Plan.Tasks {
			if last := t.Plan.Evidenced(task.ID); last != task && t.Evidence.Deciding(task.ID) != nil {
				warnings = append(warnings, fmt.Sprintf("%s:%d: task %s is also on line %d, and its evidence is held to that one; renumber one", t.PathOf(sidecar.Tasks), task.Line, task.ID, last.Line))
			}
		}
		for _, err := range t.Evidence.Skipped {
			warnings = append(warnings, fmt.Sprintf("%v; the record is skipped", err))
		}
	}
	var policies, evidence, movedAway []string
	globs := s.protected()
	isProtected := func(path string) bool { return len(sidecar.Matching(globs, path)) > 0 }
	for _, change := range s.Changes {
		switch {
		case strings.HasPrefix(change.Path, ".specbridge/policies/"), change.Path == s.options.Policy:
			policies = append(policies, change.Path)
		case strings.HasPrefix(change.Path, ".specbridge/evidence/"):
			evidence = append(evidence, change.Path)
		}
		if change.Type == subject.FileRenamed && change.OldPath != nil && !isProtected(change.Path) {
			movedAway = append(movedAway, *change.OldPath)
		}
	}
	movedAway = slices.DeleteFunc(append(movedAway, s.movedOut...), func(path string) bool { return !isProtected(path) })
	warn := func(paths []string, what string) {
		if len(paths) > 0 {
			warnings = append(warnings, what+": "+list(paths))
		}
	}
	warn(policies, "the change edits a policy, so it may loosen its own checks")
	warn(evidence, "the change edits evidence, which no rule protects")
	warn(movedAway, "a protected file was renamed to an unprotected path, which SBV006 does not report")
	return warnings
}
