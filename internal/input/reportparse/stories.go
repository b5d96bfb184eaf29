package reportparse

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/scoring"
)

// A storyDraft gathers what headings and tables say of one story.
type storyDraft struct {
	*Story
	weighting weighting
	scores    []Statement
	// inRollUp is set when a table of stories lists it.
	inRollUp bool
	// several is set when it stands for stories that cannot be told apart.
	several bool
}

// A storyIndex finds a story by any of its names.
type storyIndex struct {
	all []*storyDraft
	// byName is keyed by "#" and the label's key, and by the title's key.
	byName    map[string]*storyDraft
	byHeading map[*storyHeading]*storyDraft
	// title is the story that the report's title names, and fallback the
	// priority that it gives outside any story.
	title    *storyHeading
	fallback weighting
	// inProse holds the stories that get a weight or a score outside tables, from proseLine on.
	inProse   map[string]*storyHeading
	proseLine int
	// prefixLine is the first row whose id alone gave it a story.
	prefixLine int
}

func newStoryIndex() *storyIndex {
	return &storyIndex{
		byName:    map[string]*storyDraft{},
		byHeading: map[*storyHeading]*storyDraft{},
		inProse:   map[string]*storyHeading{},
	}
}

var storyNumber = newPattern(`^(?:STORY|US|ST|S)?(\d+|[A-Z])$`)

// storyKey is the same for "S2", "US-2" and the "2" of "Story 2".
func storyKey(label string) string {
	key := Key(label)
	if groups := storyNumber.find(key); groups != nil {
		return groups[1]
	}
	return key
}

func (x *storyIndex) find(label, title string) *storyDraft {
	if story := x.byName["#"+storyKey(label)]; story != nil {
		return story
	}
	if story := x.byName[Key(title)]; story != nil && (label == "" || story.Label == "") {
		return story
	}
	return nil
}

// of finds or adds the story that a heading names.
func (x *storyIndex) of(heading *storyHeading) *storyDraft {
	if story := x.byHeading[heading]; story != nil {
		return story
	}
	story := x.find(heading.label, heading.name())
	if story == nil {
		story = &storyDraft{Story: &Story{Line: heading.line}}
		x.all = append(x.all, story)
	}
	x.describe(story, heading)
	return story
}

// ofRow finds or adds the story that a row names. The heading above the row may be nil. If the
// story's first row stands under it, the heading is taken to be about that story.
func (x *storyIndex) ofRow(name string, heading *storyHeading, line int) *storyDraft {
	story := x.find(name, name)
	inRow := storyInCell(name, line)
	isFree := heading != nil && !heading.several && x.byHeading[heading] == nil
	if story == nil && isFree {
		if titled := x.find("", heading.title); titled != nil && len(titled.ACs) == 0 {
			story = titled
			x.describe(story, inRow)
		}
	}
	if story == nil {
		story = x.of(inRow)
	}
	switch {
	case heading == nil || len(story.ACs) > 0:
	case isFree && x.mayName(heading, story):
		x.describe(story, heading)
	case heading.label == "":
		story.weighting = story.weighting.or(heading.weighting)
	}
	return story
}

// mayName reports whether a heading's label, if it has one, is not another story's.
func (x *storyIndex) mayName(heading *storyHeading, story *storyDraft) bool {
	other := x.byName["#"+storyKey(heading.label)]
	return other == nil || other == story
}

// describe adds what a heading says to its story, and indexes the story by the heading's names.
func (x *storyIndex) describe(story *storyDraft, heading *storyHeading) {
	story.Label = cmp.Or(story.Label, heading.label)
	story.Title = cmp.Or(story.Title, heading.title)
	story.weighting = story.weighting.or(heading.weighting)
	if heading.score.Known() {
		story.scores = append(story.scores, Statement{
			Line:     heading.line,
			Quantity: StoryScore,
			Story:    story.Story,
			Figure:   heading.score,
		})
	}
	if heading.label != "" {
		x.byName["#"+storyKey(heading.label)] = story
	}
	if key := Key(heading.name()); key != "" && x.byName[key] == nil {
		x.byName[key] = story
	}
	x.byHeading[heading] = story
}

// name is the title, or else the priority, as in "Tests (P0)".
func (h *storyHeading) name() string { return cmp.Or(h.title, string(h.priority)) }

var shortName = newPattern(`^(\d+|[a-z])(?:$|[.:)] | [—–-] )`)

// storyInCell reads a cell that names a story.
func storyInCell(cell string, line int) *storyHeading {
	if story := readStoryHeading(cell, line); story != nil && story.label != "" {
		return story
	}
	story := &storyHeading{line: line, weighting: readWeighting(cell)}
	rest := trimPunctuation(weightingText().ReplaceAllString(cell, ""))
	if groups, after := shortName.cut(rest); groups != nil {
		story.label, rest = groups[1], after
	} else if name, after := cutID(rest); name != "" {
		story.label, rest = name, after
	}
	story.title = trimPunctuation(rest)
	return story
}

var (
	storyColumn      = newPattern(`^(user )?(stories|` + vocab.Story.Spaced() + `)($|[^_ ]| [^s])`)
	weightHeader     = newPattern(`^(w|` + vocab.Weight.Spaced() + `)\b ?($|\()`)
	storyScoreHeader = newPattern(`^(story.?)?score|^nota`)
	acsHeader        = newPattern(`^(ACs?|FRs?|requirements?|crit[ée]rios)\b( ?ids?| ?\(.*)?$`)
	inScopeHeader    = newPattern(`^in scope`)
	bracketedIDs     = newPattern(`\(([a-z]+-?\d[^()]*)\)`)
)

// readInventory reads a table that gives each criterion its story or its priority.
func (w *tolerantReader) readInventory(t *table) bool {
	story, priority, ac := t.findColumn(storyHeader), t.findColumn(priorityHeader), t.findColumn(acHeader)
	named := func(cell string) bool { return len(readIDs(cell, "").ids) == 1 && !lacksPrefix(cell) }
	isInventory := story != noColumn || priority != noColumn || t.context.topic == criteriaTopic
	if !isInventory || !t.mostly(ac, named) || t.findColumn(storyScoreHeader, weightHeader) != noColumn {
		return false
	}
	words, inScope := t.findColumn(criterionTextHeader, textHeader), t.findColumn(inScopeHeader)
	// A row with no story continues the one above.
	name := ""
	for _, row := range t.rows {
		name = cmp.Or(row.plainCell(story), name)
		cell := readIDs(row.plainCell(ac), "")
		for _, id := range cell.ids {
			listed := listedAC{
				line:      row.Line,
				id:        id,
				text:      cmp.Or(row.plainCell(words), cell.rest),
				context:   w.context(),
				story:     name,
				weighting: readWeighting(row.plainCell(priority)),
			}
			if noWord.matches(row.plainCell(inScope)) && listed.weighting.priority.Weight() > 0 {
				w.tentativeWarning(GroupingUnclear, row.Line, "%s is called out of scope, and its story has weight",
					id.label)
			}
			w.listed = append(w.listed, listed)
		}
	}
	return true
}

var criterionTextHeader = newPattern(`criterion|^text|^t[íi]t`)

// readStoryTable reads the roll-up: each story's priority, weight and score.
func (w *tolerantReader) readStoryTable(t *table) bool {
	name, priority := t.findColumn(storyColumn), t.findColumn(priorityHeader)
	weight, score := t.findColumn(weightHeader), t.findColumn(storyScoreHeader)
	hasNumbers := priority != noColumn || weight != noColumn || score != noColumn
	if name == noColumn || !hasNumbers {
		return false
	}
	for _, row := range t.rows {
		if cell := row.plainCell(name); cell == "" || totalsWord.matches(cell) && !storyWord.matches(cell) {
			w.addProseHere(proseLine{
				line: row.Line,
				text: cmp.Or(cell, row.plainCell(0)) + ": " + row.plainCell(t.lastFigure(row)),
			})
			continue
		}
		heading := storyInCell(row.plainCell(name), row.Line)
		byWeight := readWeighting("w=" + row.plainCell(weight))
		heading.weighting = readWeighting(row.plainCell(priority)).or(heading.weighting).or(byWeight)
		heading.score, _ = readShare(row.plainCell(score))
		story := w.stories.of(heading)
		story.inRollUp = true
		members := row.plainCell(t.findColumn(acsHeader))
		if groups := bracketedIDs.find(row.plainCell(name)); groups != nil && (members == "" || lacksPrefix(members)) {
			members = groups[1]
		}
		if !lacksPrefix(members) {
			for _, id := range readIDs(members, "").ids {
				w.listed = append(w.listed, listedAC{line: row.Line, id: id, context: headingContext{story: heading}})
			}
		}
	}
	return true
}

// storyPrefixes are the parts of an id that may name its story: "B" of "B-AC2", "1" of "AC1.3".
func storyPrefixes(label string) []string {
	at := strings.LastIndexAny(label, ".")
	if ac := strings.LastIndex(strings.ToUpper(label), "AC"); ac > 1 && ac < len(label) {
		at = ac - 1
	}
	if at <= 0 {
		return nil
	}
	return []string{label[:at], strings.TrimLeft(label[:at], "ACFRacfr- ")}
}

func (s *storyDraft) hasWeight() bool { return s.effectiveWeighting().priority.Weight() > 0 }

// effectiveWeighting is the story's weighting with the method's default filled in.
func (s *storyDraft) effectiveWeighting() weighting {
	switch {
	case s.weighting.priority != "":
		return s.weighting
	case s.weighting.weight != nil && *s.weighting.weight == 0:
		return weighting{priority: scoring.OutOfScope, assumed: true, weight: s.weighting.weight}
	default:
		return weighting{priority: scoring.P0, assumed: true, weight: s.weighting.weight}
	}
}
