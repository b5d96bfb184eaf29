package report

import (
	"github.com/specjudge/specjudge/scoring"
)

// A gapGroup with no name holds the gaps that move Final.
type gapGroup struct {
	Name  string
	Items []gapItem
}

type gapItem struct {
	// Rank runs on through the groups.
	Rank               int
	Name, Problem, Fix phrase
	// Check is set when the gap is an UNMET check, and Gain when that has weight.
	Check scoring.CheckRef
	Gain  scoring.Score
	// Worth is Gain in words, and Place cites the near miss or else the line of the spec.
	Worth, Place phrase

	span scoring.Span
	// gate is set when the gap is a red gate.
	gate scoring.GateName
}

func (d *document) addGaps() {
	rank := 0
	group := func(name string, gaps []gapItem) {
		for i := range gaps {
			rank++
			gaps[i].Rank = rank
		}
		if len(gaps) > 0 {
			d.Gaps = append(d.Gaps, gapGroup{name, gaps})
		}
	}
	var ranked, roadmap []gapItem
	for _, gap := range d.Result.Gaps {
		item := d.checkGap(gap.Check)
		item.Gain, item.Worth = gap.Gain, literal("+%s", gap.Gain)
		if gap.Gain.Rounded().Compare(scoring.Fraction(0, 1)) == 0 {
			item.Worth = literal("under +0.01")
		}
		ranked = append(ranked, item)
	}
	for _, ref := range d.Result.RoadmapGaps {
		roadmap = append(roadmap, d.checkGap(ref))
	}
	group("", ranked)
	group("Framework (respect and extract)", d.frameworkGaps())
	group("Harness (ensure implemented)", d.harnessGaps())
	group("Roadmap readiness (weight 0, informational)", roadmap)
	d.NoGaps = "None."
	if d.Draft != "" {
		d.NoGaps = "None among the checks judged so far."
	}
}

func (d *document) checkGap(ref scoring.CheckRef) gapItem {
	check, _ := d.Evaluation.Check(ref)
	judgement := d.Evaluation.Checks[ref]
	fix := prose(judgement.Fix).or("no fix recorded")
	gap := gapItem{Check: ref, Name: d.name(ref.Requirement()), Problem: checkText(check), Fix: fix}
	if len(judgement.Citations) > 0 {
		return d.placed(gap, judgement.Citations[0].Span)
	}
	if inSpec, known := d.specPlace(ref); known {
		return d.placed(gap, inSpec)
	}
	return gap
}

func (d *document) placed(gap gapItem, span scoring.Span) gapItem {
	gap.span, gap.Place = span, d.cite(scoring.Citation{Span: span})
	return gap
}

func (d *document) frameworkGaps() []gapItem {
	var gaps []gapItem
	for _, category := range d.Categories {
		if judgement := d.Evaluation.Categories[category.ID]; judgement.Verdict == scoring.Missed {
			problem := concat(literal("missed: "), category.Name, user(judgement.Reason).between(" (", ")"))
			gaps = append(gaps, gapItem{Name: user(category.ID.Item()), Problem: problem,
				Fix: literal("cover it in the derived spec")})
		}
	}
	for _, trace := range d.Traces {
		fix := literal("remove it, or add it to the PRD")
		if trace.standing == scoring.ScopePartial {
			fix = literal("build it, or drop it from the plan")
		}
		if trace.standing != scoring.ScopePass {
			gap := gapItem{Name: literal("Scope"),
				Problem: concat(literal("%s: ", trace.Verdict), trace.Behaviour), Fix: fix}
			if len(trace.Evidence.Citations) > 0 {
				gap = d.placed(gap, trace.Evidence.Citations[0][0].citation.Span)
			}
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

func (d *document) harnessGaps() []gapItem {
	var gaps []gapItem
	for _, name := range d.redGates() {
		gate := d.Evaluation.Gates[name]
		failure := literal("the gate is red")
		if gate.Run != nil && !gate.StillRed {
			failure = concat(code(gate.Run.Command), literal(" exits with %d", gate.Run.ExitCode))
		}
		gaps = append(gaps, gapItem{gate: name, Name: user(name.Item()), Problem: failure,
			Fix: literal("make it pass; a red gate halves Final")})
	}
	for _, addition := range d.Additions {
		for _, check := range addition.Tests {
			if d.Evaluation.Checks[check.Ref].Verdict == scoring.Unmet {
				gaps = append(gaps, d.checkGap(check.Ref))
			}
		}
	}
	for _, story := range d.Result.Distribution.Unproven {
		gaps = append(gaps, gapItem{
			Name:    user(story),
			Problem: literal("a P0 story with no Necessary test"),
			Fix:     literal("test its main success path"),
		})
	}
	return gaps
}
