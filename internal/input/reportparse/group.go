package reportparse

import (
	"cmp"
	"slices"
)

// An acDraft gathers the entries of one criterion.
type acDraft struct {
	*AC
	story     *storyDraft
	weighting weighting
	// first is its first entry, and tables holds the last table with its rows.
	first  *entry
	tables map[Axis]int
	// figures are its I, T and score as the tables state them.
	figures []*entry
	// checks maps each check's name to the table that has it, to find duplicates.
	checks map[string]int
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
	// unassigned holds the criteria that nothing gives a story.
	unassigned *storyDraft
}

// A phase says when an entry is grouped. The I part of a report decides which
// criteria and stories exist, wherever it stands in the file.
type phase int

const (
	implementationRows phase = iota
	// guessedRows are verdicts that the report puts on neither axis.
	guessedRows
	implementationFigures
	otherEntries
	phaseCount
)

func (e *entry) phase() phase {
	switch {
	case e.row != nil && e.axisGuessed:
		return guessedRows
	case e.row != nil && e.axis == Implementation:
		return implementationRows
	case e.axis == Implementation && e.figure.Known():
		return implementationFigures
	default:
		return otherEntries
	}
}

// definesAC reports whether the entry makes a new criterion when its story has
// none of that name, even if another story has one.
func (e *entry) definesAC(story *storyDraft) bool {
	if e.phase() == implementationFigures {
		return story != nil && len(story.ACs) == 0 && e.context.topic != resultTopic
	}
	return e.phase() != otherEntries
}

// group puts each entry with its criterion and each criterion in its story.
func (b *builder) group() {
	b.criteria = acIndex{
		byKey:      map[string][]*acDraft{},
		inStory:    map[storyAndKey]*acDraft{},
		byNumber:   map[string][]*acDraft{},
		listed:     map[string][]*listedAC{},
		unassigned: &storyDraft{Story: &Story{}},
	}
	for i := range b.listed {
		key := Key(b.listed[i].label)
		b.criteria.listed[key] = append(b.criteria.listed[key], &b.listed[i])
	}
	for current := range phaseCount {
		for i := range b.entries {
			if e := &b.entries[i]; e.phase() == current {
				b.assignEntry(e)
			}
		}
	}
}

// mergeLetteredIDs takes FR-8a and FR-8b for checks of FR-8, where the report scores FR-8.
func (w *tolerantReader) mergeLetteredIDs() {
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
		asWritten, asWhole := seen[Key(e.label)], seen[Key(whole)]
		// An id with I-checks and T-checks of its own is a criterion, unless only the whole is scored.
		isPart := asWhole&inSummary != 0 || (asWhole != 0 && asWritten != inI|inT)
		if asWritten&inSummary == 0 && isPart {
			e.label = whole
		}
	}
}

// storyOf is the story that the entry's own row or headings name, or nil.
func (b *builder) storyOf(named id, here headingContext, line int) *storyDraft {
	switch {
	case named.story != "":
		return b.stories.ofRow(named.story, here.story, line)
	case here.story != nil && !here.story.several && !here.storyHeadingNames(named):
		return b.stories.of(here.story)
	}
	names := storyPrefixes(named.label)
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

// storyHeadingNames reports whether the heading that looks like a story's is the
// criterion's own, as "FR-3 (P1)" is.
func (p headingContext) storyHeadingNames(named id) bool {
	return p.ac != nil && !p.underOwnACHeading() && Key(p.ac.ids[0].label) == Key(named.label)
}

func (b *builder) listedStory(listed *listedAC) *storyDraft {
	named := listed.id
	named.story = cmp.Or(named.story, listed.story)
	story := b.storyOf(named, listed.context, listed.line)
	if story != nil && listed.story != "" {
		story.weighting = story.weighting.or(listed.weighting)
	}
	return story
}

const ambiguousAC = "several stories have an %s, and the row does not say which one it means"

// assignEntry adds the entry to its criterion, which it may create, or to an addition.
func (b *builder) assignEntry(e *entry) {
	story := b.storyOf(e.id, e.context, e.line)
	ac, ambiguous := b.criteria.find(e.id, story, e, e.definesAC(story))
	switch {
	case ambiguous && e.row != nil:
		b.blockingWarning(GroupingUnclear, e.line, ambiguousAC, e.label)
		return
	case ambiguous:
		if b.rowCount == 0 {
			b.tentativeWarning(GroupingUnclear, e.line, ambiguousAC, e.label)
		}
		return
	case ac == nil && e.phase() == otherEntries && b.addToAddition(e):
		return
	case ac == nil && e.row == nil && !e.figure.Known():
		return
	case ac == nil && !b.acceptsAsNewAC(e):
		return
	case ac == nil:
		ac = b.newAC(e, story)
	}
	ac.Text = cmp.Or(ac.Text, e.text)
	ac.weighting = ac.weighting.or(e.weighting)
	switch {
	case e.row != nil:
		b.addRow(ac, e)
	case e.figure.Known():
		ac.figures = append(ac.figures, e)
	case e.axis == Tests:
		ac.Waiver = cmp.Or(ac.Waiver, e.waiver)
	}
}

// acceptsAsNewAC decides whether an entry makes a new criterion. Beside a checklist of
// I-checks, other tables are more likely to be about something else.
func (b *builder) acceptsAsNewAC(e *entry) bool {
	if len(b.criteria.all) == 0 || b.criteria.all[0].first.axisGuessed {
		return true
	}
	switch hasChecklist := b.criteria.all[0].first.row != nil; {
	case e.row == nil && b.stories.find(e.label, "") != nil && e.context.ac == nil:
		return false
	case e.row == nil && hasChecklist && e.axis == Implementation:
		b.tentativeWarning(RowsIncomplete, e.line, "%s is scored, and has no row for its checks", e.label)
	case e.axisGuessed && e.ticked:
		return false
	case e.axisGuessed:
		b.tentativeWarning(TableSkipped, e.table,
			"the table does not say whether it holds I-checks or T-checks; they are taken for I-checks")
	}
	return true
}

// find looks for a criterion in the story, and then in the whole report. With
// defines set, one in another story is no match. The entry may be nil.
func (x *acIndex) find(named id, story *storyDraft, e *entry, defines bool) (ac *acDraft, ambiguous bool) {
	for _, key := range []string{Key(named.label), Key(named.alias)} {
		if ac := x.inStory[storyAndKey{story, key}]; ac != nil {
			return ac, false
		}
	}
	candidates := x.candidates(named, defines)
	if len(candidates) == 0 {
		return nil, false
	}
	storyIsCertain := story != nil && (defines || named.story != "")
	inOtherStory := candidates[0].story != x.unassigned && !candidates[0].story.several
	switch {
	case storyIsCertain && inOtherStory:
		return nil, false
	case len(candidates) == 1:
		return candidates[0], false
	case e == nil || e.row == nil:
		return nil, true
	}
	ac = nearestAbove(candidates, e)
	return ac, ac == nil
}

// candidates lists the criteria of any story that the id may mean.
func (x *acIndex) candidates(named id, defines bool) []*acDraft {
	for _, key := range []string{Key(named.label), Key(named.alias)} {
		if found := x.byKey[key]; len(found) > 0 {
			return found
		}
	}
	stem, digits := splitNumber(named.label)
	found := x.byNumber[Key(digits)]
	if defines || len(found) != 1 {
		return nil
	}
	if stem != "" && !lacksPrefix(found[0].Label) {
		return nil
	}
	return found
}

// nearestAbove chooses among criteria of the same name when the stories follow
// one another, each with its own T table. It gives nil for any other layout.
func nearestAbove(candidates []*acDraft, e *entry) *acDraft {
	above, _ := slices.BinarySearchFunc(candidates, e.line, func(ac *acDraft, line int) int { return ac.Line - line })
	if above == 0 {
		return nil
	}
	nearest := candidates[above-1]
	if table := nearest.tables[e.axis]; table != 0 && table != e.table {
		return nil
	}
	if above > 1 && candidates[above-2].tables[e.axis] == 0 {
		return nil
	}
	return nearest
}

func (b *builder) newAC(e *entry, story *storyDraft) *acDraft {
	x := &b.criteria
	ac := &acDraft{AC: &AC{Label: e.label, Line: e.line}, first: e, tables: map[Axis]int{}}
	if listings := x.listed[Key(e.label)]; story == nil && len(listings) > 0 {
		story = b.listedStory(listings[0])
		inAnother := func(listing *listedAC) bool {
			other := b.listedStory(listing)
			return other != nil && story != nil && other != story
		}
		if slices.ContainsFunc(listings, inAnother) {
			b.blockingWarning(GroupingUnclear, e.line, ambiguousAC, e.label)
		}
	}
	if story == nil {
		story = b.storyByPrefix(e)
	}
	if story == nil && e.context.story != nil && e.context.story.several {
		b.blockingWarning(GroupingUnclear, e.context.story.line,
			"one heading covers several stories, and the table does not say which AC belongs to which")
		story = b.stories.of(e.context.story)
		story.several = true
	}
	ac.story = cmp.Or(story, x.unassigned)
	ac.story.ACs = append(ac.story.ACs, ac.AC)
	x.all = append(x.all, ac)
	for _, name := range []string{e.label, e.alias} {
		if key := Key(name); key != "" {
			x.byKey[key] = append(x.byKey[key], ac)
			x.inStory[storyAndKey{ac.story, key}] = ac
		}
	}
	if _, digits := splitNumber(e.label); digits != "" {
		x.byNumber[Key(digits)] = append(x.byNumber[Key(digits)], ac)
	}
	return ac
}

// addRow adds a check to its criterion, and warns if it seems to be there already.
func (b *builder) addRow(ac *acDraft, e *entry) {
	earlier := ac.tables[e.axis]
	elsewhere := earlier != 0 && earlier != e.table
	mayBeSummary := e.axisGuessed && (!ac.first.axisGuessed || e.context.topic == resultTopic)
	if elsewhere && mayBeSummary {
		return
	}
	if ac.checks == nil {
		ac.checks = map[string]int{}
	}
	name := string(e.axis) + " " + string(e.row.Level) + " " + cmp.Or(Key(e.row.Label), Key(e.row.Text))
	switch table := ac.checks[name]; {
	case table != 0 && table != e.table && e.row.Label+e.row.Text != "":
		b.blockingWarning(GroupingUnclear, e.table,
			"%s has the same check here and in the table at line %d: it is listed twice, or they are two stories",
			ac.Label, table)
	case table != 0 && e.row.Label != "" && e.axis == Implementation:
		b.tentativeWarning(GroupingUnclear, e.line, "%s has a second %s: it is listed twice, or they are two stories",
			ac.Label, e.row.Label)
	case elsewhere && e.axis == Implementation && e.context.group != ac.first.context.group:
		b.tentativeWarning(GroupingUnclear, e.table,
			"%s also has I-checks under another heading, at line %d, so the headings may be stories", ac.Label, ac.Line)
	}
	ac.checks[name] = e.table
	ac.tables[e.axis] = e.table
	ac.Rows = append(ac.Rows, e.row)
}
