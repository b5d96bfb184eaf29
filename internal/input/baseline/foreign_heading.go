package baseline

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// paragraphLevel is that of an AC in a paragraph or a table: below any heading.
const paragraphLevel = 7

var (
	foreignStory = text.Pattern(`^(?:(?i:(?:user )?story|hist[óo]ria)(?: +((?i:[A-Z]{0,3}-?\d[\w.]*|[A-Z]))\b)?(?:$|[^\pL])|((?i:S\d+|ST-\w+|US-?\d+))\b|[Pp]\d\b)`)
	foreignAC    = text.Pattern(`^(?:(?i:AC|CA) \d+|[A-Za-z]{1,12}(?:[-_][A-Za-z]+)*[-_]?\d+[a-z]?(?:[-_./][A-Za-z0-9]+)*)\b`)
	priorityPart = text.Pattern(`(?i)[(\[][^()\[\]]*\bP\d\b[^()\[\]]*[)\]]|(?:assumed )?\bP\d\b(?: assumed)?|\(w ?= ?\d\)|· w=?\d\b`)
	titleWords   = text.Pattern(`(?i)(?:frozen )?\b(?:AC|acceptance[- ]criteria) baseline|\((?:frozen|congelado)[^)]*\)`)
)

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
	switch {
	case block.Level == 1 && (b.Title == "" || strings.Contains(name, "baseline")) && len(r.stories) == 0:
		b.Title = cmp.Or(trimTitle(titleWords().ReplaceAllString(title, "")), title)
		r.priority = priorityMentioned(title)
	case isOutOfScope(name), hasAnyPrefix(name, "edge cases", "casos de borda"):
		r.ac, r.skipLevel, r.outOfScope = nil, block.Level, isOutOfScope(name)
	case story != nil && (story[2] == "" || !strings.HasPrefix(label, story[2]+"-") && !strings.HasPrefix(label, story[2]+".")):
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

// openStory goes back to a story whose heading recurs, as in a part for the tests.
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
	if earlier := r.storyByLabel[key]; earlier != nil && label != "" && (found.title == "" || strings.EqualFold(found.title, earlier.title)) {
		r.ac, r.story = nil, earlier
		return
	}
	r.ac, r.story, r.storyByLabel[key], r.stories = nil, found, found, append(r.stories, found)
}

// openAC goes back to an AC whose heading recurs.
func (r *foreignReader) openAC(label, title string, line, level int) {
	r.promote(label, level)
	if r.story == nil {
		r.story = &foundStory{line: line}
		r.stories = append(r.stories, r.story)
	}
	key := acKey{r.story, strings.ToUpper(label)}
	if r.ac = r.byLabel[key]; r.ac != nil {
		r.ac.level = min(r.ac.level, level)
		return
	}
	r.ac = &foundAC{label: label, line: line, level: level}
	if inner, rest, ok := cutBrackets(title); ok && priorityIn().MatchString(inner) {
		r.ac.priority, title = r.statedPriority(line, inner), rest
	}
	if title, _ = cutSeparator(title); title != "" {
		r.ac.text = []string{title}
	}
	r.byLabel[key], r.story.acs = r.ac, append(r.story.acs, r.ac)
}

func (r *foreignReader) openUntitled() {
	title := markdown.PlainWithCode(r.untitled.Text)
	r.openAC(title, title, r.untitled.Line, r.untitled.Level)
	r.ac.label, r.untitled = "", nil
}

// promote makes a story of a heading that was taken for an AC, once another AC
// and no check stands under it. "B2" and "PAY-01" may be the id of either.
func (r *foreignReader) promote(label string, level int) {
	outer := r.ac
	if outer == nil || outer.heading == nil || len(outer.checks) > 0 || level <= outer.level || strings.EqualFold(label, outer.label) ||
		outer != r.story.acs[len(r.story.acs)-1] {
		return
	}
	r.story.acs = r.story.acs[:len(r.story.acs)-1]
	delete(r.byLabel, acKey{r.story, strings.ToUpper(outer.label)})
	r.openStory(*outer.heading, outer.label, markdown.PlainWithCode(outer.heading.Text))
	r.story.priority = cmp.Or(r.story.priority, outer.priority)
}
