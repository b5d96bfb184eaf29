package verify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// A claim is one reason why a changed file belongs to a spec.
type claim struct {
	// change indexes the run's changes.
	change int
	// via is the reason, as the report words it.
	via string
}

// claimsOf finds the changes that belong to a spec. It looks up each path that the spec
// names in the sorted changes, so the time does not grow with specs times files.
func claimsOf(spec *sidecar.Spec, evidence []*sidecar.Record, changes []Change) []claim {
	var claims []claim
	seen := map[claim]bool{}
	add := func(i int, via string) {
		c := claim{i, via}
		if !seen[c] {
			seen[c] = true
			claims = append(claims, c)
		}
	}
	exactly := func(path, via string) {
		if i, found := findChange(changes, path); found {
			add(i, via)
		}
	}
	under := func(prefix, via string, matches func(string) bool) {
		first, _ := findChange(changes, prefix)
		for i := first; i < len(changes) && strings.HasPrefix(changes[i].Path, prefix); i++ {
			if matches == nil || matches(changes[i].Path) {
				add(i, via)
			}
		}
	}
	under(sidecar.SpecFolder(spec.Name)+"/", "spec files", nil)
	exactly(sidecar.StatePath(spec.Name), "sidecar state")
	exactly(sidecar.PolicyPath(spec.Name), "verification policy")
	for _, area := range spec.Policy.ImpactAreas {
		under(area.Prefix(), "impact area "+string(area), area.Matches)
	}
	for _, record := range evidence {
		for _, file := range record.ChangedFiles {
			if record.Accepted() {
				exactly(file.Path, "task evidence")
			}
		}
	}
	for _, reference := range spec.DesignPaths {
		exactly(reference.Path, "design reference")
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return a.change - b.change })
	return claims
}

func findChange(changes []Change, path string) (int, bool) {
	return slices.BinarySearchFunc(changes, path, func(c Change, path string) int {
		return cmp.Compare(c.Path, path)
	})
}

// A claimant is a spec that claims a changed file.
type claimant struct {
	Name string   `json:"name"`
	Via  []string `json:"via"`
}

// recordClaims notes a spec's claims against each file, and returns them as the report words them.
func (s *session) recordClaims(spec *sidecar.Spec) []string {
	var matchedBy []string
	for _, c := range claimsOf(spec, spec.Evidence.Records, s.Changes) {
		list := s.claimants[c.change]
		if len(list) == 0 || list[len(list)-1].Name != spec.Name {
			list = append(list, claimant{Name: spec.Name})
		}
		list[len(list)-1].Via = append(list[len(list)-1].Via, c.via)
		s.claimants[c.change] = list
		matchedBy = append(matchedBy, c.via+": "+s.Changes[c.change].Path)
	}
	return matchedBy
}

// ownChanges lists the changes that the rules hold a spec responsible for: all of them if it
// was named, and otherwise those that it claims.
func (s *session) ownChanges(spec *sidecar.Spec) []Change {
	if s.options.Select == Single {
		return s.Changes
	}
	var own []Change
	for _, c := range claimsOf(spec, spec.Evidence.ValidLatest(), s.Changes) {
		if change := s.Changes[c.change]; len(own) == 0 || own[len(own)-1].Path != change.Path {
			own = append(own, change)
		}
	}
	return own
}
