package calibration

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// maxExcerptLines keeps an anchor to what a screen shows at once.
const maxExcerptLines = 30

// AnchorsPath is the team's anchors, beside the baseline.
func (s *Session) AnchorsPath() string { return anchors.PathFor(s.Primary.Path, s.Primary.Evaluation) }

// Anchor makes an anchor from an adjudicated check. Its excerpt is the code that the
// ruling cites, followed by what the overruled judges cited, which is often what misled
// them.
func (s *Session) Anchor(ref scoring.CheckRef) (anchors.Anchor, error) {
	ruling, ruled := s.Decisions.Checks[ref]
	if !ruled {
		return anchors.Anchor{}, fmt.Errorf("%s is not adjudicated; an anchor needs a verdict and its reason, "+
			"so settle it first", ref)
	}
	row, _ := s.Row(ref)
	anchor := anchors.Anchor{
		Lesson: row.Check.Text, Reason: ruling.Reason, Verdict: ruling.Judgement.Verdict, From: ref, Team: true,
		Check: row.Check.Text, Test: row.Check.ID.IsTest(), Level: row.Check.Level,
	}
	var excerpts, sources []string
	for _, citation := range citedFor(ref, ruling.Judgement, s.Members) {
		lines := strings.Split(citation.Text, "\n")
		excerpts = append(excerpts, strings.Join(lines[:min(len(lines), maxExcerptLines)], "\n"))
		sources = append(sources, citation.String())
		anchor.Language = cmp.Or(anchor.Language, strings.TrimPrefix(path.Ext(citation.Path), "."))
	}
	anchor.Excerpt = strings.Trim(strings.Join(excerpts, "\n\n"), "\n")
	anchor.Source = strings.Join(sources, ", ")
	if subject, _ := s.Subject(); anchor.Source != "" && subject.Head != "" && !subject.Worktree {
		anchor.Source += " at " + subject.Head.Short()
	}
	return anchor, nil
}

// SaveAnchor adds the check's anchor to the team's. The lesson may be empty.
func (s *Session) SaveAnchor(ref scoring.CheckRef, lesson string) error {
	anchor, err := s.Anchor(ref)
	if err != nil {
		return err
	}
	anchor.Lesson = cmp.Or(strings.TrimSpace(lesson), anchor.Lesson)
	if err := s.checkBaselinePath(); err != nil {
		return err
	}
	return anchors.Add(s.AnchorsPath(), anchor)
}

func citedFor(ref scoring.CheckRef, ruling scoring.Judgement, judges []*align.Member) []scoring.Citation {
	citations := ruling.Citations
	for _, judge := range judges {
		citations = withNewLines(citations, judge.Judgement(ref).Citations)
	}
	const maxCitations = 3
	return citations[:min(len(citations), maxCitations)]
}
