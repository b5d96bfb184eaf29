package gates

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Place is a line of the subject that a command's output names.
type Place struct {
	Span scoring.Span
	// OutputLine counts from 0.
	OutputLine int
}

var (
	// fileAndLine takes a.go:3, a.ts(3,1), A.java:[3,1], a.cs:line 3 and Python's "a.py", line 3.
	fileAndLine = text.Pattern(`"([^"\n]+\.\w+)", line (\d+)|([^\s:"'()<>]+\.\w+)(?::\[?|\(|:line )(\d+)`)
	// listedProblem is a row of ESLint's list, which stands under its file's name.
	listedProblem = text.Pattern(`^\s+(\d+):\d+\s+(?:error|warning)\s`)
)

// Places finds the lines that an output names among the subject's files, in the output's order.
// A name that fits several files means the one nearest to the change.
func Places(output string, files, changed []string) (places []Place) {
	byName := map[string][]string{}
	for _, file := range files {
		byName[path.Base(file)] = append(byName[path.Base(file)], file)
	}
	heading := ""
	for i, line := range strings.Split(output, "\n") {
		add := func(written, digits string) {
			written = path.Clean(strings.ReplaceAll(written, `\`, "/"))
			file := fileMeant(written, byName[path.Base(written)], changed)
			number, _ := strconv.Atoi(digits)
			place := Place{scoring.Span{Path: file, First: number, Last: number}, i}
			if file != "" && number > 0 && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
		if match := listedProblem().FindStringSubmatch(line); match != nil {
			add(heading, match[1])
			continue
		}
		heading = strings.TrimSpace(line)
		for _, match := range fileAndLine().FindAllStringSubmatch(line, -1) {
			add(cmp.Or(match[1], match[3]), cmp.Or(match[2], match[4]))
		}
	}
	return places
}

// fileMeant chooses among files of the same name. A path may start in the copy's folder or in a package's.
func fileMeant(written string, files, changed []string) string {
	for _, foreign := range []string{"node_modules/", "site-packages/", "/pkg/mod/", "/lib/python", "/go/src/"} {
		if strings.Contains(written, foreign) {
			return ""
		}
	}
	longest := ""
	var inPackages []string
	for _, file := range files {
		if strings.HasSuffix("/"+written, "/"+file) && len(file) > len(longest) {
			longest = file
		}
		if strings.HasSuffix("/"+file, "/"+written) {
			inPackages = append(inPackages, file)
		}
	}
	if len(inPackages) == 0 {
		return longest
	}
	return slices.MaxFunc(inPackages, func(a, b string) int {
		return cmp.Or(nearness(a, changed)-nearness(b, changed), len(b)-len(a))
	})
}

// nearness is 2 for a file that changed, 1 for one beside such a file, and else 0.
func nearness(file string, changed []string) int {
	switch {
	case slices.Contains(changed, file):
		return 2
	case slices.ContainsFunc(changed, func(other string) bool { return path.Dir(other) == path.Dir(file) }):
		return 1
	default:
		return 0
	}
}
