package rejudge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// carryChecks carries or reopens each check that the next round still has.
func (c *roundBuilder) carryChecks(ctx context.Context) error {
	for entry := range c.earlier.AllChecks() {
		if _, kept := c.Evaluation.Check(entry.Ref); !kept {
			continue
		}
		judgement, err := c.carryCheck(ctx, entry.Judgement)
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Ref, err)
		}
		if err := c.apply(scoring.SetCheck{Ref: entry.Ref, Judgement: judgement}); err != nil {
			return err
		}
		if judgement.Carried {
			c.Carried = append(c.Carried, entry.Ref)
		} else if judgement.Claim != nil {
			c.Reopened = append(c.Reopened, entry.Ref)
		}
	}
	return doubt.NewExaminer(c.Subject).Update(ctx, c.Evaluation)
}

// carryCheck gives a check's judgement for the next round. Only a MET with no doubt
// keeps its verdict; any other verdict becomes a claim for the judge to confirm.
func (c *roundBuilder) carryCheck(ctx context.Context, was scoring.Judgement) (scoring.Judgement, error) {
	citations, doubts, err := c.follow(ctx, was.Citations)
	if err != nil {
		return was, err
	}
	searches, err := c.searchAgain(ctx, was.Searches)
	if err != nil {
		return was, err
	}
	now := scoring.Judgement{
		Citations: citations, Searches: searches, Searched: was.Searched,
		Fix: was.Fix, Note: was.Note, Borderline: was.Borderline, Dismissals: was.Dismissals,
	}
	claim := scoring.Claim{Verdict: was.Verdict, Citations: was.Citations}
	switch {
	case was.Verdict == scoring.Open && was.Claim == nil:
		return now, nil
	case was.Verdict == scoring.Open:
		// Nobody confirmed the verdict before, so it still waits, with its own evidence.
		claim = *was.Claim
		doubts = append([]string{"not confirmed in the round before"}, doubts...)
	case was.Verdict == scoring.Unmet:
		doubts = slices.Concat([]string{"UNMET before"}, searchDoubts(was, now), doubts)
	case review.IsImport(c.earlier):
		doubts = append([]string{"only the report's writer gave this verdict"}, doubts...)
	case was.Borderline && c.Evaluation.SelfJudged():
		doubts = append(doubts, "borderline, and the judge is the author")
	case len(doubts) == 0:
		now.Verdict, now.Carried = scoring.Met, true
	}
	claim.Doubt = strings.Join(doubts, "; ")
	now.Claim = &claim
	return now, nil
}

// searchAgain runs the searches on the later version, each distinct one once in a round.
func (c *roundBuilder) searchAgain(ctx context.Context, earlier []scoring.Search) ([]scoring.Search, error) {
	var searches []scoring.Search
	for _, old := range earlier {
		query := subject.Query{Term: old.Term, Regexp: old.Regexp, SurfaceOnly: old.Scope == scoring.DiffSurface}
		if _, done := c.searches[query]; !done {
			search, err := c.Subject.Search(ctx, query, nil)
			if err != nil {
				return nil, err
			}
			c.searches[query] = search
		}
		searches = append(searches, c.searches[query])
	}
	return searches, nil
}

// searchDoubts points at the searches whose hits in code and tests differ, since a fix shows there first.
func searchDoubts(was, now scoring.Judgement) []string {
	if len(was.Searches) == 0 {
		return []string{"its search was a written account, which cannot be run again"}
	}
	var doubts []string
	for i, old := range was.Searches {
		before, after := old.Hits.Code+old.Hits.Test, now.Searches[i].Hits.Code+now.Searches[i].Hits.Test
		if before != after {
			hits := text.Count(after, "hit")
			doubts = append(doubts, fmt.Sprintf(`"%s" has %s in code and tests, and had %d`, old.Term, hits, before))
		}
	}
	return doubts
}
