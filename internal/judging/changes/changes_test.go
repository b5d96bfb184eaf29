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

func expectFirst(t *testing.T, repo *gittest.Repo, spec, base, head string) Change {
	t.Helper()
	found, err := Find(t.Context(), repo.Dir, repo.Path(spec))
	if err != nil || len(found) == 0 || string(found[0].Base) != base || string(found[0].Head) != head {
		t.Fatalf("got %+v and %v, want %.7s..%.7s first", found, err, base, head)
	}
	return found[0]
}

func TestARangeStopsAtTheNextFeature(t *testing.T) {
	for name, c := range map[string]struct {
		ours, next, title string
		ticksNext         bool
	}{
		"its story number": {"docs/stories/3-4-delete-step.md", "docs/stories/3-5-move-step.md", "Story 3-5: steps", false},
		"its spec number":  {"specs/009-delete-step/spec.md", "specs/010-move-step/spec.md", "feat(F010): steps", false},
		"its tasks":        {"specs/delete-step/spec.md", "specs/move-step/spec.md", "Move a step, delete none", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.New(t)
			repo.Commit("Start", map[string]string{c.next: "# Move a step\n"})
			base := repo.Commit("Plan", map[string]string{c.ours: "# Delete a step\nIn step.go and list.go.\n"})
			repo.Commit("Delete step", code("step.go"))
			head := repo.Commit("Redraw", code("list.go"))
			next := map[string]string{"step.go": "package moved\n", "list.go": "package moved\n"}
			if c.ticksNext {
				next[c.next] = "# Move a step\nDone.\n"
			}
			repo.Commit(c.title, next)
			if why := expectFirst(t, repo, c.ours, base, head).Why; !strings.Contains(why, `ends on "Redraw"`) {
				t.Errorf("the reason hides the last commit: %s", why)
			}
		})
	}
}

func TestAMigratedSpecIsFollowed(t *testing.T) {
	repo := gittest.New(t)
	base := repo.Commit("Start", code("main.go"))
	head := repo.Commit("Billing", map[string]string{"specs/001-late-fees/spec.md": "# Fees\n", "a.go": "package a\n"})
	repo.Commit("Theme", map[string]string{"specs/002-dark-mode/spec.md": "# Dark\n", "b.go": "package b\n"})
	repo.Git("rm", "-rq", "specs")
	repo.Commit("Migrate", map[string]string{"openspec/specs/late-fees.md": "# New\n", "openspec/specs/dark-mode.md": "# Too\n"})
	expectFirst(t, repo, "openspec/specs/late-fees.md", base, head)
}

func TestTheWorkRanksAboveItsLaterFixes(t *testing.T) {
	const story = "docs/stories/2-3-edit-trip.md"
	repo := gittest.New(t)
	base := repo.Commit("Plan", map[string]string{story: "# Edit a trip\nIn trip.go.\n"})
	head := repo.Commit("Story 2.3", map[string]string{story: "# Edit a trip\nIn trip.go. Done.\n", "trip.go": "package a\n"})
	repo.Commit("Plan more", map[string]string{"docs/stories/2-4-status.md": "# Status\n"})
	repo.Commit("Story 2.4", code("status.go"))
	repo.Commit("Fix 2.3", map[string]string{"trip.go": "package b\n"})
	repo.Commit("Fix 2.3 again", map[string]string{"trip.go": "package c\n"})
	expectFirst(t, repo, story, base, head)
}
