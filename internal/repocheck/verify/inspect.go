package verify

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/scoring"
)

// A InspectRequest names the code that a judge is looking at.
type InspectRequest struct {
	// Root is the repository's.
	Root string
	// Base is empty for the empty tree. Head is ignored with Worktree.
	Base, Head scoring.Commit
	Worktree   bool
	// Near may be the path on disk of the judged spec, its baseline or its
	// evaluation. It finds a workspace below the root, and a spec whose folder
	// holds it is checked even if it claims no changed file.
	Near string
}

// An Inspection is what [Inspect] found. All its paths are from the repository's root,
// and its lines are those of the files on disk.
type Inspection struct {
	// HasSpecs is false, and all else empty, without a Kiro spec.
	HasSpecs bool
	// Specs are those that were checked: the ones that claim a changed file.
	Specs []string
	// Diagnostics are sorted, errors first; see [Diagnostic.Where].
	Diagnostics []Diagnostic
	// Unmapped are the changed files that no spec claims, and Outside those
	// that lie in none of the impact areas of Specs, if these have any.
	Unmapped, Outside []string
	// NotRun names the commands and verifiers that `spec verify` would also run.
	NotRun   []string
	Warnings []string
}

// Inspect is `spec verify --changed` for a screen: it runs no command and no
// verifier, and writes nothing. Evaluation files are no part of the change.
func Inspect(ctx context.Context, request InspectRequest) (Inspection, error) {
	workspace, spec, found := request.locate()
	if !found {
		return Inspection{}, nil
	}
	comparison := Comparison{Mode: Diff, Base: string(request.Base), Head: string(request.Head), exact: true}
	if request.Worktree {
		comparison.Mode = WorkingTree
	}
	options := Options{Dir: workspace.Root, Select: Changed, Comparison: comparison, Commands: NoCommands}
	s, err := openSession(ctx, options)
	if err == nil && s.Unavailable != nil {
		err = s.Unavailable
	}
	if err != nil {
		return Inspection{HasSpecs: true}, err
	}
	s.skipsCommands = true
	s.Changes = withoutEvaluations(s.Changes)
	err = errors.Join(s.selectSpecs(ctx, spec), s.runCommands(ctx))
	if err != nil {
		return Inspection{HasSpecs: true}, err
	}
	return s.inspection(), nil
}

// locate finds the workspace, and the spec whose folder holds Near if there is one. It never
// goes above the repository's root.
func (r InspectRequest) locate() (workspace sidecar.Workspace, spec string, found bool) {
	root := fsutil.RealPath(r.Root)
	workspace = sidecar.Workspace{Root: root}
	if r.Near != "" {
		near := fsutil.RealPath(r.Near)
		nearest, err := sidecar.Find(filepath.Dir(near))
		if err == nil && strings.HasPrefix(nearest.Root, root+string(filepath.Separator)) {
			workspace = nearest
		}
		if relative, err := filepath.Rel(workspace.Root, near); err == nil {
			spec = ownerOf(filepath.ToSlash(relative) + "/")
		}
	}
	names, _ := workspace.SpecNames()
	return workspace, spec, len(names) > 0
}

func (s *session) inspection() Inspection {
	report := s.report()
	inspection := Inspection{
		HasSpecs: true, Specs: report.Selection.Specs, Diagnostics: report.Diagnostics(), Warnings: report.Warnings,
	}
	for _, d := range inspection.Diagnostics {
		if d.File != nil {
			d.File.Path = s.prefix + d.File.Path
		}
	}
	for _, command := range s.commands {
		if command.Disposition == NotRun {
			inspection.NotRun = append(inspection.NotRun, command.Name)
		}
	}
	var areas []sidecar.Glob
	for _, t := range s.selected {
		areas = append(areas, t.policy.ImpactAreas...)
		for _, use := range t.policy.Verifiers {
			inspection.NotRun = append(inspection.NotRun, use.ID)
		}
	}
	slices.Sort(inspection.NotRun)
	inspection.NotRun = slices.Compact(inspection.NotRun)
	inspection.Unmapped = s.fromRoot(s.unmapped())
	inspection.Outside = s.fromRoot(outsideAreas(areas, s.Changes))
	return inspection
}

func (s *session) fromRoot(changes []Change) (paths []string) {
	for _, change := range changes {
		paths = append(paths, s.prefix+change.Path)
	}
	return paths
}
