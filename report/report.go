// Package report writes an evaluation as markdown, HTML, JSON, CSV, SARIF or JUnit. Every
// writer needs only the evaluation, reads no clock, and gives the same bytes
// for the same verdicts.
package report

// Options adjust a report. The zero value gives the standard one.
type Options struct {
	// Template is a text/template that replaces the markdown report's layout.
	// Its data is described in docs/reference/templates.md.
	Template string
	// TemplateName is what errors call the template: its path, as a rule.
	TemplateName string
	// WBS is the work item's id in the functional verdict. The default is the
	// feature's name.
	WBS string
	// NoLinks keeps citations from becoming permalinks.
	NoLinks bool
	// Spec, if set, gives a gap with no near miss its line of the spec.
	Spec *SpecLines
}
