package reportparse

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A builder collects what a reader finds, in file order, and then assembles it
// into stories and criteria. It does not know which reader feeds it.
type builder struct {
	*Report
	entries    []entry
	rowCount   int
	listed     []listedAC
	proseLines []proseLine
	stories    *storyIndex
	criteria   acIndex
	// tentativeWarnings block the Final unless the rows give the stated Final anyway.
	tentativeWarnings []Note
	// noted keeps a message from being recorded twice.
	noted map[Note]bool
	// lastTable counts the rows of the checklist under the current heading.
	lastTable *CheckCounts
}

// A proseLine is a line of prose, or a row of a table of totals, that may state a number.
type proseLine struct {
	line int
	text string
	// source is the text with its markup.
	source  string
	context headingContext
	fenced  bool
	// heading is set on a heading, whose numbers are about the rows below it.
	heading bool
	// table counts the checklist rows under the same heading.
	table *CheckCounts
}

// isCurrentProse reports whether the line is the writer's own text about this
// evaluation, rather than pasted output or a recap.
func (s proseLine) isCurrentProse() bool { return !s.fenced && s.context.topic != recapTopic }

// A listedAC is a criterion in the report's own list of them.
type listedAC struct {
	line int
	id
	text    string
	context headingContext
	// story and weighting come from an inventory table.
	story     string
	weighting weighting
}

func newBuilder(report *Report) *builder {
	return &builder{Report: report, stories: newStoryIndex(), noted: map[Note]bool{}, lastTable: &CheckCounts{}}
}

// maxEntries allows for every check, and for I, T and a score of each criterion.
const maxEntries = 4 * scoring.MaxChecks

func (b *builder) checkSize() error {
	if len(b.entries) > maxEntries || b.rowCount > scoring.MaxChecks {
		return text.Errorf(b.Path, 0, "the report is over the limit of 100,000 checks; split it")
	}
	return nil
}

func (b *builder) addProse(line proseLine) {
	line.table = b.lastTable
	b.proseLines = append(b.proseLines, line)
}

func (b *builder) addOnce(to *[]Note, code Code, line int, format string, args ...any) {
	note := Note{code, line, fmt.Sprintf(format, args...)}
	if !b.noted[note] {
		b.noted[note] = true
		*to = append(*to, note)
	}
}

// blockingWarning records a reason why the rows give no Final.
func (b *builder) blockingWarning(code Code, line int, format string, args ...any) {
	b.addOnce(&b.BlockingWarnings, code, line, format, args...)
}

// tentativeWarning records a guess, which resolveTentativeWarnings later confirms or rejects.
func (b *builder) tentativeWarning(code Code, line int, format string, args ...any) {
	b.addOnce(&b.tentativeWarnings, code, line, format, args...)
}

// note records something that was assumed or left out, and does not block the Final.
func (b *builder) note(code Code, line int, format string, args ...any) {
	b.addOnce(&b.Notes, code, line, format, args...)
}

// resolveTentativeWarnings turns each tentative warning into a note if the rows
// give the stated Final, and into a blocking warning otherwise.
func (b *builder) resolveTentativeWarnings() {
	if b.Kind == StatedOnly {
		isSkippedTable := func(n Note) bool { return n.Code == TableSkipped }
		b.BlockingWarnings = append(b.BlockingWarnings, slices.DeleteFunc(b.tentativeWarnings, isSkippedTable)...)
		return
	}
	agrees := b.StatedFinal != nil && len(b.tentativeWarnings) > 0 && b.StatedFinal.Matches(b.FinalOf((*AC).Score))
	for _, warning := range b.tentativeWarnings {
		// With no Final to contradict them, rows that were counted on a guessed axis are only noted.
		if agrees || b.StatedFinal == nil && warning.Code == TableSkipped {
			b.Notes = append(b.Notes, warning)
		} else {
			b.BlockingWarnings = append(b.BlockingWarnings, warning)
		}
	}
	if len(b.BlockingWarnings) > 0 && b.groupingIsIrrelevant() {
		b.Notes = append(b.Notes, b.BlockingWarnings...)
		b.BlockingWarnings = nil
	}
}

// groupingIsIrrelevant reports whether only the grouping is unclear, and every
// row is counted and MET. Final is then 1 however the criteria are grouped.
func (b *builder) groupingIsIrrelevant() bool {
	if slices.ContainsFunc(b.BlockingWarnings, func(n Note) bool { return n.Code != GroupingUnclear }) {
		return false
	}
	one := scoring.Fraction(1, 1)
	for ac := range b.ACs() {
		if ac.Score().Compare(one) != 0 {
			return false
		}
	}
	all := CountChecks(slices.Collect(b.Rows()))
	return all.I.Total+all.T.Total == b.rowCount && b.StatedFinal != nil && b.StatedFinal.Matches(one)
}
