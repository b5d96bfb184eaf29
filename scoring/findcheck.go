package scoring

import (
	"fmt"
	"slices"
	"strings"
)

// FindCheck resolves a check's full name, or any tail of it that only one check has ("AC1.I2"),
// in any letter case. The spec's own label may stand for a story or a criterion ("STRIPE-01.I2").
func (e *Evaluation) FindCheck(name string) (CheckRef, error) {
	wanted := strings.ToUpper(strings.TrimSpace(name))
	if _, found := e.Check(CheckRef(wanted)); found {
		return CheckRef(wanted), nil
	}
	var first CheckRef
	var matches []CheckRef
	for entry := range e.AllChecks() {
		if first == "" {
			first = entry.Ref
		}
		if full := strings.ToUpper(string(entry.Ref)); full == wanted || strings.HasSuffix(full, "."+wanted) {
			matches = append(matches, entry.Ref)
		}
	}
	if len(matches) == 0 {
		matches = e.checksLabelled(wanted)
	}
	const shown = 6
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) == 0:
		return "", fmt.Errorf("unknown check %q; name one of this evaluation's checks, such as %s", name, first)
	case len(matches) > shown:
		matches = append(matches[:shown], "…")
	}
	return "", fmt.Errorf("check %q is ambiguous; give its full name: %s", name, join(matches))
}

// checksLabelled finds the checks that a name means in the spec's own labels.
// A criterion with no check after it means all of its checks.
func (e *Evaluation) checksLabelled(name string) []CheckRef {
	var matches []CheckRef
	for _, story := range e.JudgedStories() {
		for _, ac := range story.ACs {
			for _, criterion := range labelledNames(story, ac) {
				id, found := strings.CutPrefix(name+".", strings.ToUpper(criterion)+".")
				if found {
					matches = append(matches, checksCalled(story, ac, strings.TrimSuffix(id, "."))...)
				}
			}
		}
	}
	return slices.Compact(matches)
}

// labelledNames are the names of a criterion that use a label.
func labelledNames(story Story, ac AC) []string {
	var names []string
	if ac.Label != "" {
		names = append(names, ac.Label, string(story.ID)+"."+ac.Label)
	}
	if story.Label != "" {
		names = append(names, story.Label+"."+string(ac.ID))
	}
	if story.Label != "" && ac.Label != "" {
		names = append(names, story.Label+"."+ac.Label)
	}
	return names
}

// checksCalled gives the criterion's check with an id, or all of them for an empty id.
func checksCalled(story Story, ac AC, id string) []CheckRef {
	var refs []CheckRef
	for _, check := range ac.Checks {
		if id == "" || strings.EqualFold(id, string(check.ID)) {
			refs = append(refs, story.ID.Requirement(ac.ID).Check(check.ID))
		}
	}
	return refs
}
