package fsutil

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestALinkThatTheUserDidNotGiveCannotLeadElsewhere(t *testing.T) {
	top := RealPath(t.TempDir())
	at := func(name string) string { return filepath.Join(top, name) }
	for _, name := range []string{"repo/.git/config", "repo/main.go", "repo/team/_gates.txt", "out/_gates.txt", "mailed/a.eval.json"} {
		if err := WriteFile(at(name), []byte("theirs")); err != nil {
			t.Fatal(err)
		}
	}
	Trust(at("mailed/a.eval.json"))
	for _, c := range []struct {
		link, target, under string
		followed            bool
	}{
		{"repo/_gates.txt", "../out/_gates.txt", "", false},
		{"repo/evaluations", "../out", "new/a.json", false},
		{"repo/verdict.json", "main.go", "", false},
		{"repo/hooks", ".git", "pre-commit", false},
		{"repo/config", ".git/config", "", false},
		{"mailed/reviews", "../out", "a.json", false},
		{"repo/shared", "team", "b.json", true},
	} {
		if err := os.Symlink(c.target, at(c.link)); err != nil {
			t.Skip(err)
		}
		path := filepath.Join(at(c.link), c.under)
		for _, write := range []func(string, []byte) error{CreateFile, WriteFile} {
			err := write(path, []byte("ours"))
			if c.followed != (err == nil) || err != nil && !strings.Contains(err.Error(), c.link) {
				t.Errorf("%s: %v", c.link, err)
			}
		}
		if content, _ := os.ReadFile(path); c.followed != (string(content) == "ours") {
			t.Errorf("%s holds %q", path, content)
		}
		if !c.followed && !errors.Is(CheckLinks(path), ErrLeadsElsewhere) {
			t.Errorf("%s is not refused", path)
		}
		Trust(path)
		if err := WriteFile(path, []byte("theirs")); err != nil {
			t.Errorf("as the user typed it: %v", err)
		}
	}
}
