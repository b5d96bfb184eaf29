package scoring

import (
	"errors"
	"fmt"
	"slices"
)

// A Validity is the verdict on a requirement that the derived spec added.
type Validity string

// The verdicts on an addition.
const (
	ValidNecessary Validity = "Valid-necessary"
	ValidDefensive Validity = "Valid-defensive"
	Invalid        Validity = "Invalid"
)

// A Justification says whether the derived spec gives its reason for an addition.
type Justification string

// The degrees of justification. Only Justified counts.
const (
	Justified       Justification = "yes"
	PartlyJustified Justification = "partial"
	Unjustified     Justification = "no"
)

// An Addition is a requirement that the derived spec adds to the PRD.
type Addition struct {
	ID      AdditionID `json:"id"`
	Text    string     `json:"text"`
	Verdict Validity   `json:"verdict"`
	Built   bool       `json:"built"`
	// Justified is empty only on an imported row whose report does not say.
	Justified Justification `json:"justified,omitempty"`
	Citations []Citation    `json:"citations,omitempty"`
	Warrant   string        `json:"warrant,omitempty"`
	// Checks are T-checks. A sanctioned addition that is given none gets one.
	Checks []Check `json:"checks,omitempty"`
	// Imported is set on a report's row, which stands as written, cited or not.
	Imported bool `json:"imported,omitempty"`
}

// Valid reports whether the addition was a good one, built or not.
func (a Addition) Valid() bool { return a.Verdict == ValidNecessary || a.Verdict == ValidDefensive }

// Sanctioned reports whether the harness has to test the addition.
func (a Addition) Sanctioned() bool { return a.Valid() && a.Built }

func additionID(a *Addition) AdditionID { return a.ID }

// Addition finds a ledger entry by its id.
func (e *Evaluation) Addition(id AdditionID) (Addition, bool) {
	i := indexByID(e.Ledger, id, additionID)
	if i < 0 {
		return Addition{}, false
	}
	return e.Ledger[i], true
}

// NextAdditionID is the id for a new ledger entry. The ids of claimed entries are kept free.
func (e *Evaluation) NextAdditionID() AdditionID {
	return nextID("A", slices.Concat(e.Ledger, e.SideClaims().Ledger), additionID)
}

func (a Addition) check() error {
	switch {
	case !isNumbered("A", a.ID):
		return fmt.Errorf("%q is no id for an addition; use A1, A2 and so on", a.ID)
	case blank(a.Text):
		return errors.New("an addition needs its text; say what the derived spec adds")
	case len(a.Citations) == 0 && !a.Imported:
		return errors.New("an addition needs a citation; cite its line in the derived spec")
	}
	finder := faultFinder{seen: map[string]bool{}}
	for _, check := range a.Checks {
		if !check.ID.IsTest() {
			return fmt.Errorf("%s: an addition has only T-checks", check.ID)
		}
		finder.check(string(check.ID), check)
	}
	if len(finder.faults) > 0 {
		return finder.faults[0]
	}
	checkJustified := checkEnum[Justification]
	if a.Imported {
		checkJustified = checkOptionalEnum
	}
	return errors.Join(
		checkEnum("verdict on an addition", a.Verdict, ValidNecessary, ValidDefensive, Invalid),
		checkJustified("justification", a.Justified, Justified, PartlyJustified, Unjustified),
		checkCitations(a.Citations),
	)
}

func isNumbered[ID ~string](prefix string, id ID) bool {
	return string(id) == fmt.Sprint(prefix, ordinal(id)) && ordinal(id) > 0
}

// Elicitation is E: how well the derived spec drew out what the PRD left unsaid.
type Elicitation struct {
	// Applies is false when there is no derived spec.
	Applies bool
	// Recall is unknown while a category is open, and Justified while an
	// addition's justification is.
	Recall, Precision, Justified Score

	Addressed, Missed, NotApplicable, Open int
	Additions, Valid, FullyJustified       int
}

func (e *Evaluation) elicitation() Elicitation {
	result := Elicitation{Applies: e.GradesFramework(), Additions: len(e.Ledger)}
	if !result.Applies {
		return result
	}
	for _, category := range e.Baseline.Rubric() {
		switch e.Categories[category.ID].Verdict {
		case Addressed:
			result.Addressed++
		case Missed:
			result.Missed++
		case NotApplicable:
			result.NotApplicable++
		default:
			result.Open++
		}
	}
	for _, addition := range e.Ledger {
		if addition.Valid() {
			result.Valid++
		}
		if addition.Justified == Justified {
			result.FullyJustified++
		}
	}
	if result.Open == 0 {
		result.Recall = Fraction(result.Addressed, result.Addressed+result.Missed)
	}
	result.Precision = Fraction(result.Valid, result.Additions)
	if !slices.ContainsFunc(e.Ledger, func(a Addition) bool { return a.Justified == "" }) {
		result.Justified = Fraction(result.FullyJustified, result.Additions)
	}
	return result
}
