package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// harness is the half of the report that grades the tests.
type harness struct {
	Completeness, Robustness figure
	// HarnessSum is "12/16 = 0.75".
	HarnessSum          string
	ExtraTests          []extraTestRow
	Tiers               []tierRow
	Total               tierRow
	Shape, OlderTests   phrase
	Distribution, Gates string
}

type extraTestRow struct {
	ID           scoring.TestID
	Name         phrase
	Level, Value string
	Evidence     evidence
}

type tierRow struct {
	Name, Count, Percent string
	Evidence             evidence
}

func (d *document) addHarness() {
	e, result := d.Evaluation, d.Result
	d.Completeness = figureOf(result.Harness.Score(), result.Harness.Open > 0)
	d.HarnessSum = tallyText(result.Harness.Tally)
	d.Robustness = figureOf(result.Robustness, true)

	const representatives = 3
	examples := map[scoring.Tier][]scoring.Citation{}
	cited := e.CitedTests()
	for _, test := range e.Inventory.Tests {
		if test.Count == 0 || !test.Settled(cited[test.ID]) {
			continue
		}
		var place []scoring.Citation
		if test.Span.Path != "" {
			place = []scoring.Citation{{Span: test.Span}}
		}
		if len(examples[test.Tier]) < representatives {
			examples[test.Tier] = append(examples[test.Tier], place...)
		}
		if test.Worth == "" {
			continue
		}
		row := extraTestRow{
			ID: test.ID, Name: user(test.Name), Level: cmp.Or(string(test.Level), nothing),
			Value: string(test.Worth), Evidence: d.evidence(place),
		}
		if test.Count > 1 {
			row.Value += fmt.Sprint(" × ", test.Count)
		}
		d.ExtraTests = append(d.ExtraTests, row)
	}
	d.addDistribution(examples)

	var gates []string
	for _, name := range scoring.GateNames() {
		gates = append(gates, string(name)+" "+gateMark(result.Gates[name]))
	}
	d.Gates = strings.Join(gates, " · ")
}

func (d *document) addDistribution(examples map[scoring.Tier][]scoring.Citation) {
	distribution := d.Result.Distribution
	tier := func(name string, count, percent int, examples []scoring.Citation) tierRow {
		row := tierRow{name, fmt.Sprint(count), fmt.Sprint(percent, "%"), d.evidence(examples)}
		switch {
		case !distribution.Known:
			row.Count, row.Percent = notScored, nothing
		case distribution.Total() == 0:
			row.Percent = "n/a"
		}
		return row
	}
	necessary, secondary, nice := distribution.Percents()
	d.Tiers = []tierRow{
		tier("Necessary (P0 primary happy path)", distribution.Necessary, necessary, examples[scoring.Necessary]),
		tier("Secondary (important)", distribution.Secondary, secondary, examples[scoring.Secondary]),
		tier("Nice-to-have", distribution.Nice, nice, examples[scoring.NiceToHave]),
	}
	d.Total = tier("Total feature tests", distribution.Total(), 100, nil)
	unproven := list(distribution.Unproven, user).between("no Necessary test for P0 story ", "")
	d.Shape = join("; ", literal("%s", distribution.Shape()), unproven)
	d.OlderTests = list(d.Evaluation.Inventory.Older, func(older scoring.OlderTests) phrase {
		return concat(literal("%d in ", older.Count), code(older.Path))
	}).or("none")
	d.Distribution = fmt.Sprintf("Necessary %d%% / Secondary %d%% / Nice-to-have %d%% (%s)", necessary, secondary, nice,
		text.Count(distribution.Total(), "test"))
	switch {
	case !distribution.Known:
		d.Shape, d.Distribution = literal(notScored), notScored
	case distribution.Total() == 0:
		d.Distribution = "n/a (0 tests)"
	}
	if !d.Evaluation.Inventory.Taken {
		d.OlderTests = literal(notScored)
	}
}

func gateMark(state scoring.GateState) string {
	switch state {
	case scoring.GatePass:
		return "✓"
	case scoring.GateFail:
		return "✗"
	case scoring.GateNotRun:
		return "not-run"
	default:
		return notScored
	}
}
