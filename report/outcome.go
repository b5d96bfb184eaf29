package report

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// outcome is the result, the verdict on it, and what is left to do.
type outcome struct {
	Final figure
	Band  scoring.Band
	// Metrics are the dimensions that are reported beside Final.
	Dimensions, Metrics         []dimensionRow
	Verdict, Framework, Harness string
	Gaps                        []gapGroup
	// NoGaps stands in for an empty list of gaps.
	NoGaps  string
	Roadmap phrase
}

type dimensionRow struct {
	Name, Subject string
	Value         phrase
}

func (d *document) addOutcome() {
	result := d.Result
	d.Final, d.Band = figureOf(result.Final, result.Checks.Open > 0), result.Final.Band()
	final := literal("%s", d.Final)
	if d.Draft != "" {
		final = literal("%s (DRAFT: range %s)", notScored, rangeText(result.Range))
	}
	elicitation := fmt.Sprintf("%s / %s / %s", d.Recall, d.Precision, d.Justified)
	if d.Recall == d.Precision && !d.Recall.Value.Known() && d.Recall.words != "n/a" {
		elicitation = d.Recall.words
	}
	d.Metrics = []dimensionRow{
		{"Elicitation E (recall / precision / justified)", "framework", literal("%s", elicitation)},
		{"Scope Adherence S", "framework", literal("%s", d.Scope)},
		{"Harness completeness (T over sanctioned set)", "harness", literal("%s", d.completenessInWords())},
		{"Engineering Gates G", "harness", literal("%s", d.Gates)},
		{"Robustness Index R", "harness", literal("%s", d.Robustness)},
		{"Test Distribution D", "harness", literal("%s", d.Distribution)},
	}
	d.Dimensions = []dimensionRow{{"Story_score / Final (PRD fidelity)", "framework+harness", final}}
	d.Dimensions = append(d.Dimensions, d.Metrics...)
	if len(d.redGates()) > 0 {
		adjusted := figureOf(result.Adjusted, d.Draft != "")
		d.Dimensions = append(d.Dimensions,
			dimensionRow{"Adjusted Final (only if a gate is ✗)", nothing, literal("%s", adjusted)})
	}
	splits := literal("n/a — a single pass")
	if consensus := d.Evaluation.Origin.Consensus; consensus != nil {
		splits = list(consensus.Splits, user).or("none")
	}
	d.Dimensions = append(d.Dimensions, dimensionRow{"k=3 disagreements", nothing, splits})
	d.addVerdict()
	d.addGaps()
	d.addRoadmap()
}

func (d *document) completenessInWords() string {
	if !d.Completeness.Value.Known() {
		return d.Completeness.String()
	}
	h := d.Result.Harness
	return fmt.Sprintf("%s (%d/%d T-checks; %d/%d requirements have a MET T-check)", d.Completeness, h.Met, h.Total,
		h.Tested, h.Requirements)
}

func (d *document) redGates() []scoring.GateName {
	notRed := func(name scoring.GateName) bool { return d.Result.Gates[name] != scoring.GateFail }
	return slices.DeleteFunc(scoring.GateNames(), notRed)
}

func (d *document) addVerdict() {
	result := d.Result
	checks := result.Checks
	switch {
	case d.Draft != "":
		d.Verdict = "DRAFT, with " + text.Count(checks.Open, "check") + " open"
	case !result.Final.Known():
		d.Verdict = "n/a — no judged story has weight"
	default:
		d.Verdict = fmt.Sprintf("%s (%s), with %s", d.Band, d.Final, metOf(checks, "weighted check"))
	}
	if result.Adjusted.Known() {
		d.Verdict += fmt.Sprintf("; a red gate halves it to %s", result.Adjusted)
	}

	var implemented scoring.Tally
	for _, story := range result.Stories {
		for _, ac := range story.ACs {
			if story.Priority.Weight() > 0 {
				implemented.Met += ac.I.Met
				implemented.Open += ac.I.Open
				implemented.Total += ac.I.Total
			}
		}
	}
	d.Framework = metOf(implemented, "I-check") + "; "
	if result.Elicitation.Applies {
		d.Framework += fmt.Sprintf("recall %s, precision %s, scope %s", d.Recall, d.Precision, d.Scope)
	} else {
		d.Framework += "E and S are " + noDerivedSpec
	}
	d.Harness = metOf(result.Harness.Tally, "T-check") + "; " + d.gatesInWords()
}

// metOf is "3 of 5 I-checks MET and 1 open".
func metOf(tally scoring.Tally, noun string) string {
	words := fmt.Sprintf("%d of %s MET", tally.Met, text.Count(tally.Total, noun))
	if tally.Open > 0 {
		words += fmt.Sprintf(" and %d open", tally.Open)
	}
	return words
}

func (d *document) gatesInWords() string {
	byState := map[scoring.GateState][]scoring.GateName{}
	for _, name := range scoring.GateNames() {
		byState[d.Result.Gates[name]] = append(byState[d.Result.Gates[name]], name)
	}
	switch all := len(scoring.GateNames()); {
	case len(byState[scoring.GatePass]) == all:
		return "every gate passes"
	case len(byState[scoring.GateOpen]) == all:
		return "gates " + notScored
	}
	return join("; ",
		list(byState[scoring.GatePass], user).between("", " passed"),
		list(byState[scoring.GateFail], user).between("", " failed"),
		list(byState[scoring.GateNotRun], user).between("", " did not run"),
		list(byState[scoring.GateOpen], user).between("", " "+notScored),
	).Plain()
}

func (d *document) addRoadmap() {
	var stories []phrase
	for _, story := range d.Result.Stories {
		if story.Priority.Weight() > 0 {
			continue
		}
		readiness := literal(" (%s) %s", story.Priority, figureOf(story.Score, true))
		stories = append(stories, concat(user(story.ID), readiness))
	}
	d.Roadmap = join(" · ", stories...).or("none; every story has weight")
	if gaps := len(d.Result.RoadmapGaps); gaps > 0 {
		d.Roadmap = concat(d.Roadmap, literal("; %s, listed under Gaps", text.Count(gaps, "gap")))
	}
}
