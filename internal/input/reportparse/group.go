package reportparse

import (
	"cmp"
	"slices"
	"strings"
)

// An acDraft gathers the entries of one criterion.
type acDraft struct {
	*AC
	story *storyDraft
	rank  rank
	// first is its first entry, and tables holds the last table with its rows.
	first  *entry
	tables map[Axis]int
	// figures are its I, T and score as the tables state them.
	figures []*entry
	checks  map[string]int
}

type storyAndKey struct {
	story *storyDraft
	key   string
}

// An acIndex finds a criterion by its id, which several stories may share.
type acIndex struct {
	all     []*acDraft
	byKey   map[string][]*acDraft
	inStory map[storyAndKey]*acDraft
	// byNumber finds "FR4" for a bare "4", and the other way round.
	byNumber map[string][]*acDraft
	listed   map[string][]*listedAC
	// unplaced holds the criteria that nothing gives a story.
	unplaced *storyDraft
}

// group puts each entry with its criterion and each criterion in its story.
func (b *builder) group() {
	x := &b.criteria
	*x = acIndex{
		byKey: map[string][]*acDraft{}, inStory: map[storyAndKey]*acDraft{}, byNumber: map[string][]*acDraft{},
		listed: map[string][]*listedAC{}, unplaced: &storyDraft{Story: &Story{}},
	}
	for i := range b.listed {
		listed := &b.listed[i]
		x.listed[Key(listed.label)] = append(x.listed[Key(listed.label)], listed)
	}
	// The I part decides the stories, wherever it stands in the file.
	order := func(e *entry) int {
		switch {
		case e.axis == Implementation && e.row != nil && !e.guessed:
			return 0
		case e.row != nil && e.guessed:
			return 1
		case e.axis == Implementation && e.figure.Known():
			return 2
		default:
			return 3
		}
	}
	for pass := range 4 {
		for i := range b.entries {
			if e := &b.entries[i]; order(e) == pass {
				b.place(e, pass)
			}
		}
	}
}

// foldLetters takes FR-8a and FR-8b for checks of FR-8, where the report scores FR-8.
func (w *walker) foldLetters() {
	const inI, inT, inSummary = 1, 2, 4
	seen := map[string]int{}
	for _, e := range w.entries {
		switch {
		case e.row == nil:
			seen[Key(e.label)] |= inSummary
		case e.axis == Tests:
			seen[Key(e.label)] |= inT
		default:
			seen[Key(e.label)] |= inI
		}
	}
	for i := range w.entries {
		e := &w.entries[i]
		whole := withoutLetter(e.label)
		if whole == "" {
			continue
		}
		own, other := seen[Key(e.label)], seen[Key(whole)]
		if own&inSummary == 0 && (other&inSummary != 0 || other != 0 && own != inI|inT) {
			e.label = whole
		}
	}
}

// storyOf is the story that the entry's own row or headings name, or nil.
func (b *builder) storyOf(named id, here place, line int) *storyDraft {
	switch {
	case named.story != "":
		if story := b.stories.find(named.story, named.story); story != nil {
			return story
		}
		return b.stories.of(storyInCell(named.story, line))
	case here.story != nil && !here.story.several && (here.ac == nil || here.ac.line != here.story.line || Key(here.ac.ids[0].label) != Key(named.label)):
		return b.stories.of(here.story)
	}
	names := prefixes(named.label)
	if here.ac != nil {
		names = append(names, here.ac.ids[0].label)
	}
	for _, name := range names {
		if story := b.stories.find(name, ""); story != nil {
			return story
		}
	}
	if here.group == "" {
		return nil
	}
	group := storyInCell(here.group, line)
	return b.stories.find(group.label, group.title)
}

func (b *builder) listedStory(listed *listedAC) *storyDraft {
	named := listed.id
	named.story = cmp.Or(named.story, listed.story)
	story := b.storyOf(named, listed.place, listed.line)
	if story != nil && listed.story != "" {
		story.rank = story.rank.or(listed.rank)
	}
	return story
}

func (b *builder) place(e *entry, pass int) {
	story := b.storyOf(e.id, e.place, e.line)
	defines := pass < 2 || pass == 2 && story != nil && len(story.ACs) == 0 && e.place.topic != resultPart
	ac, ambiguous := b.criteria.find(e.id, story, e, defines)
	switch {
	case ambiguous && e.row != nil:
		b.doubt(GroupingUnclear, e.line, "several stories have an %s, and the row does not say which one it means", e.label)
		return
	case ambiguous:
		if b.rowCount == 0 {
			b.hunch(GroupingUnclear, e.line, "several stories have an %s, and the row does not say which one it means", e.label)
		}
		return
	case ac == nil && pass == 3 && b.addToAddition(e):
		return
	case ac == nil && e.row == nil && !e.figure.Known():
		return
	case ac == nil && !b.admits(e):
		return
	case ac == nil:
		ac = b.newAC(e, story)
	}
	ac.Text, ac.rank = cmp.Or(ac.Text, e.text), ac.rank.or(e.rank)
	switch {
	case e.row != nil:
		b.addRow(ac, e)
	case e.figure.Known():
		ac.figures = append(ac.figures, e)
	case e.axis == Tests:
		ac.Waiver = cmp.Or(ac.Waiver, e.waiver)
	}
}

// admits decides whether an entry makes a new criterion. Beside a checklist of
// I-checks, other tables are more likely to be about something else.
func (b *builder) admits(e *entry) bool {
	if len(b.criteria.all) == 0 || b.criteria.all[0].first.guessed {
		return true
	}
	switch hasChecklist := b.criteria.all[0].first.row != nil; {
	case e.row == nil && b.stories.find(e.label, "") != nil && e.place.ac == nil:
		return false
	case e.row == nil && hasChecklist && e.axis == Implementation:
		b.hunch(RowsIncomplete, e.line, "%s is scored, and has no row for its checks", e.label)
	case e.guessed && e.ticked:
		b.hunch(TableSkipped, e.table, "the table has ticks, neither for I-checks nor for T-checks, so they are not counted")
		return false
	case e.guessed:
		b.hunch(TableSkipped, e.table, "the table does not say whether it holds I-checks or T-checks; they are taken for I-checks")
	}
	return true
}

// find looks in the story first. An entry that defines a criterion means a new
// one if its story has none of that name.
func (x *acIndex) find(named id, story *storyDraft, e *entry, defines bool) (ac *acDraft, ambiguous bool) {
	for _, key := range []string{Key(named.label), Key(named.alias)} {
		if ac := x.inStory[storyAndKey{story, key}]; ac != nil {
			return ac, false
		}
	}
	candidates := x.byKey[Key(named.label)]
	if len(candidates) == 0 {
		candidates = x.byKey[Key(named.alias)]
	}
	if stem, digits := stemOf(named.label); len(candidates) == 0 && !defines {
		candidates = x.byNumber[Key(digits)]
		if len(candidates) != 1 || stem != "" && !isBare(candidates[0].Label) {
			candidates = nil
		}
	}
	switch {
	case len(candidates) == 0, story != nil && (defines || named.story != "") && candidates[0].story != x.unplaced && !candidates[0].story.several:
		return nil, false
	case len(candidates) == 1:
		return candidates[0], false
	case e == nil || e.row == nil:
		return nil, true
	}
	// Stories that follow one another, each with its own T table.
	above, _ := slices.BinarySearchFunc(candidates, e.line, func(ac *acDraft, line int) int { return ac.Line - line })
	if above == 0 {
		return nil, true
	}
	last := candidates[above-1]
	if table := last.tables[e.axis]; (table == 0 || table == e.table) && (above == 1 && len(candidates) > 1 || candidates[above-2].tables[e.axis] != 0) {
		return last, false
	}
	return nil, true
}

func (b *builder) newAC(e *entry, story *storyDraft) *acDraft {
	x := &b.criteria
	ac := &acDraft{AC: &AC{Label: e.label, Line: e.line}, first: e, tables: map[Axis]int{}}
	if listings := x.listed[Key(e.label)]; story == nil && len(listings) > 0 {
		story = b.listedStory(listings[0])
		if slices.ContainsFunc(listings, func(other *listedAC) bool {
			in := b.listedStory(other)
			return in != nil && story != nil && in != story
		}) {
			b.doubt(GroupingUnclear, e.line, "several stories have an %s, and the row does not say which one it means", e.label)
		}
	}
	if story == nil {
		story = b.storyByPrefix(e)
	}
	if story == nil && e.place.story != nil && e.place.story.several {
		b.doubt(GroupingUnclear, e.place.story.line, "one heading covers several stories, and the table does not say which AC belongs to which")
		story = b.stories.of(e.place.story)
		story.several = true
	}
	ac.story = cmp.Or(story, x.unplaced)
	ac.story.ACs = append(ac.story.ACs, ac.AC)
	x.all = append(x.all, ac)
	for _, name := range []string{e.label, e.alias} {
		if key := Key(name); key != "" {
			x.byKey[key], x.inStory[storyAndKey{ac.story, key}] = append(x.byKey[key], ac), ac
		}
	}
	if _, digits := stemOf(e.label); digits != "" {
		x.byNumber[Key(digits)] = append(x.byNumber[Key(digits)], ac)
	}
	return ac
}

func (b *builder) addRow(ac *acDraft, e *entry) {
	earlier := ac.tables[e.axis]
	elsewhere := earlier != 0 && earlier != e.table
	if elsewhere && e.guessed && (!ac.first.guessed || e.place.topic == resultPart) {
		b.hunch(TableSkipped, e.table, "the table gives further verdicts, neither as I-checks nor as T-checks, so they are not counted")
		return
	}
	if ac.checks == nil {
		ac.checks = map[string]int{}
	}
	name := strings.Join([]string{string(e.axis), string(e.row.Level), cmp.Or(Key(e.row.Label), Key(e.row.Text))}, " ")
	switch table := ac.checks[name]; {
	case table != 0 && table != e.table && e.row.Label+e.row.Text != "":
		b.doubt(GroupingUnclear, e.table, "%s has the same check here and in the table at line %d: it is listed twice, or they are two stories", ac.Label, table)
	case table != 0 && e.row.Label != "" && e.axis == Implementation:
		b.hunch(GroupingUnclear, e.line, "%s has a second %s: it is listed twice, or they are two stories", ac.Label, e.row.Label)
	case elsewhere && e.axis == Implementation && e.place.group != ac.first.place.group:
		b.hunch(GroupingUnclear, e.table, "%s also has I-checks under another heading, at line %d, so the headings may be stories", ac.Label, ac.Line)
	}
	ac.checks[name], ac.tables[e.axis] = e.table, e.table
	ac.Rows = append(ac.Rows, e.row)
}
