package reportparse

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// A line in bold acts as a heading below all real ones.
const (
	storyLabelLevel = 7 + iota
	acLabelLevel
	axisLabelLevel
)

// A tolerantReader reads a report of any layout. It recognizes tables by their
// headers and by the headings above them, and warns where it has to guess.
type tolerantReader struct {
	*builder
	side  sideReader
	cells *tolerantCells
	// stack holds the context of each open heading, after the one outside all headings.
	stack []headingContext
	// titled is set once the report's title has been read.
	titled bool
	// storyTitles counts the titles that each name a story.
	storyTitles int
	// verdictTables are all the tables that hold verdicts, counted or not.
	verdictTables []verdictTable
	// unreadTestTable is the line of a table that is about T-checks and has no verdicts, or 0.
	unreadTestTable int
}

func readTolerant(b *builder, doc *markdown.Document) error {
	cells := &tolerantCells{}
	w := &tolerantReader{
		builder: b,
		side:    sideReader{builder: b, cells: cells},
		cells:   cells,
		stack:   []headingContext{{}},
	}
	w.walk(doc)
	if err := w.checkSize(); err != nil {
		return err
	}
	w.readHeader(doc)
	w.mergeLetteredIDs()
	w.indexAdditions()
	w.findStoriesInProse()
	w.group()
	w.applyNoTests()
	w.countChecks()
	w.finalizeStories()
	w.readStatements()
	w.checkCompleteness()
	w.checkUncounted()
	w.resolveTentativeWarnings()
	w.assignIDs(standardID)
	w.inferDefaults()
	return nil
}

func (w *tolerantReader) walk(doc *markdown.Document) {
	for _, block := range doc.Blocks {
		if storyOfTitle(block) != nil {
			w.storyTitles++
		}
	}
	for block := range doc.ByLine {
		switch block.Kind {
		case markdown.Heading:
			w.readHeading(block)
		case markdown.TableBlock:
			w.readTable(block.Table)
		case markdown.Fence:
			for i, line := range strings.Split(block.Text, "\n") {
				w.addProseHere(proseLine{line: block.Line + 1 + i, text: markdown.Squeeze(line), fenced: true})
			}
		case markdown.Paragraph, markdown.Item:
			w.readProse(block)
		case markdown.Rule:
		}
	}
}

func (w *tolerantReader) context() headingContext { return w.stack[len(w.stack)-1] }

func (w *tolerantReader) addProseHere(s proseLine) {
	s.context = w.context()
	w.addProse(s)
}

// closeHeadings closes the headings of this level and deeper, and gives the context that is left.
func (w *tolerantReader) closeHeadings(level int) headingContext {
	for w.context().level >= level {
		w.stack = w.stack[:len(w.stack)-1]
	}
	return w.context()
}

// storyOfTitle is the story of a title such as "Evaluation — P0: Log in", or nil.
func storyOfTitle(block markdown.Block) *storyHeading {
	if block.Kind != markdown.Heading || block.Level > 1 {
		return nil
	}
	if lead, title := reportTitle.cut(plain(block.Text)); lead != nil {
		return readStoryHeading(title, block.Line)
	}
	return nil
}

func (w *tolerantReader) readHeading(block markdown.Block) {
	heading := plain(block.Text)
	parent := w.closeHeadings(block.Level)
	next := parent.under(heading, block.Line, block.Level)
	if story := storyOfTitle(block); story != nil && w.storyTitles > 1 {
		// Each report of several in one file is a story, whatever headings follow.
		w.stack[0].story = story
		w.titled, next = true, headingContext{level: block.Level, story: story}
	} else if w.isTitle(heading, block.Level) {
		// A title's words say nothing about the tables below it.
		next = headingContext{level: block.Level}
		w.readTitle(heading, block.Line)
	}
	w.stack = append(w.stack, next)
	w.lastTable = &CheckCounts{}
	w.addProseHere(proseLine{line: block.Line, text: heading, heading: true})
}

// isTitle reports whether a heading is the title of the whole report.
func (w *tolerantReader) isTitle(heading string, level int) bool {
	if w.titled || len(w.entries) > 0 {
		return false
	}
	if storyWord.matches(heading) || axisNamed.matches(heading) {
		return false
	}
	return level == 1 || reportTitle.matches(heading)
}

func (w *tolerantReader) readTitle(heading string, line int) {
	w.titled = true
	_, w.Title = reportTitle.cut(heading)
	story := readStoryHeading(w.Title, line)
	if story == nil {
		return
	}
	w.Title = cmp.Or(story.title, w.Title)
	if !story.several {
		w.stories.title = story
	}
}

var (
	priorityLine = newPattern(`^(?:story )?` + vocab.Priority.Spaced() + `\b[^:.]{0,20}[:.]` +
		`|^P[0-4]\W+(w|` + vocab.Weight.Spaced() + `)\W+\d\W*$`)
	statesNumber = newPattern(`=|\d ?/ ?\d`)
)

// maxLabel is the longest line that may act as a heading.
const maxLabel = 240

// actsAsHeading reports whether a paragraph is a short line in bold, or one that ends in a colon.
func actsAsHeading(block markdown.Block, line string) bool {
	if block.Kind != markdown.Paragraph || block.Quoted || len(line) >= maxLabel {
		return false
	}
	_, _, bold := markdown.BoldLabel(block.Text)
	return bold || strings.HasSuffix(line, ":")
}

func (w *tolerantReader) readProse(block markdown.Block) {
	line := plain(block.Text)
	if actsAsHeading(block, line) {
		w.readLabel(line, block.Line)
	}
	here := w.context()
	if priorityLine.matches(line) && !severalPriorities(line) {
		switch stated := readWeighting(line); {
		case here.underOwnACHeading():
			here.ac.weighting = here.ac.weighting.or(stated)
		case here.story != nil:
			here.story.weighting = here.story.or(stated)
		default:
			w.stories.fallback = w.stories.fallback.or(stated)
		}
	}
	if here.topic == criteriaTopic && block.Kind == markdown.Item && block.Depth == 0 {
		if cell := readIDs(line, ""); len(cell.ids) == 1 && !lacksPrefix(cell.ids[0].label) {
			w.listed = append(w.listed, listedAC{line: block.Line, id: cell.ids[0], text: cell.rest, context: here})
		}
	}
	w.addProseHere(proseLine{line: block.Line, text: line, source: block.Text})
}

var anyPriority = newPattern(`\bP[0-4]\b`)

func severalPriorities(line string) bool {
	all := anyPriority().FindAllString(strings.ToUpper(mappedPriority().ReplaceAllString(line, "$1")), 8)
	return len(all) > 1 && strings.Join(all[1:], "") != strings.Repeat(all[0], len(all)-1)
}

// readLabel opens a section for a line that acts as a heading, if it names a story, a criterion or an axis.
func (w *tolerantReader) readLabel(line string, number int) {
	level := 0
	switch ids := readIDs(line, "").ids; {
	case statesNumber.matches(weightWord().ReplaceAllString(line, "")):
		return
	case storyWord.matches(line), storyID.matches(line) && priorityWord.matches(line):
		level = storyLabelLevel
	case len(ids) == 1 && !lacksPrefix(ids[0].label):
		level = acLabelLevel
	case len(line) < 60 && explicitI.matches(line) != explicitT.matches(line):
		level = axisLabelLevel
	}
	if level > 0 {
		next := w.closeHeadings(level).under(line, number, level)
		w.stack = append(w.stack, next)
	}
}
