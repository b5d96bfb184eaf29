package evaltest

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

const (
	sampleBase scoring.Commit = "3f2a91c5d0e84b7a96c1f2e3d4a5b6c7d8e9f001"
	sampleHead scoring.Commit = "8be04d7a1c2b3d4e5f60718293a4b5c6d7e8f902"
)

// Must applies actions that the test knows to be allowed.
func Must(e *scoring.Evaluation, actions ...scoring.Action) *scoring.Evaluation {
	if _, err := e.Apply(actions...); err != nil {
		panic(err)
	}
	return e
}

// Cite is a citation of the text, from the first line on.
func Cite(path string, first int, text string) []scoring.Citation {
	return []scoring.Citation{{Span: scoring.Span{Path: path, First: first, Last: first + strings.Count(text, "\n")},
		Text: text}}
}

// Judged gives a check the verdict with the least evidence that it needs.
func Judged(ref scoring.CheckRef, verdict scoring.Verdict) scoring.SetCheck {
	action := scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Verdict: verdict}}
	switch {
	case verdict == scoring.Unmet:
		action.Judgement.Searches = []scoring.Search{{Term: "renew", Scope: scoring.WholeTree, Hits: scoring.Hits{Spec: 2}}}
	case verdict == scoring.Met && ref.ID().IsTest():
		action.Judgement.Citations = Cite("loan/loan_test.go", 12,
			"\tif got := loan.Due; got != want {\n\t\tt.Errorf(\"due %v, want %v\", got, want)\n\t}")
	case verdict == scoring.Met:
		action.Judgement.Citations = Cite("loan/loan.go", 40, "\tloan.Due = now.AddDate(0, 0, days)")
	}
	return action
}

// FromPattern builds an evaluation from a line for each story: its priority,
// then a word for each criterion. A word has a sign for each I-check, a slash,
// and one for each T-check: + is MET, - is UNMET and ? is open. With no T-check
// they are waived. "P0 ++/+- -/" is a story of two criteria.
func FromPattern(stories ...string) *scoring.Evaluation {
	baseline := scoring.Baseline{Title: "Library loans (sample data)"}
	var actions []scoring.Action
	for s, line := range stories {
		words := strings.Fields(line)
		story := scoring.Story{ID: scoring.StoryID(fmt.Sprint("S", s+1)), Title: fmt.Sprint("Story ", s+1),
			Priority: scoring.Priority(words[0])}
		for a, word := range words[1:] {
			ac := scoring.AC{ID: scoring.ACID(fmt.Sprint("AC", a+1)), Text: fmt.Sprint("Criterion ", a+1)}
			for half, signs := range strings.Split(word, "/") {
				for n, sign := range signs {
					check := scoring.Check{ID: scoring.CheckID(fmt.Sprint("I", n+1)), Text: fmt.Sprint("Behaviour ", n+1)}
					if half > 0 {
						check = scoring.Check{ID: scoring.CheckID(fmt.Sprint("T", n+1)),
							Text: fmt.Sprint("Assertion ", n+1), Level: scoring.Unit}
					}
					ac.Checks = append(ac.Checks, check)
					verdict := map[rune]scoring.Verdict{'+': scoring.Met, '-': scoring.Unmet}[sign]
					actions = append(actions, Judged(story.ID.Requirement(ac.ID).Check(check.ID), verdict))
				}
			}
			if strings.HasSuffix(word, "/") {
				ac.Waiver = "static text"
			}
			story.ACs = append(story.ACs, ac)
		}
		baseline.Stories = append(baseline.Stories, story)
	}
	e, err := scoring.New(baseline, scoring.Subject{Base: sampleBase, Head: sampleHead},
		scoring.Details{Judge: "sample judge"})
	if err != nil {
		panic(err)
	}
	return Must(e, actions...)
}

// Sample is a finished evaluation with the numbers of the method's example:
// Final 113/150, E 0.67 / 1.00 / 0.75, S pass, harness 12/16, R 3.75, D 4/5/6.
func Sample() *scoring.Evaluation {
	e := FromPattern("P0 +++++/+++ +/+- +-/+-+ +/+- ++-/+-")
	e.Derived, e.Author = []string{"specs/loans/design.md"}, "sample author"
	e.BaselineFile, e.Baseline.Source.Path, e.Baseline.Stories[0].Title = "_ac-baseline.md", "../prd.md", "Borrow a book"
	e.Subject.Surface = []scoring.ChangedFile{
		{Path: "loan/loan.go", Kind: scoring.CodeFile, Added: 120, Deleted: 4},
		{Path: "loan/loan_test.go", Kind: scoring.TestFile, Added: 210},
		{Path: "specs/loans/design.md", Kind: scoring.SpecFile, Added: 64},
	}
	gap := e.Checks["S1.AC3.I2"]
	gap.Fix, gap.Note = "Return the open loan in the conflict", "The status is right, the body is empty"
	Must(e, scoring.SetCheck{Ref: "S1.AC3.I2", Judgement: gap})
	judgeSampleFramework(e)

	tiers := strings.Repeat("n", 4) + strings.Repeat("s", 5) + "HHMMML"
	for i, letter := range tiers {
		test := scoring.Test{
			ID: e.NextTestID(), Name: fmt.Sprint("TestLoan", i+1), Count: 1, Level: scoring.Unit, Tier: scoring.NiceToHave,
			Span:  scoring.Span{Path: "loan/loan_test.go", First: 10 + 10*i, Last: 18 + 10*i},
			Worth: map[rune]scoring.Worth{'H': scoring.HighWorth, 'M': scoring.MedWorth, 'L': scoring.LowWorth}[letter],
		}
		if test.Worth == "" {
			test.Tier = map[rune]scoring.Tier{'n': scoring.Necessary, 's': scoring.Secondary}[letter]
		}
		Must(e, scoring.SetTest{Test: test})
	}
	for _, name := range scoring.GateNames() {
		Must(e, scoring.SetGate{Name: name,
			Gate: scoring.Gate{Run: &scoring.Attempt{Command: "make " + string(name), Millis: 1840}}})
	}
	return Must(e, scoring.TakeInventory{Taken: true})
}

func judgeSampleFramework(e *scoring.Evaluation) {
	specLine := func(line int) []scoring.Citation { return Cite(e.Derived[0], line, "- A loan lasts 1 to 28 days.") }
	for i, letter := range "AMAAMAMNAA" {
		judgement := map[rune]scoring.CategoryJudgement{
			'A': {Verdict: scoring.Addressed, Citations: specLine(i + 1)},
			'M': {Verdict: scoring.Missed},
			'N': {Verdict: scoring.NotApplicable, Reason: "nothing returns a list"},
		}[letter]
		Must(e, scoring.SetCategory{ID: scoring.CategoryID(i + 1), Judgement: judgement})
	}
	for i, justified := range []scoring.Justification{scoring.Justified, scoring.Justified, scoring.Justified,
		scoring.PartlyJustified} {
		addition := scoring.Addition{
			ID: e.NextAdditionID(), Text: fmt.Sprint("Added rule ", i+1), Verdict: scoring.ValidNecessary, Built: true,
			Justified: justified, Citations: specLine(20 + i), Warrant: "the PRD implies it",
		}
		Must(e, scoring.SetAddition{Addition: addition}, Judged(addition.ID.Requirement().Check("T1"), scoring.Met))
	}
	Must(e, scoring.SetTrace{Trace: scoring.Trace{
		ID: "B1", Behaviour: "A loan is stored", Kind: scoring.Traced, To: "S1.AC1",
		Citations: Cite("loan/loan.go", 44, "\treturn s.save(loan)"),
	}}, scoring.CloseScope{Closed: true})
}
