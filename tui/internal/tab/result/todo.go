package result

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/tab/checks"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A todo is a gap or something still open, with the item that enter goes to.
type todo struct {
	checklist.Row
	item    scoring.Item
	finding *verdict.Finding
}

func (t *Tab) listTodo() []todo {
	evaluation, scores := t.session.Evaluation(), t.session.Result()
	open := stillOpen(evaluation, scores)
	findings := verdict.Findings(evaluation)
	gains := map[scoring.FindingID]int{}
	for rank, gap := range scores.Gaps {
		gains[scoring.FindingID(gap.Check)] = rank
	}
	gaps, others := make([]todo, len(scores.Gaps)), []todo{}
	for i, finding := range findings {
		item := todo{item: scoring.Item(finding.ID), finding: &findings[i], Row: checklist.Row{
			Group: "Other findings", Mark: checklist.Bad, ID: string(finding.ID), Text: finding.Text,
			Details: slices.Concat(session.Labelled(string(finding.Triage), string(finding.Severity)+" severity"), session.Labelled("fix", finding.Fix)),
		}}
		if rank, weighted := gains[finding.ID]; weighted {
			item.Group, item.Aside = "Gaps, by what each adds to Final", checks.Gain(scores.Gaps[rank].Gain)
			gaps[rank] = item
		} else if !isOpen(scores, finding.ID) {
			others = append(others, item)
		}
	}
	if all := slices.Concat(gaps, others, open); len(all) > 0 {
		return all
	}
	return []todo{{Row: checklist.Row{Mark: checklist.Good, Text: "Nothing is open, and there is no gap."}}}
}

// isOpen is true of the findings that only say that something is still open.
func isOpen(scores scoring.Result, id scoring.FindingID) bool {
	for name, state := range scores.Gates {
		if scoring.Item(id) == name.Item() {
			return state == scoring.GateOpen
		}
	}
	return scoring.Item(id) == scoring.CloseScope{}.Item() && scores.Scope == scoring.ScopeOpen
}

func stillOpen(e *scoring.Evaluation, scores scoring.Result) []todo {
	var open []todo
	add := func(count int, noun string, first scoring.Item) {
		if count > 0 {
			open = append(open, todo{item: first, Row: checklist.Row{Group: "Still open", Text: text.Count(count, noun)}})
		}
	}
	checksOpen := map[bool][]scoring.Item{}
	for entry := range e.AllChecks() {
		if entry.Judgement.Verdict == scoring.Open {
			checksOpen[entry.ID.IsTest()] = append(checksOpen[entry.ID.IsTest()], scoring.Item(entry.Ref))
		}
	}
	add(len(checksOpen[false]), "I-check", firstOf(checksOpen[false]))
	for _, category := range e.Baseline.Rubric() {
		if e.Categories[category.ID].Verdict == "" {
			add(scores.Elicitation.Open, "category", category.ID.Item())
			break
		}
	}
	if scores.Scope == scoring.ScopeOpen {
		open = append(open, todo{item: scoring.CloseScope{}.Item(), Row: checklist.Row{Group: "Still open", Text: "the scope list"}})
	}
	add(len(checksOpen[true]), "T-check", firstOf(checksOpen[true]))
	if !scores.Distribution.Known {
		open = append(open, todo{item: scoring.TakeInventory{}.Item(), Row: checklist.Row{Group: "Still open", Text: "the test inventory"}})
	}
	var gates []scoring.Item
	for _, name := range scoring.GateNames() {
		if scores.Gates[name] == scoring.GateOpen {
			gates = append(gates, name.Item())
		}
	}
	add(len(gates), "gate", firstOf(gates))
	return open
}

func firstOf(items []scoring.Item) scoring.Item {
	if len(items) == 0 {
		return ""
	}
	return items[0]
}

type todos struct{ *Tab }

func (t todos) Len() int { return len(t.todo()) }

func (t todos) Name(i int) scoring.Item { return t.todo()[i].item }

func (todos) Need(int) splitview.Need { return splitview.Done }

func (t todos) Entry(i int) splitview.Entry {
	item := t.todo()[i]
	return splitview.Entry{Row: item.Row, Title: text.Count(len(t.session.Result().Gaps), "gap"), Pane: t.drawPane, Offers: func() []ui.Offer {
		offers := append(t.scroller.Offers(), ui.Offer{Intent: keys.Jump, Label: "go to it", Do: func() {
			if !t.session.Reveal(item.item) {
				t.session.Host.Say("there is nothing to go to")
			}
		}})
		if item.finding != nil {
			offers = append(offers, ui.Offer{Intent: keys.Edit, Label: "severity", Do: func() { t.askSeverity(*item.finding) }})
		}
		return offers
	}}
}

func (t *Tab) askSeverity(finding verdict.Finding) {
	menu := &dialog.Menu{Host: t.session.Host, Title: "Severity of " + string(finding.ID),
		Text: fmt.Sprintf("It is %s now, and stays %s whatever its severity.", finding.Severity, finding.Triage)}
	for _, severity := range []scoring.Severity{scoring.Critical, scoring.High, scoring.Medium, scoring.Low} {
		menu.Options = append(menu.Options, dialog.Option{Key: string(severity[:1]), Label: string(severity), Do: func() {
			t.session.Do(fmt.Sprint(finding.ID, " is ", severity), nil, scoring.SetSeverity{Finding: finding.ID, Severity: severity})
		}})
	}
	t.session.Host.Show(menu)
}
