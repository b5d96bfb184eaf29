package discover

import (
	"cmp"
	"context"
	"path"
	"time"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// An age says how long ago a document was worked on, and orders the list of specs.
// The latest change is the uncommitted work together with the diff between the
// default base and head. Each commit further back adds one to the age.
const (
	inLatestChange = iota + 1
	besideLatestChange
	firstCommit
	maxCommits = 50
	unknownAge = firstCommit + maxCommits
)

// A history holds the age of each recently changed document, and of each folder that has
// one.
type history struct{ files, folders map[string]int }

// readHistory ignores errors, since ages only decide the order of a list.
func readHistory(ctx context.Context, root string) history {
	files, folders := map[string]int{}, map[string]int{}
	record := func(name string, age int) {
		if IsDocument(name) {
			files[name] = cmp.Or(files[name], age)
			folders[path.Dir(name)] = cmp.Or(folders[path.Dir(name)], max(age, besideLatestChange))
		}
	}
	if judged, err := subject.Open(ctx, subject.Options{Repo: root}); err == nil {
		changes, _ := judged.Changes(ctx)
		_ = judged.Close()
		for _, change := range changes {
			record(change.Path, inLatestChange)
		}
	}
	uncommitted, _ := subject.ListUncommitted(ctx, root)
	for _, name := range uncommitted {
		record(name, inLatestChange)
	}
	commits, _ := subject.RecentlyChanged(ctx, root, maxCommits)
	for n, names := range commits {
		for _, name := range names {
			record(name, firstCommit+n)
		}
	}
	return history{files, folders}
}

// age is the age of a spec. A spec with a folder of its own is as recent as any document
// in that folder, such as its plan.
func (h history) age(name string) int {
	age := cmp.Or(h.files[name], unknownAge)
	if folder := path.Dir(name); folder != "." && spec.Name(name) == path.Base(folder) {
		age = min(age, cmp.Or(h.folders[folder], unknownAge))
	}
	return age
}

// CommitBeforeSpec returns the parent of the commit that added a spec, which is a base for
// all the work on it. It returns "" if the head has no such commit.
func CommitBeforeSpec(ctx context.Context, specPath string, r workspace.Request) string {
	if specPath == "" {
		return ""
	}
	// The result is only a suggestion, and not worth a walk through a huge history.
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	parent, _ := subject.CommitBeforeFile(ctx, r.Repo, cmp.Or(r.Head, "HEAD"), fsutil.Relative(r.Repo, specPath))
	return parent
}
