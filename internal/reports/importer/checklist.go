package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A checklist is the baseline that a report's rows are imported on.
type checklist struct {
	baseline scoring.Baseline
	// path is empty for one derived from the report.
	path string
	refs reportparse.Refs
	// stories are those that the report covers, unless it covers all.
	stories []scoring.StoryID
	notices []string
}

// chooseChecklist takes the baseline that the user named, or one beside the
// report that fits it row for row, or else derives one.
func chooseChecklist(r *reportparse.Report, named string) (checklist, error) {
	if named != "" {
		return matchFile(r, named, false)
	}
	var notices []string
	for _, path := range baselinesBeside(r) {
		list, err := matchFile(r, path, true)
		if err == nil {
			return list, nil
		}
		notices = append(notices, fmt.Sprintf("%s is not this report's baseline: %v", path, err))
	}
	if err := r.RequireComplete(); err != nil {
		return checklist{}, fmt.Errorf("%w, or name its baseline with --baseline", err)
	}
	notices = append(notices, "The baseline is derived from the report's rows.")
	return checklist{baseline: r.Baseline(), refs: r.Refs(), notices: notices}, nil
}

func baselinesBeside(r *reportparse.Report) []string {
	dir := filepath.Dir(r.Path)
	paths := []string{
		filepath.Join(dir, evalfile.BaselineName),
		filepath.Join(evalfile.FolderOfBaseline(r.Path), evalfile.BaselineName),
	}
	if r.BaselineFile != "" {
		paths = slices.Insert(paths, 0, filepath.Join(dir, filepath.FromSlash(r.BaselineFile)))
	}
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}

// matchFile matches the rows to a baseline file. One that was found beside the
// report, rather than named by the user, must also fit it in digest or wording.
func matchFile(r *reportparse.Report, path string, found bool) (checklist, error) {
	file, err := baseline.Read(path)
	if err == nil && file.State == baseline.Edited {
		_, err = baseline.ReadFrozen(path)
	}
	if err != nil {
		return checklist{}, err
	}
	m := newMatcher(r, file.Baseline)
	if err := m.match(); err != nil {
		return checklist{}, err
	}
	list := checklist{baseline: file.Baseline, path: path, refs: m.refs, stories: m.coveredStories()}
	unjudged := m.countUnjudged()
	switch {
	case found && r.Digest != "" && r.Digest != file.Baseline.Digest():
		return checklist{}, fmt.Errorf("the report was written on the revision %s", r.Digest.Short())
	case found && unjudged > 0:
		return checklist{}, fmt.Errorf("it has %s with no row in the report", text.Count(unjudged, "check"))
	case found && r.Digest == "" && !m.hasSimilarWording():
		return checklist{}, fmt.Errorf("its checks are worded quite differently; --baseline %s takes it all the same",
			path)
	}
	list.notices = append([]string{"The rows are matched to " + path + "."}, m.priorityNotices()...)
	if unjudged > 0 {
		list.notices = append(list.notices,
			fmt.Sprintf("The report has no row for %s of the baseline: open.", text.Count(unjudged, "check")))
	}
	return list, nil
}
