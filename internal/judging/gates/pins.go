package gates

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// PinsFileName is the file, beside the baseline, that holds a team's commands.
const PinsFileName = "_gates.txt"

const (
	timeoutKey = "timeout"
	pinsHeader = `# The commands that every judge of this baseline runs, through the shell, from
# the repository's root. All after the first "=" is the command, as written.
# A gate with no command stays open. Each judge approves a command before it runs.
`
)

// pins are the content of the pins file. It is not YAML,
// which would quietly change a command that starts with "!" or holds " #".
type pins struct {
	lines   map[Name]string
	timeout time.Duration
}

// pinsPath is beside the baseline, or beside an evaluation that came without it.
func pinsPath(evaluationPath string, e *scoring.Evaluation) string {
	dir := filepath.Dir(evaluationPath)
	if e.BaselineFile != "" {
		baseline := fsutil.Resolve(dir, e.BaselineFile)
		info, err := os.Stat(baseline)
		exists := err == nil && info.Mode().IsRegular()
		if exists && workspace.CheckBaselinePath(workspace.Stored{Path: evaluationPath, Evaluation: e}) == nil {
			dir = filepath.Dir(baseline)
		}
	}
	return filepath.Join(dir, PinsFileName)
}

// readPins gives nil when there is no such file.
func readPins(path string) (*pins, error) {
	content, err := text.ReadFile(path, text.MiB)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return parsePins(path, content)
}

func parsePins(path, content string) (*pins, error) {
	if err := text.RefuseConflict(path, content); err != nil {
		return nil, err
	}
	p := &pins{lines: map[Name]string{}}
	var faults []error
	seen := map[string]int{}
	for i, line := range strings.Split(content, "\n") {
		key, value, isEntry := splitEntry(line)
		var err error
		switch {
		case !isEntry:
			continue
		case key != timeoutKey && !slices.Contains(Names(), Name(key)):
			err = fmt.Errorf(`%.40q is no entry; write "NAME = COMMAND" for setup, build, lint, unit or e2e, `+
				`"timeout = 10m", or a comment after "#"`, strings.TrimSpace(line))
		case seen[key] > 0:
			err = fmt.Errorf("%s is set on line %d too; keep one, or join two commands with &&", key, seen[key])
		case value == "":
		case key == timeoutKey:
			p.timeout, err = ParseTimeout(value)
		case strings.Contains(strings.Split(value, " ")[0], "\u00a0"):
			err = errors.New("the command has a no-break space, " +
				"which the shell takes for part of the program's name; retype its spaces")
		default:
			p.lines[Name(key)] = value
		}
		seen[key] = i + 1
		if err != nil {
			faults = append(faults, &text.Error{Path: path, Line: i + 1, Err: err})
		}
	}
	return p, errors.Join(faults...)
}

func splitEntry(line string) (key, value string, isEntry bool) {
	line = strings.TrimSpace(line)
	if line == "" || line[0] == '#' {
		return "", "", false
	}
	at := strings.IndexAny(line, "=:")
	if at < 0 {
		return "", "", true
	}
	return strings.ToLower(strings.TrimSpace(line[:at])), strings.TrimSpace(line[at+1:]), true
}

// rewrite sets the entries in a file's content, and keeps its comments and order.
func (p pins) rewrite(content string) (string, error) {
	lines := strings.Split(strings.TrimRight(content, "\n"), "\n")
	set := func(key, value string) {
		entry := strings.TrimSpace(fmt.Sprintf("%-7s = %s", key, value))
		at := slices.IndexFunc(lines, func(line string) bool {
			lineKey, _, _ := splitEntry(line)
			return lineKey == key
		})
		if at < 0 {
			lines = append(lines, entry)
		} else if _, old, _ := splitEntry(lines[at]); old != value {
			lines[at] = entry
		}
	}
	for _, name := range Names() {
		if strings.ContainsAny(p.lines[name], "\r\n") {
			return "", fmt.Errorf("the %s command has several lines and cannot be pinned; "+
				"join them with &&, or put them in a script", name)
		}
		set(string(name), p.lines[name])
	}
	if p.timeout > 0 {
		set(timeoutKey, FormatDuration(p.timeout))
	}
	return strings.Join(lines, "\n") + "\n", nil
}

func (p pins) write(path string) error {
	content, err := text.ReadFile(path, text.MiB)
	if errors.Is(err, fs.ErrNotExist) {
		content, err = pinsHeader, nil
	}
	if err != nil {
		return err
	}
	content, err = p.rewrite(content)
	if err != nil {
		return err
	}
	return fsutil.WriteFile(path, []byte(content))
}
