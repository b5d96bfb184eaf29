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

// A listItem is a row of the list: a gap, another finding, or something still open. Enter goes to its item.
type listItem struct {
	checklist.Row
	item    scoring.Item
	finding *verdict.Finding
}

func (t *Tab) listItems() []listItem {
	evaluation, scores := t.session.Evaluation(), t.session.Result()
	open := stillOpen(evaluation, scores)
	findings := verdict.Findings(evaluation)
	ranks := map[scoring.FindingID]int{}
	for rank, gap := range scores.Gaps {
		ranks[scoring.FindingID(gap.Check)] = rank
	}
	gaps, others := make([]listItem, len(scores.Gaps)), []listItem{}
	for i, finding := range findings {
		item := listItem{item: scoring.Item(finding.ID), finding: &findings[i], Row: checklist.Row{
			Group: "Other findings", Mark: checklist.Bad, ID: string(finding.ID), Text: finding.Text,
			Details: slices.Concat(
				session.LabelledDetail(string(finding.Triage), string(finding.Severity)+" severity"),
				session.LabelledDetail("fix", finding.Fix),
			),
		}}
		if rank, weighted := ranks[finding.ID]; weighted {
			item.Group, item.RightText = "Gaps, by what each adds to Final", checks.Gain(scores.Gaps[rank].Gain)
			gaps[rank] = item
		} else if !isOpen(scores, finding.ID) {
			others = append(others, item)
		}
	}
	doubts, dismissed := doubtItems(evaluation)
	if all := slices.Concat(gaps, others, open, doubts, dismissed); len(all) > 0 {
		return all
	}
	return []listItem{{Row: checklist.Row{Mark: checklist.Good, Text: "Nothing is open, and there is no gap."}}}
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

// stillOpen has one row for each kind of work that is left, in the order of the tabs.
func stillOpen(e *scoring.Evaluation, scores scoring.Result) []listItem {
	var open []listItem
	add := func(label string, first scoring.Item) {
		open = append(open, listItem{item: first, Row: checklist.Row{Group: "Still open", Text: label}})
	}
	addAll := func(items []scoring.Item, noun string) {
		if len(items) > 0 {
			add(text.Count(len(items), noun), items[0])
		}
	}
	codeChecks, testChecks := openChecks(e)
	addAll(codeChecks, "I-check")
	for _, category := range e.Baseline.Rubric() {
		if scores.Elicitation.Open > 0 && e.Categories[category.ID].Verdict == "" {
			add(text.Count(scores.Elicitation.Open, "category"), category.ID.Item())
			break
		}
	}
	if scores.Scope == scoring.ScopeOpen {
		add("the scope list", scoring.CloseScope{}.Item())
	}
	addAll(testChecks, "T-check")
	if !scores.Distribution.Known {
		add("the test inventory", scoring.TakeInventory{}.Item())
	}
	var gates []scoring.Item
	for _, name := range scoring.GateNames() {
		if scores.Gates[name] == scoring.GateOpen {
			gates = append(gates, name.Item())
		}
	}
	addAll(gates, "gate")
	return open
}

func openChecks(e *scoring.Evaluation) (code, tests []scoring.Item) {
	for entry := range e.AllChecks() {
		if entry.Judgement.Verdict != scoring.Open {
			continue
		}
		if entry.ID.IsTest() {
			tests = append(tests, scoring.Item(entry.Ref))
		} else {
			code = append(code, scoring.Item(entry.Ref))
		}
	}
	return code, tests
}

type itemList struct{ *Tab }

func (t itemList) Len() int { return len(t.items()) }

func (t itemList) Name(i int) scoring.Item { return t.items()[i].item }

func (itemList) Status(int) splitview.Status { return splitview.Done }

func (t itemList) Entry(i int) splitview.Entry {
	item := t.items()[i]
	return splitview.Entry{
		Row:         item.Row,
		Title:       text.Count(len(t.session.Result().Gaps), "gap"),
		Pane:        t.drawPane,
		KeyHandlers: func() []ui.KeyHandler { return t.keyHandlers(item) },
	}
}

func (t *Tab) keyHandlers(item listItem) []ui.KeyHandler {
	handlers := append(t.scroller.KeyHandlers(), ui.KeyHandler{Intent: keys.Jump, Label: "go to it", Do: func() {
		found := t.session.GoToItem(item.item)
		if !found {
			t.session.Host.Notify("there is nothing to go to")
		}
	}})
	if item.finding != nil {
		edit := ui.KeyHandler{Intent: keys.Edit, Label: "severity", Do: func() { t.askSeverity(*item.finding) }}
		handlers = append(handlers, edit)
	}
	return append(handlers, t.session.DoubtKeyHandlers(scoring.CheckRef(item.item))...)
}

func (t *Tab) askSeverity(finding verdict.Finding) {
	menu := &dialog.Menu{Host: t.session.Host, Title: "Severity of " + string(finding.ID),
		Text: fmt.Sprintf("It is %s now, and stays %s whatever its severity.", finding.Severity, finding.Triage)}
	for _, severity := range []scoring.Severity{scoring.Critical, scoring.High, scoring.Medium, scoring.Low} {
		action := scoring.SetSeverity{Finding: finding.ID, Severity: severity}
		menu.Options = append(menu.Options, dialog.Option{
			Key: string(severity[:1]), Label: string(severity),
			Do: func() { t.session.Apply(fmt.Sprint(finding.ID, " is ", severity), nil, action) },
		})
	}
	t.session.Host.OpenDialog(menu)
}
