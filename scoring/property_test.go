package scoring_test

import (
	"bytes"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
)

func forAll(t *testing.T, property func(*rapid.T, *scoring.Evaluation)) {
	t.Helper()
	evaltest.Check(t, func(t *rapid.T) { property(t, evaltest.Evaluation().Draw(t, "evaluation")) })
}

func encoded(t rapid.TB, e *scoring.Evaluation) []byte {
	data, err := e.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// plainFinal is the method's formula with no shortcut; open checks take the verdict given.
func plainFinal(e *scoring.Evaluation, open scoring.Verdict) scoring.Score {
	sum, weights := new(big.Rat), int64(0)
	for _, story := range e.JudgedStories() {
		weight := map[scoring.Priority]int64{scoring.P0: 3, scoring.P1: 2}[story.Priority]
		weights += weight
		for _, ac := range story.ACs {
			met, all := map[bool]int64{}, map[bool]int64{}
			for _, check := range ac.Checks {
				all[check.ID.IsTest()]++
				if v := e.Checks[story.ID.Requirement(ac.ID).Check(check.ID)].Verdict; v == scoring.Met || v == scoring.Open && open == scoring.Met {
					met[check.ID.IsTest()]++
				}
			}
			score := big.NewRat(met[false], all[false])
			if all[true] > 0 {
				score.Add(big.NewRat(3*met[false], 5*all[false]), big.NewRat(2*met[true], 5*all[true]))
			}
			sum.Add(sum, score.Mul(score, big.NewRat(weight, int64(len(story.ACs)))))
		}
	}
	if weights == 0 {
		return scoring.Score{}
	}
	return scoring.ScoreOf(sum.Quo(sum, big.NewRat(weights, 1)))
}

func TestResultFollowsThePlainFormula(t *testing.T) {
	forAll(t, func(t *rapid.T, e *scoring.Evaluation) {
		r, low, high := e.Result(), plainFinal(e, scoring.Unmet), plainFinal(e, scoring.Met)
		if r.Range.Low.Compare(low) != 0 || r.Range.High.Compare(high) != 0 {
			t.Fatalf("range %v, want %v to %v", r.Range, low, high)
		}
		if settled := low.Known() && low.Compare(high) == 0; r.Final.Known() != settled || settled && r.Final.Compare(low) != 0 {
			t.Fatalf("Final %v in the range %v", r.Final, r.Range)
		}
	})
}

func TestScoresStayInBounds(t *testing.T) {
	forAll(t, func(t *rapid.T, e *scoring.Evaluation) {
		r, one := e.Result(), scoring.Fraction(1, 1)
		rising := []scoring.Score{scoring.Fraction(0, 1), r.BorderlineRange.Low, r.Range.Low, r.Range.High, r.BorderlineRange.High, one}
		if r.Range.Low.Known() && !slices.IsSortedFunc(rising, scoring.Score.Compare) {
			t.Fatalf("out of order: %v", rising)
		}
		for _, score := range []scoring.Score{r.Elicitation.Recall, r.Elicitation.Precision, r.Elicitation.Justified, r.Harness.Score()} {
			if score.Compare(one) > 0 {
				t.Fatalf("%s is above 1", score)
			}
		}
		if a, b, c := r.Distribution.Percents(); r.Distribution.Total() > 0 && a+b+c != 100 {
			t.Fatalf("%d + %d + %d is not 100", a, b, c)
		}
	})
}

func TestOrderDoesNotMatter(t *testing.T) {
	forAll(t, func(t *rapid.T, e *scoring.Evaluation) {
		shuffled := e.Clone()
		shuffled.Checks = nil
		for _, entry := range rapid.Permutation(slices.Collect(e.AllChecks())).Draw(t, "judging order") {
			evaltest.Must(shuffled, scoring.SetCheck{Ref: entry.Ref, Judgement: entry.Judgement})
		}
		if !bytes.Equal(encoded(t, shuffled), encoded(t, e)) {
			t.Fatal("judging in another order gives another file")
		}
		shuffled.Baseline = e.Baseline.Clone()
		shuffled.Baseline.Stories = rapid.Permutation(shuffled.Baseline.Stories).Draw(t, "stories")
		for _, story := range shuffled.Baseline.Stories {
			slices.Reverse(story.ACs)
			slices.Reverse(story.ACs[0].Checks)
		}
		if got, want := shuffled.Result().Range, e.Result().Range; got.Low.Compare(want.Low) != 0 || got.High.Compare(want.High) != 0 {
			t.Fatalf("a reordered baseline gives %v, not %v", got, want)
		}
	})
}

func TestAMetNeverLowersAScore(t *testing.T) {
	scores := func(r scoring.Result) []scoring.Score {
		all := []scoring.Score{r.Final, r.Adjusted, r.Range.Low, r.Range.High, r.Harness.Score()}
		for _, story := range r.Stories {
			all = append(all, story.Score)
			for _, ac := range story.ACs {
				all = append(all, ac.Score, ac.Range.Low, ac.Range.High)
			}
		}
		return all
	}
	forAll(t, func(t *rapid.T, e *scoring.Evaluation) {
		before := scores(e.Result())
		entry := rapid.SampledFrom(slices.Collect(e.AllChecks())).Draw(t, "check")
		for i, after := range scores(evaltest.Must(e, evaltest.Judged(entry.Ref, scoring.Met)).Result()) {
			if after.Compare(before[i]) < 0 {
				t.Fatalf("score %d fell from %s to %s", i, before[i], after)
			}
		}
	})
}

func TestAGainIsWhatFinalRisesBy(t *testing.T) {
	forAll(t, func(t *rapid.T, e *scoring.Evaluation) {
		r := e.Result()
		if !slices.IsSortedFunc(r.Gaps, func(a, b scoring.Gap) int { return b.Gain.Compare(a.Gain) }) {
			t.Fatalf("not ranked: %v", r.Gaps)
		}
		reached := r.Range.High.Rat()
		for _, gap := range r.Gaps {
			after := evaltest.Must(e.Clone(), evaltest.Judged(gap.Check, scoring.Met)).Result().Range.Low.Rat()
			if rise := after.Sub(after, r.Range.Low.Rat()); rise.Cmp(gap.Gain.Rat()) != 0 {
				t.Fatalf("%s promises %s and gives %s", gap.Check, gap.Gain.Exact(), rise)
			}
			reached.Add(reached, gap.Gain.Rat())
		}
		if reached != nil && reached.RatString() != "1" {
			t.Fatalf("closing every gap reaches %s", reached)
		}
	})
}

func TestUndoRestores(t *testing.T) {
	forAll(t, func(t *rapid.T, e *scoring.Evaluation) {
		var files [][]byte
		var changes []scoring.Change
		for range 4 {
			before := encoded(t, e)
			actions := rapid.SliceOfN(evaltest.Action(e), 1, 3).Draw(t, "actions")
			if len(e.Ledger) > 0 && rapid.Bool().Draw(t, "drop") {
				actions = append(actions, e.DropAddition(e.Ledger[0].ID)...)
			}
			change, err := e.Apply(actions...)
			if unchanged := bytes.Equal(before, encoded(t, e)); change.Empty() != unchanged {
				t.Fatalf("Empty is %t and the file is unchanged: %t (error: %v)", change.Empty(), unchanged, err)
			}
			files, changes = append(files, before), append(changes, change)
		}
		for i, change := range slices.Backward(changes) {
			if conflicts := e.Replay(change.Reverse()); conflicts != nil || !bytes.Equal(encoded(t, e), files[i]) {
				t.Fatalf("undoing change %d did not restore the file; conflicts: %v", i, conflicts)
			}
		}
	})
}

func TestEncodeAndDecodeLoseNothing(t *testing.T) {
	forAll(t, func(t *rapid.T, e *scoring.Evaluation) {
		decoded, err := scoring.Decode(encoded(t, e))
		if err != nil || !reflect.DeepEqual(decoded, e) {
			t.Fatalf("got %+v, %v", decoded, err)
		}
	})
}

// Two writers start from one file. The second replays its change on what the first saved.
func TestReplayConflictsOnlyOnTheSameItem(t *testing.T) {
	forAll(t, func(t *rapid.T, e *scoring.Evaluation) {
		first, second := e.Clone(), e.Clone()
		mine, theirs := evaltest.Action(e).Draw(t, "mine"), evaltest.Action(e).Draw(t, "theirs")
		saved, _ := first.Apply(theirs)
		pending, _ := second.Apply(mine)
		before := encoded(t, first)
		clash := mine.Item() == theirs.Item() && !saved.Empty() && len(pending.Actions()) > 0 && !bytes.Equal(before, encoded(t, second))
		if conflicts := first.Replay(pending); clash != (conflicts != nil) {
			t.Fatalf("conflicts %v, want a clash: %t", conflicts, clash)
		}
		if second.Overwrite(saved); clash && !bytes.Equal(encoded(t, first), before) {
			t.Fatal("a refused change left a trace")
		} else if mine.Item() != theirs.Item() && !bytes.Equal(encoded(t, first), encoded(t, second)) {
			t.Fatal("the two orders give different files")
		}
	})
}
