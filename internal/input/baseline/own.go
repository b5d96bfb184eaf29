package baseline

import (
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// An ownReader reads our layout, line by line.
type ownReader struct {
	file *File
	// story and ac are the open ones, the last of their lists.
	story               *scoring.Story
	ac                  *scoring.AC
	storyLevel, acLevel int
	acText              []string
	// pastText is set once the open AC's checks have begun.
	pastText bool
	// list is the open section's items: categories or the out-of-scope list.
	list      *[]string
	listLevel int
	item      itemBuffer
	// specLines holds the "spec line" comments, by the line that they are on.
	specLines              map[int]int
	sawStory, sawListLabel bool
}

// An itemBuffer joins the lines of one list item, and stores them in target when the item ends.
type itemBuffer struct {
	target *string
	lines  []string
	depth  int
}

func (w *itemBuffer) start(target *string, first string, depth int) {
	w.finish()
	w.target, w.depth = target, depth
	w.lines = append(w.lines[:0], first)
}

// discard starts an item whose lines are dropped.
func (w *itemBuffer) discard(depth int) { w.start(new(string), "", depth) }

func (w *itemBuffer) finish() {
	if w.target != nil {
		*w.target = decodeItem(strings.Join(w.lines, " "))
	}
	w.target = nil
}

// take adds a wrapped line or a nested block to the open item.
func (w *itemBuffer) take(block markdown.Block) bool {
	wrapped := block.Kind == markdown.Paragraph && block.Tight
	if w.target == nil || block.Depth <= w.depth && !wrapped {
		return false
	}
	w.lines = append(w.lines, block.Text)
	return true
}

const specLineComment = "spec line "

var stepWord = text.Pattern(`(?i)^[*_]*(?:given|when|then|and|but|dado|quando|então|e)\b`)

func readOwn(doc *markdown.Document) *ownReader {
	r := &ownReader{file: newFile(doc), specLines: map[int]int{}}
	for _, comment := range doc.Comments {
		if line, err := strconv.Atoi(strings.TrimPrefix(strings.ToLower(comment.Text), specLineComment)); err == nil {
			r.specLines[comment.Line] = line
		} else {
			r.file.hasRemarks = true
		}
	}
	for block := range doc.ByLine {
		block = repairHeading(block)
		switch block.Kind {
		case markdown.Heading:
			r.heading(block)
		case markdown.Rule:
			r.item.finish()
		case markdown.Fence, markdown.TableBlock:
			r.verbatim(block)
		default:
			r.line(block)
		}
	}
	r.closeStory()
	return r
}

// repairHeading makes a heading of "###AC1", which lacks its space.
func repairHeading(block markdown.Block) markdown.Block {
	rest := strings.TrimLeft(block.Text, "#")
	if block.Kind == markdown.Paragraph && rest != block.Text && headingLike().MatchString(block.Text) {
		block.Kind = markdown.Heading
		block.Level = len(block.Text) - len(rest)
		block.Text = strings.TrimSpace(rest)
	}
	return block
}

func (r *ownReader) closeAC() {
	r.item.finish()
	if r.ac != nil {
		r.ac.Text = decode(strings.TrimSpace(strings.Join(r.acText, "\n")))
	}
	r.ac, r.acText, r.pastText = nil, r.acText[:0], false
}

func (r *ownReader) closeStory() {
	r.closeAC()
	if r.story != nil && r.story.Priority == "" {
		r.story.Priority, r.story.Assumed = scoring.P0, true
	}
	r.story, r.list = nil, nil
}

func (r *ownReader) line(block markdown.Block) {
	line := block.Text
	if block.Kind == markdown.Paragraph {
		line = cutBullet(line)
	}
	check, isCheck := parseCheck(line)
	// A list item needs no separator after its id, unless that is spaced, as in "I 2".
	isListedID := block.Kind == markdown.Item && !strings.Contains(line[:min(2, len(line))], " ")
	isCheck = isCheck && (check.separated || isListedID)
	isParagraph := block.Kind == markdown.Paragraph
	isIndented := isParagraph && block.Depth > 0 && block.Tight
	wrapped := isIndented && !isCheck
	switch {
	case isCheck && !block.Quoted:
		r.check(block, check)
	case !wrapped && !strings.HasPrefix(line, `\`) && checkLike().MatchString(line):
		r.unreadCheck(block)
	case isParagraph && !wrapped && r.isStrayHeading(line):
		r.file.addUnreadable(block.Line,
			`this looks like a story or an AC but is no heading; write "## S1 (P0): Title" or "### AC1"`)
	case r.ac != nil && isListLabel(line):
		r.item.finish()
		r.sawListLabel, r.pastText = true, true
	case r.item.take(block):
	case r.list != nil && block.Kind == markdown.Item:
		r.addItem(block.Text, block.Depth)
	case r.ac != nil:
		r.underAC(block)
	case r.story == nil || !r.storyField(block):
		r.item.finish()
		r.file.hasRemarks = true
	}
}

// isStrayHeading reports a line that looks like a story or an AC, outside a list or an AC's text.
func (r *ownReader) isStrayHeading(line string) bool {
	inText := r.ac != nil && !r.pastText
	return r.list == nil && !inText && headingLike().MatchString(line)
}

// isListLabel reports a line that is only a label such as "I-checks:".
func isListLabel(line string) bool {
	const longestLabel = 80
	if len(line) > longestLabel || !strings.Contains(strings.ToLower(line), "check") {
		return false
	}
	m := listLabel().FindStringSubmatch(markdown.Plain(line))
	return m != nil && m[5] == ""
}

func (r *ownReader) unreadCheck(block markdown.Block) {
	r.item.discard(block.Depth)
	r.file.addUnreadable(block.Line, `this looks like a check but cannot be read; `+
		`write "- I1: text", "- T1 (unit): text" or "- T: waived, the reason"`)
}

func (r *ownReader) addItem(item string, depth int) {
	r.item.finish()
	if item != "" {
		*r.list = append(*r.list, "")
		r.item.start(&(*r.list)[len(*r.list)-1], item, depth)
	}
}

// underAC takes a line that is no check. A bullet is part of the AC's text only
// where it cannot be a check that lost its id.
func (r *ownReader) underAC(block markdown.Block) {
	r.item.finish()
	switch bullet := block.Kind == markdown.Item && !block.Quoted; {
	case bullet && block.Text == "":
	case bullet && (r.pastText || !r.listBelongsToText(block)):
		r.item.discard(block.Depth)
		r.file.addUnreadable(block.Line, `this item has no check id; `+
			`start it with an unused one, as in "- I2: text", or quote it with > to make it a note`)
	case r.pastText:
		r.file.hasRemarks = true
	case block.Kind == markdown.Item:
		r.acText = append(r.acText, "- "+block.Text)
	default:
		r.acText = append(r.acText, block.Text)
	}
}

func (r *ownReader) listBelongsToText(item markdown.Block) bool {
	if item.Depth > 0 || stepWord().MatchString(item.Text) {
		return true
	}
	if len(r.acText) == 0 {
		return false
	}
	above := r.acText[len(r.acText)-1]
	return strings.HasSuffix(above, ":") || strings.HasSuffix(above, "：") || strings.HasPrefix(above, "- ")
}

func (r *ownReader) check(block markdown.Block, check checkLine) {
	r.item.discard(block.Depth)
	if r.ac == nil {
		r.file.addUnreadable(block.Line, `this check is under no AC; put it under a heading such as "### AC1"`)
		return
	}
	r.pastText = true
	if check.badLevel != "" {
		r.file.addUnreadable(block.Line, "%q is no level; use unit, e2e or outcome", check.badLevel)
	}
	if check.waives {
		if r.ac.Waiver != "" {
			r.file.addUnreadable(block.Line, "the AC has a waiver already; keep one")
		} else if check.Text == "" {
			r.file.addUnreadable(block.Line, `the waiver has no reason; write "- T: waived, the reason"`)
			check.Text = "no reason"
		}
		r.item.start(&r.ac.Waiver, check.Text, block.Depth)
		return
	}
	r.file.recordLine(string(r.story.ID.Requirement(r.ac.ID).Check(check.ID)), block.Line)
	r.ac.Checks = append(r.ac.Checks, check.Check)
	r.item.start(&r.ac.Checks[len(r.ac.Checks)-1].Text, check.Text, block.Depth)
}

// textFence is the info string of a fence that holds an AC's text as it stands.
const textFence = "text"

// verbatim takes a fence or a table.
func (r *ownReader) verbatim(block markdown.Block) {
	inText := r.ac != nil && !r.pastText
	if inText && strings.EqualFold(block.Marker, textFence) {
		r.acText = append(r.acText, block.Text)
		return
	}
	source := r.file.doc.Source(block.Line, block.Last)
	if r.story != nil && !block.Unclosed {
		for i, line := range strings.Split(source, "\n") {
			if checkLike().MatchString(strings.TrimSpace(line)) {
				r.file.addUnreadable(block.Line+i,
					`a check in a table or a code fence is not read; write it as "- I1: text"`)
			}
		}
	}
	switch {
	case inText:
		r.acText = append(r.acText, source)
	case r.list != nil && block.Table != nil:
		for _, row := range block.Table.Rows {
			r.addItem(strings.Join(row.Cells, " — "), 0)
		}
		r.item.finish()
	case block.Table != nil || !r.item.take(block):
		r.item.finish()
		r.file.hasRemarks = true
	}
}
