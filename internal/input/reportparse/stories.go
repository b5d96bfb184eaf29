package reportparse

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A storyDraft gathers what headings and tables say of one story.
type storyDraft struct {
	*Story
	rank   rank
	scores []Statement
	// tabled is set when a table of stories lists it.
	tabled bool
	// several is set when it stands for stories that cannot be told apart.
	several bool
}

// A storyIndex finds a story by any of its names.
type storyIndex struct {
	all       []*storyDraft
	byName    map[string]*storyDraft
	byHeading map[*storyHeading]*storyDraft
	// title is the story that the report's title names, and fallback the
	// priority that it gives outside any story.
	title    *storyHeading
	fallback rank
	// inProse holds the stories that get a weight or a score outside tables, from proseLine on.
	inProse   map[string]*storyHeading
	proseLine int
	// prefixLine is the first row whose id alone gave it a story.
	prefixLine int
}

func newStoryIndex() *storyIndex {
	return &storyIndex{byName: map[string]*storyDraft{}, byHeading: map[*storyHeading]*storyDraft{}, inProse: map[string]*storyHeading{}}
}

var storyNumber = lazy(`^(?:STORY|US|ST|S)?(\d+|[A-Z])$`)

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
	title := cmp.Or(heading.title, string(heading.priority))
	story := x.find(heading.label, title)
	if story == nil {
		story = &storyDraft{Story: &Story{Line: heading.line}}
		x.all = append(x.all, story)
	}
	story.Label, story.Title = cmp.Or(story.Label, heading.label), cmp.Or(story.Title, heading.title)
	story.rank = story.rank.or(heading.rank)
	if heading.score.Known() {
		story.scores = append(story.scores, Statement{Line: heading.line, Of: StoryScore, Story: story.Story, Figure: heading.score})
	}
	if heading.label != "" {
		x.byName["#"+storyKey(heading.label)] = story
	}
	if key := Key(title); key != "" && x.byName[key] == nil {
		x.byName[key] = story
	}
	x.byHeading[heading] = story
	return story
}

var shortName = lazy(`^(\d+|[a-z])(?:$|[.:)] | [—–-] )`)

// storyInCell reads a cell that names a story.
func storyInCell(cell string, line int) *storyHeading {
	if story := readStoryHeading(cell, line); story != nil && story.label != "" {
		return story
	}
	story := &storyHeading{line: line, rank: readRank(cell)}
	rest := trimMarks(rankText().ReplaceAllString(cell, ""))
	if groups, after := shortName.cut(rest); groups != nil {
		story.label, rest = groups[1], after
	} else if name, after := cutWord(rest); name != "" {
		story.label, rest = name, after
	}
	story.title = trimMarks(rest)
	return story
}

var (
	storyColumn      = lazy(`^(user )?(story|stories|hist[óo]ria)($|[^_ ]| [^s])`)
	weightHeader     = lazy(`^(weight|w|peso)\b ?($|\()`)
	storyScoreHeader = lazy(`^(story.?)?score|^nota`)
	acsHeader        = lazy(`^(ACs?|FRs?|requirements?|crit[ée]rios)\b( ?ids?| ?\(.*)?$`)
	inScopeHeader    = lazy(`^in scope`)
	bracketedIDs     = lazy(`\(([a-z]+-?\d[^()]*)\)`)
)

// inventory reads a table that gives each criterion its story or its priority.
func (w *walker) inventory(t *table) bool {
	story, priority, ac := t.column(storyHeader), t.column(priorityHeader), t.column(acHeader)
	named := func(cell string) bool { return len(readIDs(cell, "").ids) == 1 && !isBare(cell) }
	if story == absent && priority == absent && w.here().topic != criteriaList || !t.mostly(ac, named) || t.column(storyScoreHeader, weightHeader) != absent {
		return false
	}
	words, inScope, name := t.column(weakTextHeader, textHeader), t.column(inScopeHeader), ""
	for _, row := range t.rows {
		name = cmp.Or(row.at(story), name)
		cell := readIDs(row.at(ac), "")
		for _, id := range cell.ids {
			listed := listedAC{line: row.Line, id: id, text: cmp.Or(row.at(words), cell.rest), place: w.here(), story: name, rank: readRank(row.at(priority))}
			if noWord.in(row.at(inScope)) && listed.rank.priority.Weight() > 0 {
				w.hunch(GroupingUnclear, row.Line, "%s is called out of scope, and its story has weight", id.label)
			}
			w.listed = append(w.listed, listed)
		}
	}
	return true
}

var weakTextHeader = lazy(`criterion|^text|^t[íi]t`)

// storyTable reads the roll-up: each story's priority, weight and score.
func (w *walker) storyTable(t *table) bool {
	name, priority, weight, score := t.column(storyColumn), t.column(priorityHeader), t.column(weightHeader), t.column(storyScoreHeader)
	if name == absent || priority == absent && weight == absent && score == absent {
		return false
	}
	for _, row := range t.rows {
		if cell := row.at(name); cell == "" || totalsWord.in(cell) && !storyWord.in(cell) {
			w.say(saying{line: row.Line, text: cmp.Or(cell, row.at(0)) + ": " + row.at(t.lastFigure(row))})
			continue
		}
		heading := storyInCell(row.at(name), row.Line)
		heading.rank = readRank(row.at(priority)).or(heading.rank).or(readRank("w=" + row.at(weight)))
		heading.score, _ = readShare(row.at(score))
		story := w.stories.of(heading)
		story.tabled = true
		members := row.at(t.column(acsHeader))
		if groups := bracketedIDs.find(row.at(name)); groups != nil && (members == "" || isBare(members)) {
			members = groups[1]
		}
		if !isBare(members) {
			for _, id := range readIDs(members, "").ids {
				w.listed = append(w.listed, listedAC{line: row.Line, id: id, place: place{story: heading}})
			}
		}
	}
	return true
}

// prefixes are the parts of an id that may name its story: "B" of "B-AC2", "1" of "AC1.3".
func prefixes(label string) []string {
	at := strings.LastIndexAny(label, ".")
	if ac := strings.LastIndex(strings.ToUpper(label), "AC"); ac > 1 && ac < len(label) {
		at = ac - 1
	}
	if at <= 0 {
		return nil
	}
	return []string{label[:at], strings.TrimLeft(label[:at], "ACFRacfr- ")}
}

func (s *storyDraft) weighs() bool { return s.settled().priority.Weight() > 0 }

// settled is the story's rank with the method's default filled in.
func (s *storyDraft) settled() rank {
	switch {
	case s.rank.priority != "":
		return s.rank
	case s.rank.weight != nil && *s.rank.weight == 0:
		return rank{scoring.OutOfScope, true, s.rank.weight}
	default:
		return rank{scoring.P0, true, s.rank.weight}
	}
}
