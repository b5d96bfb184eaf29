package changes

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
)

const folder = "openspec/changes/late-fees/"

func code(names ...string) map[string]string {
	files := map[string]string{}
	for _, name := range names {
		files[name] = "package shop // " + name + "\n"
	}
	return files
}

func TestEachShapeOfHistoryGivesItsRange(t *testing.T) {
	spec := map[string]string{folder + "proposal.md": "# Charge late fees\n", folder + "tasks.md": "- [ ] Write fees.go\n"}
	ticked := map[string]string{folder + "tasks.md": "- [x] Write fees.go\n", "ledger.go": "package shop\n"}
	for name, c := range map[string]struct {
		// history returns the base and the head of the work.
		history func(repo *gittest.Repo, start string) (base, head string)
		why     string
	}{
		"a squash": {func(repo *gittest.Repo, start string) (string, string) {
			repo.Write(spec)
			return start, repo.Commit("Billing (#4)", code("fees.go"))
		}, "one commit that adds the spec"},
		"a run after the spec": {func(repo *gittest.Repo, _ string) (string, string) {
			base := repo.Commit("Plan", spec)
			repo.Commit("First part", code("fees.go"))
			return base, repo.Commit("Second part", ticked)
		}, "a run of 2 commits that updates the spec or its tasks"},
		"a spec after its code": {func(repo *gittest.Repo, start string) (string, string) {
			repo.Commit("Billing", code("fees.go"))
			return start, repo.Commit("Write it down", spec)
		}, "changes files that the spec names"},
		"a merged branch": {func(repo *gittest.Repo, _ string) (string, string) {
			repo.Git("switch", "-qc", "late-fees")
			repo.Commit("Plan", spec)
			repo.Commit("Work", code("fees.go"))
			repo.Commit("Tidy", code("money.go"))
			repo.Git("switch", "-q", "main")
			base := repo.Commit("Meanwhile", code("login.go"))
			repo.Git("merge", "-q", "--no-ff", "-m", "Merge late-fees", "late-fees")
			return base, repo.Git("rev-parse", "HEAD")
		}, "a merged branch of 3 commits"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.New(t)
			base, head := c.history(repo, repo.Commit("Start", code("main.go")))
			repo.Commit("Bump a dependency", map[string]string{"go.mod": "module shop\n"})
			repo.Commit("Dark mode", map[string]string{"theme.go": "package shop\n", "openspec/changes/dark/tasks.md": "- [x] All\n"})
			const archived = "openspec/changes/archive/2026-01-05-late-fees"
			repo.Write(map[string]string{"openspec/changes/archive/.keep": ""})
			repo.Git("mv", folder, archived)
			repo.Commit("Archive", nil)

			found, err := Find(t.Context(), repo.Dir, repo.Path(archived+"/proposal.md"))
			if err != nil || len(found) == 0 {
				t.Fatal(found, err)
			}
			if got := found[0]; string(got.Base) != base || string(got.Head) != head || !strings.Contains(got.Why, c.why) {
				t.Errorf("got %+v, want %.7s..%.7s and %q", got, base, head, c.why)
			}
		})
	}
}
