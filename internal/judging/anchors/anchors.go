// Package anchors holds worked examples of verdicts, which show judges where the
// line between MET and UNMET lies. Some are built in; a team keeps its own in a
// markdown file beside its baseline.
package anchors

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/templates"
)

// An Anchor is a verdict on one check and one piece of code, with its reason.
type Anchor struct {
	// Lesson and Reason give the verdict away, so practice shows them last.
	Lesson, Reason string
	Verdict        scoring.Verdict
	// Check is the wording of the check, and Test is set for a T-check.
	Check string
	Test  bool
	Level scoring.Level
	// Excerpt is the code, and Language its name for a highlighter.
	Excerpt, Language string
	// Words, if any, limit the anchor to checks that use one of them.
	Words []string
	// From is the check whose adjudication the anchor came from, and Source the
	// file and lines of its code.
	From   scoring.CheckRef
	Source string
	// Team is false for a built-in anchor.
	Team bool
}

const fileName = "_anchors.md"

var builtIn = sync.OnceValue(func() []Anchor {
	all, err := parse("anchors.md", templates.Anchors())
	if err != nil {
		panic(err) // The file is part of the binary, and a test reads it.
	}
	return all
})

// BuiltIn lists the anchors that ship with specjudge.
func BuiltIn() []Anchor { return slices.Clone(builtIn()) }

// pathBeside is the team's file for a baseline: _anchors.md in its folder.
func pathBeside(baselinePath string) string {
	return filepath.Join(filepath.Dir(baselinePath), fileName)
}

// PathFor is the team's file for an evaluation's baseline. With no baseline
// file, as for an imported report, it is beside the evaluation.
func PathFor(evaluationPath string, e *scoring.Evaluation) string {
	if e.BaselineFile == "" {
		return pathBeside(evaluationPath)
	}
	return pathBeside(fsutil.Resolve(filepath.Dir(evaluationPath), e.BaselineFile))
}

// Load reads a team's anchors. A missing file holds none.
func Load(path string) ([]Anchor, error) {
	_, team, err := read(path)
	return team, err
}

// All returns the team's anchors and then the built-in ones. If the team's file cannot be
// read, it returns the built-in ones with the error.
func All(path string) ([]Anchor, error) {
	team, err := Load(path)
	return append(team, builtIn()...), err
}

func read(path string) (content string, team []Anchor, err error) {
	content, err = text.ReadFile(path, text.MaxDocument)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, nil
	}
	if err != nil {
		return "", nil, err
	}
	team, err = parse(path, content)
	for i := range team {
		team[i].Team = true
	}
	return content, team, err
}

// Add appends an anchor to the team's file, and keeps all that is there. Adding
// the same one again changes nothing.
func Add(path string, anchor Anchor) error {
	if err := anchor.validate(); err != nil {
		return err
	}
	unlock, err := fsutil.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	content, team, err := read(path)
	if err != nil {
		return err
	}
	section := anchor.markdown()
	if slices.ContainsFunc(team, func(other Anchor) bool { return other.markdown() == section }) {
		return nil
	}
	if strings.TrimSpace(content) == "" {
		content = "# Anchors"
	}
	content = strings.TrimRight(content, "\n") + "\n\n" + section
	after, err := parse(path, content)
	if err != nil || len(after) != len(team)+1 {
		return text.Errorf(path, 0, "the anchor would not read back; close any open comment in the file")
	}
	return fsutil.WriteFile(path, []byte(content))
}

func (a Anchor) validate() error {
	switch {
	case a.Verdict != scoring.Met && a.Verdict != scoring.Unmet:
		return errors.New("an anchor needs a verdict, MET or UNMET")
	case strings.TrimSpace(a.Check) == "":
		return errors.New(`an anchor needs its check; add "- I-check: …" or "- T-check (unit): …"`)
	case strings.TrimSpace(a.Reason) == "":
		return errors.New(`an anchor needs its reason; add "- Reason: …"`)
	}
	return nil
}
