//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/ptytest"
)

// manual returns the text of the README and of every page under docs, by path.
func manual(t *testing.T) map[string]string {
	var paths []string
	err := filepath.WalkDir(moduleRoot+"/docs", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, path := range append(paths, moduleRoot+"/README.md") {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(content)
	}
	return pages
}

var shellBlock = regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```")

func commandsOf(page string) (script string) {
	for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[2]) {
			if typed, prompted := strings.CutPrefix(line, "$ "); prompted || block[1] == "sh" {
				script += typed
			}
		}
	}
	return script
}

// Each page's commands run in order, in one shell on a terminal, after
// testdata/manual/shell.sh and the page's own set-up from that folder.
func TestEveryCommandInTheManualRuns(t *testing.T) {
	t.Parallel()
	root, _ := filepath.Abs(moduleRoot)
	goEnv := buildSettings(t)
	for path, page := range manual(t) {
		name, commands := strings.TrimSuffix(filepath.Base(path), ".md"), commandsOf(page)
		if commands == "" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			reader := newPerson(t)
			shell := exec.Command("bash", "-c", `. "$MODULE/testdata/manual/shell.sh"`+"\n"+commands)
			shell.Dir, shell.Env = reader.dir, reader.env
			shell.Env = append(shell.Env, "MODULE="+root, "PAGE="+name, "TMPDIR="+t.TempDir())
			shell.Env = append(shell.Env, goEnv...)
			term := ptytest.Start(t, shell, 120, 32)
			attend(t, term)
			if code := term.Wait(); code != 0 {
				t.Errorf("exit code %d:\n%s", code, term.Screen())
			}
		})
	}
}

// buildSettings lets the demo's gates reuse this build's cache. With -trimpath, every copy of the demo shares it.
func buildSettings(t *testing.T) []string {
	out, err := exec.Command("go", "env", "GOCACHE", "CGO_ENABLED").Output()
	if err != nil {
		t.Fatal(err)
	}
	cache, cgo, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	return []string{"GOCACHE=" + cache, "CGO_ENABLED=" + cgo, "GOFLAGS=-trimpath"}
}

// attend quits each screen and agrees to each question, until the shell ends.
func attend(t *testing.T, term *ptytest.Terminal) {
	answers, given := map[string]string{"\x1b[?1049h": "q", "[y/N]": "y\r"}, map[string]int{}
	for deadline := time.Now().Add(5 * time.Minute); !strings.Contains(term.Raw(), "the page has ended"); time.Sleep(10 * time.Millisecond) {
		for cue, answer := range answers {
			if strings.Count(term.Raw(), cue) > given[cue] {
				given[cue]++
				term.Type(answer)
			}
		}
		if time.Now().After(deadline) {
			t.Fatalf("a command does not end:\n%s", term.Screen())
		}
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):\s]+)\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	code, punctuation := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`[^\pL\d _-]`)
	pages := manual(t)
	for path, page := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(page, "code"), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			names := func(found []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == anchor
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), names) {
				t.Errorf("%s: the link to %s is broken", path, match[1])
			}
		}
	}
}

// A page is listed by the README.md of its own folder, if there is one, and otherwise by the project's.
func TestEveryPageOfTheManualIsListed(t *testing.T) {
	pages := manual(t)
	for path := range pages {
		if path == moduleRoot+"/README.md" {
			continue
		}
		index := filepath.Join(filepath.Dir(path), "README.md")
		if index == path || pages[index] == "" {
			index = moduleRoot + "/README.md"
		}
		link, err := filepath.Rel(filepath.Dir(index), path)
		if err != nil || !strings.Contains(pages[index], "("+link+")") {
			t.Errorf("%s does not list %s", index, path)
		}
	}
}
