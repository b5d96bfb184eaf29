package scoring

import "errors"

// A CategoryID is a category's place in the rubric, from 1.
type CategoryID int

// A Category is a kind of requirement that a derived spec should think of.
type Category struct {
	ID   CategoryID
	Name string
	// When completes "expected when the feature …".
	When string
}

var standardRubric = []Category{
	{1, "Input validation & bounds", "accepts values that it does not control"},
	{2, "Error taxonomy & messaging", "can fail in ways that need different answers"},
	{3, "AuthN / AuthZ", "can be reached by others, or touches personal data"},
	{4, "Idempotency & dedup", "could get the same request twice"},
	{5, "Concurrency & races", "changes something that another request may be changing"},
	{6, "Data lifecycle & consistency", "keeps data"},
	{7, "Observability", "has to be diagnosed once deployed"},
	{8, "Limits, pagination & rate", "serves collections or heavy traffic"},
	{9, "External-dependency failure", "calls a service that can be down"},
	{10, "State-transition integrity", "moves something through states"},
}

// Rubric is the method's ten categories, then the baseline's own.
func (b Baseline) Rubric() []Category {
	rubric := append([]Category(nil), standardRubric...)
	for _, name := range b.Categories {
		rubric = append(rubric, Category{ID: CategoryID(len(rubric) + 1), Name: name})
	}
	return rubric
}

// A Coverage is the verdict on a category. The zero value is open.
type Coverage string

// The verdicts on a category.
const (
	Addressed     Coverage = "Addressed"
	Missed        Coverage = "Missed"
	NotApplicable Coverage = "N/A"
)

// A CategoryJudgement is what a judge has recorded about one category.
type CategoryJudgement struct {
	Verdict   Coverage   `json:"verdict,omitempty"`
	Citations []Citation `json:"citations,omitempty"`
	Searches  []Search   `json:"searches,omitempty"`
	// Reason is why it is N/A, or what the spec should have said.
	Reason string `json:"reason,omitempty"`
	Note   string `json:"note,omitempty"`
	// Imported is set on a report's row, which stands as written, cited or not.
	Imported bool `json:"imported,omitempty"`
}

func (j CategoryJudgement) isZero() bool {
	return j.Verdict == "" && len(j.Citations) == 0 && len(j.Searches) == 0 && j.Reason == "" && j.Note == ""
}

func (j CategoryJudgement) check() error {
	switch {
	case j.Imported:
	case j.Verdict == Addressed && len(j.Citations) == 0:
		return errors.New("to be Addressed it needs a citation; cite the line of the derived spec")
	case j.Verdict == NotApplicable && blank(j.Reason):
		return errors.New("N/A needs a reason; say why the feature has no such concern")
	}
	return errors.Join(
		checkOptionalEnum("verdict on a category", j.Verdict, Addressed, Missed, NotApplicable),
		checkCitations(j.Citations),
	)
}
