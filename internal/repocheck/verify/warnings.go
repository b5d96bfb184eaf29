package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// warnings lists what no rule reports but a person should know. The rules stay
// those of SpecBridge, so these are printed beside the report.
func (s *session) warnings() []string {
	var warnings []string
	for _, t := range s.selected {
		warnings = append(warnings, t.warnings()...)
	}
	return append(warnings, s.changeWarnings()...)
}

// warnings names the parts of a spec that were skipped or may be misread.
func (t *target) warnings() (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	requirements, tasks := t.PathOf(sidecar.Requirements), t.PathOf(sidecar.Tasks)
	if t.StateFault != nil {
		warn("%v; %s counts as unmanaged, so its approval rules are off until the state is mended",
			t.StateFault, t.Name)
	}
	for _, r := range t.Catalogue.Dropped {
		warn(`%s:%d: this heading is dropped, because %q is no requirement id; write it as "Requirement 3: Title"`,
			requirements, r.Line, r.Written)
	}
	const noBreakSpace = "%s:%d: this line is no %s, because of a no-break space; retype its spaces"
	for _, line := range t.Catalogue.Lookalikes {
		warn(noBreakSpace, requirements, line, "heading or criterion")
	}
	for _, line := range t.Plan.Lookalikes {
		warn(noBreakSpace, tasks, line, "task")
	}
	for _, task := range t.Plan.Tasks {
		last := t.Plan.LastTask(task.ID)
		if last != task && t.Evidence.Latest(task.ID) != nil {
			warn("%s:%d: task %s is also on line %d, and its evidence is held to that one; renumber one",
				tasks, task.Line, task.ID, last.Line)
		}
	}
	for _, err := range t.Evidence.Skipped {
		warn("%v; the record is skipped", err)
	}
	return warnings
}

// changeWarnings names the edits by which a change could weaken its own checks.
func (s *session) changeWarnings() (warnings []string) {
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
	movedAway = append(movedAway, s.movedOut...)
	movedAway = slices.DeleteFunc(movedAway, func(path string) bool { return !isProtected(path) })
	warn := func(paths []string, what string) {
		if len(paths) > 0 {
			warnings = append(warnings, what+": "+joinNames(paths))
		}
	}
	warn(policies, "the change edits a policy, so it may loosen its own checks")
	warn(evidence, "the change edits evidence, which no rule protects")
	warn(movedAway, "a protected file was renamed to an unprotected path, which SBV006 does not report")
	return warnings
}
