package baseline

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// The lines that may stand under a story's heading.
const (
	labelField     = "Label"
	asWrittenField = "Priority as written"
)

func (r *ownReader) heading(block markdown.Block) {
	r.item.finish()
	title, b := unbold(block.Text), &r.file.Baseline
	story, criterion := storyID().FindStringSubmatch(title), criterionID().FindStringSubmatch(title)
	switch {
	case story != nil && isStoryHeading(story, block.Level, title):
		r.openStory(block, story, title)
		return
	case criterion != nil && (criterion[2] == "" || r.story != nil):
		r.openAC(block, criterion, title)
		return
	}
	switch name := sectionName(title); {
	case checkLike().MatchString(title) && r.story != nil:
		r.unreadCheck(block)
	case r.ac != nil && (block.Level > r.acLevel || isListLabel(title)):
		r.sawListLabel = r.sawListLabel || isListLabel(title)
	case block.Level == 1 && !r.sawStory && r.list == nil:
		if b.Title == "" || strings.HasPrefix(name, "ac baseline") {
			b.Title = titleOf(block.Text)
		}
	case isOutOfScope(name):
		r.openList(block, &b.OutOfScope)
	case isCategories(name):
		r.openList(block, &b.Categories)
	case r.story != nil && block.Level > r.storyLevel:
		r.closeAC()
		r.file.hasRemarks = true
	case r.list == nil || block.Level <= r.listLevel:
		r.closeStory()
		r.file.hasRemarks = true
	}
}

// isStoryHeading judges a match of storyID. A document's title needs a priority
// to be a story's too, and an id in backticks counts only at level 2.
func isStoryHeading(match []string, level int, title string) bool {
	if level == 2 {
		return true
	}
	inBackticks := match[2] != ""
	return !inBackticks && (level > 1 || priorityIn().MatchString(title))
}

func (r *ownReader) openList(block markdown.Block, list *[]string) {
	r.closeAC()
	if block.Level <= r.storyLevel {
		r.closeStory()
	}
	r.list, r.listLevel = list, block.Level
}

// cutID gives the id that a match of storyID or criterionID found, and the rest.
func cutID(prefix string, match []string, title string) (id, rest string) {
	if match[2] != "" {
		return match[2], title[len(match[2])+len("``"):]
	}
	return prefix + strings.ToLower(match[1]), title[len(match[0]):]
}

func (r *ownReader) openStory(block markdown.Block, match []string, title string) {
	r.closeStory()
	id, rest := cutID("S", match, title)
	b := &r.file.Baseline
	b.Stories = append(b.Stories, scoring.Story{ID: scoring.StoryID(id)})
	r.story = &b.Stories[len(b.Stories)-1]
	r.storyLevel, r.sawStory = block.Level, true
	r.file.recordLine(id, block.Line)
	if written, after, found := cutBrackets(rest); found {
		r.setPriority(block.Line, written)
		rest, _ = cutSeparator(after)
	} else {
		rest, _ = cutSeparator(rest)
		rest = r.cutLoosePriority(block.Line, rest)
	}
	r.story.Title = decode(markdown.Squeeze(rest))
}

// cutLoosePriority reads "P1: Title", "(P1) Title" and "Title (P1)".
func (r *ownReader) cutLoosePriority(line int, title string) string {
	found := priorityIn().FindAllStringIndex(title, -1)
	if found == nil {
		return title
	}
	if written, rest, ok := cutBrackets(title); ok && priorityIn().MatchString(written) {
		r.setPriority(line, written)
		rest, _ = cutSeparator(rest)
		return rest
	}
	if open := strings.LastIndexAny(title, "(["); open >= 0 {
		if written, rest, _ := cutBrackets(title[open:]); rest == "" && priorityIn().MatchString(written) {
			r.setPriority(line, written)
			return title[:open]
		}
	}
	first, last := found[0], found[len(found)-1]
	switch {
	case strings.Trim(title[:first[0]], ", ") == "":
		r.setPriority(line, title[:first[1]])
		title, _ = cutSeparator(title[first[1]:])
	case last[1] == len(title):
		r.setPriority(line, title[last[0]:])
		title = strings.TrimRight(title[:last[0]], " ,:-—–")
	}
	return title
}

func (r *ownReader) setPriority(line int, written string) {
	priority, assumed, ok := parsePriority(written)
	switch {
	case !ok:
		r.file.addUnreadable(line,
			"%q is no priority; use P0, P1, P2 or out of scope, as in (P1) or (P1, assumed)", written)
	case r.story.Priority != "" && r.story.Priority != priority:
		r.file.addUnreadable(line, "the story's heading says %s and this line %s; keep one", r.story.Priority, priority)
	default:
		r.story.Priority, r.story.Assumed = priority, assumed || r.story.Assumed
	}
}

// storyField reads a "Name: value" line under a story, and reports whether it was one.
func (r *ownReader) storyField(block markdown.Block) bool {
	name, value, found := splitField(block.Text)
	switch {
	case !found:
		return false
	case strings.EqualFold(name, labelField):
		r.story.Label = decode(value)
	case strings.EqualFold(name, asWrittenField):
		r.file.AsWritten[r.story.ID] = decode(value)
	case strings.EqualFold(name, "Priority"):
		r.setPriority(block.Line, value)
	default:
		return false
	}
	return true
}

func (r *ownReader) openAC(block markdown.Block, match []string, title string) {
	r.closeAC()
	r.list = nil
	if r.story == nil {
		r.file.addUnreadable(block.Line,
			`this AC is under no story; put it under a heading such as "## S1 (P0): Title"`)
		// A story of its own keeps one slip from being reported for every line.
		r.story, r.storyLevel = &scoring.Story{ID: "?"}, block.Level-1
	}
	id, rest := cutID("AC", match, title)
	r.story.ACs = append(r.story.ACs, scoring.AC{ID: scoring.ACID(id)})
	r.ac, r.acLevel = &r.story.ACs[len(r.story.ACs)-1], block.Level
	requirement := r.story.ID.Requirement(r.ac.ID)
	r.file.recordLine(string(requirement), block.Line)
	if line := r.specLines[block.Line]; line > 0 {
		r.file.SpecLines[requirement] = line
	}
	rest = strings.TrimSpace(rest)
	isOnlyLabel := strings.HasPrefix(rest, "(") && strings.HasSuffix(rest, ")") && !strings.Contains(rest, "): ")
	if isOnlyLabel {
		r.ac.Label = decode(strings.ReplaceAll(rest[1:len(rest)-1], `)\: `, "): "))
		return
	}
	label, rest, _ := cutBrackets(rest)
	rest, _ = cutSeparator(rest)
	if rest != "" {
		r.acText = append(r.acText, rest)
	}
	r.ac.Label = decode(label)
}
