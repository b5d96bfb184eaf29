package mutate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/mutate/mutant"
	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A ranking is the changes that would make a T-check's proposition false, likeliest first.
type ranking struct {
	// best are about what the check's words name. The test must notice one of them.
	best []scoring.Mutant
	// stores drop a write. The test of an outcome must also notice one of these.
	stores []scoring.Mutant
	// everywhere is set if best is one change in several places, and the test must notice each.
	everywhere bool
	// traced is set if the lines are those of the scope list, which no judge cited as deciding.
	traced bool
}

// A candidate is a change, with how well it suits a check.
type candidate struct {
	mutant.Change
	// owner is the text of the I-check that cites the line, and affinity how well that fits the T-check.
	owner    similarity.Stems
	affinity float64
	score    float64
}

// nearBest is the share of the best score that a change needs. Below it a change is about something else,
// and a test that noticed it would prove nothing of this check.
const nearBest = 0.55

func (c *code) rank(e *scoring.Evaluation, ref scoring.CheckRef) ranking {
	check, _ := e.Check(ref)
	entries := e.Implementation(ref)
	var candidates []candidate
	for i, affinity := range affinities(check, entries) {
		owner := stems(entries[i].Text)
		for _, citation := range inHead(entries[i].Judgement.Citations) {
			for _, change := range c.changesIn(citation.Span) {
				candidates = append(candidates, candidate{Change: change, owner: owner, affinity: affinity})
			}
		}
	}
	if wordings := onlyWordings(candidates); len(wordings) > 0 && aboutWording().MatchString(check.Text) {
		candidates = wordings
	}
	sortCandidates(candidates, e, ref)
	r := ranking{best: nearTheBest(candidates), traced: len(entries) > 0 && entries[0].Ref == ""}
	if check.Level == scoring.Outcome {
		r.stores = nearTheBest(slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !c.Stores }))
	}
	if len(r.best) > 0 && quantifier().MatchString(check.Text) {
		if twins := twinsOf(r.best[0], r.best); len(twins) > 1 {
			return ranking{best: twins, everywhere: true}
		}
	}
	return r
}

var (
	quantifier   = text.Pattern(`(?i)\b(?:every|each|cada|chaque)\b`)
	aboutWording = text.Pattern(`(?i)\b(?:error|exception|failure|refusal)(?:'s)? (?:message|text)|` +
		`\b(?:message|wording|text) of\b`)
)

// onlyWordings keeps the changes that leave an error in place and alter what it says.
func onlyWordings(candidates []candidate) []candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !c.Rewords })
}

// twinsOf keeps the changes that are the same as one, in whatever place.
func twinsOf(one scoring.Mutant, all []scoring.Mutant) []scoring.Mutant {
	return slices.DeleteFunc(slices.Clone(all), func(m scoring.Mutant) bool { return m.Change() != one.Change() })
}

// chosen ranks the changes to the lines that a judge picked, or gives the one that they typed.
func (c *code) chosen(e *scoring.Evaluation, ref scoring.CheckRef, choice Choice) (ranking, error) {
	lines := c.lines(choice.Path)
	switch {
	case choice.Base || choice.Last > len(lines):
		return ranking{}, fmt.Errorf("%s is no line of the judged version; name the file from the repository's root",
			choice)
	case c.isTest(choice.Path, choice.First):
		return ranking{}, fmt.Errorf("%s is a line of a test; pick one of the code that it tests", choice)
	case choice.After == nil:
		var candidates []candidate
		for _, change := range c.parsed(choice.Path).Changes(choice.First, choice.Last) {
			change.Chosen = true
			candidates = append(candidates, candidate{Change: change, affinity: 1})
		}
		sortCandidates(candidates, e, ref)
		return ranking{best: nearTheBest(candidates)}, nil
	}
	m := scoring.Mutant{Path: choice.Path, Line: choice.First, Before: lines[choice.First-1], Chosen: true}
	if after := strings.TrimSpace(*choice.After); after != "" {
		m.After = m.Before[:len(m.Before)-len(strings.TrimLeft(m.Before, " \t"))] + after
	}
	if strings.TrimSpace(m.After) == strings.TrimSpace(m.Before) || strings.ContainsAny(m.After, "\r\n") {
		return ranking{}, fmt.Errorf("the change must be one line, and differ from %s", m.Span())
	}
	return ranking{best: []scoring.Mutant{m}}, nil
}

// changesIn lists the changes to cited code. A citation of only the head of a function stands for its body.
func (c *code) changesIn(span scoring.Span) []mutant.Change {
	if c.subject.Kind(span.Path) != scoring.CodeFile || prose().MatchString(span.Path) {
		return nil
	}
	file := c.parsed(span.Path)
	changes := file.Changes(span.First, span.Last)
	for node := range file.Outline().Around(span.Last, span.Last) {
		if len(changes) == 0 && node.Doc >= span.First-1 {
			return file.Changes(node.First, node.Last)
		}
	}
	return changes
}

var prose = text.Pattern(`(?i)\.(?:md|markdown|rst|txt|adoc)$`)

// affinities says, from 0 to 1, how well each I-check fits a T-check. Words that all of them have count least.
func affinities(check scoring.Check, entries []scoring.CheckEntry) []float64 {
	texts := make([]similarity.Stems, len(entries))
	for i, entry := range entries {
		texts[i] = stems(entry.Text)
	}
	wanted := weigh(stems(check.Text), texts)
	fits := make([]float64, len(entries))
	best := 0.0
	for i := range entries {
		fits[i] = wanted.in(texts[i])
		best = max(best, fits[i])
	}
	for i := range fits {
		fits[i] = (fits[i] + 0.5) / (best + 0.5)
	}
	return fits
}

// sortCandidates scores each change by the words that it shares with the T-check, and less by those that it
// shares with its I-check and with the cited test.
func sortCandidates(candidates []candidate, e *scoring.Evaluation, ref scoring.CheckRef) {
	var lines []similarity.Stems
	seen := map[scoring.Span]bool{}
	for _, c := range candidates {
		if !seen[c.Span()] {
			seen[c.Span()] = true
			lines = append(lines, stems(c.Before))
		}
	}
	var testText strings.Builder
	for _, citation := range e.Checks[ref].Citations {
		testText.WriteString(citation.Text + "\n")
	}
	check, _ := e.Check(ref)
	others := otherCriteria(e, ref)
	wanted, tested := weigh(stems(check.Text), lines).discounted(others), weigh(stems(testText.String()), lines)
	for i := range candidates {
		c := &candidates[i]
		subject := stems(c.Subject)
		// A long line has more words to match by chance.
		focus := 1 / math.Sqrt(max(1, float64(len(subject))/3))
		named := wanted.in(subject) + 0.4*weigh(c.owner, lines).discounted(others).in(subject)
		fit := focus*(named+0.25*min(2, tested.in(subject))) + 0.25*wanted.in(stems(c.Context))
		c.score = c.Weight * c.affinity * (0.6 + fit)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
}

// otherCriteria gives the words of the story's other criteria. Those that many have do not pick a line.
func otherCriteria(e *scoring.Evaluation, ref scoring.CheckRef) []similarity.Stems {
	const enough = 20
	story, _ := e.Baseline.Story(ref.Requirement().Story())
	var others []similarity.Stems
	for _, ac := range story.ACs[:min(len(story.ACs), enough)] {
		if story.ID.Requirement(ac.ID) != ref.Requirement() {
			others = append(others, stems(ac.Text))
		}
	}
	return others
}

// nearTheBest keeps the sorted candidates that score nearly as well as the first. Each line's best comes
// before any line's second, since a test that does not reach a line notices no change to it.
func nearTheBest(candidates []candidate) []scoring.Mutant {
	var firsts, others []scoring.Mutant
	for _, c := range candidates {
		onItsLine := func(m scoring.Mutant) bool { return m.Span() == c.Span() }
		isSame := func(m scoring.Mutant) bool { return onItsLine(m) && m.After == c.After }
		switch {
		case c.score < nearBest*candidates[0].score:
			return append(firsts, others...)
		case !slices.ContainsFunc(firsts, onItsLine):
			firsts = append(firsts, c.Mutant)
		case c.Drops:
			// A test may notice that the line is gone, and still not look at the value that it was asked about.
		case !slices.ContainsFunc(firsts, isSame) && !slices.ContainsFunc(others, isSame):
			others = append(others, c.Mutant)
		}
	}
	return append(firsts, others...)
}
