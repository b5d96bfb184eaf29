package verify

import (
	"context"
	"errors"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/scoring"
)

// A ComparisonMode says what is compared with what.
type ComparisonMode string

// The three comparisons.
const (
	WorkingTree ComparisonMode = "working-tree"
	Staged      ComparisonMode = "staged"
	Diff        ComparisonMode = "diff"
)

// A Comparison names the two sides of a change. The zero value is the working tree against
// HEAD.
type Comparison struct {
	Mode       ComparisonMode
	Base, Head string

	// exact compares with Base itself in every mode, not with HEAD or a merge base.
	// An empty Base is then the empty tree.
	exact bool
}

// A ComparisonReport is a comparison with its commits.
type ComparisonReport struct {
	Mode    ComparisonMode  `json:"mode"`
	Base    *string         `json:"base"`
	Head    *string         `json:"head"`
	BaseSHA *scoring.Commit `json:"baseSha"`
	HeadSHA *scoring.Commit `json:"headSha"`
	Label   string          `json:"label"`
}

// A Change is a changed file, by its path from the workspace root.
type Change struct {
	Path       string             `json:"path"`
	OldPath    *string            `json:"oldPath"`
	Type       subject.ChangeType `json:"changeType"`
	Binary     bool               `json:"binary"`
	Insertions *int               `json:"insertions"`
	Deletions  *int               `json:"deletions"`
}

// ComparisonResult is the result of a comparison: its commits and its changed files.
type ComparisonResult struct {
	ComparisonReport
	// Changes are sorted by path.
	Changes []Change
	// Unavailable is set when git cannot make the comparison.
	Unavailable *subject.ComparisonError

	// prefix leads from the repository's root to the workspace's.
	prefix string
	// movedOut are the old paths of the files renamed out of the workspace.
	movedOut []string
}

func (c Comparison) request() subject.Comparison {
	request := subject.Comparison{Base: "HEAD", Head: "HEAD", Side: subject.WorkTreeSide}
	switch c.Mode {
	case Staged:
		request.Side = subject.IndexSide
	case Diff:
		request = subject.Comparison{Base: c.Base, Head: c.Head, Side: subject.CommitSide, FromMergeBase: !c.exact}
	default:
	}
	if c.exact {
		request.Base = c.Base
	}
	return request
}

func (c Comparison) report() ComparisonReport {
	switch c.Mode {
	case Diff:
		return ComparisonReport{Mode: Diff, Base: &c.Base, Head: &c.Head, Label: c.Base + "..." + c.Head}
	case Staged:
		return ComparisonReport{Mode: Staged, Label: "staged changes vs HEAD"}
	default:
		return ComparisonReport{Mode: WorkingTree, Label: "working tree vs HEAD"}
	}
}

// Compare lists a workspace's changes, and drops those outside it.
func Compare(ctx context.Context, w sidecar.Workspace, c Comparison) (ComparisonResult, error) {
	compared := ComparisonResult{ComparisonReport: c.report()}
	difference, err := subject.Compare(ctx, w.Root, c.request())
	if errors.As(err, &compared.Unavailable) {
		return compared, nil
	}
	if err != nil {
		return compared, err
	}
	compared.BaseSHA, compared.HeadSHA = orNull(difference.Base), orNull(difference.Head)
	compared.prefix = difference.Prefix
	for _, file := range difference.Files {
		path, inside := strings.CutPrefix(file.Path, difference.Prefix)
		oldPath, wasInside := strings.CutPrefix(file.OldPath, difference.Prefix)
		if !wasInside {
			oldPath = ""
		}
		if !inside {
			if oldPath != "" {
				compared.movedOut = append(compared.movedOut, oldPath)
			}
			continue
		}
		change := Change{Path: path, OldPath: orNull(oldPath), Type: file.Type, Binary: file.Binary}
		if !file.Binary && file.Type != subject.FileUntracked {
			change.Insertions, change.Deletions = &file.Added, &file.Deleted
		}
		compared.Changes = append(compared.Changes, change)
	}
	return compared, nil
}

// ProductChanges leaves out the changes under .kiro, .specbridge and .git.
func ProductChanges(changes []Change) []Change {
	var kept []Change
	for _, change := range changes {
		if !sidecar.IsInfrastructure(change.Path) {
			kept = append(kept, change)
		}
	}
	return kept
}
