package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

const (
	leadingErrors = 10
	tableRows     = 50
)

// A page is what markdown and HTML both show. All of it is plain text.
type page struct {
	Result   string
	Lead     []string
	Sections []section
}

type section struct {
	Title  string
	Lead   []string
	Header []string
	Rows   [][]string
	// More counts the rows left out.
	More  int
	Fixes []string
}

func newPage(report *verify.Report) page {
	p := page{Result: result(report), Lead: []string{
		fmt.Sprintf("%s, %s: %s.", comparison(report.Comparison), text.Count(len(report.Specs), "spec"), counts(report.Summary.Counts)),
	}}
	if notice := nothingSelected(report); notice != "" {
		p.Lead = append(p.Lead, notice)
	}
	specs := section{Title: "Specs", Header: []string{"Spec", "Result", "Type", "Policy", "Changed files", "Diagnostics"}}
	for _, spec := range report.Specs {
		specs.Rows = append(specs.Rows, []string{
			spec.Name, string(spec.Result), kind(spec), string(spec.PolicyMode), fmt.Sprint(len(spec.ChangedFiles)), counts(verify.Count(spec.Diagnostics)),
		})
	}
	errors := diagnosticSection("First errors", without(report.Diagnostics(), sidecar.Warning, sidecar.Info), leadingErrors)
	errors.Fixes = nil
	for _, s := range []section{specs, errors, commandSection(report), verifierSection(report), diagnosticSection("Whole change", report.Global, tableRows)} {
		if len(s.Rows) > 0 {
			p.Sections = append(p.Sections, s)
		}
	}
	for _, spec := range report.Specs {
		s := diagnosticSection("Spec "+spec.Name, spec.Diagnostics, tableRows)
		s.Lead = []string{fmt.Sprintf("Policy: %s. Links: %s. Evidence: %s.", policy(spec), links(spec.Traceability), evidence(spec.Evidence))}
		if len(s.Rows) == 0 {
			s.Lead = append(s.Lead, "No diagnostics.")
		}
		p.Sections = append(p.Sections, s)
	}
	return p
}

func diagnosticSection(title string, diagnostics []verify.Diagnostic, most int) section {
	s := section{Title: title, Header: []string{"Rule", "Severity", "Place", "Message"}, More: max(0, len(diagnostics)-most)}
	for i, d := range diagnostics {
		if i < most {
			s.Rows = append(s.Rows, []string{string(d.Rule), string(d.Severity), place(d), d.Message})
		}
		if cure := fmt.Sprintf("%s: %s", d.Rule, fix(d)); d.Severity != sidecar.Info && !slices.Contains(s.Fixes, cure) {
			s.Fixes = append(s.Fixes, cure)
		}
	}
	return s
}

func commandSection(report *verify.Report) section {
	s := section{Title: "Commands", Header: []string{"Command", "Runs", "Required", "Result"}}
	for _, c := range report.Commands {
		s.Rows = append(s.Rows, []string{c.Name, strings.Join(c.Argv, " "), yesNo(c.Required), c.Account()})
	}
	return s
}

func verifierSection(report *verify.Report) section {
	s := section{Title: "Verifiers", Header: []string{"Verifier", "Spec", "Required", "Status", "Says"}}
	for _, v := range report.Verifiers {
		s.Rows = append(s.Rows, []string{v.ID, v.Spec, yesNo(v.Required), string(v.Status), v.Summary})
		for _, n := range v.Diagnostics[:min(tableRows, len(v.Diagnostics))] {
			s.Rows = append(s.Rows, []string{"", "", "", "", note(n)})
		}
		s.More += max(0, len(v.Diagnostics)-tableRows)
	}
	return s
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
