package cite

import (
	"fmt"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

func TestEveryFormOfCitationFindsItsLines(t *testing.T) {
	repo := gittest.New(t)
	lines := strings.Repeat("code\n", 20)
	repo.Commit("start", map[string]string{"src/kiln/fire.go": lines, "a/main.go": lines, "b/main.go": lines, "my docs/a b.md": lines})
	s, err := subject.Open(t.Context(), subject.Options{Repo: repo.Dir})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	finder := NewFinder(s)
	for written, want := range map[string]string{
		"src/kiln/fire.go:3-5":            "[src/kiln/fire.go:3-5]",
		"fire.go:3":                       "[src/kiln/fire.go:3]",
		"`kiln/fire.go:L3-L5`":            "[src/kiln/fire.go:3-5]",
		"src/…/fire.go:3..5":              "[src/kiln/fire.go:3-5]",
		"src/kiln/fire.go#L3-L5":          "[src/kiln/fire.go:3-5]",
		"src/kiln/fire.go:3:14":           "[src/kiln/fire.go:3]",
		"src/kiln/fire.go:3,12-14":        "[src/kiln/fire.go:3 src/kiln/fire.go:12-14]",
		"[the fire](src/kiln/fire.go#L3)": "[src/kiln/fire.go:3]",
		"a b.md:2":                        "[my docs/a b.md:2]",
		"main.go:1":                       "2 files have this name: a/main.go, b/main.go",
		"fire.go:3,99":                    "past the end of src/kiln/fire.go",
		"glaze.go:1":                      "give a path from the repository's root",
		"src/kiln/fire.go":                "write path:line",
	} {
		found, err := finder.Find(t.Context(), written)
		if got := fmt.Sprint(found, err); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", written, got, want)
		}
	}
}
