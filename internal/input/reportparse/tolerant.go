package reportparse

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// A line in bold acts as a heading below all real ones.
const (
	storyLabelLevel = 7 + iota
	acLabelLevel
	axisLabelLevel
)

// A walker reads a report of any layout. It recognizes tables by their
// headers and by the headings above them, and warns where it has to guess.
type walker struct {
	*builder
	side  sideReader
	cells *tolerantCells
	// stack holds the context of each open heading, after the one outside all headings.
	stack []place
	// titled is set once the report's title has been read.
	titled bool
	// chapters counts the titles that each name a story.
	chapters int
}

func readTolerant(b *builder, doc *markdown.Document) error {
	cells := &tolerantCells{}
	w := &walker{builder: b, side: sideReader{builder: b, cells: cells}, cells: cells, stack: []place{{}}}
	w.walk(doc)
	if err := w.checkSize(); err != nil {
		return err
	}
	w.readHeader(doc)
	w.foldLetters()
	w.indexAdditions()
	w.findWeighedInProse()
	w.group()
	w.applyNoTests()
	w.tally()
	w.settleStories()
	w.readStatements()
	w.checkCompleteness()
	w.resolveTentativeWarnings()
	w.nameAll(standardID)
	w.inferDefaults()
	return nil
}

func (w *walker) walk(doc *markdown.Document) {
	for _, block := range doc.Blocks {
		if chapterOf(block) != nil {
			w.chapters++
		}
	}
	for block := range doc.ByLine {
		switch block.Kind {
		case markdown.Heading:
			w.heading(block)
		case markdown.TableBlock:
			w.table(block.Table)
		case markdown.Fence:
			for i, line := range strings.Split(block.Text, "\n") {
				w.say(saying{line: block.Line + 1 + i, text: markdown.Squeeze(line), fenced: true})
			}
		case markdown.Paragraph, markdown.Item:
			w.prose(block)
		case markdown.Rule:
		}
	}
}

func (w *walker) here() place { return w.stack[len(w.stack)-1] }

func (w *walker) say(s saying) {
	s.place = w.here()
	w.addProse(s)
}

func (w *walker) outside(level int) place {
	for w.here().level >= level {
		w.stack = w.stack[:len(w.stack)-1]
	}
	return w.here()
}

// chapterOf is the story of a title such as "Evaluation — P0: Log in", or nil.
func chapterOf(block markdown.Block) *storyHeading {
	if block.Kind != markdown.Heading || block.Level > 1 {
		return nil
	}
	if lead, title := reportTitle.cut(plain(block.Text)); lead != nil {
		return readStoryHeading(title, block.Line)
	}
	return nil
}

func (w *walker) heading(block markdown.Block) {
	heading := plain(block.Text)
	parent := w.outside(block.Level)
	next := parent.under(heading, block.Line, block.Level)
	_, title := reportTitle.cut(heading)
	if story := chapterOf(block); story != nil && w.chapters > 1 {
		// Each report of several in one file is a story, whatever headings follow.
		w.stack[0].story = story
		w.titled, next = true, place{level: block.Level, story: story}
	} else if first := !w.titled && len(w.entries) == 0; first && (block.Level == 1 || title != heading) && !storyWord.in(heading) && !axisNamed.in(heading) {
		// A title's words say nothing about the tables below it.
		w.titled, w.Title, next = true, title, place{level: block.Level}
		story := readStoryHeading(title, block.Line)
		if story != nil && story.title != "" {
			w.Title = story.title
		}
		if story != nil && !story.several {
			w.stories.title = story
		}
	}
	w.stack, w.lastTable = append(w.stack, next), &Tallies{}
	w.say(saying{line: block.Line, text: heading, heading: true})
}

var (
	priorityLine = lazy(`^(?:story )?(?:priority|prioridade)\b[^:.]{0,20}[:.]|^P[0-4]\W+(weight|w|peso)\W+\d\W*$`)
	statesNumber = lazy(`=|\d ?/ ?\d`)
)

// maxLabel is the longest line that may act as a heading.
const maxLabel = 240

func (w *walker) prose(block markdown.Block) {
	line := plain(block.Text)
	_, _, bold := markdown.BoldLabel(block.Text)
	if block.Kind == markdown.Paragraph && !block.Quoted && len(line) < maxLabel && (bold || strings.HasSuffix(line, ":")) {
		w.label(line, block.Line)
	}
	here := w.here()
	if priorityLine.in(line) && !severalPriorities(line) {
		switch rank := readRank(line); {
		case here.ac != nil && (here.story == nil || here.story.line != here.ac.line):
			here.ac.rank = here.ac.rank.or(rank)
		case here.story != nil:
			here.story.rank = here.story.or(rank)
		default:
			w.stories.fallback = w.stories.fallback.or(rank)
		}
	}
	if here.topic == criteriaList && block.Kind == markdown.Item && block.Depth == 0 {
		if cell := readIDs(line, ""); len(cell.ids) == 1 && !isBare(cell.ids[0].label) {
			w.listed = append(w.listed, listedAC{line: block.Line, id: cell.ids[0], text: cell.rest, place: here})
		}
	}
	w.say(saying{line: block.Line, text: line, source: block.Text})
}

var anyPriority = lazy(`\bP[0-4]\b`)

func severalPriorities(line string) bool {
	all := anyPriority().FindAllString(strings.ToUpper(mappedPriority().ReplaceAllString(line, "$1")), 8)
	return len(all) > 1 && strings.Join(all[1:], "") != strings.Repeat(all[0], len(all)-1)
}

// label lets a line in bold, or one that ends in a colon, act as a heading.
func (w *walker) label(line string, number int) {
	level := 0
	switch ids := readIDs(line, "").ids; {
	case statesNumber.in(weightWord().ReplaceAllString(line, "")):
	case storyWord.in(line), storyID.in(line) && priorityWord.in(line):
		level = storyLabelLevel
	case len(ids) == 1 && !isBare(ids[0].label):
		level = acLabelLevel
	case len(line) < 60 && firmI.in(line) != firmT.in(line):
		level = axisLabelLevel
	}
	if level > 0 {
		next := w.outside(level).under(line, number, level)
		w.stack = append(w.stack, next)
	}
}
