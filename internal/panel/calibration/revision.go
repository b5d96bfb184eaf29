package calibration

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// BaselinePath is the judges' baseline file, and empty when none of them names one.
func (s *Session) BaselinePath() string {
	if s.Primary.Evaluation.BaselineFile == "" {
		return ""
	}
	return fsutil.Resolve(filepath.Dir(s.Primary.Path), s.Primary.Evaluation.BaselineFile)
}

func (s *Session) checkBaselinePath() error {
	return workspace.CheckBaselinePath(workspace.Stored{Path: s.Primary.Path, Evaluation: s.Primary.Evaluation})
}

// Revise writes the sharpened wordings into the baseline file, and freezes it
// as a revision. Each judge's evaluation stays as it is until they accept it.
func (s *Session) Revise() (*Session, *baseline.File, error) {
	file, err := s.writeRevision()
	if err != nil {
		return nil, nil, err
	}
	next, err := s.decide(func(d *Decisions) {
		for ref, wording := range s.Decisions.Wordings {
			put(&d.Revised, ref, wording)
		}
	})
	return next, file, err
}

func (s *Session) writeRevision() (*baseline.File, error) {
	if len(s.Decisions.Wordings) == 0 {
		return nil, errors.New("no wording has been sharpened, so there is nothing to revise; sharpen a check first")
	}
	if s.BaselinePath() == "" {
		return nil, errors.New("these files name no baseline file; " +
			"copy the sharpened wordings from the report into yours, and freeze it")
	}
	if err := s.checkBaselinePath(); err != nil {
		return nil, err
	}
	file, err := baseline.Read(s.BaselinePath())
	if err != nil {
		return nil, err
	}
	// Freezing would also approve whatever else was edited.
	if err := file.NotFrozen(); err != nil {
		return nil, err
	}
	content := file.Content
	content.Baseline, err = s.reworded(file)
	if err != nil {
		return nil, err
	}
	if content.Baseline.Digest() == file.Baseline.Digest() {
		return file, nil
	}
	saved, err := file.Save(content)
	if err != nil {
		return nil, err
	}
	frozen, err := baseline.Freeze(file.Path)
	if err == nil {
		frozen.Backup = saved.Backup
	}
	return frozen, err
}

// reworded returns the file's baseline with the sharpened wordings. It fails if a check
// has other text than the judges read or an earlier sharpening gave it.
func (s *Session) reworded(file *baseline.File) (scoring.Baseline, error) {
	revision, missing := file.Baseline.Clone(), len(s.Decisions.Wordings)
	for _, story := range revision.Stories {
		for _, ac := range story.ACs {
			for i, check := range ac.Checks {
				ref := story.ID.Requirement(ac.ID).Check(check.ID)
				wording, sharpened := s.Decisions.Wordings[ref]
				if !sharpened {
					continue
				}
				judged, _ := s.Row(ref)
				expected := []string{wording, markdown.Squeeze(judged.Check.Text), s.Decisions.Revised[ref]}
				if !slices.Contains(expected, markdown.Squeeze(check.Text)) {
					return revision, text.Errorf(file.Path, file.Lines[string(ref)],
						"%s was reworded since it was judged; edit it here, or withdraw its sharpened wording", ref)
				}
				ac.Checks[i].Text = wording
				missing--
			}
		}
	}
	if missing > 0 {
		return revision, text.Errorf(file.Path, 0, "it no longer has %s of those sharpened; withdraw their wording",
			text.Count(missing, "check"))
	}
	return revision, nil
}
