package spotcheck_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/scoring"
)

// flat is an evaluation of one criterion with an I-check for each label, so that all weigh the same.
func flat(labels []bool) *scoring.Evaluation {
	pattern := "P0 "
	for _, met := range labels {
		pattern += map[bool]string{true: "+", false: "-"}[met]
	}
	return evaltest.FromPattern(pattern + "/")
}

func drawn(t *testing.T, model *scoring.Evaluation, size int, seed uint64) *scoring.Evaluation {
	e, err := review.New(model, "model.eval.json", "ana", 0)
	if err != nil {
		t.Fatal(err)
	}
	actions, err := spotcheck.Draw(e, size, seed)
	if err != nil {
		t.Fatal(err)
	}
	return evaltest.Must(e, actions...)
}

func judge(e, truth *scoring.Evaluation, refs ...scoring.CheckRef) {
	for _, ref := range refs {
		judgement := truth.Checks[ref]
		judgement.Claim = e.Checks[ref].Claim
		evaltest.Must(e, scoring.SetCheck{Ref: ref, Judgement: judgement})
	}
}

func spotChecked(t *testing.T, model, truth *scoring.Evaluation, size int, seed uint64) *scoring.Evaluation {
	e := drawn(t, model, size, seed)
	judge(e, truth, spotcheck.Of(e).Sample...)
	return e
}

func finalOf(e *scoring.Evaluation) float64 {
	final, _ := e.Result().Final.Rat().Float64()
	return final
}

func holds(i spotcheck.Interval, value float64) bool {
	return i.Low-1e-9 <= value && value <= i.High+1e-9
}

// simulate gives the share of draws whose interval holds the true Final, and the mean half-width.
func simulate(t *testing.T, model, truth *scoring.Evaluation, size, draws int) (covered, halfWidth float64) {
	final := finalOf(truth)
	for seed := range draws {
		estimate := spotcheck.Of(spotChecked(t, model, truth, size, uint64(seed))).Estimate
		if holds(estimate.Interval, final) {
			covered++
		}
		halfWidth += (estimate.High - estimate.Low) / 2
	}
	return covered / float64(draws), halfWidth / float64(draws)
}

// lenient gives a judge who passes checks of several weights that should fail, and the truth.
func lenient() (model, truth *scoring.Evaluation) {
	stories := func(heavy, light string) []string {
		return []string{"P0" + strings.Repeat(" +++-/++ "+heavy, 4), "P1 ++/+- ++/+-" + strings.Repeat(light, 3), "P2 +/+"}
	}
	return evaltest.FromPattern(stories("++++/+", " ++/+-")...), evaltest.FromPattern(stories("+++-/-", " +-/+-")...)
}

func TestTheIntervalHoldsTheFinalThoughWeightsDiffer(t *testing.T) {
	model, truth := lenient()
	covered, halfWidth := simulate(t, model, truth, 20, 200)
	t.Logf("covered %.3f, with a mean half-width of %.3f", covered, halfWidth)
	if covered < 0.9 || halfWidth > 0.16 {
		t.Fail()
	}
}

func TestASampleIsSeededStratifiedAndBlind(t *testing.T) {
	model, _ := lenient()
	e := drawn(t, model, 10, 1)
	status := spotcheck.Of(e)
	claimed := map[scoring.Verdict]int{}
	for _, ref := range status.Sample {
		claimed[model.Checks[ref].Verdict]++
		if _, shown := e.Checks[ref]; shown || strings.HasPrefix(string(ref), "S3") {
			t.Errorf("%s is not blind, or has no weight", ref)
		}
	}
	if status.Estimate != nil || status.Open != 10 || claimed[scoring.Unmet] < 2 || claimed[scoring.Met] < 5 {
		t.Errorf("%+v, of the claims %v", status, claimed)
	}
	sameAs := func(seed uint64) bool {
		return slices.Equal(status.Sample, spotcheck.Of(drawn(t, model, 10, seed)).Sample)
	}
	if !sameAs(1) || sameAs(2) {
		t.Error("the seed does not decide the sample")
	}
	more, err := spotcheck.Draw(e, 20, 1)
	if err != nil || !slices.Equal(spotcheck.Of(evaltest.Must(e, more...)).Sample, spotcheck.Of(drawn(t, model, 20, 1)).Sample) {
		t.Errorf("a sample that grew is not the larger one: %v", err)
	}
	for _, size := range []int{19, 65} {
		if _, err := spotcheck.Draw(e, size, 1); err == nil {
			t.Errorf("a sample of %d is accepted", size)
		}
	}
}

func TestAgreementGivesTheOthersFinalAndStillAnInterval(t *testing.T) {
	model, _ := lenient()
	estimate := spotcheck.Of(spotChecked(t, model, model, 16, 1)).Estimate
	if math.Abs(estimate.Value-finalOf(model)) > 1e-6 || estimate.High-estimate.Low < 0.05 || estimate.FalseMet.High == 0 {
		t.Errorf("%+v", estimate)
	}
}

func TestChosenChecksAreKnownAndNoPartOfTheSample(t *testing.T) {
	model, truth := lenient()
	e := spotChecked(t, model, truth, 12, 1)
	before := spotcheck.Of(e).Estimate
	for ref, judgement := range truth.Checks {
		if judgement.Verdict != model.Checks[ref].Verdict {
			judge(e, truth, ref)
		}
	}
	status := spotcheck.Of(e)
	after := status.Estimate
	if status.Chosen == 0 || len(status.Sample) != 12 || after.FalseMet.Wrong != before.FalseMet.Wrong {
		t.Errorf("the chosen checks joined the sample: %+v", status)
	}
	if after.Value >= before.Value || !holds(after.Interval, finalOf(truth)) {
		t.Errorf("with every error picked out, %+v became %+v", before, after)
	}
	for ref := range truth.Checks {
		judge(e, truth, ref)
	}
	if all := spotcheck.Of(e).Estimate; all.Low != all.High || !holds(all.Interval, finalOf(truth)) || all.MoreToHalve != 0 {
		t.Errorf("with every check judged: %+v", all)
	}
}

func TestTheAdvisedChecksAboutHalveTheInterval(t *testing.T) {
	model, truth := lenient()
	more := spotcheck.Of(spotChecked(t, model, truth, 16, 1)).Estimate.MoreToHalve
	_, before := simulate(t, model, truth, 16, 30)
	_, after := simulate(t, model, truth, 16+more, 30)
	if ratio := after / before; ratio < 0.35 || ratio > 0.6 {
		t.Errorf("%d more checks take the half-width from %.3f to %.3f", more, before, after)
	}
}
