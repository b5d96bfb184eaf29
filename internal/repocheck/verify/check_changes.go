package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// This file holds the rules about changed files.

// atChange is a finding on a changed file.
func atChange(change Change, problem string) finding {
	return finding{
		message: fmt.Sprintf("The file is %s, but %s.", change.Type, problem),
		path:    change.Path,
		facts:   facts{"changedPath": change.Path, "changeType": change.Type},
	}
}

func unavailableComparison(s *session) []finding {
	if s.Unavailable == nil {
		return nil
	}
	return []finding{{
		message: fmt.Sprintf("Cannot compare %s: %v.", s.Label, s.Unavailable),
		facts:   facts{"reason": s.Unavailable.Reason, "shallowClone": s.Unavailable.Shallow, "comparison": s.Label},
	}}
}

// outsideAreas lists the product's changes that match none of the areas, and none when there is no area.
func outsideAreas(areas []sidecar.Glob, changes []Change) []Change {
	return slices.DeleteFunc(ProductChanges(changes), func(change Change) bool {
		return len(areas) == 0 || len(sidecar.Matching(areas, change.Path)) > 0
	})
}

func changesOutsideAreas(t *target) (found []finding) {
	if t.session.options.Select != Single {
		return nil
	}
	for _, change := range outsideAreas(t.policy.ImpactAreas, t.own) {
		f := atChange(change, "lies outside "+joinNames(t.policy.ImpactAreas))
		f.facts["declaredImpactAreas"] = t.policy.ImpactAreas
		found = append(found, f)
	}
	return found
}

// protected returns the built-in protected globs, with those of the config and the policies
// if any spec is selected.
func (s *session) protected() []sidecar.Glob {
	globs := []sidecar.Glob{".kiro/**", ".specbridge/state/**", sidecar.ConfigPath, ".git/**"}
	if len(s.selected) > 0 {
		globs = append(globs, s.config.Protected...)
	}
	for _, t := range s.selected {
		globs = append(globs, t.policy.Protected...)
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}

// ownerOf is the spec whose folder holds the path, or whose state or policy it is.
func ownerOf(path string) string {
	if rest, ok := strings.CutPrefix(path, sidecar.SpecsFolder+"/"); ok && strings.Contains(rest, "/") {
		name, _, _ := strings.Cut(rest, "/")
		return name
	}
	name := strings.TrimSuffix(path[strings.LastIndexByte(path, '/')+1:], ".json")
	if path == sidecar.StatePath(name) || path == sidecar.PolicyPath(name) {
		return name
	}
	return ""
}

func protectedChanges(s *session) (found []finding) {
	globs, selected := s.protected(), s.selectedNames()
	for _, change := range s.Changes {
		matched := sidecar.Matching(globs, change.Path)
		if len(matched) == 0 {
			continue
		}
		f := atChange(change, "matches the protected "+joinNames(matched))
		f.facts = facts{"matchedPatterns": matched, "changeType": change.Type, "selectedSpecs": selected}
		owner := ownerOf(change.Path)
		if _, exempt := slices.BinarySearch(selected, owner); exempt {
			f.message = fmt.Sprintf("The file is %s, which is allowed: it belongs to the spec being verified.",
				change.Type)
			f.facts = facts{
				"matchedPatterns": matched, "exempt": true,
				"note": "Edits to the spec's own files are judged by the approval rules.",
			}
			f.spec, f.fixedSeverity = owner, sidecar.Info
		} else if strings.HasPrefix(change.Path, ".git/") {
			f.fixedSeverity = sidecar.Error
		}
		found = append(found, f)
	}
	return found
}

// unmapped lists the product's changes that no spec claims.
func (s *session) unmapped() (changes []Change) {
	for i, claimants := range s.claimants {
		if len(claimants) == 0 {
			changes = append(changes, s.Changes[i])
		}
	}
	return ProductChanges(changes)
}

func unmappedChanges(s *session) (found []finding) {
	for _, change := range s.unmapped() {
		found = append(found, atChange(change, "no spec claims it"))
	}
	return found
}

func ambiguousChanges(s *session) (found []finding) {
	for i, claimants := range s.claimants {
		if len(claimants) < 2 {
			continue
		}
		names := make([]string, len(claimants))
		for j, spec := range claimants {
			names[j] = spec.Name
		}
		found = append(found, finding{
			message: fmt.Sprintf("%d specs claim the file: %s.", len(names), joinNames(names)),
			path:    s.Changes[i].Path,
			facts:   facts{"specs": claimants},
		})
	}
	return found
}
