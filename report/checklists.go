package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/scoring"
)

type checklists struct {
	Stories               []storyRow
	Implementation, Tests []checkRow
	// Additions are the built, valid additions, which have only T-checks.
	Additions  []criterionRow
	PerI, PerT phrase
}

type storyRow struct {
	ID, Title, Name  phrase
	Priority, Weight string
	Score            figure
	// Counted is the score, or a dash for a story with no weight.
	Counted string
	ACs     []criterionRow
}

type criterionRow struct {
	Ref                       scoring.Requirement
	Name, Label, Text, Waiver phrase
	I, T                      string
	Score                     figure
	Implementation, Tests     []checkRow
}

type checkRow struct {
	Ref scoring.CheckRef
	// Check is the id and the text: "T2. The end date is asserted".
	Requirement, Check, Text, Fix, Note phrase
	Source, Level, Verdict              string
	Evidence                            evidence
}

func (d *document) addChecklists() {
	var perI, perT []phrase
	add := func(row criterionRow) {
		d.Implementation = append(d.Implementation, row.Implementation...)
		d.Tests = append(d.Tests, row.Tests...)
		if row.I != "" {
			perI = append(perI, concat(row.Name, literal(" = %s", row.I)))
		}
		perT = append(perT, concat(row.Name, literal(" = %s", row.T)))
	}
	for s, story := range d.Evaluation.JudgedStories() {
		row := newStoryRow(d.Result.Stories[s])
		for a, ac := range story.ACs {
			scored := d.Result.Stories[s].ACs[a]
			criterion := d.criterionRow(story.ID.Requirement(ac.ID), ac.Text, ac.Checks)
			criterion.Label, criterion.Waiver = user(ac.Label), user(ac.Waiver)
			criterion.Score = figureOf(scored.Score, true)
			criterion.I, criterion.T = tallyText(scored.I), "waived"
			if scored.T.Total > 0 {
				criterion.T = tallyText(scored.T)
			}
			row.ACs = append(row.ACs, criterion)
			add(criterion)
		}
		d.Stories = append(d.Stories, row)
	}
	for _, addition := range d.Evaluation.Ledger {
		if addition.Sanctioned() {
			criterion := d.criterionRow(addition.ID.Requirement(), addition.Text, addition.Checks)
			criterion.T = tallyText(d.tally(criterion.Tests))
			d.Additions = append(d.Additions, criterion)
			add(criterion)
		}
	}
	d.PerI, d.PerT = join(" · ", perI...), join(" · ", perT...)
}

func newStoryRow(story scoring.StoryResult) storyRow {
	row := storyRow{
		ID: user(story.ID), Title: user(story.Title), Name: join(". ", user(story.ID), user(story.Title)),
		Priority: string(story.Priority), Weight: fmt.Sprint(story.Priority.Weight()), Score: figureOf(story.Score, true),
	}
	row.Counted = row.Score.String()
	if story.Priority.Weight() == 0 {
		row.Weight, row.Counted = "0 (excluded)", nothing
	}
	if story.Assumed {
		row.Priority += " ASSUMED"
	}
	return row
}

func (d *document) criterionRow(requirement scoring.Requirement, text string, checks []scoring.Check) criterionRow {
	row := criterionRow{Ref: requirement, Name: d.name(requirement), Text: prose(text)}
	for _, check := range checks {
		checkRow := d.checkRow(requirement, check)
		if check.ID.IsTest() {
			row.Tests = append(row.Tests, checkRow)
		} else {
			row.Implementation = append(row.Implementation, checkRow)
		}
	}
	return row
}

func (d *document) checkRow(requirement scoring.Requirement, check scoring.Check) checkRow {
	ref := requirement.Check(check.ID)
	judgement := d.Evaluation.Checks[ref]
	row := checkRow{
		Ref: ref, Requirement: d.name(requirement), Check: checkText(check), Text: prose(check.Text),
		Fix: user(judgement.Fix), Note: user(judgement.Note),
		Source: "PRD", Level: cmp.Or(string(check.Level), nothing), Verdict: cmp.Or(string(judgement.Verdict), notScored),
	}
	if requirement.Story() == "" {
		row.Source = "valid add"
	}
	remarks := []phrase{searched(judgement.Searches, judgement.Searched), labelled("Fix", row.Fix),
		labelled("Note", row.Note)}
	if judgement.Borderline {
		remarks = append(remarks, label("Borderline"))
	}
	if claim := judgement.Claim; claim != nil && judgement.Verdict == scoring.Open {
		remarks = append(remarks, labelled("To confirm", d.claimText(*claim)))
	}
	row.Evidence = d.evidence(judgement.Citations, remarks...)
	return row
}

func (d *document) claimText(claim scoring.Claim) phrase {
	if origin := d.Evaluation.Origin; review.Is(d.Evaluation) {
		return join("; ", concat(user(origin.Import.By), literal(" says %s", claim.Verdict)), user(claim.Doubt))
	}
	if strings.HasPrefix(claim.Doubt, string(claim.Verdict)) {
		return user(claim.Doubt)
	}
	return join("; ", literal("%s before", claim.Verdict), user(claim.Doubt))
}

func checkText(check scoring.Check) phrase { return join(". ", user(check.ID), prose(check.Text)) }

func (d *document) tally(rows []checkRow) scoring.Tally {
	tally := scoring.Tally{Total: len(rows)}
	for _, row := range rows {
		switch d.Evaluation.Checks[row.Ref].Verdict {
		case scoring.Met:
			tally.Met++
		case scoring.Open:
			tally.Open++
		default:
		}
	}
	return tally
}

// tallyText is "2/3 = 0.67".
func tallyText(tally scoring.Tally) string {
	if score := tally.Score(); score.Known() {
		return fmt.Sprintf("%d/%d = %s", tally.Met, tally.Total, score)
	}
	return figureOf(scoring.Score{}, tally.Open > 0).String()
}
