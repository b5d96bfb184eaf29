package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

const (
	maxFirstErrors = 10
	maxTableRows   = 50
)

// page writes the report in markdown or HTML. Both have the same sections.
func page(report *verify.Report, format document.Format) []byte {
	doc := document.NewWithStatus(format, "Spec verification", result(report), map[string]document.Tone{
		"PASSED": document.Good, "passed": document.Good,
		"FAILED": document.Bad, "failed": document.Bad,
		"error": document.Bad, "warning": document.Warn, "info": document.Muted,
	})
	specs := text.Count(len(report.Specs), "spec")
	doc.Paragraph(fmt.Sprintf("%s, %s: %s.", comparison(report.Comparison), specs, counts(report.Summary.Counts)))
	if notice := nothingSelected(report); notice != "" {
		doc.Paragraph(notice)
	}
	addSpecTable(doc, report.Specs)
	if errors := without(report.Diagnostics(), sidecar.Warning, sidecar.Info); len(errors) > 0 {
		doc.Heading("First errors")
		addDiagnostics(doc, errors, maxFirstErrors)
	}
	addCommands(doc, report.Commands)
	addVerifiers(doc, report.Verifiers)
	if len(report.Global) > 0 {
		doc.Heading("Whole change")
		addDiagnostics(doc, report.Global, maxTableRows)
		doc.Details("Fixes", distinctFixes(report.Global))
	}
	for _, spec := range report.Specs {
		addSpec(doc, spec)
	}
	return []byte(doc.String())
}

func addSpecTable(doc *document.Document, specs []verify.SpecResult) {
	if len(specs) == 0 {
		return
	}
	var rows [][]string
	for _, spec := range specs {
		rows = append(rows, []string{
			spec.Name, string(spec.Result), kind(spec), string(spec.PolicyMode),
			fmt.Sprint(len(spec.ChangedFiles)), counts(verify.Count(spec.Diagnostics)),
		})
	}
	doc.Heading("Specs")
	doc.Table([]string{"Spec", "Result", "Type", "Policy", "Changed files", "Diagnostics"}, rows)
}

func addSpec(doc *document.Document, spec verify.SpecResult) {
	doc.Heading("Spec " + spec.Name)
	doc.Note(fmt.Sprintf("Policy: %s. Links: %s. Evidence: %s.",
		policy(spec), links(spec.Traceability), evidence(spec.Evidence)))
	if len(spec.Diagnostics) == 0 {
		doc.Note("No diagnostics.")
		return
	}
	addDiagnostics(doc, spec.Diagnostics, maxTableRows)
	doc.Details("Fixes", distinctFixes(spec.Diagnostics))
}

func addDiagnostics(doc *document.Document, diagnostics []verify.Diagnostic, limit int) {
	var rows [][]string
	for _, d := range diagnostics[:min(limit, len(diagnostics))] {
		rows = append(rows, []string{string(d.Rule), string(d.Severity), place(d), d.Message})
	}
	doc.Table([]string{"Rule", "Severity", "Place", "Message"}, rows)
	addOmitted(doc, len(diagnostics)-len(rows))
}

func addOmitted(doc *document.Document, omitted int) {
	if omitted > 0 {
		doc.Note(fmt.Sprintf("And %d more; the JSON report has them all.", omitted))
	}
}

// distinctFixes lists the fixes of the errors and warnings, each once.
func distinctFixes(diagnostics []verify.Diagnostic) []string {
	var fixes []string
	for _, d := range without(diagnostics, sidecar.Info) {
		line := fmt.Sprintf("%s: %s", d.Rule, fix(d))
		if !slices.Contains(fixes, line) {
			fixes = append(fixes, line)
		}
	}
	return fixes
}

func addCommands(doc *document.Document, commands []verify.CommandResult) {
	if len(commands) == 0 {
		return
	}
	var rows [][]string
	for _, c := range commands {
		rows = append(rows, []string{c.Name, strings.Join(c.Argv, " "), yesNo(c.Required), c.Describe()})
	}
	doc.Heading("Commands")
	doc.Table([]string{"Command", "Runs", "Required", "Result"}, rows)
}

func addVerifiers(doc *document.Document, verifiers []verify.VerifierResult) {
	if len(verifiers) == 0 {
		return
	}
	var rows [][]string
	omitted := 0
	for _, v := range verifiers {
		rows = append(rows, []string{v.ID, v.Spec, yesNo(v.Required), string(v.Status), v.Summary})
		for _, n := range v.Diagnostics[:min(maxTableRows, len(v.Diagnostics))] {
			rows = append(rows, []string{"", "", "", "", note(n)})
		}
		omitted += max(0, len(v.Diagnostics)-maxTableRows)
	}
	doc.Heading("Verifiers")
	doc.Table([]string{"Verifier", "Spec", "Required", "Status", "Says"}, rows)
	addOmitted(doc, omitted)
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
