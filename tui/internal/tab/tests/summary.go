package tests

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/inventory"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

func summaryItem() scoring.Item { return scoring.TakeInventory{}.Item() }

func (t *Tab) distributionKnown() bool { return t.session.Result().Distribution.Known }

func (t *Tab) title() string {
	d := t.draft()
	title := "Inventory"
	if scores := d.PartialResult(); t.draft().Complete() || scores.Distribution.Total() > 0 {
		tiers := scores.Distribution
		title = fmt.Sprintf("R %s · D %d/%d/%d", scores.Robustness, tiers.Necessary, tiers.Secondary, tiers.Nice)
	}
	if len(t.picked) > 0 {
		return fmt.Sprintf("%s · %d picked", title, inventory.CountTests(t.targets()))
	}
	if d.Open > 0 {
		return fmt.Sprintf("%s · %d open", title, d.Open)
	}
	return title
}

// intro gives the distribution's shape and its warnings. Until a test has a tier, it explains the task.
func (t *Tab) intro() string {
	tiers := t.draft().PartialResult().Distribution
	if !t.draft().Complete() && tiers.Total() == 0 {
		return "Each test that the change added gets one tier. Those that serve no requirement make up R."
	}
	intro := "Shape: "
	if !t.draft().Complete() {
		intro = "So far: "
	}
	intro += tiers.Shape()
	if len(tiers.Unproven) > 0 {
		intro += "\n! No Necessary test for " + joinNames(tiers.Unproven)
	}
	if t.draft().MayCountTwice() {
		intro += "\n! The report's rows are in R too: strike out (" + t.key(keys.MarkUnmet) + ") those that you mark again."
	}
	return intro
}

func (t *Tab) summaryRow() splitview.Section {
	return splitview.SingleItem{
		State: func() (scoring.Item, splitview.Status) { return summaryItem(), t.status(!t.distributionKnown()) },
		Build: func() splitview.Entry {
			advice, verb := t.nextStep()
			shown := checklist.Row{Group: "Test inventory", Text: advice}
			if t.distributionKnown() && t.draft().Complete() {
				shown.Mark = checklist.Good
			}
			entry := t.entry(shown, func() []ui.KeyHandler { return t.summaryKeys(verb) })
			entry.Pane = t.drawSummary
			return entry
		},
	}
}

// nextStep says where the inventory stands, and what confirming does now.
func (t *Tab) nextStep() (advice, verb string) {
	d, confirm := t.draft(), t.key(keys.MarkMet)
	switch proposals := d.Proposals(); {
	case len(proposals) > 0:
		count := text.Count(inventory.CountTests(proposals), "cited test")
		return fmt.Sprintf("%s confirms the proposed tiers of %s.", confirm, count), "confirm all"
	case d.Open > 0:
		return fmt.Sprintf("%s to mark; %s goes to the first.", text.Count(d.Open, "test"), confirm), "go on"
	case t.distributionKnown():
		return "Every added test has its tier.", ""
	case t.searchJob != nil:
		return "Looking for the tests that the change added…", ""
	case t.found == nil && t.searchErr != nil:
		return "The added tests could not be looked for: " + t.searchErr.Error(), "try again"
	case len(d.Entries) == 0:
		advice = fmt.Sprintf("No added test was found. %s confirms that, and %s adds one.", confirm, t.key(keys.Add))
		return advice, "confirm"
	default:
		return fmt.Sprintf("%s confirms that these are all the added tests.", confirm), "confirm"
	}
}

func (t *Tab) summaryKeys(verb string) []ui.KeyHandler {
	const confirm = "confirm every proposed tier, and go to the first test that has none"
	return append([]ui.KeyHandler{
		{Intent: keys.MarkMet, Label: verb, Help: confirm, Do: t.afterTestsFound(t.confirmAll)},
		{Intent: keys.Confirm, Help: "the same", Do: t.afterTestsFound(t.confirmAll)},
		{Intent: keys.NextItem, Do: t.afterTestsFound(func() { t.stepFrom(-1) })},
		{
			Intent: keys.Add, Label: "add a test", Help: "add a test that was not found",
			Do: t.afterTestsFound(func() { t.Tab.Reveal(missedItem) }),
		},
	}, t.scroller.KeyHandlers()...)
}

func (t *Tab) drawSummary(size ui.Size) []string {
	inside := ui.InnerSize(size)
	width := inside.Width - 2
	rows := slices.Concat(t.proposalRows(width), t.figureRows(width), t.tierRows(width))
	visible := ui.Indent(t.scroller.VisibleRows(rows, inside.Height))
	return ui.Box{
		Title:  theme.Bold.Render("Robustness R and distribution D"),
		Corner: theme.Dim.Render(t.scroller.Position()),
		Rows:   visible,
	}.Draw(size)
}

func (t *Tab) proposalRows(width int) []string {
	var rows []string
	for _, r := range t.draft().Proposals() {
		test := theme.Warn.Render(ui.Fit(tierLabel(r), 11)) + ui.Sanitize(r.Name)
		check := theme.Dim.Render(ui.Sanitize(string(r.CitedBy[0])))
		rows = append(rows, ui.Justify(test, check, width))
	}
	if len(rows) == 0 {
		return nil
	}
	return append(rows, "")
}

func (t *Tab) figureRows(width int) []string {
	d := t.draft()
	scores := d.PartialResult()
	tiers := scores.Distribution
	if !t.draft().Complete() && tiers.Total() == 0 {
		return nil
	}
	var rows []string
	line := func(label, value string, style theme.Style) {
		rows = append(rows, ui.WrapHanging(theme.Dim.Render(ui.Fit(label, 14)), value, width, style)...)
	}
	share := func(tier scoring.Tier, count, percent int) {
		line(string(tier), fmt.Sprintf("%s, %d%%", text.Count(count, "test"), percent), theme.Plain)
	}
	if necessary, secondary, nice := tiers.Percents(); tiers.Total() > 0 {
		share(scoring.Necessary, tiers.Necessary, necessary)
		share(scoring.Secondary, tiers.Secondary, secondary)
		share(scoring.NiceToHave, tiers.Nice, nice)
	}
	if d.Open > 0 {
		line("Open", text.Count(d.Open, "test")+", in none of these figures", theme.Warn)
	}
	line("R", scores.Robustness.String(), theme.Bold)
	line("Shape", tiers.Shape(), theme.Bold)
	if len(tiers.Unproven) > 0 {
		line("! Unproven", "no Necessary test for "+joinNames(tiers.Unproven), theme.Warn)
	}
	return append(rows, "")
}

func (t *Tab) tierRows(width int) []string {
	var rows []string
	line := func(keys, meaning string) {
		rows = append(rows, ui.WrapHanging(theme.Title.Render(ui.Fit(keys, 7)), meaning, width, theme.Plain)...)
	}
	line(t.key(keys.Necessary), "Necessary: a P0 criterion's main success path, or what that depends on")
	line(t.key(keys.Secondary), "Secondary: any other test of an AC or a valid addition")
	line(t.key(keys.HighWorth)+" "+t.key(keys.MedWorth)+" "+t.key(keys.LowWorth),
		"Nice-to-have that serves no requirement: adds 1, 1/2 or 1/4 to R")
	line(t.key(keys.MarkNeither), "Nice-to-have that only repeats an e2e: adds nothing")
	line(t.key(keys.PickGroup)+" "+t.key(keys.PickFile),
		"pick a test's group (again: the one around it), or its file, to mark together")
	return rows
}
