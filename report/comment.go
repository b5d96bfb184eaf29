package report

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// maxComment is GitHub's limit on a comment, in characters. Counting bytes keeps within it.
const maxComment = 65_536

// Comment writes a pull request's comment or a job's summary: the scores, the change since the last
// round, and as many of the ranked gaps as fit. Users' text in it mentions nobody and links nothing.
func Comment(e *scoring.Evaluation, options Options) ([]byte, error) {
	d := newDocument(e, options)
	var out strings.Builder
	fmt.Fprintf(&out, "## specjudge: %s\n\n", inert(d.Feature.Plain()))
	items := []phrase{
		labelled("Final", literal("%s", d.Grade)),
		labelled("Next", literal("%s", d.Next)),
		labelled("Since the last round", d.sinceLastRound()),
		labelled("Checks", literal("%s; %s", d.Framework, d.Harness)),
		labelled("Evidence", literal("%s", d.Tested)),
		labelled("Judged", concat(code(e.Subject.Range()), literal(" by "), inert(e.Judge))),
	}
	for _, item := range items {
		if len(item) > 0 {
			fmt.Fprintf(&out, "- %s\n", item)
		}
	}
	d.writeStoryScores(&out)
	d.writeGaps(&out)
	return []byte(out.String()), nil
}

func (d *document) sinceLastRound() phrase {
	round := d.Evaluation.Origin.Round
	if round == nil {
		return nil
	}
	few := func(what string, entries []scoring.CheckEntry) phrase {
		if len(entries) == 0 {
			return nil
		}
		var refs []string
		for _, entry := range entries {
			refs = append(refs, string(entry.Ref))
		}
		return concat(literal("%d %s (", len(entries), what), inert(text.ListFew(refs)), literal(")"))
	}
	var was phrase
	if earlier := earlierFinal(d.Evaluation); earlier.Known() {
		was = literal("Final was %s", earlier)
	}
	c := claimsOf(d.Evaluation)
	changes := join(", ", few("fixed", c.nowMet), few("regressed", c.nowUnmet), few("still unmet", c.stillUnmet),
		few("to judge again", c.waiting))
	return join("; ", was, changes.or("no verdict changed"))
}

// earlierFinal scores the verdicts that came from the round before. It is unknown if that round was
// unfinished or had another checklist.
func earlierFinal(e *scoring.Evaluation) scoring.Score {
	if e.Origin.Round.Baseline != e.Baseline.Digest() {
		return scoring.Score{}
	}
	earlier := e.Clone()
	for ref, judgement := range e.Checks {
		switch {
		case judgement.Carried:
		case judgement.Claim != nil:
			earlier.Checks[ref] = scoring.Judgement{Verdict: judgement.Claim.Verdict}
		default:
			delete(earlier.Checks, ref)
		}
	}
	return earlier.Result().Final
}

func (d *document) writeStoryScores(out *strings.Builder) {
	const most = 20
	if !d.Several {
		return
	}
	out.WriteString("\n| Story | Priority | Score |\n| --- | --- | --- |\n")
	for _, story := range d.Stories[:min(most, len(d.Stories))] {
		out.WriteString(markdownRow(inert(story.Name.Plain()), story.Priority, story.Score) + "\n")
	}
	if len(d.Stories) > most {
		fmt.Fprintf(out, "\nThe full report has %s.\n", text.Count(len(d.Stories)-most, "more story"))
	}
}

func (d *document) writeGaps(out *strings.Builder) {
	const roomForLastLine = 200
	leftOut := 0
	for _, group := range d.Gaps {
		heading := "\n### Gaps, by what each would add to Final\n\n"
		if group.Name != "" {
			heading = "\n### " + group.Name + "\n\n"
		}
		for _, gap := range group.Items {
			line := heading + fmt.Sprintf("%d. %s\n", gap.Rank, gap.inertLine())
			if leftOut > 0 || out.Len()+len(line) > maxComment-roomForLastLine {
				leftOut++
				continue
			}
			out.WriteString(line)
			heading = ""
		}
	}
	switch {
	case leftOut > 0:
		fmt.Fprintf(out, "\nFor lack of room this leaves out %s; the full report lists them all.\n",
			text.Count(leftOut, "gap"))
	case len(d.Gaps) == 0:
		fmt.Fprintf(out, "\nGaps: %s\n", d.NoGaps)
	}
}

func (g gapItem) inertLine() phrase {
	line := concat(inert(g.Name.Plain()), literal(" — "), inert(g.Problem.Plain()), g.Place.between(" (", ")"))
	return concat(line, literal(" → "), inert(g.Fix.Plain()), g.Worth.between(" (", ")"))
}
