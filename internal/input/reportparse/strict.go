package reportparse

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// A strictReader reads a report that specjudge wrote. The layout is known, so
// it infers nothing from headings or from the text that a judge typed.
//
// It passes over what the layout does not define: all between the title and the
// next heading except the header fields, tables and lists that it does not know,
// and unknown sections of the record. Any other paragraph may state a score,
// because a custom template can print one anywhere.
type strictReader struct {
	*builder
	side sideReader
	// section is the current heading, in lower case.
	section string
	// soleStory is the story's id if the report has only one. Rows then omit it.
	soleStory string
	// additionRows are the T rows about additions rather than criteria.
	additionRows []entry
	// sawResult is set after the table of AC scores, and inRecord from the
	// record's heading that follows it to the credit line.
	sawResult, inRecord bool
}

// Headings and the credit line of the layout, in lower case.
const (
	titlePrefix        = "evaluation —"
	recordPrefix       = "record —"
	creditPrefix       = "written by specjudge"
	criteriaSection    = "acceptance criteria"
	subjectSection     = "subject and baseline"
	assumptionsSection = "assumptions"
)

// recordSections are the sections of the record that are read.
var recordSections = []string{
	subjectSection, assumptionsSection, "waivers", "since the earlier round", "imported claims", "consensus",
	"borderline checks", "citations outside the diff surface", "diff surface", "gate commands", "arithmetic",
}

var (
	digestItem     = newPattern("^\\*\\*baseline digest\\*\\*: `([0-9a-f]{64})`")
	commitItem     = newPattern("^\\*\\*(base|head)\\*\\*: (the work tree)?(?:.*`([0-9a-f]{7,64})`)?")
	judgedStory    = newPattern(`(\S+) \(([^()]+)\)(?:, |$)`)
	assumedItem    = newPattern(`^the spec gives (\S+) no priority`)
	outOfScopeRow  = newPattern(`^out of scope, by the PRD: (.*)`)
	labelledLine   = newPattern(`^\*\*([a-z ]+)\*\*: (.*)`)
	judgeAndAuthor = newPattern(`^(.*) \(author model: (.*?)( — same as the judge)?\)$`)
	strictTitle    = newPattern(`^evaluation — (?:PRD|P\d|out of scope): (.*)`)
	crossRef       = newPattern("\\(cross-ref (`.*`)\\)$")
)

// A record is the "Subject and baseline" section, which only specjudge writes.
type record struct {
	Header
	stories []*storyHeading
}

func readRecord(doc *markdown.Document) record {
	var rec record
	for _, block := range doc.Blocks {
		if block.Kind == markdown.Item && block.Under != nil && strings.EqualFold(block.Under.Text, subjectSection) {
			rec.readItem(block.Text)
		}
	}
	return rec
}

func (rec *record) readItem(item string) {
	label, value := cutField(item)
	switch label {
	case "baseline digest":
		if groups := digestItem.find(item); groups != nil {
			rec.Digest = scoring.Digest(strings.ToLower(groups[1]))
		}
	case "base":
		rec.Base, _ = readCommit(item)
	case "head":
		rec.Head, rec.Worktree = readCommit(item)
	case "stories judged":
		rec.stories = nil
		for _, groups := range judgedStory().FindAllStringSubmatch(value, -1) {
			name := unescape(groups[1])
			rec.stories = append(rec.stories, &storyHeading{
				label:     name,
				title:     name,
				weighting: readWeighting(groups[2]),
			})
		}
	case "pass":
		rec.Pass = atoi(value)
	}
}

// cutField splits "**Label**: value". The label is in lower case, or empty for any other line.
func cutField(line string) (label, value string) {
	groups := labelledLine.find(line)
	if groups == nil {
		return "", ""
	}
	return strings.ToLower(groups[1]), groups[2]
}

func readCommit(item string) (commit scoring.Commit, worktree bool) {
	groups := commitItem.find(item)
	if groups == nil {
		return "", false
	}
	return scoring.Commit(strings.ToLower(groups[3])), groups[2] != ""
}

// hasStrictLayout reports whether the document has both specjudge's record and
// its table of I-checks. A custom template may have left out either.
func hasStrictLayout(doc *markdown.Document, rec record) bool {
	isChecklist := func(block markdown.Block) bool {
		return block.Table != nil && kindOfTable(block.Table) == implementationTable
	}
	return rec.Digest != "" && len(rec.stories) > 0 && slices.ContainsFunc(doc.Blocks, isChecklist)
}

func readStrict(b *builder, doc *markdown.Document, rec record) error {
	s := &strictReader{builder: b, side: sideReader{builder: b, cells: strictCells{}}}
	s.BySpecjudge = true
	for _, heading := range rec.stories {
		// The record gives only ids. Titles come from the report's title or its table of stories.
		story := s.stories.of(heading)
		story.Title = ""
	}
	if len(rec.stories) == 1 {
		s.soleStory = s.stories.all[0].Label
	}
	for block := range doc.ByLine {
		block.Text = withNoBreakSpaces(block.Text, doc.Lines[block.Line-1])
		s.readBlock(block)
	}
	if err := s.checkSize(); err != nil {
		return err
	}
	s.indexAdditions()
	for i := range s.additionRows {
		s.addToAddition(&s.additionRows[i])
	}
	s.group()
	s.countChecks()
	s.finalizeStories()
	s.readStatements()
	s.resolveTentativeWarnings()
	s.assignIDs(writtenID)
	return nil
}

func (s *strictReader) readBlock(block markdown.Block) {
	if block.Kind == markdown.Heading {
		s.readHeading(block.Text)
		return
	}
	if strings.HasPrefix(strings.ToLower(block.Text), creditPrefix) {
		s.inRecord = false
	}
	switch {
	case s.inRecord && !slices.Contains(recordSections, s.section):
		return
	case block.Table != nil:
		s.readTable(block.Table)
	case block.Kind == markdown.Item && s.section == criteriaSection:
		s.readCriterion(block)
	case block.Kind == markdown.Item && s.section == assumptionsSection:
		s.readAssumption(block.Text)
	case block.Kind != markdown.Item && strings.HasPrefix(s.section, titlePrefix):
		s.readHeaderField(block)
	case block.Kind == markdown.Paragraph && s.section != criteriaSection:
		s.addProse(proseLine{line: block.Line, text: plain(block.Text)})
	}
}

func (s *strictReader) readHeading(heading string) {
	isFirst := s.section == ""
	if groups := strictTitle.find(heading); groups != nil && isFirst && s.soleStory != "" {
		s.stories.all[0].Title = unescape(groups[1])
	}
	s.section = strings.ToLower(heading)
	if s.sawResult && strings.HasPrefix(s.section, recordPrefix) {
		s.inRecord = true
	}
}

func (s *strictReader) readHeaderField(block markdown.Block) {
	label, value := cutField(block.Text)
	switch label {
	case "feature":
		s.Title = unescape(value)
	case "ac baseline":
		if name, _, ok := cutCodeSpan(value); ok {
			s.BaselineFile = unquoted(name)
		}
	case "source of truth":
		s.Derived = append(s.Derived, crossReferences(value)...)
	case "judge model":
		s.JudgeLine = block.Line
		s.readJudge(value)
	}
}

// crossReferences lists the paths in a closing "(cross-ref `a.md`, `b.md`)".
func crossReferences(value string) []string {
	groups := crossRef.find(value)
	if groups == nil {
		return nil
	}
	var paths []string
	path, rest, ok := cutCodeSpan(groups[1])
	for ok {
		paths = append(paths, unquoted(path))
		path, rest, ok = cutCodeSpan(strings.TrimPrefix(rest, ", "))
	}
	return paths
}

func (s *strictReader) readJudge(value string) {
	names := judgeAndAuthor.find(value)
	if names == nil {
		s.Judge = unescape(value)
		return
	}
	s.Judge = unescape(names[1])
	s.SelfJudged = names[3] != ""
	if s.SelfJudged || !strings.EqualFold(names[2], "unknown") {
		s.Author = unescape(names[2])
	}
}

func (s *strictReader) readCriterion(item markdown.Block) {
	name, words, _ := strings.Cut(item.Text, " —")
	words = unescape(strings.TrimPrefix(words, " "))
	s.listed = append(s.listed, listedAC{line: item.Line, id: s.readID(name), text: words})
}

func (s *strictReader) readAssumption(item string) {
	if groups := outOfScopeRow.find(item); groups != nil {
		s.OutOfScope = strings.Split(unescape(groups[1]), "; ")
	}
	if groups := assumedItem.find(item); groups != nil {
		if story := s.stories.find(unescape(groups[1]), ""); story != nil {
			story.weighting.assumed = true
		}
	}
}

// readID reads "S1.AC2", or "AC2" in a report of one story.
func (s *strictReader) readID(cell string) id {
	name := unescape(cell)
	if story, label, found := strings.Cut(name, "."); found {
		return id{story: story, label: label}
	}
	return id{story: s.soleStory, label: name}
}
