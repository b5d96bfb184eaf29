package contract

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A section is one dimension's rows in the list: its own, and then one for each finding.
type section struct {
	*Screen
	dimension contract.Dimension
}

func (s section) judgement() contract.Judgement { return s.review.Judgement(s.dimension) }

func (s section) Len() int { return 1 + len(s.judgement().Findings) }

func (s section) Name(i int) scoring.Item {
	if i == 0 {
		return scoring.Item(s.dimension)
	}
	return scoring.Item(fmt.Sprint(s.dimension, ".", i))
}

func (s section) Status(int) splitview.Status {
	if s.judgement().Outcome() == contract.Open {
		return splitview.Open
	}
	return splitview.Done
}

func (s section) Entry(i int) splitview.Entry {
	entry := s.dimensionEntry()
	if i > 0 {
		finding := s.judgement().Findings[i-1]
		entry.Evidence = []scoring.Span{finding.Span}
		entry.Row = checklist.Row{
			Mark: checklist.Plain, ID: "↳ " + string(finding.Severity), Text: finding.Description,
		}
		entry.Details = []checklist.Detail{
			{Text: fmt.Sprintf("%s, for phase %s", finding.Category, finding.Phase()), Style: theme.Dim},
			{Text: finding.String(), Style: theme.Accent},
		}
	}
	entry.Title = s.dimension.Title()
	entry.Intro = contract.CommonQuestion + " " + s.dimension.Question()
	entry.KeyHandlers = func() []ui.KeyHandler { return s.offers(i - 1) }
	entry.Hints = func() codepane.HintFinder { return hintsFor(s.review, s.dimension) }
	return entry
}

func (s section) dimensionEntry() splitview.Entry {
	judgement, criteria := s.judgement(), s.review.Contract.CriteriaOf(s.dimension)
	entry := splitview.Entry{Row: checklist.Row{Mark: markOf(judgement.Outcome()), Text: s.dimension.Title()}}
	detail := func(ink theme.Style, format string, args ...any) {
		entry.Details = append(entry.Details, checklist.Detail{Text: fmt.Sprintf(format, args...), Style: ink})
	}
	for _, finding := range judgement.Findings {
		entry.Evidence = append(entry.Evidence, finding.Span)
	}
	for _, passage := range judgement.Passages {
		entry.Evidence = append(entry.Evidence, passage.Span)
		detail(theme.Accent, "%s", passage.Span)
		if passage.Note != "" {
			detail(theme.Dim, "note: %s", passage.Note)
		}
	}
	for _, earlier := range s.review.EarlierFindings[s.dimension] {
		detail(theme.Warn, "last review, %s: %s", earlier.ID, cmp.Or(earlier.Description, "its file cannot be read"))
	}
	for _, criterion := range criteria {
		detail(theme.Plain, "%s (%g) %s", criterion.ID, criterion.Weight, criterion.Description)
		detail(theme.Dim, "passes if: %s", criterion.PassThreshold)
		if judgement.Outcome() == contract.Open {
			entry.Evidence = append(entry.Evidence, s.spanOf(criterion))
		}
	}
	switch len(criteria) {
	case 0:
		entry.RightText = "no criteria"
		if judgement.Outcome() == contract.Open {
			detail(theme.Dim, "The contract has none here. Does the sprint need one?")
		}
	case 1:
		entry.RightText = "1 criterion"
	default:
		entry.RightText = fmt.Sprint(len(criteria), " criteria")
	}
	entry.RightText = cmp.Or(string(judgement.Outcome()), entry.RightText)
	// The pane follows the criteria, but is not pulled away from another file.
	here, shown := s.pane.Span()
	entry.ShowsEvidence = !shown || here.Path == s.review.Sprint.ContractPath()
	return entry
}

func markOf(outcome contract.Outcome) checklist.Mark {
	return map[contract.Outcome]checklist.Mark{
		contract.Open: checklist.Open, contract.Pass: checklist.Good, contract.Fail: checklist.Bad,
	}[outcome]
}

func (s *Screen) spanOf(criterion contract.Criterion) scoring.Span {
	return s.review.Sprint.SpanOf(criterion)
}

// tags show in the gutter which dimensions, by number, cite each line.
func (s *Screen) tags(path string) []codeview.Tag {
	var tags []codeview.Tag
	current := s.current()
	for i, d := range contract.Dimensions() {
		tag := func(sign string, span scoring.Span) {
			if span.Path == path {
				tags = append(tags, codeview.Tag{
					First: span.First, Last: span.Last, Label: sign + strconv.Itoa(i+1), Current: d == current,
				})
			}
		}
		judgement := s.review.Judgement(d)
		for _, finding := range judgement.Findings {
			tag("✗", finding.Span)
		}
		for _, passage := range judgement.Passages {
			tag("✓", passage.Span)
		}
	}
	return tags
}
