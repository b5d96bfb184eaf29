//go:build unix

package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheEditorIsACommandLineThatGetsTheLineItsOwnWay(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my tools")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("EDITOR", "not-this-one")
	for name, want := range map[string]string{"vim": "-w|+7|/a b.go", "code": "-w|--goto|/a b.go:7", "hx": "-w|/a b.go:7",
		"zeditor": "-w|/a b.go:7", "rider": "-w|--line|7|/a b.go", "clion": "-w|--line|7|/a b.go"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o777); err != nil {
			t.Fatal(err)
		}
		t.Setenv("VISUAL", `"`+filepath.Join(dir, name)+`" -w`)
		command, err := Command("/a b.go", 7)
		if err != nil || strings.Join(command.Args[1:], "|") != want {
			t.Errorf("%s: got %v, %v; want %s", name, command, err, want)
		}
	}
	t.Setenv("VISUAL", "")
	if _, err := Command("a.go", 1); err == nil || !strings.Contains(err.Error(), `no editor "not-this-one"`) {
		t.Errorf("got %v", err)
	}
}
