package report

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
)

// A Summary is every number and verdict of an evaluation, in the JSON form that
// scripts rely on. What is unknown is null, and no list is.
type Summary struct {
	Final    scoring.Score `json:"final"`
	Band     *scoring.Band `json:"band"`
	Range    scoring.Range `json:"range"`
	Adjusted scoring.Score `json:"adjusted"`
	// Open counts the open checks that have weight.
	Open         int                  `json:"open"`
	Stories      []StorySummary       `json:"stories"`
	Checks       []CheckSummary       `json:"checks"`
	Elicitation  ElicitationSummary   `json:"elicitation"`
	Scope        scoring.ScopeState   `json:"scope"`
	Harness      scoring.Score        `json:"harness"`
	Robustness   scoring.Score        `json:"robustness"`
	Distribution *DistributionSummary `json:"distribution"`

	Gates map[scoring.GateName]scoring.GateState `json:"gates"`
	Gaps  []scoring.Gap                          `json:"gaps"`
	// Doubts is left out when no MET's citations are in doubt.
	Doubts []scoring.CheckDoubt `json:"doubts,omitempty"`
}

// A StorySummary is one story's part of a [Summary].
type StorySummary struct {
	ID       scoring.StoryID  `json:"id"`
	Priority scoring.Priority `json:"priority"`
	Weight   int              `json:"weight"`
	Score    scoring.Score    `json:"score"`
	ACs      []ACSummary      `json:"acs"`
}

// An ACSummary is one criterion's part of a [Summary]. A waived T is 0 of 0.
type ACSummary struct {
	ID    scoring.ACID  `json:"id"`
	I     MetOfTotal    `json:"i"`
	T     MetOfTotal    `json:"t"`
	Score scoring.Score `json:"score"`
}

// MetOfTotal counts a criterion's checks of one kind.
type MetOfTotal struct {
	Met   int `json:"met"`
	Total int `json:"total"`
}

// A CheckSummary is one check's part of a [Summary].
type CheckSummary struct {
	ID scoring.CheckRef `json:"id"`
	// Verdict is "MET", "UNMET" or "open".
	Verdict   string         `json:"verdict"`
	Citations []scoring.Span `json:"citations"`
}

// An ElicitationSummary holds the three figures of E.
type ElicitationSummary struct {
	Recall    scoring.Score `json:"recall"`
	Precision scoring.Score `json:"precision"`
	Justified scoring.Score `json:"justified"`
}

// A DistributionSummary counts the added tests by tier.
type DistributionSummary struct {
	Necessary int `json:"necessary"`
	Secondary int `json:"secondary"`
	Nice      int `json:"nice"`
}

// Summarize scores the evaluation.
func Summarize(e *scoring.Evaluation) Summary {
	result := e.Result()
	summary := Summary{
		Final: result.Final, Range: result.Range, Adjusted: result.Adjusted, Open: result.Checks.Open,
		Stories: []StorySummary{}, Checks: []CheckSummary{},
		Elicitation: ElicitationSummary{result.Elicitation.Recall, result.Elicitation.Precision,
			result.Elicitation.Justified},
		Scope: result.Scope, Harness: result.Harness.Score(), Robustness: result.Robustness,
		Gates: result.Gates, Gaps: append([]scoring.Gap{}, result.Gaps...), Doubts: e.Doubts(),
	}
	if band := result.Final.Band(); band != "" {
		summary.Band = &band
	}
	if d := result.Distribution; d.Known {
		summary.Distribution = &DistributionSummary{d.Necessary, d.Secondary, d.Nice}
	}
	for _, story := range result.Stories {
		acs := make([]ACSummary, len(story.ACs))
		for i, ac := range story.ACs {
			acs[i] = ACSummary{ac.ID, MetOfTotal{ac.I.Met, ac.I.Total}, MetOfTotal{ac.T.Met, ac.T.Total}, ac.Score}
		}
		summary.Stories = append(summary.Stories,
			StorySummary{story.ID, story.Priority, story.Priority.Weight(), story.Score, acs})
	}
	for entry := range e.AllChecks() {
		spans := make([]scoring.Span, len(entry.Judgement.Citations))
		for i, citation := range entry.Judgement.Citations {
			spans[i] = citation.Span
		}
		summary.Checks = append(summary.Checks, CheckSummary{entry.Ref, entry.Judgement.Verdict.String(), spans})
	}
	return summary
}

// JSON writes the [Summary]. Its list of findings is there so that one script
// can read this and an audit alike, and is always empty.
func JSON(e *scoring.Evaluation, _ Options) ([]byte, error) {
	return indentedJSON(struct {
		Summary
		*reviewSummary
		Findings [0]struct{} `json:"findings"`
	}{reviewSummary: summarizeReview(e), Summary: Summarize(e)})
}

// Functional writes the FunctionalVerdict. While a weighted check is open the
// error matches [verdict.ErrUnfinished].
func Functional(e *scoring.Evaluation, options Options) ([]byte, error) {
	functional, err := verdict.Functional(e)
	if err != nil {
		return nil, err
	}
	functional.WBS = cmp.Or(options.WBS, functional.WBS)
	return indentedJSON(functional)
}

func indentedJSON[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return text.VisibleJSON(out.Bytes()), err
}
