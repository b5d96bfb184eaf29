// Package render writes a verification report for a terminal, a program, a pull
// request or a browser, and the page that lists the rules.
package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// A Format is a value of --format.
type Format string

// The formats.
const (
	Terminal Format = "terminal"
	JSON     Format = "json"
	Markdown Format = "markdown"
	HTML     Format = "html"
)

// Options matter only for the terminal.
type Options struct{ Verbose, Colour bool }

// Report renders a report.
func Report(report *verify.Report, format Format, options Options) ([]byte, error) {
	switch format {
	case JSON:
		data, err := jsonfile.Format(report)
		return text.VisibleJSON(data), err
	case Markdown:
		return page(report, document.Markdown), nil
	case HTML:
		return page(report, document.HTML), nil
	default:
		return terminal(report, options), nil
	}
}

// result is FAILED for every run that exits with an error, though the JSON
// may say "passed" for some of them.
func result(report *verify.Report) string {
	if report.Outcome() == verify.Succeeded {
		return "PASSED"
	}
	return "FAILED"
}

func counts(c verify.Counts) string {
	return fmt.Sprintf("%s, %s, %d info", text.Count(c.Errors, "error"), text.Count(c.Warnings, "warning"), c.Info)
}

func place(d verify.Diagnostic) string { return at(d.Where()) }

func at(path string, line int) string {
	if line > 0 {
		return fmt.Sprint(text.Name(path), ":", line)
	}
	return text.Name(path)
}

func note(n verify.VerifierNote) string {
	switch {
	case n.Path == nil:
		return n.Message
	case n.Line == nil:
		return at(*n.Path, 0) + ": " + n.Message
	default:
		return at(*n.Path, *n.Line) + ": " + n.Message
	}
}

func comparison(c verify.ComparisonReport) string {
	switch {
	case c.BaseSHA == nil || c.HeadSHA == nil, c.Label == c.BaseSHA.Short()+"..."+c.HeadSHA.Short():
		return c.Label
	case c.Mode == verify.Diff:
		return fmt.Sprintf("%s (%s...%s)", c.Label, c.BaseSHA.Short(), c.HeadSHA.Short())
	default:
		return fmt.Sprintf("%s (%s)", c.Label, c.HeadSHA.Short())
	}
}

func kind(spec verify.SpecResult) string {
	if spec.Managed {
		return fmt.Sprintf("%s, %s", spec.Type, spec.Workflow)
	}
	return fmt.Sprintf("%s, unmanaged", spec.Type)
}

func policy(spec verify.SpecResult) string {
	if spec.PolicyPath == nil {
		return fmt.Sprintf("%s (defaults)", spec.PolicyMode)
	}
	return fmt.Sprintf("%s (%s)", spec.PolicyMode, *spec.PolicyPath)
}

func links(t verify.Traceability) string {
	return fmt.Sprintf("%d/%d requirements with a task, %d/%d tasks with a requirement",
		t.RequirementsWithTasks, t.Requirements, t.TasksWithRequirements, t.Tasks)
}

func evidence(e verify.EvidenceCounts) string {
	return fmt.Sprintf("%d valid (%d accepted by hand), %d stale, %d missing, %d invalid",
		e.Valid, e.ManuallyAccepted, e.Stale, e.Missing, e.Invalid)
}

// fix puts the spec's name into the commands of a remediation.
func fix(d verify.Diagnostic) string {
	remediation := d.Remediation
	if d.Spec != nil && *d.Spec == sidecar.FileName(*d.Spec) {
		remediation = strings.ReplaceAll(remediation, " NAME ", " "+*d.Spec+" ")
	}
	return remediation
}

func nothingSelected(report *verify.Report) string {
	switch {
	case len(report.Specs) > 0 || report.Outcome() == verify.NoComparison:
		return ""
	case report.Selection.Mode == verify.Changed:
		return "No spec claims a changed file."
	default:
		return "The workspace has no spec."
	}
}

func without(diagnostics []verify.Diagnostic, severities ...sidecar.Severity) []verify.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d verify.Diagnostic) bool {
		return slices.Contains(severities, d.Severity)
	})
}
