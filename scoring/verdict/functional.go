package verdict

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// An Outcome is the value of a [FunctionalVerdict].
type Outcome string

// The outcomes. Partial stops delivery just as Fail does.
const (
	Pass    Outcome = "PASS"
	Partial Outcome = "PARTIAL"
	Fail    Outcome = "FAIL"
)

// A Status is how far one requirement was delivered.
type Status string

// The statuses: every check MET, some I-check MET, no I-check MET.
const (
	Met       Status = "MET"
	PartlyMet Status = "PARTIAL"
	Unmet     Status = "UNMET"
)

// A FunctionalVerdict says whether what was asked for was built. Its JSON is
// the format of gobing-ai/spur.
type FunctionalVerdict struct {
	// WBS is the work item's id. It is the feature's name unless the caller sets it.
	WBS          string        `json:"wbs"`
	Verdict      Outcome       `json:"verdict"`
	Requirements []Requirement `json:"requirements"`
	Summary      string        `json:"summary"`
	// BDDReportPath is always nil.
	BDDReportPath *string  `json:"bddReportPath"`
	SourcePaths   []string `json:"sourcePaths"`
}

// A Requirement is the row of one criterion in scope.
type Requirement struct {
	ID       string   `json:"id"`
	Text     string   `json:"text"`
	Status   Status   `json:"status"`
	Evidence []string `json:"evidence"`
	Gaps     []string `json:"gaps"`
	// Track is always "llm", the format's word for any judgement that no
	// scenario report decided.
	Track string `json:"track"`
}

// Functional gives the FunctionalVerdict. The error matches [ErrUnfinished].
func Functional(e *scoring.Evaluation) (FunctionalVerdict, error) {
	if err := finished(e); err != nil {
		return FunctionalVerdict{}, err
	}
	v := FunctionalVerdict{WBS: e.Baseline.Title, Verdict: Pass, Requirements: []Requirement{}, SourcePaths: []string{}}
	for _, file := range e.Subject.Surface {
		v.SourcePaths = append(v.SourcePaths, file.Path)
	}
	slices.Sort(v.SourcePaths)
	counts := map[Status]int{}
	for name, ac := range inScope(e) {
		row := requirementRow(e, name, ac)
		row.ID = ac.Label
		v.Requirements = append(v.Requirements, row)
		counts[row.Status]++
	}
	numberRows(v.Requirements)
	if counts[Unmet] > 0 {
		v.Verdict = Fail
	} else if counts[PartlyMet] > 0 {
		v.Verdict = Partial
	}
	judge := "human"
	if imported := e.Origin.Import; imported != nil && !imported.Reviewed {
		judge = "an imported report"
	}
	v.Summary = fmt.Sprintf("%d MET, %d PARTIAL, %d UNMET. Judged by %s (%s).", counts[Met], counts[PartlyMet],
		counts[Unmet], e.Judge, judge)
	if len(v.Requirements) == 0 {
		v.Summary = "No requirements to verify"
	}
	return v, nil
}

// numberRows keeps a task's own ids, such as R1, R2 and R5, and gives other rows the numbers after
// them. If an id comes twice, all rows are numbered by position.
func numberRows(rows []Requirement) {
	own, last := map[string]bool{}, 0
	for _, row := range rows {
		digits, hasPrefix := strings.CutPrefix(row.ID, "R")
		whole, _, _ := strings.Cut(digits, ".")
		number, err := strconv.ParseUint(whole, 10, 16)
		if !hasPrefix || err != nil {
			continue
		}
		if own[row.ID] {
			own, last = nil, 0
			break
		}
		own[row.ID], last = true, max(last, int(number))
	}
	for i, row := range rows {
		if !own[row.ID] {
			last++
			rows[i].ID = fmt.Sprint("R", last)
		}
	}
}

func requirementRow(e *scoring.Evaluation, name scoring.Requirement, ac scoring.AC) Requirement {
	row := Requirement{Text: ac.Text, Status: Unmet, Evidence: []string{}, Gaps: []string{}, Track: "llm"}
	for _, check := range ac.Checks {
		ref := name.Check(check.ID)
		j := e.Checks[ref]
		if j.Verdict != scoring.Met {
			row.Gaps = append(row.Gaps, fmt.Sprintf("%s: %s — %s", ref, check.Text, searched(j.Searches, j.Searched)))
			continue
		}
		if !check.ID.IsTest() {
			row.Status = PartlyMet
		}
		// Only a report taken as written has a MET with no citation.
		if len(j.Citations) > 0 {
			start := j.Citations[0].Span
			start.Last = start.First
			row.Evidence = append(row.Evidence, fmt.Sprintf("%s — %s: %s", start, ref, check.Text))
		}
	}
	if len(row.Gaps) == 0 {
		row.Status = Met
	}
	return row
}
