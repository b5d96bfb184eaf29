package verify

import (
	"cmp"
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

// isEvaluationFile is true of what judging and verifying themselves write.
func isEvaluationFile(path string) bool {
	return filekind.IsOwn(path) || strings.HasPrefix(path, reportsFolder) ||
		strings.HasPrefix(path, sidecar.SpecFolder(ownerOf(path))+"/"+evalfile.FolderName+"/")
}

func withoutEvaluations(changes []Change) []Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool {
		return isEvaluationFile(c.Path) && (c.OldPath == nil || isEvaluationFile(*c.OldPath))
	})
}

func (s *session) runBuiltin(ctx context.Context, request verifierRequest) VerifierResult {
	least, err := minimumOf(request.Configuration)
	if err != nil {
		return broken(Unreadable, err.Error(), "correct extensionVerifiers in the policy")
	}
	result := VerifierResult{
		Version: s.options.Version, Status: VerifierFailed, Condition: Failing,
		Summary: sidecar.SpecFolder(request.Spec) + " holds no evaluation",
		Cure:    "judge the compared code with specjudge score, and keep the evaluation in the spec's folder",
	}
	for _, path := range s.evaluationsOf(request.Spec) {
		account, err := s.judgeEvaluation(ctx, path, least)
		if err == nil {
			return VerifierResult{Version: s.options.Version, Status: VerifierPassed, Condition: Healthy, Summary: path + ": " + account}
		}
		result.Diagnostics = append(result.Diagnostics, VerifierNote{Message: err.Error(), Path: &path})
		result.Summary = "no evaluation passes the compared code, of " + text.Count(len(result.Diagnostics), "evaluation") + " found"
	}
	return result
}

// minimumOf goes by the digits that were written, since 0.8 as a float is above 4/5.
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
	if inRange := number >= 0 && number <= 1; !ok || !inRange {
		return scoring.Score{}, fmt.Errorf("configuration.min is %v, and must be a number from 0 to 1", given)
	}
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(number, 'f', -1, 64))
	return scoring.ScoreOf(exact), nil
}

func (s *session) evaluationsOf(spec string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(s.workspace.Root), sidecar.SpecFolder(spec), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(path, evalfile.EvaluationSuffix) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// judgeEvaluation says why an evaluation passes, or in the error why it does not.
func (s *session) judgeEvaluation(ctx context.Context, path string, least scoring.Score) (string, error) {
	e, err := evalfile.Load(s.workspace.Path(path))
	if err != nil {
		return "", err
	}
	closing, err := verdict.Close(e)
	if err != nil {
		return "", err
	}
	if e.Subject.Worktree {
		err = s.judgesWorktree(ctx, e, path)
	} else {
		err = s.judgesCommit(ctx, e.Subject.Head)
	}
	if err != nil {
		return "", err
	}
	if closing.Value == verdict.Approved {
		return "the verdict is APPROVED", nil
	}
	if least.Known() {
		switch c := minscore.Compare(e.Result(), least); c.Outcome {
		case minscore.Reached:
			return fmt.Sprintf("%s %s reaches the minimum", c.Name, c.Score), nil
		case minscore.Below:
			return "", fmt.Errorf("the verdict is %s, and %s %s is below the minimum", closing.Value, c.Name, c.Score)
		}
	}
	return "", fmt.Errorf("the verdict is %s", closing.Value)
}

func (s *session) judgesCommit(ctx context.Context, judged scoring.Commit) error {
	if judged == "" {
		return errors.New("it names no commit")
	}
	since, err := Compare(ctx, s.workspace, Comparison{Mode: s.Mode, Base: string(judged), Head: string(orZero(s.HeadSHA)), exact: true})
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
		return fmt.Errorf("it judges %s, and the compared code differs in %s", judged.Short(), list(paths))
	}
	return nil
}

// judgesWorktree has no commit to go by. The change must have the shape that
// was judged, and none of its files may be newer than the evaluation.
func (s *session) judgesWorktree(ctx context.Context, e *scoring.Evaluation, path string) error {
	if s.Mode == Diff || e.Subject.Head != orZero(s.HeadSHA) {
		return errors.New("it judges uncommitted files, which vouches for no commit; carry it to one with specjudge rejudge")
	}
	if s.Mode == Staged {
		if disk, err := Compare(ctx, s.workspace, Comparison{}); err != nil || !reflect.DeepEqual(orEmpty(withoutEvaluations(disk.Changes)), orEmpty(withoutEvaluations(s.Changes))) {
			return cmp.Or(err, errors.New("it judges the files on disk, and not all of their changes are staged"))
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
	surface := slices.DeleteFunc(slices.Clone(e.Subject.Surface), func(f scoring.ChangedFile) bool { return strings.HasPrefix(f.Path, s.prefix+reportsFolder) })
	if !slices.EqualFunc(changes, surface, func(now subject.Change, then scoring.ChangedFile) bool {
		info, err := os.Lstat(fsutil.Resolve(code.Root(), now.Path))
		return now.Path == then.Path && now.Added == then.Added && now.Deleted == then.Deleted && (err != nil || !info.ModTime().After(saved.ModTime()))
	}) {
		return errors.New("the files on disk have changed since it was made")
	}
	return nil
}
