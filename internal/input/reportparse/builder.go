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
	entries  []entry
	rowCount int
	listed   []listedAC
	sayings  []saying
	stories  *storyIndex
	criteria acIndex
	// hunches block the Final unless the rows give the stated Final anyway.
	hunches []Note
	// noted keeps a message from being recorded twice.
	noted map[Note]bool
	// lastTable counts the rows of the checklist under the current heading.
	lastTable *Tallies
}

// A saying is a line of prose, or a row of a table of totals, that may state a number.
type saying struct {
	line int
	text string
	// source is the text with its markup.
	source string
	place  place
	fenced bool
	// heading is set on a heading, whose numbers are about the rows below it.
	heading bool
	// table counts the checklist rows under the same heading.
	table *Tallies
}

// A listedAC is a criterion in the report's own list of them.
type listedAC struct {
	line int
	id
	text  string
	place place
	// story and rank come from an inventory table.
	story string
	rank  rank
}

func newBuilder(report *Report) *builder {
	return &builder{Report: report, stories: newStoryIndex(), noted: map[Note]bool{}, lastTable: &Tallies{}}
}

// maxEntries allows for every check, and for I, T and a score of each criterion.
const maxEntries = 4 * scoring.MaxChecks

func (b *builder) checkSize() error {
	if len(b.entries) > maxEntries || b.rowCount > scoring.MaxChecks {
		return text.Errorf(b.Path, 0, "the report is over the limit of 100,000 checks; split it")
	}
	return nil
}

func (b *builder) addProse(line saying) {
	line.table = b.lastTable
	b.sayings = append(b.sayings, line)
}

func (b *builder) addOnce(to *[]Note, code Code, line int, format string, args ...any) {
	note := Note{code, line, fmt.Sprintf(format, args...)}
	if !b.noted[note] {
		b.noted[note] = true
		*to = append(*to, note)
	}
}

// doubt records a reason why the rows give no Final.
func (b *builder) doubt(code Code, line int, format string, args ...any) {
	b.addOnce(&b.Doubts, code, line, format, args...)
}

// hunch records a guess, which resolveTentativeWarnings later confirms or rejects.
func (b *builder) hunch(code Code, line int, format string, args ...any) {
	b.addOnce(&b.hunches, code, line, format, args...)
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
		b.Doubts = append(b.Doubts, slices.DeleteFunc(b.hunches, isSkippedTable)...)
		return
	}
	agrees := b.Final != nil && len(b.hunches) > 0 && b.Final.Is(b.FinalOf((*AC).Score))
	for _, warning := range b.hunches {
		// With no Final to contradict the rows, stray verdicts are only noted.
		if agrees || b.Final == nil && warning.Code == TableSkipped {
			b.Notes = append(b.Notes, warning)
		} else {
			b.Doubts = append(b.Doubts, warning)
		}
	}
	if len(b.Doubts) > 0 && b.groupingIsIrrelevant() {
		b.Notes = append(b.Notes, b.Doubts...)
		b.Doubts = nil
	}
}

// groupingIsIrrelevant reports whether only the grouping is unclear, and every
// row is counted and MET. Final is then 1 however the criteria are grouped.
func (b *builder) groupingIsIrrelevant() bool {
	if slices.ContainsFunc(b.Doubts, func(n Note) bool { return n.Code != GroupingUnclear }) {
		return false
	}
	one := scoring.Fraction(1, 1)
	for ac := range b.ACs() {
		if ac.Score().Compare(one) != 0 {
			return false
		}
	}
	all := TalliesOf(slices.Collect(b.Rows()))
	return all.I.Total+all.T.Total == b.rowCount && b.Final != nil && b.Final.Is(one)
}
