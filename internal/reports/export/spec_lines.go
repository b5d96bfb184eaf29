package export

import (
	"path/filepath"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

// FindSpecLines looks for an evaluation's criteria in its spec on disk or, failing that, in its baseline's
// file. It gives nil if neither is in the evaluation's repository, as when the evaluation was mailed.
func FindSpecLines(e *scoring.Evaluation, evaluationPath string) *report.SpecLines {
	if e.BaselineFile == "" {
		return nil
	}
	root := fsutil.Resolve(filepath.Dir(evaluationPath), e.Subject.Repository)
	baselinePath := workspace.BaselinePath(workspace.Stored{Path: evaluationPath, Evaluation: e})
	file, err := baseline.ReadLenient(baselinePath)
	if err != nil {
		return nil
	}
	state, specPath := file.CheckSource()
	inSpec := &report.SpecLines{Path: fsutil.Relative(root, specPath)}
	if specPath != "" && filepath.IsLocal(inSpec.Path) {
		inSpec.Lines = linesInSpec(e.Baseline, specPath)
		for requirement, line := range file.SpecLines {
			if state != baseline.SourceChanged && line > 0 {
				inSpec.Lines[requirement] = line
			}
		}
		if len(inSpec.Lines) > 0 {
			return inSpec
		}
	}
	inBaseline := &report.SpecLines{Path: fsutil.Relative(root, baselinePath), Lines: map[scoring.Requirement]int{}}
	if !filepath.IsLocal(inBaseline.Path) {
		return nil
	}
	for name, line := range file.Lines {
		inBaseline.Lines[scoring.Requirement(name)] = line
	}
	return inBaseline
}

// linesInSpec pairs the baseline's criteria with those of the spec that have the same words, or
// else with the one in the same position if most of its words are the same.
func linesInSpec(b scoring.Baseline, specPath string) map[scoring.Requirement]int {
	lines := map[scoring.Requirement]int{}
	read, err := spec.Read(specPath)
	if err != nil {
		return lines
	}
	lineOf := map[string]int{}
	for _, story := range read.Stories {
		for _, ac := range story.ACs {
			lineOf[markdown.Plain(ac.Text)] = ac.Line
		}
	}
	for s, story := range b.Stories {
		for a, ac := range story.ACs {
			line, found := lineOf[markdown.Plain(ac.Text)]
			if !found && s < len(read.Stories) && a < len(read.Stories[s].ACs) {
				inPosition := read.Stories[s].ACs[a]
				line, found = inPosition.Line, similarity.Of(ac.Text).Similarity(similarity.Of(inPosition.Text)) > 0.5
			}
			if found {
				lines[story.ID.Requirement(ac.ID)] = line
			}
		}
	}
	return lines
}
