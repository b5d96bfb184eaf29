package baseline

import (
	"strings"

	"github.com/specjudge/specjudge/internal/markdown"
	"github.com/specjudge/specjudge/internal/text"
	"github.com/specjudge/specjudge/scoring"
)

var (
	foreignStory = text.Pattern(`^(?:(?i:(?:user )?story|hist[óo]ria)(?: +([A-Z]{0,3}-?\d[\w.]*|[A-Z])\b)?(?:$|[^\pL])|(S\d+|ST-\w+|US-?\d+)\b|P\d\b)`)
	foreignAC    = text.Pattern(`^(?:(?i:AC|CA) \d+|[A-Za-z]{1,12}(?:[-_][A-Z]+)*[-_]?\d+[a-z]?(?:[-_./][A-Za-z0-9]+)*)\b`)
	foreignCheck = text.Pattern(`^(?:[A-Z][\w-]*\d[ .])?([ITit])[-_]?(\d+[\w]*(?:\.\d+)*)(?:$|[^\pL\d])`)
	levelIn      = text.Pattern(`(?i)\b(?:unit|e2e|outcome)\b`)
	noTests      = text.Pattern(`(?i)^(?:n/?a|none|nenhum|waived|—|–|-)(?:$|\s*[.,:;(—–-])`)
	sourceIn     = text.Pattern(`[^\s()\[\]]+\.(?:md|feature)\b`)
)

// A foreignReader reads the layouts that other tools and people use. It gathers
// ACs under their own labels; assemble then gives them our ids.
type foreignReader struct {
	file    *File
	stories []*foundStory
	story   *foundStory
	ac      *foundAC
	byLabel map[acKey]*foundAC
	// priority is the whole document's.
	priority foundPriority
	// kind is "I" or "T" under a list label, and level is that label's.
	kind  string
	level scoring.Level
	// skipLevel is that of the heading of a section that holds no ACs.
	skipLevel  int
	outOfScope bool
	item       wrapper
}

type acKey struct {
	story *foundStory
	label string
}

type foundPriority struct {
	scoring.Priority
	assumed bool
}

type foundStory struct {
	label, title string
	line, level  int
	priority     foundPriority
	acs          []*foundAC
}

type foundAC struct {
	label       string
	text        []string
	line, level int
	priority    foundPriority
	checks      []*foundCheck
	waiver      string
}

type foundCheck struct {
	// number is as written, and may be missing.
	kind, number, text string
	level              scoring.Level
	line               int
}

func readForeign(doc *markdown.Document) *File {
	r := foreignReader{file: newFile(doc), byLabel: map[acKey]*foundAC{}}
	r.file.Foreign = true
	for block := range doc.ByLine {
		switch {
		case block.Kind == markdown.Heading:
			r.heading(block)
		case r.skipLevel > 0:
			r.skipped(block)
		case block.Kind == markdown.TableBlock:
			r.item.finish()
			r.table(block.Table)
		case block.Kind == markdown.Paragraph, block.Kind == markdown.Item:
			r.line(block)
		}
	}
	r.item.finish()
	r.assemble()
	return r.file
}

func (r *foreignReader) heading(block markdown.Block) {
	r.item.finish()
	title := markdown.PlainWithCode(block.Text)
	if r.skipLevel > 0 && block.Level > r.skipLevel {
		return
	}
	r.skipLevel, r.outOfScope = 0, false
	if r.listLabel(title) {
		return
	}
	r.kind = ""
	name, b := sectionName(title), &r.file.Baseline
	story, label := foreignStory().FindStringSubmatch(title), foreignAC().FindString(title)
	switch {
	case block.Level == 1 && (b.Title == "" || strings.Contains(name, "baseline")) && len(r.stories) == 0:
		b.Title = titleOf(title)
		r.priority = priorityMentioned(title)
	case isOutOfScope(name), hasAnyPrefix(name, "edge cases", "casos de borda"):
		r.ac, r.skipLevel, r.outOfScope = nil, block.Level, isOutOfScope(name)
	case story != nil && (story[2] == "" || !strings.HasPrefix(label, story[2]+"-") && !strings.HasPrefix(label, story[2]+".")):
		r.openStory(block, story[1]+story[2], title)
	case label != "":
		r.openAC(label, title[len(label):], block.Line)
		r.ac.level = block.Level
	case r.ac == nil || block.Level <= r.ac.level:
		r.ac = nil
		if priorityMentioned(title).Priority != "" {
			r.openStory(block, "", title)
		}
	}
}

var priorityPart = text.Pattern(`(?i)[(\[][^()\[\]]*\bP\d\b[^()\[\]]*[)\]]|(?:assumed )?\bP\d\b(?: assumed)?`)

func (r *foreignReader) openStory(block markdown.Block, label, title string) {
	r.ac, r.story = nil, &foundStory{line: block.Line, level: block.Level, priority: r.statedPriority(block.Line, title)}
	if label != "" {
		end := strings.Index(title, label) + len(label)
		if spaced := strings.Index(title, " "+label); spaced >= 0 && !strings.HasPrefix(title, label+" ") {
			end = spaced + 1 + len(label)
		}
		r.story.label, title = title[:end], title[end:]
	} else if value, ok := cutField(title, "Story"); ok {
		title = value
	}
	r.story.title = markdown.Squeeze(strings.Trim(priorityPart().ReplaceAllString(title, ""), " :—–-"))
	r.stories = append(r.stories, r.story)
}

// openAC goes back to an AC whose heading recurs, as in a part for the tests.
func (r *foreignReader) openAC(label, title string, line int) {
	if r.story == nil {
		r.story = &foundStory{line: line}
		r.stories = append(r.stories, r.story)
	}
	key := acKey{r.story, strings.ToUpper(label)}
	if r.ac = r.byLabel[key]; r.ac != nil {
		return
	}
	r.ac = &foundAC{label: label, line: line}
	if inner, rest, ok := cutBrackets(title); ok && priorityIn().MatchString(inner) {
		r.ac.priority, title = r.statedPriority(line, inner), rest
	}
	if title, _ = cutSeparator(title); title != "" {
		r.ac.text = []string{title}
	}
	r.byLabel[key], r.story.acs = r.ac, append(r.story.acs, r.ac)
}

func (r *foreignReader) listLabel(line string) bool {
	m := listLabel().FindStringSubmatch(line)
	if m == nil {
		return false
	}
	r.item.finish()
	if r.kind, r.level = "T", onlyLevel(m[4]); strings.EqualFold((m[1] + m[2] + m[3])[:1], "I") {
		r.kind, r.level = "I", ""
	}
	if r.ac != nil && m[5] != "" {
		for _, part := range enumerated(m[5]) {
			r.addCheck(r.kind, "", part, markdown.Block{Line: r.ac.line})
		}
	}
	return true
}

func (r *foreignReader) line(block markdown.Block) {
	plain := markdown.PlainWithCode(block.Text)
	if r.listLabel(plain) {
		return
	}
	line := unbold(block.Text)
	m := foreignCheck().FindStringSubmatchIndex(line)
	if m != nil && block.Kind == markdown.Paragraph {
		if _, separated := cutSeparator(line[m[5]:]); !separated && !strings.HasPrefix(line[m[5]:], " (") {
			m = nil
		}
	}
	switch {
	case m != nil && r.ac == nil:
		r.file.unread(block.Line, `this check is under no AC; put it under a heading such as "## AC1 — Title"`)
	case m != nil:
		r.addCheck(strings.ToUpper(line[m[2]:m[3]]), line[m[4]:m[5]], line[m[5]:], block)
	case block.Depth == 0 && r.field(block.Line, plain):
		r.item.finish()
	case r.item.take(block):
	case r.ac != nil && block.Kind == markdown.Item:
		r.unnumbered(block)
	default:
		r.item.finish()
		r.prose(block, plain)
	}
}

func (r *foreignReader) unnumbered(block markdown.Block) {
	check, ok := parseCheck(block.Text)
	switch {
	case ok && check.waives:
		r.item.start(&r.ac.waiver, check.Text, block.Depth)
	case r.kind != "":
		r.addCheck(r.kind, "", block.Text, block)
	case len(r.ac.checks) > 0 || checkLike().MatchString(block.Text):
		r.file.unread(block.Line, `this item has no check id and is under no "I-checks:" or "T-checks:" label; give it one or the other`)
	default:
		r.ac.text = append(r.ac.text, "- "+block.Text)
	}
}

func (r *foreignReader) prose(block markdown.Block, plain string) {
	switch label := foreignAC().FindString(plain); {
	case label != "" && strings.HasPrefix(block.Text, "**") && strings.Contains(label, "AC"):
		r.openAC(label, plain[len(label):], block.Line)
		r.ac.level, r.kind = 6, ""
	case r.ac != nil && len(r.ac.checks) == 0 && r.kind == "":
		r.ac.text = append(r.ac.text, block.Text)
	case r.ac != nil && r.kind == "T" && noTests().MatchString(plain):
		r.ac.waiver = plain
	case r.ac != nil && strings.HasSuffix(plain, ":"):
		// Another label: what is listed under it may or may not be checks.
		r.kind = ""
	case len(r.stories) == 0 && r.priority.Priority == "":
		r.priority = priorityMentioned(plain)
	}
}

func (r *foreignReader) field(line int, plain string) bool {
	if value, ok := cutField(plain, "Priority", "Prioridade"); ok {
		target := &r.priority
		if r.ac != nil {
			target = &r.ac.priority
		} else if r.story != nil {
			target = &r.story.priority
		}
		*target = r.statedPriority(line, value)
		return true
	}
	if value, ok := cutField(plain, "Story", "História"); ok && r.ac == nil && r.story == nil {
		r.story = &foundStory{title: value, line: line, priority: priorityMentioned(value)}
		r.stories = append(r.stories, r.story)
		return true
	}
	if value, ok := cutField(strings.ReplaceAll(plain, "`", ""), "Source PRD", "Source", "PRD", "Spec"); ok && r.ac == nil {
		r.file.Baseline.Source.Path = sourceIn().FindString(value)
		return true
	}
	return false
}

func (r *foreignReader) addCheck(kind, number, written string, block markdown.Block) {
	r.item.finish()
	check := &foundCheck{kind: kind, number: number, line: block.Line}
	if number != "" {
		written, _ = cutSeparator(written)
	}
	if kind == "T" {
		if noTests().MatchString(markdown.Plain(written)) {
			r.item.start(&r.ac.waiver, written, block.Depth)
			return
		}
		check.level = r.level
		if inner, rest, ok := cutBrackets(unbold(written)); ok && onlyLevel(inner) != "" {
			check.level = onlyLevel(inner)
			written, _ = cutSeparator(rest)
		}
	}
	r.ac.checks = append(r.ac.checks, check)
	r.item.start(&check.text, written, block.Depth)
}

func (r *foreignReader) skipped(block markdown.Block) {
	list := &r.file.Baseline.OutOfScope
	switch {
	case !r.outOfScope, block.Table == nil && r.item.take(block):
	case block.Kind == markdown.Item:
		r.item.finish()
		*list = append(*list, "")
		r.item.start(&(*list)[len(*list)-1], block.Text, block.Depth)
	case block.Table != nil:
		r.item.finish()
		for _, row := range block.Table.Rows {
			*list = append(*list, strings.Join(row.Cells, " — "))
		}
	}
}
