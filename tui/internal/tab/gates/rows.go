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

// commands are the setup and the four gates.
type commands struct{ *Tab }

func (commands) Len() int { return len(gates.Names()) }

func (commands) Name(i int) scoring.Item { return gates.Names()[i].Gate().Item() }

func (c commands) Need(i int) splitview.Need {
	if name := gates.Names()[i]; name != gates.Setup && c.gate(name).State() == scoring.GateOpen {
		return splitview.Open
	}
	return splitview.Done
}

func (c commands) Entry(i int) splitview.Entry {
	name := gates.Names()[i]
	row := checklist.Row{ID: string(name), Text: cmp.Or(c.line(name), "(no command)"), Details: c.details(name)}
	row.Mark, row.Aside = c.standing(name)
	return splitview.Entry{
		Row: row, Title: c.title(), Footnote: c.footnote(),
		Pane:   func(size ui.Size) []string { return c.pane.draw(c.page(name), size) },
		Offers: func() []ui.Offer { return c.offers(name) },
	}
}

func (t *Tab) key(intent keys.Intent) string { return t.session.Host.Key(intent) }

func (t *Tab) gate(name gates.Name) scoring.Gate { return t.session.Evaluation().Gates[name.Gate()] }

// line is the command that would run, or with none the one that did.
func (t *Tab) line(name gates.Name) string {
	line := t.survey.plan.Known[name].Line
	if ran := t.gate(name).Run; line == "" && ran != nil {
		return ran.Command
	}
	return line
}

// attempt is the recorded one. A setup has no record, so its own lasts only until the next run.
func (t *Tab) attempt(name gates.Name) *scoring.Attempt {
	if name == gates.Setup {
		return t.run.setup
	}
	return cmp.Or(t.gate(name).Run, t.gate(name).Probe)
}

func (t *Tab) title() string {
	scores := t.session.Result()
	switch {
	case scores.Adjusted.Known():
		return "Gates · Adjusted Final " + scores.Adjusted.String()
	case slices.ContainsFunc(scoring.GateNames(), func(name scoring.GateName) bool { return scores.Gates[name] == scoring.GateFail }):
		return "Gates · a red gate halves Final"
	default:
		return "Gates"
	}
}

func (t *Tab) footnote() string {
	if t.survey.plan.Timeout == 0 {
		return ""
	}
	place := "in a copy"
	if t.request.InPlace {
		place = "IN PLACE"
	}
	return fmt.Sprintf("%s (%s) · at most %s each (%s)", place, t.key(keys.InPlace), gates.FormatDuration(t.survey.plan.Timeout), t.key(keys.TimeLimit))
}

func (t *Tab) standing(name gates.Name) (checklist.Mark, string) {
	switch {
	case t.run.isRunning(name):
		return checklist.Picked, time.Since(t.run.since).Truncate(time.Second).String() + "…"
	case t.run.awaits(name):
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
	if attempt := t.attempt(name); attempt != nil && !t.run.awaits(name) {
		return []checklist.Detail{{Text: t.outcome(name, attempt), Ink: theme.Dim}}
	}
	return nil
}

func (t *Tab) outcome(name gates.Name, attempt *scoring.Attempt) string {
	outcome := fmt.Sprintf("%s (%s)", gates.Outcome(*attempt), gates.FormatDuration(time.Duration(attempt.Millis)*time.Millisecond))
	if attempt == t.gate(name).Probe {
		outcome = t.standIn(attempt) + " " + outcome
	}
	if attempt.InPlace {
		outcome += ", in place"
	}
	if len(attempt.Changed) > 0 {
		outcome += "; it changed " + gates.NameFiles(attempt.Changed)
	}
	return outcome
}

// standIn names what ran in place of a gate's own command.
func (t *Tab) standIn(attempt *scoring.Attempt) string {
	if attempt.Command == t.line(gates.Setup) {
		return "the setup"
	}
	return "the probe"
}

// page is what the pane shows for a row. The row that a run was started from,
// and those that wait for it, show whichever command is running.
func (t *Tab) page(name gates.Name) page {
	if r := t.run; r.awaits(name) || r.active && r.startedAt == name.Gate().Item() {
		if r.current.Name == "" {
			return page{title: "getting ready…", live: true}
		}
		return page{title: string(r.current.Name) + " · running", command: r.current.Line, output: r.output, live: true}
	}
	shown := page{title: string(name), command: t.line(name), facts: t.facts(name)}
	if attempt := t.attempt(name); t.run.cancelled && t.run.current.Name == name {
		shown.title, shown.output = shown.title+" · cancelled, and not recorded", t.run.output
	} else if attempt != nil {
		shown.title, shown.output = shown.title+" · "+t.outcome(name, attempt), attempt.Output
	}
	return shown
}

func (t *Tab) facts(name gates.Name) []checklist.Detail {
	gate, command := t.gate(name), t.survey.plan.Known[name]
	var facts []checklist.Detail
	say := func(style theme.Ink, format string, args ...any) {
		facts = append(facts, checklist.Detail{Text: fmt.Sprintf(format, args...), Ink: style})
	}
	switch {
	case t.survey.failure != nil:
		say(theme.Bad, "Nothing can run: %v", t.survey.failure)
	case command.Line == "" && name == gates.Setup:
		say(theme.Plain, "%s gives a command to run before the gates, such as one that installs dependencies.", t.key(keys.Edit))
	case command.Line == "" && gate.Run != nil:
		say(theme.Dim, "given for one run · %s makes it the gate's command", t.key(keys.Edit))
	case command.Line == "" && gate.Probe != nil:
		say(theme.Plain, "%s gives this gate a command.", t.key(keys.Edit))
	case command.Line == "":
		say(theme.Plain, "%s gives this gate a command. If it cannot run here, %s records why.", t.key(keys.Edit), t.key(keys.Neither))
	default:
		say(theme.Dim, "%s · %s", command.Origin(), map[bool]string{true: "approved", false: "not approved yet"}[t.survey.approved[name]])
	}
	if name == gates.Setup && command.Line != "" && command.Source != gates.Edited && t.request.InPlace {
		say(theme.Warn, "A run in place leaves this out, since your checkout is set up already.")
	}
	if attempt := t.attempt(name); attempt != nil && attempt.Command != t.line(name) {
		say(theme.Warn, "what ran: %s", text.Name(attempt.Command))
	} else if attempt == nil && gate.Claimed != "" {
		say(theme.Warn, "The imported report says %s. That stands until the gate is run.", gate.Claimed)
	}
	return slices.Concat(facts, session.Labelled("not run", gate.WhyNotRun()), session.Labelled("routed to", gate.RouteTo), session.Labelled("note", gate.Note))
}

// summaryOf says how a run left its gates.
func (t *Tab) summaryOf(r *runState) string {
	var parts []string
	for _, name := range r.recorded {
		parts = append(parts, fmt.Sprint(name, " ", t.session.Result().Gates[name]))
	}
	if r.cancelled {
		parts = append(parts, cmp.Or(string(r.current.Name), "the run")+" was cancelled, and is not recorded")
	}
	if adjusted := t.session.Result().Adjusted; adjusted.Known() {
		parts = append(parts, "Adjusted Final "+adjusted.String())
	}
	return "Gates: " + strings.Join(append(parts, r.notices...), " · ")
}
