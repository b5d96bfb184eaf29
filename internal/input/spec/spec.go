// Package spec reads the stories and acceptance criteria (ACs) of a spec, whose
// format it tells by content, and finds the specs of a repository. Each format
// has a file format_*.go, and a row in the table in formats.go.
package spec

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Spec is what was read from a file.
type Spec struct {
	Path   string
	Format Format
	Title  string
	// Stories each have at least one AC.
	Stories    []Story
	OutOfScope []string
	// Notes say what was skipped or is in doubt, in file order.
	Notes []Note
	// Lines is the file; line n is Lines[n-1].
	Lines  []string
	Digest scoring.Digest
	// Guessed is set when the file names no ACs, and other lines stand in for them.
	Guessed bool

	// markdown is Lines, with any other markup rewritten.
	markdown []string
}

// A Story is a group of ACs.
type Story struct {
	// Label is what the spec calls it: "Requirement 3".
	Label, Title string
	// Priority is as written, and may be empty.
	Priority string
	Line     int
	ACs      []AC
}

// An AC is an acceptance criterion.
type AC struct {
	// Label is the spec's id for it, or a scenario's name.
	Label string
	// Text is word for word, without its list marker and id.
	Text       string
	Line, Last int
	// Steps are set for Gherkin, whose keywords may be in any language.
	Steps []Step
}

// Opening is the AC's first words, for a list.
func (ac AC) Opening() string {
	const mostLetters = 90
	letters := []rune(markdown.Plain(ac.Label + " " + ac.Text))
	if len(letters) > mostLetters {
		return string(letters[:mostLetters]) + "…"
	}
	return string(letters)
}

// A Step is one line of a scenario.
type Step struct {
	Role          Role
	Keyword, Text string
	// HasData is set when a table or a doc string follows.
	HasData bool
}

// A Role is a step's part in its scenario. And and But take the one before.
type Role uint8

// The roles.
const (
	Given Role = iota
	When
	Then
)

// A Note tells the judge of something that the reader skipped or doubts.
type Note struct {
	Line int
	Text string
	// Skipped is set for a list that the judge may want as a story after all.
	Skipped *Story
}

// LeftOut gives the ACs that the note offers, if any.
func (n Note) LeftOut() []AC {
	if n.Skipped == nil {
		return nil
	}
	return n.Skipped.ACs
}

// ErrNoACs marks a file in which no acceptance criterion was found.
var ErrNoACs = errors.New("no acceptance criteria found")

// Read reads a spec in any format. With [ErrNoACs] it still gives the Spec, whose
// lines a judge can make ACs of.
func Read(path string) (*Spec, error) {
	content, err := text.ReadFile(path, text.MaxDocument)
	if err != nil {
		return nil, err
	}
	return Parse(path, content)
}

// Parse is [Read] for decoded content.
func Parse(path, content string) (*Spec, error) {
	if err := text.RefuseConflict(path, content); err != nil {
		return nil, err
	}
	doc, err := markdown.Parse(path, withoutPasteMarks(content))
	if err != nil {
		return nil, err
	}
	s := &Spec{Path: path, Lines: doc.Lines, Digest: baseline.SourceDigest(content), markdown: asMarkdown(doc)}
	if !slices.Equal(s.markdown, s.Lines) {
		doc, err = markdown.Parse(path, strings.Join(s.markdown, "\n"))
		if err != nil {
			return nil, err
		}
	}
	formatErr := s.readPage(newPage(doc))
	s.finish()
	switch {
	case formatErr != nil && (len(s.Stories) == 0 || s.Guessed):
		return nil, formatErr
	case len(s.Stories) > 0:
		return s, nil
	default:
		return s, s.noACs()
	}
}

// withoutPasteMarks removes what copying from a web page or a terminal leaves.
func withoutPasteMarks(content string) string {
	return strings.ReplaceAll(markdown.WithoutColour(content), "\u00a0", " ")
}

// finish fills in missing titles, drops the stories with no AC, and sorts the notes.
func (s *Spec) finish() {
	if s.Title == "" {
		s.Title = Name(s.Path)
	}
	if qualifierOf := rulesOf(s.Format).qualifierOfTitle; qualifierOf != nil {
		if qualifier := qualifierOf(s.Path); qualifier != "" {
			s.Title += " (" + qualifier + ")"
		}
	}
	s.Stories = slices.DeleteFunc(s.Stories, func(story Story) bool {
		if len(story.ACs) == 0 {
			s.note(story.Line, "%q has no AC, and is left out", cmp.Or(story.Title, story.Label, s.Title))
		}
		return len(story.ACs) == 0
	})
	for i := range s.Stories {
		story := &s.Stories[i]
		story.Title = cmp.Or(story.Title, story.Label, s.Title)
		s.noteRepeatedLabels(*story)
	}
	slices.SortStableFunc(s.Notes, func(a, b Note) int { return cmp.Compare(a.Line, b.Line) })
}

func (s *Spec) noteRepeatedLabels(story Story) {
	first := map[string]int{}
	for _, ac := range story.ACs {
		if line := first[ac.Label]; line > 0 && ac.Label != "" {
			s.note(ac.Line, "%q is also on line %d; both are read, as two ACs", ac.Label, line)
			continue
		}
		first[ac.Label] = ac.Line
	}
}

func (s *Spec) note(line int, format string, args ...any) {
	s.Notes = append(s.Notes, Note{Line: line, Text: fmt.Sprintf(format, args...)})
}

// noteSkippedList notes a list that was not read as ACs.
func (s *Spec) noteSkippedList(line int, acs []AC, format string, args ...any) {
	skipped := &Story{Line: line, ACs: acs}
	s.Notes = append(s.Notes, Note{Line: line, Text: fmt.Sprintf(format, args...), Skipped: skipped})
}

func (s *Spec) noACs() error {
	const expected = `a list under an "Acceptance Criteria" heading or bold label, "#### Scenario:" headings, ` +
		`R1, R2… under "Requirements", or a Gherkin feature`
	errs := []error{text.Errorf(s.Path, 1, "%w; expected %s", ErrNoACs, expected)}
	for _, note := range s.Notes {
		errs = append(errs, text.Errorf(s.Path, note.Line, "%s", note.Text))
	}
	return errors.Join(errs...)
}

func (s *Spec) allACs() []AC {
	var acs []AC
	for _, story := range s.Stories {
		acs = append(acs, story.ACs...)
	}
	return acs
}

// acCount is the number of ACs in all stories.
func (s *Spec) acCount() int {
	n := 0
	for _, story := range s.Stories {
		n += len(story.ACs)
	}
	return n
}

// Name is what a spec goes by: its file's name, or its folder's where the
// framework fixes the file's.
func Name(path string) string {
	name := stem(path)
	folder := filepath.Base(filepath.Dir(path))
	isFixed := slices.Contains([]string{"spec", "requirements", "readme"}, strings.ToLower(name))
	if isFixed && len(folder) > 2 {
		return folder
	}
	return name
}

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
