package gates

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// maxScripts bounds an expansion, which a person is meant to read.
const maxScripts = 30

// An expansion is what a command line comes to, as far as the project's package scripts and
// make targets show it. It is read from their text, and nothing is run.
type expansion struct {
	project project
	// scripts are lines such as `web/package.json "build": vite build`, in running order.
	scripts []string
	// programs are the commands that are no script or target themselves.
	programs []program
	seen     map[string]bool
}

// A program is a simple command, and the folder in which it runs.
type program struct {
	folder string
	words  []string
}

func (p project) expand(line string) *expansion {
	x := &expansion{project: p, seen: map[string]bool{}}
	x.follow(".", line)
	return x
}

var separator = text.Pattern(`&&|\|\||[;|&\n]`)

func (x *expansion) follow(folder, line string) {
	var outer []string
	for _, part := range separator().Split(line, -1) {
		part = strings.TrimSpace(part)
		depth := strings.Count(part, "(") - strings.Count(part, ")")
		for range depth {
			outer = append(outer, folder)
		}
		words := commandWords(strings.Trim(part, "() "))
		switch {
		case len(words) == 0 || words[0] == "echo":
		case words[0] == "cd" && len(words) > 1:
			folder = path.Join(folder, words[1])
		case !x.followCall(folder, words):
			x.programs = append(x.programs, program{folder, words})
		}
		for ; depth < 0 && len(outer) > 0; depth++ {
			folder, outer = outer[len(outer)-1], outer[:len(outer)-1]
		}
	}
}

// commandWords splits a simple command, and drops the variables that are set before it.
func commandWords(command string) []string {
	words, err := shellquote.Split(command)
	if err != nil {
		words = strings.Fields(command)
	}
	for len(words) > 0 && (strings.Contains(words[0], "=") || words[0] == "cross-env") {
		words = words[1:]
	}
	return words
}

// followCall expands a command that runs scripts or targets, and reports whether it found any.
func (x *expansion) followCall(folder string, words []string) bool {
	switch words[0] {
	case "npm", "pnpm", "yarn", "bun":
		call := x.project.parseScriptCall(folder, words)
		return x.followScripts(call.folders, call.scripts)
	case "run-s", "run-p", "npm-run-all":
		return x.followScripts([]string{folder}, x.project.manifest(folder).scriptsMatching(words[1:]))
	case "make":
		return x.followMake(folder, words[1:])
	case "poetry":
		return len(words) > 2 && words[1] == "run" && x.followCall(folder, words[2:])
	default:
		return false
	}
}

func (x *expansion) followScripts(folders, names []string) (found bool) {
	for _, folder := range folders {
		manifest := x.project.manifest(folder)
		for _, name := range names {
			if body := manifest.script(name); body != "" {
				x.enter(path.Join(folder, "package.json"), name, body)
				found = true
			}
		}
	}
	return found
}

func (x *expansion) followMake(folder string, arguments []string) (found bool) {
	if len(arguments) > 1 && arguments[0] == "-C" {
		folder, arguments = path.Join(folder, arguments[1]), arguments[2:]
	}
	name := x.project.in(folder).find(makefiles())
	if name == "" {
		return false
	}
	file := path.Join(folder, name)
	rules := makeRules(x.project.read(file))
	for _, target := range arguments {
		if rule, known := rules[target]; known {
			x.enter(file, target, rule.script())
			found = true
		}
	}
	return found
}

// enter lists a script of a file, and follows it in that file's folder.
func (x *expansion) enter(file, name, body string) {
	label := fmt.Sprintf("%s %q", file, name)
	if x.seen[label] || len(x.scripts) > maxScripts || body == "" {
		return
	}
	x.seen[label] = true
	if len(x.scripts) == maxScripts {
		x.scripts = append(x.scripts, "and more scripts, which are not shown")
		return
	}
	x.scripts = append(x.scripts, text.Name(label+": "+strings.ReplaceAll(body, "\n", " ; ")))
	if name := path.Base(file); name == "package.json" {
		x.follow(path.Dir(file), body)
		return
	}
	// make starts a shell for each line.
	for line := range strings.Lines(body) {
		x.follow(path.Dir(file), line)
	}
}

// uses reports whether any program has one of the words.
func (x *expansion) uses(words ...string) bool {
	return slices.ContainsFunc(x.programs, func(p program) bool { return p.has(words...) })
}

func (p program) has(words ...string) bool {
	return slices.ContainsFunc(p.words, func(word string) bool { return slices.Contains(words, word) })
}

// reaches reports whether any program runs in a folder that holds one of the files.
func (x *expansion) reaches(files []string) bool {
	return len(x.programs) == 0 || slices.ContainsFunc(x.programs, func(p program) bool {
		isKnown := x.project.hasFolder(p.folder)
		return !isKnown || slices.ContainsFunc(files, func(file string) bool { return isUnder(file, p.folder) })
	})
}

// staysIn reports whether every program runs in the folder.
func (x *expansion) staysIn(folder string) bool {
	return len(x.programs) > 0 && !slices.ContainsFunc(x.programs, func(p program) bool { return p.folder != folder })
}

func isUnder(file, folder string) bool { return folder == "." || strings.HasPrefix(file, folder+"/") }
