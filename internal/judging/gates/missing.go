package gates

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	// wrapperNoise is what make and the package managers print after a program has failed.
	wrapperNoise = text.Pattern(`^(?:g?make(?:\[\d+\])?: (?:\*\*\*|Leaving)|npm (?:ERR!|error|notice)|` +
		`\W*(?:ELIFECYCLE|ERR_PNPM_|WARN\b)|error Command failed|info Visit|error: script |Exit status |` +
		`operable program or batch file|Caused by: No such file)`)
	// notFound is how the shells, make, Python, uv and Poetry say that a program is not there.
	notFound = text.Pattern(`^(?:\S*sh: (?:line )?(?:\d+: )?(\S+): (?:command )?not found|` +
		`g?make(?:\[\d+\])?: (\S+): (?:No such file or directory|Command not found)|` +
		`'(\S+)' is not recognized as an internal or external command,|` +
		`.*python[\d.]*(?:\.exe)?: No module named (\S+)|` +
		"error: Failed to spawn: `(\\S+)`|Command not found: (\\S+))$")
	// noSubcommand is how cargo, rustup and go refuse, before they print anything else.
	noSubcommand = text.Pattern("^(?:error: no such (?:sub)?command: `(\\S+)`|error: '(\\S+)' is not installed for|" +
		`go: go.mod requires (go >= \S+)|go: downloading (go\S+) .*\ngo: download go)`)
)

// missingTool names the program for want of which a command failed, or is empty. The complaint must be
// the command's last word, so that a failing test which prints such a line is still a failure.
func missingTool(output string) string {
	if match := noSubcommand().FindStringSubmatch(output); match != nil {
		return cmp.Or(match[1:]...)
	}
	lines := strings.Split(output, "\n")
	for len(lines) > 0 {
		last := strings.TrimSpace(lines[len(lines)-1])
		if match := notFound().FindStringSubmatch(last); match != nil {
			return cmp.Or(match[1:]...)
		}
		if last != "" && !wrapperNoise().MatchString(last) {
			break
		}
		lines = lines[:len(lines)-1]
	}
	return ""
}
