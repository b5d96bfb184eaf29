package verify

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/minscore"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
)

// builtinID names the verifier that asks for a person's evaluation.
const builtinID = "specjudge"

// isEvaluationFile reports whether a path is one that judging or verifying writes.
func isEvaluationFile(path string) bool {
	return filekind.IsOwn(path) || strings.HasPrefix(path, reportsFolder) ||
		strings.HasPrefix(path, sidecar.SpecFolder(ownerOf(path))+"/"+evalfile.FolderName+"/")
}

func withoutEvaluations(changes []Change) []Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool {
		return isEvaluationFile(c.Path) && (c.OldPath == nil || isEvaluationFile(*c.OldPath))
	})
}

// runBuiltin passes if any evaluation in the spec's folder is of the compared code, and is
// approved or reaches the configured minimum.
func (s *session) runBuiltin(ctx context.Context, request verifierRequest) VerifierResult {
	minimum, err := minimumOf(request.Configuration)
	if err != nil {
		return verifierFailure(Unreadable, err.Error(), "correct extensionVerifiers in the policy")
	}
	result := VerifierResult{
		Version: s.options.Version, Status: VerifierFailed, Condition: Failing,
		Summary: sidecar.SpecFolder(request.Spec) + " holds no evaluation",
		Fix:     "judge the compared code with specjudge score, and keep the evaluation in the spec's folder",
	}
	for _, path := range s.evaluationsOf(request.Spec) {
		summary, err := s.checkEvaluation(ctx, path, minimum)
		if err == nil {
			return VerifierResult{
				Version: s.options.Version, Status: VerifierPassed, Condition: Healthy, Summary: path + ": " + summary,
			}
		}
		result.Diagnostics = append(result.Diagnostics, VerifierNote{Message: err.Error(), Path: &path})
		tried := text.Count(len(result.Diagnostics), "evaluation")
		result.Summary = "no evaluation passes the compared code, of " + tried + " found"
	}
	return result
}

// minimumOf reads configuration.min, and returns an unknown score if there is none. It
// converts by way of decimal digits, since 0.8 as a float is above 4/5.
func minimumOf(configuration map[string]any) (scoring.Score, error) {
	given, isSet := configuration["min"]
	if !isSet || given == nil {
		return scoring.Score{}, nil
	}
	number, ok := given.(float64)
	if written, isText := given.(string); isText {
		parsed, err := strconv.ParseFloat(written, 64)
		number, ok = parsed, err == nil
	}
	inRange := number >= 0 && number <= 1
	if !ok || !inRange {
		return scoring.Score{}, fmt.Errorf("configuration.min is %v, and must be a number from 0 to 1", given)
	}
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(number, 'f', -1, 64))
	return scoring.ScoreOf(exact), nil
}

func (s *session) evaluationsOf(spec string) (paths []string) {
	root := os.DirFS(s.workspace.Root)
	_ = fs.WalkDir(root, sidecar.SpecFolder(spec), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(path, evalfile.EvaluationSuffix) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// checkEvaluation says why an evaluation passes, or in the error why it does not.
func (s *session) checkEvaluation(ctx context.Context, path string, minimum scoring.Score) (string, error) {
	e, err := evalfile.Load(s.workspace.Path(path))
	if err != nil {
		return "", err
	}
	closing, err := verdict.Close(e)
	if err != nil {
		return "", err
	}
	if e.Subject.Worktree {
		err = s.checkSameWorktree(ctx, e, path)
	} else {
		err = s.checkSameCommit(ctx, e.Subject.Head)
	}
	if err != nil {
		return "", err
	}
	if closing.Value == verdict.Approved {
		return "the verdict is APPROVED", nil
	}
	if minimum.Known() {
		switch c := minscore.Compare(e.Result(), minimum); c.Outcome {
		case minscore.Reached:
			return fmt.Sprintf("%s %s reaches the minimum", c.Name, c.Score), nil
		case minscore.Below:
			return "", fmt.Errorf("the verdict is %s, and %s %s is below the minimum", closing.Value, c.Name, c.Score)
		}
	}
	return "", fmt.Errorf("the verdict is %s", closing.Value)
}

// checkSameCommit fails unless the compared code equals the judged commit, evaluation files
// aside.
func (s *session) checkSameCommit(ctx context.Context, judged scoring.Commit) error {
	if judged == "" {
		return errors.New("it names no commit")
	}
	comparison := Comparison{Mode: s.Mode, Base: string(judged), Head: string(orZero(s.HeadSHA)), exact: true}
	since, err := Compare(ctx, s.workspace, comparison)
	if err != nil {
		return err
	}
	if since.Unavailable != nil {
		return since.Unavailable
	}
	paths := since.movedOut
	for _, change := range withoutEvaluations(since.Changes) {
		paths = append(paths, change.Path)
	}
	if len(paths) > 0 {
		return fmt.Errorf("it judges %s, and the compared code differs in %s", judged.Short(), joinNames(paths))
	}
	return nil
}

// checkSameWorktree does the same for an evaluation of uncommitted files. With no commit to
// compare, it requires the same files and line counts, and that none of the files is newer
// than the evaluation.
func (s *session) checkSameWorktree(ctx context.Context, e *scoring.Evaluation, path string) error {
	if s.Mode == Diff || e.Subject.Head != orZero(s.HeadSHA) {
		return errors.New("it judges uncommitted files, which vouches for no commit; " +
			"carry it to one with specjudge rejudge")
	}
	if s.Mode == Staged {
		if err := s.checkAllStaged(ctx); err != nil {
			return err
		}
	}
	saved, err := os.Stat(s.workspace.Path(path))
	if err != nil {
		return err
	}
	code, err := subject.Reopen(ctx, s.workspace.Root, e.Subject, []string{s.prefix + reportsFolder}, nil)
	if err != nil {
		return err
	}
	defer func() { _ = code.Close() }()
	changes, err := code.Changes(ctx)
	if err != nil {
		return err
	}
	judged := slices.DeleteFunc(slices.Clone(e.Subject.Surface), func(f scoring.ChangedFile) bool {
		return strings.HasPrefix(f.Path, s.prefix+reportsFolder)
	})
	unchanged := func(now subject.Change, then scoring.ChangedFile) bool {
		sameShape := now.Path == then.Path && now.Added == then.Added && now.Deleted == then.Deleted
		info, err := os.Lstat(fsutil.Resolve(code.Root(), now.Path))
		newer := err == nil && info.ModTime().After(saved.ModTime())
		return sameShape && !newer
	}
	if !slices.EqualFunc(changes, judged, unchanged) {
		return errors.New("the files on disk have changed since it was made")
	}
	return nil
}

// checkAllStaged fails unless the staged changes are exactly those on disk.
func (s *session) checkAllStaged(ctx context.Context) error {
	disk, err := Compare(ctx, s.workspace, Comparison{})
	if err != nil {
		return err
	}
	onDisk, staged := withoutEvaluations(disk.Changes), withoutEvaluations(s.Changes)
	if !reflect.DeepEqual(orEmpty(onDisk), orEmpty(staged)) {
		return errors.New("it judges the files on disk, and not all of their changes are staged")
	}
	return nil
}
