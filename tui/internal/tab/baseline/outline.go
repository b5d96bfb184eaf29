package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

type rowKind int

const (
	// A noteRow is something that was skipped, is in doubt or cannot be read.
	noteRow rowKind = iota
	// A newInSpecRow is an AC that a changed spec has and the baseline lacks.
	newInSpecRow
	storyRow
	acRow
	checkRow
	waiverRow
	categoryRow
	outOfScopeRow
)

// A row is one item of the list. Those under a story point into the content.
type row struct {
	kind rowKind
	name scoring.Item
	// text is that of a row which is not under a story.
	text string
	// index is the row's place among the categories or the out-of-scope items.
	index int
	// first and last are its lines in the spec, and fileLine a fault's in the baseline.
	first, last, fileLine int

	// skipped is the list that a note offers as a story.
	skipped *spec.Story

	story *scoring.Story
	ac    *scoring.AC
	check *scoring.Check
}

func (r row) requirement() scoring.Requirement { return r.story.ID.Requirement(r.ac.ID) }

func (r row) ref() scoring.CheckRef { return r.requirement().Check(r.check.ID) }

// An outline is the list's rows, with the faults and hints on them. It is rebuilt after each edit.
type outline struct {
	rows     []row
	rowIndex map[scoring.Item]int
	digest   scoring.Digest
	faults   map[scoring.Item][]string
	// unread counts the lines of the file that could not be read, and notes the spec reader's notes.
	unread, notes int
	// gone holds the ACs that a changed spec no longer has, word for word.
	gone  map[scoring.Requirement]bool
	hints map[scoring.Requirement][]baseline.Hint
}

func newOutline(draft *draft.Draft, content baseline.Content) *outline {
	b := content.Baseline
	o := &outline{
		digest:   b.Digest(),
		rowIndex: map[scoring.Item]int{},
		faults:   map[scoring.Item][]string{},
		gone:     map[scoring.Requirement]bool{},
		hints:    map[scoring.Requirement][]baseline.Hint{},
	}
	for _, fault := range content.Faults() {
		o.faults[scoring.Item(fault.Name)] = append(o.faults[scoring.Item(fault.Name)], fault.Problem)
	}
	o.addUnread(draft.File())
	var inSpec []spec.AC
	if draft.Spec != nil {
		o.addNotes(draft.Spec.Notes, b)
		for _, story := range draft.Spec.Stories {
			inSpec = append(inSpec, story.ACs...)
		}
	}
	stories, unused := o.storyRows(content, inSpec, draft.SpecChanged(b))
	if draft.SpecChanged(b) {
		for _, ac := range unused {
			o.add(row{kind: newInSpecRow, text: ac.Text, first: ac.Line, last: ac.Last})
		}
	}
	o.add(stories...)
	for i, name := range b.Categories {
		o.add(row{kind: categoryRow, name: categoryName(i), text: name, index: i})
	}
	for i, item := range b.OutOfScope {
		o.add(row{kind: outOfScopeRow, name: outOfScopeName(i), text: item, index: i})
	}
	if len(o.rows) == 0 {
		o.add(row{kind: noteRow, text: "No acceptance criteria were found."})
	}
	return o
}

func categoryName(i int) scoring.Item { return scoring.Item(fmt.Sprint("category ", i+1)) }

func outOfScopeName(i int) scoring.Item { return scoring.Item(fmt.Sprint("out-of-scope item ", i+1)) }

func (o *outline) add(rows ...row) {
	for _, r := range rows {
		// A file that is yet to be mended may use an id twice.
		if _, taken := o.rowIndex[r.name]; taken || r.name == "" {
			r.name = scoring.Item(fmt.Sprint(r.name, " row ", len(o.rows)))
		}
		o.rowIndex[r.name] = len(o.rows)
		o.rows = append(o.rows, r)
	}
}

// addNotes lists the notes, less the skipped lines that the baseline has taken.
func (o *outline) addNotes(notes []spec.Note, b scoring.Baseline) {
	taken := map[string]bool{}
	if slices.ContainsFunc(notes, func(note spec.Note) bool { return note.Skipped != nil }) {
		for _, story := range b.Stories {
			for _, ac := range story.ACs {
				taken[markdown.Squeeze(ac.Text)] = true
			}
		}
	}
	isTaken := func(ac spec.AC) bool { return taken[markdown.Squeeze(ac.Text)] }
	for _, note := range notes {
		r := row{kind: noteRow, text: fmt.Sprintf("line %d: %s", note.Line, note.Text), first: note.Line}
		if note.Skipped != nil {
			rest := *note.Skipped
			rest.ACs = slices.DeleteFunc(slices.Clone(rest.ACs), isTaken)
			if len(rest.ACs) == 0 {
				continue
			}
			if gone := len(note.Skipped.ACs) - len(rest.ACs); gone > 0 {
				r.text += fmt.Sprintf(" (%d taken since)", gone)
			}
			r.skipped, r.first, r.last = &rest, rest.ACs[0].Line, rest.ACs[len(rest.ACs)-1].Last
		}
		o.notes++
		o.add(r)
	}
}

func (o *outline) addUnread(file *baseline.File) {
	if file == nil {
		return
	}
	for _, fault := range file.Faults {
		if fault.Unread {
			o.unread++
			message := fmt.Sprintf("line %d of the baseline: %s", fault.Line, fault.Problem)
			o.add(row{kind: noteRow, text: message, fileLine: max(1, fault.Line)})
		}
	}
}

// storyRows finds each AC in the spec by its words, since lines move. It also
// gives the spec's ACs that none matched.
func (o *outline) storyRows(content baseline.Content, inSpec []spec.AC, specChanged bool) ([]row, []spec.AC) {
	var rows []row
	var unused []spec.AC
	byText := map[string][]int{}
	for i, ac := range inSpec {
		key := markdown.Squeeze(ac.Text)
		byText[key] = append(byText[key], i)
	}
	used := make([]bool, len(inSpec))
	for s := range content.Baseline.Stories {
		story := &content.Baseline.Stories[s]
		top := len(rows)
		rows = append(rows, row{kind: storyRow, name: scoring.Item(story.ID), story: story})
		for a := range story.ACs {
			r := row{kind: acRow, story: story, ac: &story.ACs[a]}
			r.name, r.first = scoring.Item(r.requirement()), content.SpecLines[r.requirement()]
			if key := markdown.Squeeze(r.ac.Text); len(byText[key]) > 0 {
				i := byText[key][0]
				byText[key] = byText[key][1:]
				used[i] = true
				r.first, r.last = inSpec[i].Line, inSpec[i].Last
			} else {
				o.gone[r.requirement()] = specChanged
			}
			rows[top].first = cmp.Or(rows[top].first, r.first)
			rows = append(rows, r)
			rows = append(rows, checkRows(r)...)
		}
	}
	for i, ac := range inSpec {
		if !used[i] {
			unused = append(unused, ac)
		}
	}
	return rows, unused
}

func checkRows(r row) []row {
	var rows []row
	for c := range r.ac.Checks {
		r.kind, r.check = checkRow, &r.ac.Checks[c]
		r.name = scoring.Item(r.ref())
		rows = append(rows, r)
	}
	if r.ac.Waiver != "" {
		r.kind, r.check, r.name = waiverRow, nil, waiverName(r.requirement())
		rows = append(rows, r)
	}
	return rows
}

func waiverName(ac scoring.Requirement) scoring.Item { return scoring.Item(ac + " waiver") }

// hintsOn lints an AC when a row of it first comes into view.
func (o *outline) hintsOn(r row, splitKey string) []string {
	if r.ac == nil {
		return nil
	}
	hints, linted := o.hints[r.requirement()]
	if !linted {
		hints = baseline.LintAC(r.requirement(), *r.ac)
		o.hints[r.requirement()] = hints
	}
	var messages []string
	for _, hint := range hints {
		if scoring.Item(hint.Name) != r.name {
			continue
		}
		if hint.Rule == baseline.Conjunction || hint.Rule == baseline.Disjunction {
			hint.Message += " (" + splitKey + " offers a split)"
		}
		messages = append(messages, hint.Message)
	}
	return messages
}
