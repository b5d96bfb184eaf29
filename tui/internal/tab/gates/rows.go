package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// commands is the section that lists the setup command and the four gates.
type commands struct{ *Tab }

func (commands) Len() int { return len(gates.Names()) }

func (commands) Name(i int) scoring.Item { return gates.Names()[i].Gate().Item() }

func (c commands) Status(i int) splitview.Status {
	if name := gates.Names()[i]; name != gates.Setup && c.gate(name).State() == scoring.GateOpen {
		return splitview.Open
	}
	return splitview.Done
}

func (c commands) Entry(i int) splitview.Entry {
	name := gates.Names()[i]
	row := checklist.Row{ID: string(name), Text: cmp.Or(c.line(name), "(no command)"), Details: c.details(name)}
	row.Mark, row.RightText = c.status(name)
	entry := splitview.Entry{
		Row: row, Title: c.title(), Footnote: c.footnote(),
		Pane:        func(size ui.Size) []string { return c.pane.draw(c.page(name), size) },
		KeyHandlers: func() []ui.KeyHandler { return c.keyHandlers(name) },
	}
	if c.visit != nil && c.visit.item == c.Name(i) {
		entry.Pane = nil
		entry.Details = append(entry.Details, checklist.Detail{Text: c.visitedLine(), Style: theme.Warn})
	}
	return entry
}

func (t *Tab) key(intent keys.Intent) string { return t.session.Host.KeyFor(intent) }

func (t *Tab) gate(name gates.Name) scoring.Gate { return t.session.Evaluation().Gates[name.Gate()] }

// line is the command that would run. If there is none, it is the one that ran last.
func (t *Tab) line(name gates.Name) string {
	line := t.commandSet.plan.Known[name].Line
	if ran := t.gate(name).Run; line == "" && ran != nil {
		return ran.Command
	}
	return line
}

// attempt is a gate's recorded run or probe. The setup's is not stored, and lasts only until the next run.
func (t *Tab) attempt(name gates.Name) *scoring.Attempt {
	if name == gates.Setup {
		return t.run.setup
	}
	return cmp.Or(t.gate(name).Run, t.gate(name).Probe)
}

func (t *Tab) title() string {
	scores := t.session.Result()
	isRed := func(name scoring.GateName) bool { return scores.Gates[name] == scoring.GateFail }
	switch {
	case scores.Adjusted.Known():
		return "Gates · Adjusted Final " + scores.Adjusted.String()
	case slices.ContainsFunc(scoring.GateNames(), isRed):
		return "Gates · a red gate halves Final"
	default:
		return "Gates"
	}
}

func (t *Tab) footnote() string {
	if t.commandSet.plan.Timeout == 0 {
		return ""
	}
	place := "in a copy"
	if t.request.InPlace {
		place = "IN PLACE"
	}
	limit := gates.FormatDuration(t.commandSet.plan.Timeout)
	return fmt.Sprintf("%s (%s) · at most %s each (%s)", place, t.key(keys.InPlace), limit, t.key(keys.TimeLimit))
}

func (t *Tab) status(name gates.Name) (checklist.Mark, string) {
	switch {
	case t.run.isRunning(name):
		return checklist.Picked, time.Since(t.run.since).Truncate(time.Second).String() + "…"
	case t.run.isPending(name):
		return checklist.Open, "waiting"
	case name == gates.Setup:
		return checklist.Plain, ""
	}
	state := t.gate(name).State()
	return map[scoring.GateState]checklist.Mark{
		scoring.GatePass: checklist.Good, scoring.GateFail: checklist.Bad, scoring.GateNotRun: checklist.Neutral,
	}[state], string(state)
}

func (t *Tab) details(name gates.Name) []checklist.Detail {
	if t.run.isPending(name) {
		return nil
	}
	var details []checklist.Detail
	add := func(detail string) { details = append(details, checklist.Detail{Text: detail, Style: theme.Dim}) }
	gate := t.gate(name)
	if gate.StillRed {
		add("red in the round before, and not run since")
	}
	if attempt := t.attempt(name); attempt != nil {
		add(t.outcome(name, attempt))
	}
	if gate.AtBase != nil {
		add(gate.BeforeTheChange())
	}
	return details
}

func (t *Tab) outcome(name gates.Name, attempt *scoring.Attempt) string {
	took := time.Duration(attempt.Millis) * time.Millisecond
	outcome := fmt.Sprintf("%s (%s)", gates.DescribeExit(*attempt), gates.FormatDuration(took))
	if attempt == t.gate(name).Probe {
		outcome = t.probeName(attempt) + " " + outcome
	}
	if attempt.InPlace {
		outcome += ", in place"
	}
	if len(attempt.Changed) > 0 {
		outcome += "; it changed " + gates.FormatFiles(attempt.Changed)
	}
	return outcome
}

// probeName names what ran in place of a gate's own command.
func (t *Tab) probeName(attempt *scoring.Attempt) string {
	if attempt.Command == t.line(gates.Setup) {
		return "the setup"
	}
	return "the probe"
}

// page is what the pane shows for a row. The row that a run was started from,
// and those that wait for it, show whichever command is running.
func (t *Tab) page(name gates.Name) page {
	run := t.run
	startedHere := run.active && run.startedAt == name.Gate().Item()
	if startedHere || run.isPending(name) {
		return run.livePage()
	}
	shown := page{title: string(name), command: t.line(name), facts: t.facts(name)}
	switch attempt := t.attempt(name); {
	case run.cancelled && run.current.Name == name:
		shown.title += " · cancelled, and not recorded"
		shown.output = run.output
	case attempt != nil:
		shown.title += " · " + t.outcome(name, attempt)
		shown.output = attempt.Output
	}
	return shown
}

func (s *runState) livePage() page {
	if s.current.Name == "" {
		return page{title: "getting ready…", live: true}
	}
	title := string(s.current.Name) + " · running"
	if s.atBase {
		title += " at the base"
	}
	return page{title: title, command: s.current.Line, output: s.output, live: true}
}

// facts are the lines between a command and its output.
func (t *Tab) facts(name gates.Name) []checklist.Detail {
	gate, command := t.gate(name), t.commandSet.plan.Known[name]
	facts := []checklist.Detail{t.originFact(name)}
	warn := func(warning string) { facts = append(facts, checklist.Detail{Text: warning, Style: theme.Warn}) }
	for _, script := range command.ScriptLines() {
		facts = append(facts, checklist.Detail{Text: script, Style: theme.Dim})
	}
	if offer, found := t.commandSet.plan.Offers[name]; found && command.Line == "" {
		warn(fmt.Sprintf("`%s` is %s. %s starts from it.", text.Name(offer.Line), offer.Origin(), t.key(keys.Edit)))
	}
	if gate.Run != nil {
		for _, difference := range gate.Run.CopyDiffers {
			warn("The copy differs from a checkout: " + difference)
		}
	}
	if gate.AtBase != nil {
		warn(fmt.Sprintf("%s: the command %s there", gate.BeforeTheChange(), gates.DescribeExit(*gate.AtBase)))
	}
	if name == gates.Setup && t.request.SkipsSetupInPlace(command) {
		warn("A run in place leaves this out, since your checkout is set up already.")
	}
	switch attempt := t.attempt(name); {
	case attempt != nil && attempt.Command != t.line(name):
		warn("what ran: " + text.Name(attempt.Command))
	case attempt == nil && gate.Claimed != "":
		warn(fmt.Sprintf("The imported report says %s. That stands until the gate is run.", gate.Claimed))
	}
	return slices.Concat(facts,
		session.LabelledDetail("not run", gate.WhyNotRun()),
		session.LabelledDetail("routed to", gate.RouteTo),
		session.LabelledDetail("note", gate.Note),
	)
}

// originFact says where a command came from, or how to give one.
func (t *Tab) originFact(name gates.Name) checklist.Detail {
	gate, command, edit := t.gate(name), t.commandSet.plan.Known[name], t.key(keys.Edit)
	fact := func(style theme.Style, format string, args ...any) checklist.Detail {
		return checklist.Detail{Text: fmt.Sprintf(format, args...), Style: style}
	}
	switch {
	case t.commandSet.failure != nil:
		return fact(theme.Bad, "Nothing can run: %v", t.commandSet.failure)
	case command.Line != "" && t.commandSet.approved[name]:
		return fact(theme.Dim, "%s · approved", command.Origin())
	case command.Line != "":
		return fact(theme.Dim, "%s · not approved yet", command.Origin())
	case name == gates.Setup:
		return fact(theme.Plain,
			"%s gives a command to run before the gates, such as one that installs dependencies.", edit)
	case gate.Run != nil:
		return fact(theme.Dim, "given for one run · %s makes it the gate's command", edit)
	case gate.Probe != nil:
		return fact(theme.Plain, "%s gives this gate a command.", edit)
	default:
		return fact(theme.Plain,
			"%s gives this gate a command. If it cannot run here, %s records why.", edit, t.key(keys.MarkNeither))
	}
}

// summaryOf says how a run left its gates.
func (t *Tab) summaryOf(r *runState) string {
	var parts []string
	for _, name := range r.recorded {
		outcome := fmt.Sprint(name, " ", t.session.Result().Gates[name])
		if r.atBase {
			outcome += ", " + t.gate(gates.Name(name)).BeforeTheChange()
		}
		parts = append(parts, outcome)
	}
	if r.cancelled {
		parts = append(parts, cmp.Or(string(r.current.Name), "the run")+" was cancelled, and is not recorded")
	}
	if adjusted := t.session.Result().Adjusted; adjusted.Known() {
		parts = append(parts, "Adjusted Final "+adjusted.String())
	}
	return "Gates: " + strings.Join(append(parts, r.notices...), " · ")
}
