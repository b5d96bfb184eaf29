package verify

import (
	"cmp"
	"slices"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

const schemaVersion = "1.0.0"

// A Report is the outcome of a run. Its JSON is SpecBridge's.
type Report struct {
	SchemaVersion string           `json:"schemaVersion"`
	Tool          Tool             `json:"tool"`
	ID            string           `json:"verificationId"`
	CreatedAt     string           `json:"createdAt"`
	Comparison    ComparisonReport `json:"comparison"`
	Selection     Selection        `json:"selection"`
	Summary       Summary          `json:"summary"`
	Specs         []SpecResult     `json:"specResults"`
	Global        []Diagnostic     `json:"globalDiagnostics"`
	Commands      []CommandResult  `json:"verificationCommands"`
	Verifiers     []VerifierResult `json:"extensionVerifiers,omitempty"`

	// Warnings are for stderr: what the rules let pass, but a person should know.
	Warnings []string `json:"-"`
	// Artifacts is the folder that got the commands' output, if any ran.
	Artifacts string `json:"-"`
}

// A Tool names the program that made a report.
type Tool struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// A Selection says which specs were verified.
type Selection struct {
	Mode  SelectionMode `json:"mode"`
	Specs []string      `json:"specs"`
}

// A Result says whether a run, or one spec in it, passed.
type Result string

// The results.
const (
	Passed Result = "passed"
	Failed Result = "failed"
)

// A Summary counts a run's diagnostics.
type Summary struct {
	Result        Result `json:"result"`
	SpecsVerified int    `json:"specsVerified"`
	Counts
}

// Counts holds the number of diagnostics of each severity.
type Counts struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Info     int `json:"info"`
}

// Count tallies diagnostics.
func Count(diagnostics []Diagnostic) Counts {
	by := map[sidecar.Severity]int{}
	for _, d := range diagnostics {
		by[d.Severity]++
	}
	return Counts{by[sidecar.Error], by[sidecar.Warning], by[sidecar.Info]}
}

// A SpecResult is all that a run found about one spec.
type SpecResult struct {
	Name         string           `json:"specName"`
	Type         sidecar.SpecType `json:"specType"`
	Workflow     sidecar.Workflow `json:"workflowMode"`
	Managed      bool             `json:"managed"`
	Result       Result           `json:"result"`
	PolicyMode   sidecar.Mode     `json:"policyMode"`
	PolicyPath   *string          `json:"policyPath"`
	MatchedBy    []string         `json:"matchedBy"`
	ChangedFiles []Change         `json:"changedFiles"`
	Traceability Traceability     `json:"traceability"`
	Evidence     EvidenceCounts   `json:"evidence"`
	Diagnostics  []Diagnostic     `json:"diagnostics"`
}

// Traceability counts the links between requirements and tasks.
type Traceability struct {
	Requirements          int `json:"requirements"`
	RequirementsWithTasks int `json:"requirementsWithTasks"`
	Tasks                 int `json:"tasks"`
	TasksWithRequirements int `json:"tasksWithRequirements"`
}

// EvidenceCounts counts the ticked tasks without subtasks, by the state of their
// evidence. Invalid also counts the files that are not records,
// and ManuallyAccepted is part of Valid.
type EvidenceCounts struct {
	Valid            int `json:"valid"`
	Stale            int `json:"stale"`
	Missing          int `json:"missing"`
	Invalid          int `json:"invalid"`
	ManuallyAccepted int `json:"manuallyAccepted"`
}

// A Diagnostic is one place where a rule fired.
type Diagnostic struct {
	SchemaVersion string           `json:"schemaVersion"`
	Rule          sidecar.RuleID   `json:"ruleId"`
	Title         string           `json:"title"`
	Severity      sidecar.Severity `json:"severity"`
	Category      Category         `json:"category"`
	Message       string           `json:"message"`
	Remediation   string           `json:"remediation"`
	Spec          *string          `json:"specName"`
	Task          *specdoc.TaskID  `json:"taskId"`
	Requirement   *string          `json:"requirementId"`
	File          *Place           `json:"file"`
	Evidence      facts            `json:"evidence"`
	Confidence    Confidence       `json:"confidence"`
}

// facts support a diagnostic. Their keys differ by rule.
type facts map[string]any

// A Place is a file, and a line in it if there is one.
type Place struct {
	Path   string `json:"path"`
	Line   *int   `json:"line"`
	Column *int   `json:"column"`
}

// Where returns the path and the line. The path is empty if there is no file, and
// the line is 0 for a whole file.
func (d Diagnostic) Where() (path string, line int) {
	if d.File == nil {
		return "", 0
	}
	return d.File.Path, orZero(d.File.Line)
}

// Diagnostics are the global ones and every spec's, sorted.
func (r *Report) Diagnostics() []Diagnostic {
	all := slices.Clone(r.Global)
	for _, spec := range r.Specs {
		all = append(all, spec.Diagnostics...)
	}
	return sorted(all)
}

func sorted(diagnostics []Diagnostic) []Diagnostic {
	slices.SortStableFunc(diagnostics, func(a, b Diagnostic) int {
		pathA, lineA := a.Where()
		pathB, lineB := b.Where()
		return cmp.Or(
			b.Severity.Rank()-a.Severity.Rank(),
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(pathA, pathB),
			lineA-lineB,
			cmp.Compare(orZero(a.Task), orZero(b.Task)),
			cmp.Compare(orZero(a.Requirement), orZero(b.Requirement)),
			cmp.Compare(a.Message, b.Message),
		)
	})
	return orEmpty(diagnostics)
}

// orNull makes JSON say null for a zero value.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// orEmpty makes JSON say [] for a nil list.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
