package reportparse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// An ownReader reads a report that specjudge wrote. Its layout is known, so
// nothing is inferred from text, which may be anything that a judge typed.
type ownReader struct {
	*walker
	section string
	// only is the story of a report that has one.
	only string
}

var (
	recordHeading = lazy(`^subject and baseline$`)
	digestItem    = lazy("^\\*\\*baseline digest\\*\\*: `([0-9a-f]{64})`")
	commitItem    = lazy("^\\*\\*(base|head)\\*\\*: (the work tree)?(?:.*`([0-9a-f]{7,64})`)?")
	judgedStory   = lazy(`(\S+) \(([^()]+)\)(?:, |$)`)
	assumedItem   = lazy(`^the spec gives (\S+) no priority`)
	outOfScopeRow = lazy(`^out of scope, by the PRD: (.*)`)
	labelledLine  = lazy(`^\*\*([a-z ]+)\*\*: (.*)`)
	judgeAndBy    = lazy(`^(.*) \(author model: (.*?)( — same as the judge)?\)$`)
	ownTitle      = lazy(`^evaluation — (?:PRD|P\d|out of scope): (.*)`)
	crossRef      = lazy("\\(cross-ref (`.*`)\\)$")
)

// readRecord reads what specjudge adds after the method's last section, and
// reports whether that is there.
func (o *ownReader) readRecord(doc *markdown.Document) bool {
	var stories [][]string
	for _, block := range doc.Blocks {
		if block.Kind != markdown.Item || block.Under == nil || !recordHeading.in(block.Under.Text) {
			continue
		}
		if groups := digestItem.find(block.Text); groups != nil {
			o.Digest = scoring.Digest(strings.ToLower(groups[1]))
		} else if groups := commitItem.find(block.Text); groups != nil && strings.EqualFold(groups[1], "base") {
			o.Base = scoring.Commit(strings.ToLower(groups[3]))
		} else if groups != nil {
			o.Head, o.Worktree = scoring.Commit(strings.ToLower(groups[3])), groups[2] != ""
		} else if groups := labelledLine.find(block.Text); groups != nil && strings.EqualFold(groups[1], "stories judged") {
			stories = judgedStory().FindAllStringSubmatch(groups[2], -1)
		} else if groups != nil && strings.EqualFold(groups[1], "pass") {
			o.Pass = number(groups[2])
		}
	}
	hasLayout := slices.ContainsFunc(doc.Blocks, func(b markdown.Block) bool { return b.Table != nil && ownTableOf(b.Table) == ownITable })
	if o.Digest == "" || len(stories) == 0 || !hasLayout {
		return false
	}
	for _, story := range stories {
		o.stories.of(&storyHeading{label: verbatim(story[1]), title: verbatim(story[1]), rank: readRank(story[2])}).Title = ""
	}
	if len(stories) == 1 {
		o.only = o.stories.all[0].Label
	}
	return true
}

func (o *ownReader) walk(doc *markdown.Document) {
	for block := range doc.ByLine {
		block.Text = withNoBreakSpaces(block.Text, doc.Lines[block.Line-1])
		switch {
		case block.Kind == markdown.Heading:
			if groups := ownTitle.find(block.Text); groups != nil && o.only != "" && o.section == "" {
				o.stories.all[0].Title = verbatim(groups[1])
			}
			o.section = strings.ToLower(block.Text)
		case block.Table != nil:
			o.table(block.Table)
		case block.Kind == markdown.Item:
			o.item(block)
		case strings.HasPrefix(o.section, "evaluation —"):
			o.headerLine(block)
		case block.Kind == markdown.Paragraph && o.section != "acceptance criteria":
			o.say(saying{line: block.Line, text: plain(block.Text)})
		}
	}
}

func (o *ownReader) headerLine(block markdown.Block) {
	groups := labelledLine.find(block.Text)
	if groups == nil {
		return
	}
	switch value := groups[2]; strings.ToLower(groups[1]) {
	case "feature":
		o.Title = verbatim(value)
	case "ac baseline":
		if name, _, ok := cutCodeSpan(value); ok {
			o.BaselineFile = unquoted(name)
		}
	case "source of truth":
		if listed := crossRef.find(value); listed != nil {
			for name, rest, ok := cutCodeSpan(listed[1]); ok; name, rest, ok = cutCodeSpan(strings.TrimPrefix(rest, ", ")) {
				o.Derived = append(o.Derived, unquoted(name))
			}
		}
	case "judge model":
		o.Judge, o.JudgeLine = verbatim(value), block.Line
		if names := judgeAndBy.find(value); names != nil {
			o.Judge, o.SelfJudged = verbatim(names[1]), names[3] != ""
			if !strings.EqualFold(names[2], "unknown") || o.SelfJudged {
				o.Author = verbatim(names[2])
			}
		}
	}
}

func (o *ownReader) item(block markdown.Block) {
	switch o.section {
	case "acceptance criteria":
		name, words, _ := strings.Cut(block.Text, " —")
		named, _ := o.idOf(name)
		o.listed = append(o.listed, listedAC{line: block.Line, id: named, text: verbatim(strings.TrimPrefix(words, " "))})
	case "assumptions":
		if groups := assumedItem.find(block.Text); groups != nil {
			if story := o.stories.find(verbatim(groups[1]), ""); story != nil {
				story.rank.assumed = true
			}
		} else if groups := outOfScopeRow.find(block.Text); groups != nil {
			o.OutOfScope = strings.Split(verbatim(groups[1]), "; ")
		}
	}
}

// idOf reads "S1.AC2", or "AC2" in a report of one story.
func (o *ownReader) idOf(cell string) (named id, inStory bool) {
	story, label, inStory := strings.Cut(verbatim(cell), ".")
	if !inStory {
		story, label = o.only, story
	}
	return id{label: label, story: story}, story != ""
}

// An ownTable is the start of a table's header, which tells it from the others.
type ownTable string

const (
	ownITable     ownTable = "ac|i-check"
	ownTTable     ownTable = "requirement|source"
	ownCategories ownTable = "#|category"
	ownLedger     ownTable = "#|requirement"
	ownTraces     ownTable = "built|traces"
	ownExtras     ownTable = "#|extra"
	ownTiers      ownTable = "tier|count"
	ownResult     ownTable = "ac|i"
	ownDimensions ownTable = "dimension|subject"
	ownMetrics    ownTable = "whole-prd|subject"
	ownStories    ownTable = "story|priority"
	ownWaivers    ownTable = "waived|reason"
	ownGates      ownTable = "gate|command"
)

func ownTableOf(t *markdown.Table) ownTable {
	first, _, _ := strings.Cut(t.Header.Cell(0), " ")
	second, _, _ := strings.Cut(t.Header.Cell(1), " ")
	return ownTable(strings.ToLower(first + "|" + second))
}

func (o *ownReader) table(source *markdown.Table) {
	t := newTable(source)
	eachRow := func(read func(*table, *tableRow)) {
		for _, row := range t.rows {
			read(t, row)
		}
	}
	switch ownTableOf(source) {
	case ownITable, ownTTable:
		eachRow(o.check)
	case ownResult:
		eachRow(o.result)
	case ownStories:
		eachRow(o.story)
	case ownWaivers:
		eachRow(func(_ *table, row *tableRow) {
			named, _ := o.idOf(row.Cell(0))
			o.entries = append(o.entries, entry{id: named, line: row.Line, axis: Tests, waiver: verbatim(row.Cell(1))})
		})
	case ownCategories:
		o.categories(t)
	case ownLedger:
		o.ledger(t)
	case ownTraces:
		o.traces(t)
	case ownExtras:
		o.extras(t)
	case ownTiers:
		o.tiers(t)
	case ownGates:
		o.gates(t)
	case ownDimensions, ownMetrics:
		o.totals(t)
	}
}

func (o *ownReader) check(t *table, row *tableRow) {
	// The columns of the T table are those of the I table, with two more after the first.
	check, words := &Row{Line: row.Line, Axis: Implementation}, 1
	named, inStory := o.idOf(row.Cell(0))
	isAddition := false
	if len(t.header) > 4 {
		check.Axis, check.Level, words = Tests, readLevel(row.Cell(2)), 3
		if isAddition = addedWord.in(row.Cell(1)); isAddition {
			named.story = ""
		}
	}
	if !inStory && !isAddition {
		o.doubt(GroupingUnclear, row.Line, "the row does not say which story %s is in", named.label)
		return
	}
	label, rest, found := strings.Cut(verbatim(row.Cell(words)), ". ")
	if check.Label, check.Text = label, rest; !found {
		check.Label, check.Text = "", label
	}
	m, _ := readMark(row.at(words + 1))
	if m == unreadable || m == noCheck {
		o.note(VerdictUnreadable, row.Line, "%q is neither MET nor UNMET, so the check is open", row.at(words+1))
	}
	check.Verdict, check.NotRun, check.Evidence = m.verdict(), m == notRun, readOwnEvidence(row.Cell(words+2))
	o.rowCount++
	o.entries = append(o.entries, entry{id: named, line: row.Line, table: t.line, axis: check.Axis, row: check, addition: isAddition})
}

func (o *ownReader) result(t *table, row *tableRow) {
	named, _ := o.idOf(row.Cell(0))
	for i, axis := range []Axis{Implementation, Tests, ""} {
		if figure, _ := readShare(row.at(i + 1)); figure.Known() {
			o.entries = append(o.entries, entry{id: named, line: row.Line, table: t.line, place: place{topic: resultPart}, axis: axis, figure: figure, isScore: axis == ""})
		}
	}
}

func (o *ownReader) story(_ *table, row *tableRow) {
	label, title, _ := strings.Cut(verbatim(row.Cell(0)), ". ")
	story := o.stories.find(label, "")
	if story == nil {
		return
	}
	story.Title, story.Line = title, row.Line
	story.rank = readRank(row.at(1)).or(story.rank).or(readRank("w=" + row.at(2)))
	if score, _ := readShare(row.at(3)); score.Known() {
		story.scores = append(story.scores, Statement{Line: row.Line, Of: StoryScore, Story: story.Story, Figure: score})
	}
}

// words is a cell of free text: exactly as typed in specjudge's own report.
func (w *walker) words(row *tableRow, column int) string {
	if w.Own {
		return cmp.Or(verbatim(row.Cell(column)), row.at(column))
	}
	return row.at(column)
}
