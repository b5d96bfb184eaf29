package scoring_test

import (
	"fmt"
	"log"

	"github.com/specjudge/specjudge/scoring"
)

func Example() {
	baseline := scoring.Baseline{Title: "Library loans", Stories: []scoring.Story{{
		ID: "S1", Title: "Borrow a book", Priority: scoring.P0,
		ACs: []scoring.AC{{ID: "AC1", Text: "A loan is due after 14 days.", Checks: []scoring.Check{
			{ID: "I1", Text: "The due date is 14 days ahead"},
			{ID: "T1", Text: "The due date is asserted", Level: scoring.Unit},
		}}},
	}}}
	e, err := scoring.New(baseline, scoring.Subject{}, scoring.Details{Judge: "sample judge"})
	if err != nil {
		log.Fatal(err)
	}

	met := scoring.Judgement{Verdict: scoring.Met}
	_, err = e.Apply(scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: met})
	fmt.Println(err)

	line := scoring.Citation{Span: scoring.Span{Path: "loan.go", First: 40, Last: 40}, Text: "due := now.AddDate(0, 0, 14)"}
	if _, err := e.Apply(
		scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: met.Citing(line)},
		scoring.SetCheck{Ref: "S1.AC1.T1", Judgement: scoring.Judgement{Verdict: scoring.Unmet, Searched: "no test reads the date"}},
	); err != nil {
		log.Fatal(err)
	}
	result := e.Result()
	fmt.Println(result.Final, result.Final.Band())
	fmt.Println(result.Gaps[0].Check, "would add", result.Gaps[0].Gain.Exact())
	// Output:
	// S1.AC1.I1: MET needs a citation; cite the path:line that shows it
	// 0.60 Partial
	// S1.AC1.T1 would add 2/5
}
