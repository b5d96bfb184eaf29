package report

import (
	"fmt"
	"path"
	"strings"

	"github.com/charmbracelet/x/ansi"

	layout "github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// Fixes writes a task for each gap, with all that a developer or a coding agent needs to act on it alone.
func Fixes(e *scoring.Evaluation, options Options) ([]byte, error) {
	f := &fixList{document: newDocument(e, options)}
	f.block("# Fixes: %s", f.Feature)
	f.block("Final is %s. Paths and lines are those of %s. Red gates come first, and then the gaps by what each "+
		"would add to Final. Text from the spec and the code is quoted as data.", f.Grade, code(e.Subject.Range()))
	if f.Draft != "" {
		f.block("The evaluation is a draft, so more gaps may come.")
	}
	for _, name := range f.redGates() {
		f.gateTask(name)
	}
	for _, group := range f.Gaps {
		for _, gap := range group.Items {
			f.gapTask(group.Name, gap)
		}
	}
	for entry := range e.AllChecks() {
		mutation, _ := e.CurrentMutation(entry.Ref)
		if entry.Judgement.Verdict == scoring.Met && mutation.Outcome == scoring.MutationMissed {
			f.task(concat(literal("Strengthen the test of "), user(entry.Ref)))
			f.block("The check is MET, so this does not move Final, but its test passed on broken code.")
			f.checkDetails(entry.Ref, "The test")
		}
	}
	if f.tasks == 0 {
		f.block("There is nothing to fix.")
	}
	return []byte(strings.Join(f.blocks, "\n\n") + "\n"), nil
}

type fixList struct {
	*document
	blocks []string
	tasks  int
}

func (f *fixList) block(format string, args ...any) {
	f.blocks = append(f.blocks, fmt.Sprintf(format, args...))
}

func (f *fixList) task(title phrase) {
	f.tasks++
	f.block("## %d. %s", f.tasks, title)
}

func (f *fixList) facts(facts ...phrase) {
	var lines []string
	for _, fact := range facts {
		if len(fact) > 0 {
			lines = append(lines, "- "+fact.String())
		}
	}
	f.block("%s", strings.Join(lines, "\n"))
}

func (f *fixList) gateTask(name scoring.GateName) {
	gate := f.Evaluation.Gates[name]
	f.task(literal("Make the %s gate pass", name))
	if gate.Run == nil {
		f.block("It was red earlier, and no output is on record. `specjudge gates run` shows why. A red gate halves Final.")
		return
	}
	f.facts(
		labelled("Command", concat(code(gate.Run.Command),
			literal(", %s; a red gate halves Final", attemptText(*gate.Run)))),
		labelled("After", code(gate.Run.Setup)),
		labelled("Before the change", user(gate.BeforeTheChange())),
		labelled("Note", user(gate.Note)))
	if strings.TrimSpace(gate.Run.Output) != "" {
		f.block("%s", layout.CodeBlock("text", errorLines(gate.Run.Output)))
	}
}

var looksLikeError = text.Pattern(`(?i)\b(?:error|fail(?:ed|ure)?|panic|assert\w*|expected)\b|\.\w+[:(]\d+`)

// errorLines is a command's whole output if that is short, and otherwise its end with the errors before it.
func errorLines(output string) string {
	const lastLines, earlierErrors, longest = 40, 40, 300
	lines := strings.Split(strings.TrimSpace(ansi.Strip(output)), "\n")
	cut := max(0, len(lines)-lastLines)
	var kept []string
	for _, line := range lines[:cut] {
		if len(kept) < earlierErrors && looksLikeError().MatchString(line) {
			kept = append(kept, line)
		}
	}
	if len(kept) < cut {
		kept = append(kept, fmt.Sprintf("[%s left out]", text.Count(cut-len(kept), "line")))
	}
	kept = append(kept, lines[cut:]...)
	for i, line := range kept {
		kept[i] = ansi.Truncate(strings.TrimRight(line, "\r"), longest, "…")
	}
	return strings.Join(kept, "\n")
}

func (f *fixList) gapTask(group string, gap gapItem) {
	switch {
	case gap.gate != "":
	case gap.Check == "":
		f.task(concat(gap.Name, literal(" — "), gap.Problem))
		f.facts(labelled("To do", gap.Fix), labelled("Where", gap.Place),
			labelled("Worth", literal("%s, which is not in Final", group)))
	default:
		verb := "Implement "
		if gap.Check.ID().IsTest() {
			verb = "Test "
		}
		f.task(concat(literal("%s", verb), user(gap.Check), gap.Worth.between(" (", ")")))
		f.checkDetails(gap.Check, "The near miss")
	}
}

// checkDetails gives a check's criterion, what the judge found, its cited code, and the test that it needs.
func (f *fixList) checkDetails(ref scoring.CheckRef, cited string) {
	e := f.Evaluation
	check, _ := e.Check(ref)
	judgement := e.Checks[ref]
	criterion, siblings := requirementOf(e, ref)
	var inSpec phrase
	if place, known := f.specPlace(ref); known {
		inSpec = f.cite(scoring.Citation{Span: place}).between(" (", ")")
	}
	f.facts(
		labelled("Criterion", concat(inertProse(criterion), inSpec)),
		labelled("Missing", prose(check.Text)),
		labelled("Fix", prose(judgement.Fix)),
		labelled("Note", prose(judgement.Note)),
		labelled("Searched", searchesText(judgement.Searches, judgement.Searched)),
		labelled("Test to add", f.testToAdd(ref, check, siblings)))
	f.excerpts(cited, judgement.Citations)
	mutation, _ := e.CurrentMutation(ref)
	for _, mutant := range mutation.Unnoticed() {
		f.block("The test still passes with this change at %s, and should fail:", code(mutant.Span().String()))
		f.block("%s", layout.CodeBlock("diff", "-"+mutant.Before+"\n+"+mutant.After))
	}
	if ref.ID().IsTest() || len(judgement.Citations) == 0 {
		f.implementedAt(ref, siblings)
	}
}

// requirementOf gives the criterion of a check, without its markup, and all of its checks.
func requirementOf(e *scoring.Evaluation, ref scoring.CheckRef) (criterion string, checks []scoring.Check) {
	if ac, found := e.Baseline.AC(ref.Requirement()); found {
		return markdown.PlainWithCode(ac.Text), ac.Checks
	}
	addition, _ := e.Addition(scoring.AdditionID(ref.Requirement()))
	return addition.Text, addition.Checks
}

func (f *fixList) testToAdd(ref scoring.CheckRef, check scoring.Check, siblings []scoring.Check) phrase {
	if ref.ID().IsTest() {
		how := map[scoring.Level]string{
			scoring.Unit:    "a unit test",
			scoring.E2E:     "an end-to-end test, through the real user interface, API or storage,",
			scoring.Outcome: "a test of the real resulting state, with no mock of it,",
			"":              "a test",
		}[check.Level]
		return literal("%s that fails when this behaviour is wrong; running the code is not enough", how)
	}
	var untested []phrase
	for _, sibling := range siblings {
		other := ref.Requirement().Check(sibling.ID)
		if sibling.ID.IsTest() && f.Evaluation.Checks[other].Verdict != scoring.Met {
			untested = append(untested, concat(user(other), literal(": "), prose(sibling.Text)))
		}
	}
	return join("; ", untested...).or("one that fails without this fix")
}

// implementedAt points at the code that the criterion's other I-checks cite.
func (f *fixList) implementedAt(ref scoring.CheckRef, siblings []scoring.Check) {
	var places []phrase
	for _, sibling := range siblings {
		judgement := f.Evaluation.Checks[ref.Requirement().Check(sibling.ID)]
		if !sibling.ID.IsTest() && len(judgement.Citations) > 0 {
			place := concat(list(judgement.Citations, f.cite), literal(" (%s): ", judgement.Verdict), prose(sibling.Text))
			places = append(places, place)
		}
	}
	if len(places) > 0 {
		f.block("The code for this criterion:")
		f.facts(places...)
	}
}

func (f *fixList) excerpts(what string, citations []scoring.Citation) {
	for _, citation := range citations {
		f.block("%s, at %s:", what, f.cite(citation))
		f.block("%s", layout.CodeBlock(path.Ext(citation.Path), layout.NumberLines(citation.First, citation.Text)))
	}
}
