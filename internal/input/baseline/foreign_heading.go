package baseline

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// paragraphLevel is the heading level given to an AC in a paragraph or a table: below any heading.
const paragraphLevel = 7

var (
	// foreignStory matches a story's heading. Its first group is the id after the
	// word "story", and its second an id that stands alone, such as "US-3".
	foreignStory = text.Pattern(`^(?:(?i:(?:user )?` + vocab.Story.Spaced() + `)` +
		`(?: +((?i:[A-Z]{0,3}-?\d[\w.]*|[A-Z]))\b)?(?:$|[^\pL])|((?i:S\d+|ST-\w+|US-?\d+))\b|[Pp]\d\b)`)
	// foreignAC matches anything that may be an AC's id: "AC 1", "PAY-01", "B2".
	foreignAC = text.Pattern(`^(?:(?i:` + vocab.Criterion.Pattern() + `) \d+` +
		`|[A-Za-z]{1,12}(?:[-_][A-Za-z]+)*[-_]?\d+[a-z]?(?:[-_./][A-Za-z0-9]+)*)\b`)
	// priorityPart matches the priority and the weight in a heading, which are no part of its title.
	priorityPart = text.Pattern(`(?i)[(\[][^()\[\]]*\bP\d\b[^()\[\]]*[)\]]|(?:assumed )?\bP\d\b(?: assumed)?` +
		`|\(w ?= ?\d\)|· w=?\d\b`)
	titleWords = text.Pattern(`(?i)(?:frozen )?\b(?:AC|acceptance[- ]criteria) baseline|\((?:frozen|congelado)[^)]*\)`)
)

// extendsID reports an AC's label that is built on a story's id, as "S1.AC2" is on "S1".
func extendsID(label, storyID string) bool {
	return storyID != "" && hasAnyPrefix(label, storyID+"-", storyID+".")
}

func (r *foreignReader) heading(block markdown.Block) {
	r.item.finish()
	title := markdown.PlainWithCode(block.Text)
	if r.skipLevel > 0 && block.Level > r.skipLevel {
		return
	}
	r.skipLevel, r.outOfScope = 0, false
	if r.listLabel(block.Line, title) {
		return
	}
	r.kind, r.untitled = "", nil
	name, b := sectionName(title), &r.file.Baseline
	story, label := foreignStory().FindStringSubmatch(title), foreignAC().FindString(title)
	mayBeTitle := block.Level == 1 && len(r.stories) == 0
	switch {
	case mayBeTitle && (b.Title == "" || strings.Contains(name, "baseline")):
		b.Title = cmp.Or(trimTitle(titleWords().ReplaceAllString(title, "")), title)
		r.priority = priorityMentioned(title)
	case isOutOfScope(name), hasAnyPrefix(name, "edge cases", "casos de borda"):
		r.ac = nil
		r.skipLevel, r.outOfScope = block.Level, isOutOfScope(name)
	case story != nil && !extendsID(label, story[2]):
		r.openStory(block, story[1]+story[2], title)
	case label != "":
		r.openAC(label, title[len(label):], block.Line, block.Level)
		r.ac.heading = &block
	case r.ac == nil || block.Level <= r.ac.level:
		r.ac = nil
		if priorityMentioned(title).Priority != "" {
			r.openStory(block, "", title)
		} else {
			r.untitled = &block
		}
	}
}

func trimTitle(s string) string { return markdown.Squeeze(strings.Trim(s, " :·—–-")) }

// openStory starts a story, or goes back to one whose heading recurs, as in a part for the tests.
func (r *foreignReader) openStory(block markdown.Block, label, title string) {
	found := &foundStory{line: block.Line, priority: r.statedPriority(block.Line, title)}
	if label != "" {
		end := strings.Index(title, label) + len(label)
		if spaced := strings.Index(title, " "+label); spaced >= 0 && !strings.HasPrefix(title, label+" ") {
			end = spaced + 1 + len(label)
		}
		found.label, title = title[:end], title[end:]
	} else if value, ok := cutField(title, "Story"); ok {
		title = value
	}
	found.title = trimTitle(moscowField().ReplaceAllString(priorityPart().ReplaceAllString(title, ""), " "))
	key := strings.ToUpper(found.label)
	r.ac = nil
	if earlier := r.storyByLabel[key]; earlier != nil && label != "" {
		if found.title == "" || strings.EqualFold(found.title, earlier.title) {
			r.story = earlier
			return
		}
	}
	r.story = found
	r.storyByLabel[key] = found
	r.stories = append(r.stories, found)
}

// openAC starts an AC, or goes back to one whose heading recurs.
func (r *foreignReader) openAC(label, title string, line, level int) {
	r.promote(label, level)
	if r.story == nil {
		r.story = &foundStory{line: line}
		r.stories = append(r.stories, r.story)
	}
	key := acKey{r.story, strings.ToUpper(label)}
	r.ac = r.byLabel[key]
	if r.ac != nil {
		r.ac.level = min(r.ac.level, level)
		return
	}
	r.ac = &foundAC{label: label, line: line, level: level}
	if inner, rest, ok := cutBrackets(title); ok && priorityIn().MatchString(inner) {
		r.ac.priority, title = r.statedPriority(line, inner), rest
	}
	title, _ = cutSeparator(title)
	if title != "" {
		r.ac.text = []string{title}
	}
	r.byLabel[key] = r.ac
	r.story.acs = append(r.story.acs, r.ac)
}

// openUntitled makes an AC of the last heading, which had no id.
func (r *foreignReader) openUntitled() {
	title := markdown.PlainWithCode(r.untitled.Text)
	r.openAC(title, title, r.untitled.Line, r.untitled.Level)
	r.ac.label, r.untitled = "", nil
}

// promote makes a story of a heading that was taken for an AC, once another AC
// and no check stands under it. "B2" and "PAY-01" may be the id of either.
func (r *foreignReader) promote(label string, level int) {
	outer := r.ac
	if outer == nil || outer.heading == nil || len(outer.checks) > 0 {
		return
	}
	isUnder := level > outer.level && !strings.EqualFold(label, outer.label)
	if !isUnder || outer != r.story.acs[len(r.story.acs)-1] {
		return
	}
	r.story.acs = r.story.acs[:len(r.story.acs)-1]
	delete(r.byLabel, acKey{r.story, strings.ToUpper(outer.label)})
	r.openStory(*outer.heading, outer.label, markdown.PlainWithCode(outer.heading.Text))
	r.story.priority = cmp.Or(r.story.priority, outer.priority)
}
