// Package editor makes the command that opens a file in the user's editor.
package editor

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// Command opens a file at a line in $VISUAL or $EDITOR, each of which is a
// command line with arguments and quotes.
func Command(path string, line int) (*exec.Cmd, error) {
	fallback := "vi"
	setting := strings.TrimSpace(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if runtime.GOOS == "windows" {
		fallback = "notepad"
		setting = strings.ReplaceAll(setting, `\`, `\\`)
	}
	words, err := shellquote.Split(cmp.Or(setting, fallback))
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("cannot read the editor's command %q; mend the quotes in $VISUAL or $EDITOR", setting)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("there is no editor %q; set $VISUAL or $EDITOR to one", words[0])
	}
	// An absolute path cannot be taken for an option.
	path, err = filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	program := words[0]
	args := slices.Concat(words[1:], positionArgs(program, path, line))
	return exec.Command(program, args...), nil
}

// positionArgs returns the arguments that make an editor open a file at a line.
func positionArgs(program, path string, line int) []string {
	// Windows has idea64.exe, and a snap has pycharm-professional.
	name := strings.ToLower(strings.TrimSuffix(filepath.Base(program), filepath.Ext(program)))
	name, _, _ = strings.Cut(strings.TrimSuffix(name, "64"), "-")
	switch name {
	case "code", "codium", "vscodium", "cursor", "windsurf", "kiro", "positron":
		return []string{"--goto", fmt.Sprint(path, ":", line)}
	case "subl", "sublime_text", "zed", "zeditor", "zedit", "hx", "helix":
		return []string{fmt.Sprint(path, ":", line)}
	case "idea", "intellij", "goland", "pycharm", "webstorm", "phpstorm", "rider", "clion", "rubymine",
		"rustrover", "datagrip", "dataspell", "studio", "kate", "kwrite":
		return []string{"--line", fmt.Sprint(line), path}
	case "notepad":
		return []string{path}
	default:
		return []string{fmt.Sprint("+", line), path}
	}
}
