package report

import (
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/scoring"
)

// reviewSummary is what the JSON of a review has beside the [Summary].
type reviewSummary struct {
	// ReviewOf is the judge whose verdicts are reviewed.
	ReviewOf string             `json:"review_of"`
	Sample   []scoring.CheckRef `json:"sample"`
	// Estimate is null with no sample, and until the sample is judged.
	Estimate *spotcheck.Estimate `json:"estimate"`
	// Unconfirmed names the other judge's claims beside the checks that still count for nothing.
	Unconfirmed []scoring.Item `json:"unconfirmed"`
}

// summarizeReview gives nil for an evaluation that is no review.
func summarizeReview(e *scoring.Evaluation) *reviewSummary {
	if !review.Is(e) {
		return nil
	}
	summary := &reviewSummary{ReviewOf: e.Origin.Import.By, Sample: []scoring.CheckRef{}, Unconfirmed: []scoring.Item{}}
	if status := spotcheck.Of(e); status != nil {
		summary.Sample, summary.Estimate = status.Sample, status.Estimate
	}
	for _, claim := range review.Unconfirmed(e) {
		summary.Unconfirmed = append(summary.Unconfirmed, claim.Item)
	}
	return summary
}

// judgedBy says whose evaluation it is, and whose verdicts it started from.
func judgedBy(e *scoring.Evaluation) string {
	if review.Is(e) {
		return "Review by " + e.Judge + " of the verdicts of " + e.Origin.Import.By
	}
	return "Judged by " + e.Judge
}

const takenAsWritten = "E, S, R, D and the gates are the report's own word, except where the reviewer changed them."

// listReview gives the lines of the text result that only a review has.
func (d *document) listReview(line func(cells ...string)) {
	for _, fact := range d.spotCheck.Lines() {
		line(fact.Label, fact.Text)
	}
	if claims := review.Unconfirmed(d.Evaluation); len(claims) > 0 {
		line("Unconfirmed", "claims that count nowhere yet: "+review.Summary(claims))
	}
	if review.TookAsWritten(d.Evaluation) {
		line("Unconfirmed", takenAsWritten)
	}
}

// estimateSentence follows the range in the notice of a draft. It is empty if there is no estimate.
func (d *document) estimateSentence() string {
	if d.spotCheck == nil || d.spotCheck.Blind() {
		return ""
	}
	return " A spot check gives the estimate " + d.spotCheck.Estimate.String() + "."
}

func (d *document) spotCheckSection() section {
	if d.spotCheck == nil {
		return section{}
	}
	s := section{Heading: "Spot check"}
	for _, fact := range d.spotCheck.Lines() {
		s.Items = append(s.Items, labelled(fact.Label, user(fact.Text)))
	}
	s.Items = append(s.Items,
		labelled("Seed", literal("%d", d.Evaluation.Origin.Sample.Seed)),
		labelled("Drawn", list(d.spotCheck.Sample, user)))
	return s
}

func (d *document) unconfirmedSection() section {
	s := section{
		Heading: "Claims that are not confirmed",
		Intro:   literal("The judge under review says these. They count in no figure above."),
	}
	if review.TookAsWritten(d.Evaluation) {
		return section{Heading: s.Heading, Items: []phrase{literal(takenAsWritten)}}
	}
	for _, claim := range review.Unconfirmed(d.Evaluation) {
		said := concat(user(claim.About), literal(": "), user(claim.Verdict))
		s.Items = append(s.Items, join(" — ", said, list(inSpec(claim.Citations), d.cite), user(claim.Reason)))
	}
	return s
}
