package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/reports/export"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
)

func init() { register(reporting, newVerdictCommand) }

func newVerdictCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "verdict EVAL",
		Short: "Print what happens next: APPROVED, NEEDS_FIXES or BLOCKED",
		Long: `List the findings of a finished evaluation, and end with its closing line.

APPROVED (exit 0) has no Required finding. NEEDS_FIXES (exit 1) has one.
BLOCKED (exit 6) has one after three rounds with no progress. While a check of
a P0 or P1 story is open there is no verdict (exit 2).

Doubts about the citations of METs are listed too, and change nothing.`,
		Example: "  specjudge verdict ana-8be04d7.eval.json\n  specjudge verdict ana-8be04d7.eval.json | tail -1",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			evaluation, err := doubt.Load(command.Context(), args[0], "")
			if err != nil {
				return err
			}
			closing, err := verdict.Close(evaluation)
			if err != nil {
				return &text.Error{Path: args[0], Err: err}
			}
			addSpecLines(closing.Findings, evaluation, args[0])
			if !asJSON {
				printClosing(command, closing)
			} else if err := printJSON(command, closing); err != nil {
				return err
			}
			switch closing.Value {
			case verdict.Approved:
				return nil
			case verdict.Blocked:
				return exitError{code: exitBlocked}
			default:
				return exitError{code: exitFallsShort}
			}
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the verdict and its findings as JSON")
	return command
}

// addSpecLines gives a gap that has no near miss its line of the spec, if that is at hand.
func addSpecLines(findings []verdict.Finding, e *scoring.Evaluation, path string) {
	lines := export.FindSpecLines(e, path)
	for i, finding := range findings {
		ref := scoring.CheckRef(finding.ID)
		if place, known := lines.Of(ref); known && len(e.Checks[ref].Citations) == 0 {
			findings[i].Evidence = fmt.Sprintf("asked for at %s; %s", place, finding.Evidence)
		}
	}
}

func printClosing(command *cobra.Command, closing verdict.Closing) {
	var heading verdict.Triage
	for _, finding := range closing.Findings {
		if finding.Triage != heading {
			heading = finding.Triage
			printLine(command, "%s", heading)
		}
		printLine(command, "  %s (%s): %s", finding.ID, finding.Severity, text.Line(finding.Text))
		printLine(command, "      %s", text.Line(finding.Evidence))
		if finding.Fix != "" {
			printLine(command, "      fix: %s", text.Line(finding.Fix))
		}
	}
	if len(closing.Doubts) > 0 {
		printLine(command, "Doubts about the evidence, which do not change the verdict")
	}
	for _, each := range closing.Doubts {
		printLine(command, "  %s: %s", each.Check, text.Line(each.Why))
		if each.Dismissed != "" {
			printLine(command, "      dismissed: %s", text.Line(each.Dismissed))
		}
	}
	if len(closing.Findings)+len(closing.Doubts) > 0 {
		printLine(command, "")
	}
	if len(closing.Rounds) > 1 {
		printLine(command, "Required by round: %s",
			strings.ReplaceAll(strings.Trim(fmt.Sprint(closing.Rounds), "[]"), " ", ", "))
	}
	switch closing.Value {
	case verdict.Approved:
		for _, caveat := range closing.Caveats {
			printLine(command, "%s", caveat.Line())
		}
	case verdict.Blocked:
		printLine(command, "The last three rounds made no progress: stop, and hand over to the project's owner.")
	case verdict.NeedsFixes:
	}
	printLine(command, "%s", closing.Line())
}
