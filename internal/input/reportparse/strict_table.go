package reportparse

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// A tableKind identifies a table of specjudge's layout by the first word of its first two headers.
type tableKind string

const (
	implementationTable tableKind = "ac|i-check"
	testTable           tableKind = "requirement|source"
	categoryTable       tableKind = "#|category"
	ledgerTable         tableKind = "#|requirement"
	traceTable          tableKind = "built|traces"
	extraTestTable      tableKind = "#|extra"
	tierTable           tableKind = "tier|count"
	resultTable         tableKind = "ac|i"
	dimensionTable      tableKind = "dimension|subject"
	metricTable         tableKind = "whole-prd|subject"
	storyScoreTable     tableKind = "story|priority"
	waiverTable         tableKind = "waived|reason"
	gateTable           tableKind = "gate|command"
)

func kindOfTable(t *markdown.Table) tableKind {
	first, _, _ := strings.Cut(t.Header.Cell(0), " ")
	second, _, _ := strings.Cut(t.Header.Cell(1), " ")
	return tableKind(strings.ToLower(first + "|" + second))
}

func (s *strictReader) readTable(source *markdown.Table) {
	t := newTable(source)
	eachRow := func(read func(*table, *tableRow)) {
		for _, row := range t.rows {
			read(t, row)
		}
	}
	switch kindOfTable(source) {
	case implementationTable, testTable:
		eachRow(s.readCheckRow)
	case resultTable:
		s.sawResult = true
		eachRow(s.readResultRow)
	case storyScoreTable:
		eachRow(s.readStoryRow)
	case waiverTable:
		eachRow(s.readWaiverRow)
	case categoryTable:
		t.context.topic = elicitationTopic
		s.side.readCategories(t)
	case ledgerTable:
		s.side.readLedger(t)
	case traceTable:
		s.side.readTraces(t)
	case extraTestTable:
		s.side.readExtras(t)
	case tierTable:
		s.side.readTiers(t)
	case gateTable:
		s.side.readGates(t)
	case dimensionTable, metricTable:
		s.side.readTotals(t)
	}
}

// readCheckRow reads "AC | check | verdict | evidence". A row of the T table has
// two more cells after the first: the source and the level.
func (s *strictReader) readCheckRow(t *table, row *tableRow) {
	const implementationColumns = 4
	check := &Row{Line: row.Line, Axis: Implementation}
	e := entry{id: s.readID(row.Cell(0)), line: row.Line, table: t.line, row: check}
	textColumn := 1
	if len(t.header) > implementationColumns {
		textColumn = 3
		check.Axis = Tests
		check.Level = readLevel(row.Cell(2))
		e.addition = addedWord.matches(row.Cell(1))
	}
	e.axis = check.Axis
	if e.story == "" && !e.addition {
		s.blockingWarning(GroupingUnclear, row.Line, "the row does not say which story %s is in", e.label)
		return
	}
	check.Text = unescape(row.Cell(textColumn))
	if label, words, found := strings.Cut(check.Text, ". "); found {
		check.Label, check.Text = label, words
	}
	verdictCell := row.plainCell(textColumn + 1)
	m, _ := readMark(verdictCell)
	if m == unreadable || m == noCheck {
		s.note(VerdictUnreadable, row.Line, "%q is neither MET nor UNMET, so the check is open", verdictCell)
	}
	check.Verdict = m.verdict()
	check.NotRun = m == notRun
	check.Evidence = readStrictEvidence(row.Cell(textColumn + 2))
	s.rowCount++
	if e.addition {
		s.additionRows = append(s.additionRows, e)
	} else {
		s.entries = append(s.entries, e)
	}
}

// readResultRow reads "AC | I | T | AC_score".
func (s *strictReader) readResultRow(t *table, row *tableRow) {
	e := entry{id: s.readID(row.Cell(0)), line: row.Line, table: t.line, context: headingContext{topic: resultTopic}}
	for i, axis := range []Axis{Implementation, Tests, ""} {
		e.axis = axis
		e.isScore = axis == ""
		e.figure, _ = readShare(row.plainCell(i + 1))
		if e.figure.Known() {
			s.entries = append(s.entries, e)
		}
	}
}

// readStoryRow reads "story | priority | weight | Story_score".
func (s *strictReader) readStoryRow(_ *table, row *tableRow) {
	label, title, _ := strings.Cut(unescape(row.Cell(0)), ". ")
	story := s.stories.find(label, "")
	if story == nil {
		return
	}
	story.Title, story.Line = title, row.Line
	story.weighting = readWeighting(row.plainCell(1)).or(story.weighting).or(readWeighting("w=" + row.plainCell(2)))
	if score, _ := readShare(row.plainCell(3)); score.Known() {
		story.scores = append(story.scores, Statement{
			Line:     row.Line,
			Quantity: StoryScore,
			Story:    story.Story,
			Figure:   score,
		})
	}
}

func (s *strictReader) readWaiverRow(_ *table, row *tableRow) {
	waived := entry{id: s.readID(row.Cell(0)), line: row.Line, axis: Tests, waiver: unescape(row.Cell(1))}
	s.entries = append(s.entries, waived)
}
