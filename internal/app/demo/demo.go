// Package demo writes the built-in sample: a small service with its history, its
// specs and a frozen baseline, and evaluations of it.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

const (
	author     = "sample-author"
	specFolder = "specs/reservations"
)

// Options say where the demo goes and which evaluations it gets. With neither
// Finished nor Calibration it gets the user's own, with everything open.
type Options struct {
	// Dir is empty, new or an earlier demo. The default is a new temporary folder.
	Dir string
	// Finished adds an evaluation in which only the gates are open.
	Finished bool
	// Calibration adds three judges who disagree.
	Calibration bool
	// Campaign adds invented runs of three frameworks, each with three judges, and nothing else.
	Campaign bool
}

// A Demo is the sample on disk. Its paths are absolute.
type Demo struct {
	Dir string
	// Evaluation is empty when only a calibration was asked for.
	Evaluation string
	// Judges are the evaluations of the calibration or the campaign.
	Judges []string
	// Resumed is set when the folder held the demo already.
	Resumed bool
}

// Write makes the demo. It keeps an evaluation that is there already.
func Write(ctx context.Context, options Options) (Demo, error) {
	d, err := writeRepository(ctx, options.Dir, options.Campaign)
	if err != nil {
		return d, err
	}
	switch {
	case options.Campaign:
		d.Judges, err = d.writeCampaign(ctx)
		return d, err
	case options.Finished:
		d.Evaluation, err = d.writeEvaluation(ctx, judgingOf("sample-judge"), verdictRows("careful"))
	case !options.Calibration:
		d.Evaluation, err = d.writeEvaluation(ctx, judgingOf(""))
	}
	if err != nil || !options.Calibration {
		return d, err
	}
	// Each judge starts from the careful verdicts, and then changes some in ways
	// that the built-in anchors explain.
	for _, judge := range []struct{ name, overrides string }{
		{"sample-careful", "undecided"}, {"sample-generous", "generous"}, {"sample-strict", "strict"},
	} {
		path, err := d.writeEvaluation(ctx, judgingOf(judge.name), verdictRows("careful"), verdictRows(judge.overrides))
		if err != nil {
			return d, err
		}
		d.Judges = append(d.Judges, path)
	}
	return d, nil
}

// writeRepository writes the sample repository into dir, unless it is there already.
func writeRepository(ctx context.Context, dir string, withRuns bool) (d Demo, err error) {
	const cure = "name an empty or new folder, or none for a temporary one"
	if dir == "" {
		dir, err = os.MkdirTemp("", "specjudge-demo-")
		if err != nil {
			return d, fmt.Errorf("cannot make a temporary folder: %w; name a folder for the demo", err)
		}
	}
	d.Dir, err = filepath.Abs(dir)
	if err != nil {
		return d, err
	}
	unlock, err := fsutil.Lock(d.Dir)
	if err != nil {
		return d, err
	}
	defer unlock()
	entries, err := os.ReadDir(d.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return d, text.Errorf(dir, 0, "cannot use it as a folder: %w; %s", errors.Unwrap(err), cure)
	}
	if len(entries) > 0 {
		d.Resumed = holdsDemo(ctx, d.Dir)
		if !d.Resumed {
			return d, text.Errorf(dir, 0, "the folder is not empty, and holds no earlier demo; %s", cure)
		}
		return d, nil
	}
	commits, err := history()
	if err != nil {
		return d, err
	}
	if withRuns {
		commits = append(commits, campaignCommits(commits[len(commits)-1])...)
	}
	if _, err := subject.WriteSample(d.Dir, commits); err != nil {
		return d, text.Errorf(dir, 0, "cannot write the demo: %w; %s", err, cure)
	}
	return d, nil
}

func holdsDemo(ctx context.Context, dir string) bool {
	s, err := subject.Open(ctx, subject.Options{Repo: dir, Base: baseCommit, Head: headCommit})
	if err != nil {
		return false
	}
	defer func() { _ = s.Close() }()
	return fsutil.RealPath(s.Root()) == fsutil.RealPath(dir)
}

// A judging says who judges whose work at which revision. An empty judge is the user.
type judging struct{ judge, author, head string }

// judgingOf is a judge's look at the demo's own change.
func judgingOf(judge string) judging { return judging{judge, author, headCommit} }

// writeEvaluation creates an evaluation from sets of rows in the format of `mark --from`.
func (d Demo) writeEvaluation(ctx context.Context, j judging, verdicts ...string) (path string, err error) {
	specs := filepath.Join(d.Dir, filepath.FromSlash(specFolder))
	baselinePath := filepath.Join(specs, evalfile.FolderName, evalfile.BaselineName)
	b, err := baseline.ReadFrozen(baselinePath)
	if err != nil {
		return "", err
	}
	w, err := workspace.Prepare(ctx, b, baselinePath, workspace.Request{
		Repo: d.Dir, Base: baseCommit, Head: j.head, Judge: j.judge, Author: j.author,
		Derived: []string{filepath.Join(specs, "spec.md"), filepath.Join(specs, "tasks.md")},
	})
	if err != nil {
		return "", err
	}
	defer w.Close()
	if _, err := os.Stat(w.Path); err == nil {
		return w.Path, nil
	}
	for _, rows := range verdicts {
		if rows == "" {
			continue
		}
		if err := mark.Apply(ctx, w.Evaluation, w.Subject, "the sample verdicts", rows); err != nil {
			return "", fmt.Errorf("%w\nthe demo's baseline was revised; write a new demo in another folder", err)
		}
	}
	if err := evalfile.Create(w.Path, w.Evaluation); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return w.Path, nil
}
