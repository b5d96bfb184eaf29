// Package baseline reads, edits, writes and freezes _ac-baseline.md, the list of
// stories, acceptance criteria (ACs) and checks that a change is judged against.
// It reads specjudge's own layout (own*.go), and those of other tools and of
// people (foreign*.go), which it can convert.
package baseline

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A State says whether a file is frozen, and whether it has changed since.
type State string

// The states.
const (
	Draft  State = "draft"
	Frozen State = "frozen"
	// Edited means changed since its freeze.
	Edited State = "edited"
)

// Content is a baseline with what its file notes beside it. None of the notes
// is part of the digest.
type Content struct {
	Baseline scoring.Baseline
	// SpecFormat names the format of the spec that it was drafted from.
	SpecFormat string
	// Proposed holds the checks that the judge has yet to accept.
	Proposed map[scoring.CheckRef]bool
	// SpecLines is where each AC starts in the spec.
	SpecLines map[scoring.Requirement]int
	// AsWritten is each story's priority in the spec's own words.
	AsWritten map[scoring.StoryID]string

	frozen freezeRecord
	// otherKeys are the user's own lines of front matter.
	otherKeys []string
}

// A freezeRecord is the digest and the ids that the baseline had when last frozen.
type freezeRecord struct {
	digest scoring.Digest
	names  []string
}

// NewContent wraps a baseline that has no notes yet.
func NewContent(b scoring.Baseline) Content { return Content{Baseline: b}.clone() }

// FrozenDigest is that of the last freeze, and empty if there was none.
func (c Content) FrozenDigest() scoring.Digest { return c.frozen.digest }

func (c Content) clone() Content {
	c.Baseline = c.Baseline.Clone()
	c.Proposed, c.SpecLines, c.AsWritten = cloneMap(c.Proposed), cloneMap(c.SpecLines), cloneMap(c.AsWritten)
	return c
}

func cloneMap[K comparable, V any](m map[K]V) map[K]V {
	clone := make(map[K]V, len(m))
	maps.Copy(clone, m)
	return clone
}

// A File is a baseline as it was read.
type File struct {
	Content
	Path  string
	State State
	// Foreign is set for another layout than ours, which cannot be frozen
	// until it is converted.
	Foreign bool
	// Lines holds the line of each story, AC and check, by full name.
	Lines map[string]int
	// Faults keep the file from being frozen. Only a lenient read leaves any.
	Faults []Fault
	// Backup is where the write that made this File kept the file before it.
	Backup string

	doc *markdown.Document
	// hasDuplicate is set once Faults has an id that is used twice.
	hasDuplicate bool
	// hasRemarks is set when the file has prose or comments that Content lacks.
	hasRemarks bool
	// sum is the checksum of the content as read, to notice another writer.
	sum [sha256.Size]byte
}

// A Fault is one reason why a file cannot be frozen.
type Fault struct {
	// Line is 0 for a fault of the whole file.
	Line int
	// Name is the full name of the story, AC or check, if it has one.
	Name    string
	Problem string
	// Unread is set when a line could not be read, so that the content may lack
	// a check. Only an edit of the file itself can cure that.
	Unread bool
}

// ErrNotBaseline marks a file in which there is no story, AC or check at all.
var ErrNotBaseline = errors.New("this is no baseline")

// Read reads a baseline in any layout. Its error lists every fault.
func Read(path string) (*File, error) {
	file, err := ReadLenient(path)
	if err != nil {
		return nil, err
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	return file, nil
}

// ReadLenient reads an incomplete baseline too, and leaves its faults in the
// File. What it gives must not be graded.
func ReadLenient(path string) (*File, error) {
	content, err := text.ReadFile(path, text.MaxDocument)
	if err != nil {
		return nil, err
	}
	return Parse(path, content)
}

// ReadFrozen reads a baseline that may be graded.
func ReadFrozen(path string) (scoring.Baseline, error) {
	file, err := Read(path)
	if err == nil {
		err = file.NotFrozen()
	}
	if err != nil {
		return scoring.Baseline{}, err
	}
	return file.Baseline, nil
}

// Parse is [ReadLenient] for decoded content.
func Parse(path, content string) (*File, error) {
	if err := text.RefuseConflict(path, content); err != nil {
		return nil, err
	}
	doc, err := markdown.Parse(path, content)
	if err != nil {
		return nil, err
	}
	header, err := readHeader(doc)
	if err != nil {
		return nil, err
	}
	file := readBody(doc, header.ours)
	if len(file.Baseline.Stories) == 0 && len(file.Faults) == 0 && !header.ours {
		const expected = `"## S1 (P0): Title", "### AC1" and "- I1: …" lines`
		return nil, text.Errorf(path, 0, "%w: expected %s; for a spec, run specjudge baseline draft",
			ErrNotBaseline, expected)
	}
	file.sum = sha256.Sum256([]byte(content))
	header.applyTo(file)
	file.findFaults()
	file.NoteWrittenPriorities()
	return file, nil
}

// NoteWrittenPriorities gives each story with an assumed priority the spec's own word for it, so that
// an evaluation carries it.
func (c *Content) NoteWrittenPriorities() {
	for i := range c.Baseline.Stories {
		story := &c.Baseline.Stories[i]
		story.WrittenPriority = ""
		if written := c.AsWritten[story.ID]; story.Assumed && written != string(story.Priority) {
			story.WrittenPriority = written
		}
	}
}

// readBody tries our own layout first, and then the foreign ones. ours is set
// when the front matter says that the layout is ours.
func readBody(doc *markdown.Document, ours bool) *File {
	own := readOwn(doc)
	// An "I-checks:" label over items that cannot be read is a sign of another layout.
	looksForeign := own.sawListLabel && len(own.file.Faults) > 0
	if ours || own.sawStory && !looksForeign {
		return own.file
	}
	source := strings.Join(doc.Lines, "\n")
	if plain := markdown.WithoutColour(source); plain != source {
		if clean, err := markdown.Parse(doc.Path, plain); err == nil {
			doc = clean
		}
	}
	foreign := readForeign(doc)
	if len(foreign.Baseline.Stories) == 0 && own.sawStory {
		return own.file
	}
	return foreign
}

func newFile(doc *markdown.Document) *File {
	content := NewContent(scoring.Baseline{})
	return &File{Content: content, Path: doc.Path, State: Draft, Lines: map[string]int{}, doc: doc}
}

// addUnreadable records a line that could not be read.
func (f *File) addUnreadable(line int, format string, args ...any) {
	f.Faults = append(f.Faults, Fault{Line: line, Problem: fmt.Sprintf(format, args...), Unread: true})
}

// recordLine records the line of a name. Each later use is a fault on its own line.
func (f *File) recordLine(name string, line int) {
	if first, taken := f.Lines[name]; taken {
		f.Faults = append(f.Faults, Fault{Line: line, Name: name, Unread: true,
			Problem: fmt.Sprintf("duplicate id, first used on line %d; give it an unused number", first)})
		f.hasDuplicate = true
		return
	}
	f.Lines[name] = line
}

func (f *File) findFaults() {
	for _, comment := range f.doc.Comments {
		if comment.Unclosed {
			f.addUnreadable(comment.Line, "this comment never ends, and hides the rest of the file; close it with -->")
		}
	}
	for _, block := range f.doc.Blocks {
		if block.Unclosed {
			f.addUnreadable(block.Line, "this code fence never ends, and hides the rest of the file; close it")
		}
	}
	for _, fault := range f.Content.Faults() {
		if f.hasDuplicate && isDuplicate(fault) {
			// The reader has reported it, with both lines.
			continue
		}
		f.Faults = append(f.Faults, Fault{Line: f.Lines[fault.Name], Name: fault.Name, Problem: fault.Problem})
	}
	slices.SortStableFunc(f.Faults, func(a, b Fault) int { return cmp.Compare(a.Line, b.Line) })
}

// isDuplicate compares a fault with the one that scoring gives for an id used
// twice, since a scoring.Fault has no kind.
func isDuplicate(fault scoring.Fault) bool {
	story := scoring.Story{ID: "S1"}
	once := scoring.Baseline{Stories: []scoring.Story{story}}.Faults()
	twice := scoring.Baseline{Stories: []scoring.Story{story, story}}.Faults()
	fault.Name = string(story.ID)
	return slices.Contains(twice, fault) && !slices.Contains(once, fault)
}

// Faults lists what keeps the content from being frozen.
func (c Content) Faults() []scoring.Fault {
	faults := c.Baseline.Faults()
	if len(c.Baseline.Retired) == 0 {
		return faults
	}
	retired := nameSet(c.Baseline.Retired)
	for _, name := range names(c.Baseline) {
		if retired[strings.ToUpper(name)] {
			const problem = "this id was retired by an earlier freeze and is never used again; give it an unused number"
			faults = append(faults, scoring.Fault{Name: name, Problem: problem})
		}
	}
	return faults
}

// Err lists the faults, one a line, or is nil.
func (f *File) Err() error {
	errs := make([]error, len(f.Faults))
	for i, fault := range f.Faults {
		cause := scoring.Fault{Name: fault.Name, Problem: fault.Problem}
		errs[i] = &text.Error{Path: f.Path, Line: fault.Line, Err: cause}
	}
	return errors.Join(errs...)
}

// NotFrozen says why the file cannot be graded yet, with the cure, or is nil.
func (f *File) NotFrozen() error {
	switch {
	case f.Foreign:
		return text.Errorf(f.Path, 0, "the baseline is in another layout and is not frozen; "+
			"run specjudge baseline freeze --convert on it, which keeps a backup")
	case f.State == Draft:
		return text.Errorf(f.Path, 0, "the baseline is not frozen; run specjudge baseline freeze on it")
	case f.State == Edited:
		return text.Errorf(f.Path, 0, "the baseline was edited after its freeze (its digest is %s, not %s); "+
			"undo the edit, or run specjudge baseline freeze again",
			f.Baseline.Digest().Short(), f.frozen.digest.Short())
	default:
		return nil
	}
}

// names lists the full name of every story, AC and check, in order.
func names(b scoring.Baseline) []string {
	var all []string
	for _, story := range b.Stories {
		all = append(all, string(story.ID))
		for _, ac := range story.ACs {
			requirement := story.ID.Requirement(ac.ID)
			all = append(all, string(requirement))
			for _, check := range ac.Checks {
				all = append(all, string(requirement.Check(check.ID)))
			}
		}
	}
	return all
}

// nameSet holds the names in upper case, as ids are compared without regard to case.
func nameSet(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[strings.ToUpper(name)] = true
	}
	return set
}

// Count gives the number of ACs, I-checks and T-checks.
func Count(b scoring.Baseline) (acs, i, t int) {
	for _, story := range b.Stories {
		acs += len(story.ACs)
		for _, ac := range story.ACs {
			for _, check := range ac.Checks {
				if check.ID.IsTest() {
					t++
				} else {
					i++
				}
			}
		}
	}
	return acs, i, t
}
