package baseline

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

var (
	// foreignCheck matches a check's id, perhaps after its AC's: "I1", "t-2b", "AC3.I1".
	foreignCheck = text.Pattern(`^(?:[A-Z][\w-]*\d[ .])?([ITit])[-_]?(\d+[\w]*(?:\.\d+)*)(?:$|[^\pL\d])`)
	levelWords   = `(?:` + vocab.Unit.Pattern() + `|` + vocab.Integration.Pattern() + `|` + vocab.E2E.Pattern() +
		`|` + vocab.Outcome.Pattern() + `)`
	levelIn    = text.Pattern(`(?i)\b` + levelWords + `\b`)
	namedLevel = text.Pattern(`(?i)^(?:T-)?` + levelWords + `\b(?: *\(.*)?$`)
	// levelOpening matches a check that names its own level: "unit test asserts …".
	levelOpening = text.Pattern(`(?i)^(?:an? |the )?` + levelWords + `(?: tests?\b|:)`)
	noTests      = text.Pattern(`(?i)^(?:n/?a|none|nenhum|waived|—|–|-)(?:$|\s*[.,:;(—–-])`)
	bareTest     = text.Pattern(`(?i)^T(?:ests?)? ?: *(.+)`)
	// numeronym matches a word that only starts like an id: "i18n", "I2C". The parts of a check are "a" to "h".
	numeronym = text.Pattern(`^[ITit]\d+(?:[i-zC-Z]|[a-z]{2})`)
	// nextCheck matches the id of a further check on the same line.
	nextCheck      = text.Pattern(`(?: [·•|]|[;.]) +\**([ITit])(\d+)\**(?: \(\w+\))?(:?) `)
	remark         = text.Pattern(`(?i)^(?:not[ae]s?|obs|freeze|evidence|evidência|rationale|source|fonte) ?:`)
	laterPriority  = text.Pattern(`(?i)[.;·|] +` + vocab.Priority.Spaced() + `: *(P\d.*)`)
	priorityName   = text.Pattern(`(?i)^` + vocab.Priority.Spaced() + `$`)
	storyFieldName = text.Pattern(`(?i)^` + vocab.Story.Spaced() + `$`)
	sourceIn       = text.Pattern(`[^\s()\[\]]+\.(?:md|feature)\b`)
)

// A foreignReader reads the layouts that other tools and people use. It gathers
// ACs under their own labels; assemble then gives them our ids.
type foreignReader struct {
	file    *File
	stories []*foundStory
	story   *foundStory
	ac      *foundAC
	byLabel map[acKey]*foundAC
	// untitled is the last heading if it had no id: checks under it make it an AC.
	untitled *markdown.Block
	// storyByLabel finds a story whose heading recurs.
	storyByLabel map[string]*foundStory
	// priority is the whole document's.
	priority foundPriority
	// badPriorities are faults only if the document turns out to be a baseline.
	badPriorities []Fault
	// kind and level are those of the open list label, such as "T-checks (unit):".
	kind  checkKind
	level scoring.Level
	// skipLevel is the heading level of the open section if that holds no ACs.
	skipLevel int
	// outOfScope is set when that section lists what is out of scope.
	outOfScope bool
	item       itemBuffer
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
	line         int
	priority     foundPriority
	acs          []*foundAC
}

type foundAC struct {
	label string
	// heading is set if one opened it, since it may turn out to be a story's.
	heading     *markdown.Block
	text        []string
	line, level int
	priority    foundPriority
	checks      []*foundCheck
	waiver      string
}

type foundCheck struct {
	kind checkKind
	// number is as written, and may be missing.
	number, text string
	level        scoring.Level
	line         int
}

func readForeign(doc *markdown.Document) *File {
	r := foreignReader{file: newFile(doc), byLabel: map[acKey]*foundAC{}, storyByLabel: map[string]*foundStory{}}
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

// endsInTests reports an AC that has had its I-checks and then its T-checks.
func (ac *foundAC) endsInTests() bool {
	n := len(ac.checks)
	return n > 1 && ac.checks[0].kind == implementationKind && ac.checks[n-1].kind == testKind
}

// listLabel reads a line such as "I-checks:", and reports whether it was one.
func (r *foreignReader) listLabel(number int, line string) bool {
	m := listLabel().FindStringSubmatch(line)
	if m == nil {
		return false
	}
	r.item.finish()
	r.kind, r.level = testKind, highestLevel(m[4])
	if kindOf(m[1]+m[2]+m[3]) == implementationKind {
		r.kind, r.level = implementationKind, ""
	}
	if r.kind == implementationKind && r.ac != nil && r.ac.endsInTests() {
		r.file.addUnreadable(number, `these I-checks come after the T-checks of %s; `+
			`if they are another AC's, give that a heading such as "## AC2 — Title"`, cmp.Or(r.ac.label, "an AC"))
	}
	if r.ac != nil && m[5] != "" {
		for _, part := range enumerated(m[5]) {
			r.addCheck(r.kind, "", part, markdown.Block{Line: number})
		}
	}
	return true
}

// findCheck splits a line that opens with a check's id. A paragraph needs a
// separator after the id, so that "T1 is slow" stays prose.
func findCheck(block markdown.Block) (kind checkKind, number, rest string, found bool) {
	line := unbold(block.Text)
	m := foreignCheck().FindStringSubmatchIndex(line)
	if m == nil || numeronym().MatchString(line) {
		return "", "", "", false
	}
	kind, number, rest = kindOf(line[m[2]:m[3]]), line[m[4]:m[5]], line[m[5]:]
	return kind, number, rest, block.Kind != markdown.Paragraph || opensWithSeparator(rest)
}

// opensWithSeparator reports what may follow an id: a colon, a dash or a bracket.
func opensWithSeparator(s string) bool {
	_, separated := cutSeparator(s)
	return separated || strings.HasPrefix(s, " (")
}

func (r *foreignReader) line(block markdown.Block) {
	plain := markdown.PlainWithCode(block.Text)
	if r.listLabel(block.Line, plain) {
		return
	}
	kind, number, rest, hasID := findCheck(block)
	isCheck := hasID || r.kind != "" && block.Kind == markdown.Item
	if isCheck && r.ac == nil && r.untitled != nil {
		r.openUntitled()
	}
	switch {
	case isCheck && r.ac == nil:
		r.file.addUnreadable(block.Line, `this check is under no AC; put it under a heading such as "## AC1 — Title"`)
	case hasID:
		r.addChecks(kind, number, rest, block)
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

// unnumbered reads a list item under an AC that has no check id.
func (r *foreignReader) unnumbered(block markdown.Block) {
	check, ok := parseCheck(block.Text)
	plain := markdown.Plain(block.Text)
	switch tests := bareTest().FindStringSubmatch(plain); {
	case ok && check.waives:
		r.item.start(&r.ac.waiver, check.Text, block.Depth)
	case tests != nil:
		r.addTests(tests[1], block)
	case remark().MatchString(plain):
		r.item.discard(block.Depth)
	case r.kind != "":
		r.addCheck(r.kind, "", block.Text, block)
	case len(r.ac.checks) > 0 || checkLike().MatchString(block.Text):
		r.file.addUnreadable(block.Line,
			`this item has no check id and is under no "I-checks:" or "T-checks:" label; give it one or the other`)
	default:
		r.ac.text = append(r.ac.text, "- "+block.Text)
	}
}

func (r *foreignReader) prose(block markdown.Block, plain string) {
	switch label := foreignAC().FindString(plain); {
	case opensAC(block, label, plain):
		r.openAC(label, plain[len(label):], block.Line, paragraphLevel)
		r.kind = ""
	case r.ac != nil && len(r.ac.checks) == 0 && r.kind == "":
		if m := laterPriority().FindStringSubmatch(plain); m != nil {
			r.ac.priority = r.statedPriority(block.Line, m[1])
		}
		r.ac.text = append(r.ac.text, block.Text)
	case r.ac != nil && r.kind == testKind && noTests().MatchString(plain):
		r.ac.waiver = plain
	case r.ac != nil && strings.HasSuffix(plain, ":"):
		// Another label: what is listed under it may or may not be checks.
		r.kind = ""
	case len(r.stories) == 0 && r.priority.Priority == "":
		r.priority = priorityMentioned(plain)
	}
}

// opensAC tells "**AC-3** — Text" from a remark such as "**AC3's limit is new.**".
func opensAC(block markdown.Block, label, plain string) bool {
	if !strings.Contains(strings.ToUpper(label), "AC") || !strings.HasPrefix(block.Text, "**") {
		return false
	}
	bold, _, _ := markdown.BoldLabel(block.Text)
	return bold == label || opensWithSeparator(plain[len(label):])
}

// field reads a "Priority:", "Story:" or "Source:" line, and reports whether it was one.
func (r *foreignReader) field(line int, plain string) bool {
	name, value, found := splitField(plain)
	if found && priorityName().MatchString(name) {
		target := &r.priority
		if r.ac != nil {
			target = &r.ac.priority
		} else if r.story != nil {
			target = &r.story.priority
		}
		*target = r.statedPriority(line, value)
		return true
	}
	beforeStories := r.ac == nil && r.story == nil
	if found && beforeStories && storyFieldName().MatchString(name) {
		r.story = &foundStory{title: value, line: line, priority: priorityMentioned(value)}
		r.stories = append(r.stories, r.story)
		return true
	}
	value, found = cutField(strings.ReplaceAll(plain, "`", ""), "Source PRD", "Source", "PRD", "Spec")
	if found && r.ac == nil {
		r.file.Baseline.Source.Path = sourceIn().FindString(value)
		return true
	}
	return false
}

// addChecks also takes those that run on in one line: "I1: a · I2: b".
func (r *foreignReader) addChecks(kind checkKind, number, written string, block markdown.Block) {
	start := 0
	for _, m := range nextCheck().FindAllStringSubmatchIndex(written, -1) {
		nextKind, next := kindOf(written[m[2]:m[3]]), written[m[4]:m[5]]
		// Only the id that comes next in order is one; any other is a mention.
		expected := 1
		if nextKind == kind {
			n, _ := strconv.Atoi(number)
			expected = n + 1
		}
		// After a full stop, an id with no colon may open a sentence about that check.
		isMention := m[6] == m[7] && written[m[0]] == '.'
		if next == strconv.Itoa(expected) && !isMention {
			r.addCheck(kind, number, strings.TrimLeft(written[start:m[0]], "*"), block)
			kind, number, start = nextKind, next, m[5]
		}
	}
	r.addCheck(kind, number, strings.TrimLeft(written[start:], "*"), block)
}

// addTests reads what follows "T:". Of "unit + e2e" it makes a check for each.
func (r *foreignReader) addTests(written string, block markdown.Block) {
	parts := strings.Split(written, " + ")
	if !namedLevel().MatchString(parts[0]) {
		r.addCheck(testKind, "", written, block)
		return
	}
	for len(parts) > 0 {
		end := 1
		for end < len(parts) && !namedLevel().MatchString(parts[end]) {
			end++
		}
		part := strings.Join(parts[:end], " + ")
		parts = parts[end:]
		r.addCheck(testKind, "", "A test asserts the AC: "+part, block)
		r.ac.checks[len(r.ac.checks)-1].level = highestLevel(levelIn().FindString(part))
	}
}

func (r *foreignReader) addCheck(kind checkKind, number, written string, block markdown.Block) {
	r.item.finish()
	check := &foundCheck{kind: kind, number: number, line: block.Line}
	if number != "" {
		written, _ = cutSeparator(written)
	}
	if kind == testKind {
		if noTests().MatchString(markdown.Plain(written)) {
			r.item.start(&r.ac.waiver, written, block.Depth)
			return
		}
		check.level = cmp.Or(highestLevel(levelOpening().FindString(markdown.Plain(written))), r.level)
		if inner, rest, ok := cutBrackets(unbold(written)); ok && highestLevel(inner) != "" {
			check.level = highestLevel(inner)
			if _, alone := parseLevel(inner); alone {
				written, _ = cutSeparator(rest)
			}
		}
	}
	r.ac.checks = append(r.ac.checks, check)
	r.item.start(&check.text, written, block.Depth)
}

// skipped reads a block of a section without ACs. Only an out-of-scope list is kept.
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
