package draft

import (
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Move is one evaluation that was moved to a revision, with what that did to it.
type Move struct {
	Path string
	Effect
}

// ApplyRevision moves evaluations to a baseline's frozen revision, and skips those that are on it.
// With no paths it moves the baseline's own evaluations in its folder. It checks every file before
// it changes any, and returns the moves that it made even when a later one fails.
func ApplyRevision(baselinePath string, paths []string) (moves []Move, err error) {
	revision, err := baseline.ReadFrozen(baselinePath)
	if err != nil {
		return nil, err
	}
	named := len(paths) > 0
	if !named {
		paths = evalfile.In(evalfile.FolderOfBaseline(baselinePath))
	}
	var outdated []string
	for _, path := range paths {
		e, err := evalfile.Load(path)
		if err != nil {
			return nil, err
		}
		switch {
		case e.Baseline.Digest() == revision.Digest():
		case revises(revision, baselinePath, workspace.Stored{Path: path, Evaluation: e}):
			outdated = append(outdated, path)
		case named:
			return nil, text.Errorf(path, 0, "it judges another baseline than %s or an earlier revision of it; "+
				"leave it out, or judge that baseline with `specjudge new`", filepath.Base(baselinePath))
		}
	}
	for _, path := range outdated {
		move := Move{Path: path}
		_, err := evalfile.Update(path, func(e *scoring.Evaluation) (err error) {
			move.Effect, err = EffectOf(e, revision)
			if err != nil {
				return &text.Error{Path: path, Err: err}
			}
			actions, _ := e.Revise(revision)
			_, err = e.Apply(actions...)
			return err
		})
		if err != nil {
			return moves, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}

// revises reports whether the evaluation judges an earlier version of the baseline.
func revises(revision scoring.Baseline, baselinePath string, stored workspace.Stored) bool {
	if slices.Contains(revision.EarlierDigests, stored.Baseline.Digest()) {
		return true
	}
	// An evaluation that knows this revision as an earlier one must not be moved back to it.
	isLater := slices.Contains(stored.Baseline.EarlierDigests, revision.Digest())
	return !isLater && fsutil.SameFile(workspace.BaselinePath(stored), baselinePath)
}
