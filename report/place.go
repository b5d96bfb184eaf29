package report

import (
	"github.com/specjudge/specjudge/scoring"
)

// SpecLines says where the criteria stand in the repository, which an evaluation does not record.
type SpecLines struct {
	// Path is that of the spec, or else of the baseline, from the repository's root.
	Path  string
	Lines map[scoring.Requirement]int
}

// Of is the line of a check's criterion, if it is known.
func (s *SpecLines) Of(ref scoring.CheckRef) (place scoring.Span, known bool) {
	if s == nil {
		return scoring.Span{}, false
	}
	line := s.Lines[ref.Requirement()]
	return scoring.Span{Path: s.Path, First: line, Last: line}, line > 0
}

// specPlace is the line of a check's criterion in the spec, or of its addition in the derived spec.
func (d *document) specPlace(ref scoring.CheckRef) (scoring.Span, bool) {
	if addition, found := d.Evaluation.Addition(scoring.AdditionID(ref.Requirement())); found &&
		len(addition.Citations) > 0 {
		return addition.Citations[0].Span, true
	}
	return d.spec.Of(ref)
}

// placeInHead is a gap's place for a tool that can point only into the judged version. What has no
// place of its own is put at the top of the spec.
func (d *document) placeInHead(gap gapItem) scoring.Span {
	if gap.span.Path != "" && !gap.span.Base {
		return gap.span
	}
	inSpec, known := d.specPlace(gap.Check)
	if known || d.spec == nil {
		return inSpec
	}
	return scoring.Span{Path: d.spec.Path, First: 1, Last: 1}
}
