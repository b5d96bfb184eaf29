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

// The ages of a spec. The latest change is what is not committed yet, and what
// the default base and head differ in. Each commit before it adds one.
const (
	inLatestChange = iota + 1
	besideLatestChange
	firstCommit
	mostCommits = 50
	unknownAge  = firstCommit + mostCommits
)

// A history holds the age of each document, and of each folder with one, that
// was worked on lately.
type history struct{ files, folders map[string]int }

// readHistory never fails, since ages only order a list.
func readHistory(ctx context.Context, root string) history {
	files, folders := map[string]int{}, map[string]int{}
	note := func(name string, age int) {
		if IsDocument(name) {
			files[name] = cmp.Or(files[name], age)
			folders[path.Dir(name)] = cmp.Or(folders[path.Dir(name)], max(age, besideLatestChange))
		}
	}
	for _, worktree := range []bool{false, true} {
		if judged, err := subject.Open(ctx, subject.Options{Repo: root, Worktree: worktree}); err == nil {
			changes, _ := judged.Changes(ctx)
			_ = judged.Close()
			for _, change := range changes {
				note(change.Path, inLatestChange)
			}
		}
	}
	commits, _ := subject.RecentlyChanged(ctx, root, mostCommits)
	for n, names := range commits {
		for _, name := range names {
			note(name, firstCommit+n)
		}
	}
	return history{files, folders}
}

// age is that of a spec, or of a document in its own folder, such as its plan.
func (h history) age(name string) int {
	age := cmp.Or(h.files[name], unknownAge)
	if folder := path.Dir(name); folder != "." && spec.Name(name) == path.Base(folder) {
		age = min(age, cmp.Or(h.folders[folder], unknownAge))
	}
	return age
}

// BeforeSpec is the parent of the commit that added a spec, as a base for all
// the work on it. It is "" if the head has no such commit.
func BeforeSpec(ctx context.Context, specPath string, r workspace.Request) string {
	if specPath == "" {
		return ""
	}
	// It is only an offer, and not worth a walk through a huge history.
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	parent, _ := subject.CommitBeforeFile(ctx, r.Repo, cmp.Or(r.Head, "HEAD"), fsutil.Relative(r.Repo, specPath))
	return parent
}
