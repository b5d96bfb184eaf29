package report

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
)

// opening is the few lines of outcome at the top of a report.
type opening struct {
	// Grade is Final with its band, Next the closing verdict, and Tested how far the evidence was tested.
	Grade, Next, Tested string
	// LargestGaps are the first few of the gaps that move Final.
	LargestGaps []gapItem
}

func (d *document) addOpening() {
	const largest = 3
	d.Grade, d.Next, d.Tested = d.grade(), d.next(), d.evidenceTested()
	if len(d.Gaps) > 0 && d.Gaps[0].Name == "" {
		d.LargestGaps = d.Gaps[0].Items[:min(largest, len(d.Gaps[0].Items))]
	}
}

func (d *document) grade() string {
	result := d.Result
	switch {
	case d.Draft != "":
		return "none yet; it will lie from " + rangeText(result.Range)
	case !result.Final.Known():
		return "n/a, as no judged story has weight"
	case result.Adjusted.Known():
		return fmt.Sprintf("%s, %s; a red gate halves it to %s", result.Final, d.Band, result.Adjusted)
	default:
		return fmt.Sprintf("%s, %s", result.Final, d.Band)
	}
}

// next says what happens next, in the words of the closing verdict.
func (d *document) next() string {
	closing, err := verdict.Close(d.Evaluation)
	if err != nil {
		return "no verdict until every weighted check is judged"
	}
	required := text.Count(closing.Count(verdict.Required), "required finding")
	switch {
	case closing.Value == verdict.Blocked:
		return fmt.Sprintf("%s, as three rounds have brought no progress on %s", closing.Value, required)
	case closing.Value == verdict.NeedsFixes:
		return fmt.Sprintf("%s, with %s to fix before the next round", closing.Value, required)
	case len(closing.Caveats) > 0:
		var unverified []string
		for _, caveat := range closing.Caveats {
			unverified = append(unverified, string(caveat.ID))
		}
		return fmt.Sprintf("%s, with %s unverified", closing.Value, strings.Join(unverified, ", "))
	default:
		return string(closing.Value)
	}
}

// evidenceTested says what was done to the METs' evidence beyond citing it.
func (d *document) evidenceTested() string {
	e := d.Evaluation
	var met, examined, doubted, tests int
	outcomes := map[scoring.MutationOutcome]int{}
	for entry := range e.AllChecks() {
		if entry.Judgement.Verdict != scoring.Met {
			continue
		}
		met++
		if key := entry.Judgement.EvidenceKey(); key != "" && e.Examinations[entry.Ref].Of == key {
			examined++
		}
		if e.Doubted(entry.Ref) {
			doubted++
		}
		if entry.ID.IsTest() {
			tests++
			mutation, _ := e.CurrentMutation(entry.Ref)
			outcomes[mutation.Outcome]++
		}
	}
	if met == 0 {
		return "no check is MET"
	}
	words := fmt.Sprintf("%d of %s examined for weak citations, and %d in doubt", examined, text.Count(met, "MET"), doubted)
	if examined == 0 {
		words = "the citations were not examined for doubts"
	}
	caught, missed := outcomes[scoring.MutationCaught], outcomes[scoring.MutationMissed]
	switch {
	case tests == 0:
		return words
	case caught+missed == 0:
		return words + "; no cited test has a result on broken code"
	default:
		return fmt.Sprintf("%s; on broken code the tests of %d MET T-checks noticed, %d did not, and %d have no result",
			words, caught, missed, tests-caught-missed)
	}
}
