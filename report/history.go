package report

import (
	"slices"

	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// claims sorts the checks that had a verdict before by what became of it.
type claims struct {
	stillMet, stillUnmet, nowMet, nowUnmet, waiting, carried []scoring.CheckEntry
}

func claimsOf(e *scoring.Evaluation) claims {
	var c claims
	blind := spotcheck.Of(e).Blind()
	for entry := range e.AllChecks() {
		j := entry.Judgement
		if !blind {
			j.Claim = spotcheck.ClaimOn(e, entry.Ref)
		}
		switch {
		case j.Carried && j.Verdict == scoring.Met:
			c.carried = append(c.carried, entry)
		case j.Claim == nil:
		case j.Verdict == scoring.Open:
			c.waiting = append(c.waiting, entry)
		case j.Verdict == scoring.Met && j.Claim.Verdict == scoring.Met:
			c.stillMet = append(c.stillMet, entry)
		case j.Verdict == scoring.Met:
			c.nowMet = append(c.nowMet, entry)
		case j.Claim.Verdict == scoring.Met:
			c.nowUnmet = append(c.nowUnmet, entry)
		default:
			c.stillUnmet = append(c.stillUnmet, entry)
		}
	}
	return c
}

// counted is "**Fixed**: 2 (S1.AC1.I2, S1.AC1.T1)".
func counted(name string, entries []scoring.CheckEntry) phrase {
	refs := list(entries, func(entry scoring.CheckEntry) phrase { return user(entry.Ref) })
	return labelled(name, concat(literal("%d", len(entries)), refs.between(" (", ")")))
}

func (d *document) roundSection() section {
	round := d.Evaluation.Origin.Round
	if round == nil {
		return section{}
	}
	c := claimsOf(d.Evaluation)
	return section{
		Heading: "Since the earlier round",
		Intro: concat(literal("This is round %d.", round.Number),
			code(round.Head.Short()).between(" The one before judged ", ".")),
		Items: []phrase{
			counted("Fixed", c.nowMet),
			counted("Regressed", c.nowUnmet),
			counted("Still UNMET", c.stillUnmet),
			counted("Judged again and still MET", c.stillMet),
			counted("Carried without a new look", c.carried),
			counted("Awaiting confirmation", c.waiting),
			labelled("Specs changed since", list(round.ChangedSpecs, code)),
			labelled("Additions not carried, as their lines changed; E counts only those entered again",
				list(round.LeftOut, code)),
			labelled("Required findings in earlier rounds",
				list(round.Required, func(n int) phrase { return literal("%d", n) })),
		},
	}
}

func (d *document) importSection() section {
	origin := d.Evaluation.Origin
	if origin.Import == nil {
		return section{}
	}
	s := section{Heading: "Imported claims", Items: []phrase{
		labelled("Report", join(", by ", code(origin.Import.Report), user(origin.Import.By))),
	}}
	// In a later round the claims are those of the round before.
	if c := claimsOf(d.Evaluation); origin.Round == nil && origin.Import.Reviewed {
		s.Items = append(s.Items,
			labelled("Confirmed", literal("%d", len(c.stillMet)+len(c.stillUnmet))),
			counted("Overturned", slices.Concat(c.nowUnmet, c.nowMet)),
			labelled("Awaiting review", literal("%d", len(c.waiting))))
	} else if origin.Round == nil {
		s.Intro = literal("The verdicts are the report's own, and nobody has reviewed them.")
	}
	for _, note := range origin.Import.Notes {
		s.Items = append(s.Items, labelled("Note", user(note)))
	}
	return s
}

func (d *document) consensusSection() section {
	consensus := d.Evaluation.Origin.Consensus
	if consensus == nil {
		return section{}
	}
	s := section{Heading: "Consensus", Items: []phrase{
		labelled("Majority of",
			join(": ", literal("%s", text.Count(len(consensus.Judges), "pass")), list(consensus.Judges, user))),
	}}
	for _, ref := range consensus.Splits {
		if check, found := d.Evaluation.Check(ref); found {
			entry := scoring.CheckEntry{Check: check, Ref: ref, Judgement: d.Evaluation.Checks[ref]}
			s.Items = append(s.Items, labelled("Split", checkItem(entry)))
		}
	}
	return s
}
