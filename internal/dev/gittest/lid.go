package gittest

import "testing"

// The spec of the repository that [Lid] makes, and the path that its baseline takes.
const (
	LidSpec     = "# Lid\n\n## Acceptance criteria\n\n- The lid locks\n"
	LidBaseline = "specs/lid/evaluations/_ac-baseline.md"
)

// Lid makes a repository whose second commit adds a spec and its code. The test gets an empty home folder.
func Lid(t testing.TB) *Repo {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("SPECJUDGE_CONFIG", "")
	repo := New(t)
	repo.Commit("Begin", map[string]string{"kettle.go": "package kettle\n"})
	repo.Commit("Lock the lid", map[string]string{"specs/lid/spec.md": LidSpec, "lid.go": "package kettle\n"})
	return repo
}
