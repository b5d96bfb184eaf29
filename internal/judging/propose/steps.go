package propose

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// keywords open the steps of a scenario, in English, Portuguese and Japanese.
const keywords = `given|when|while|where|if|then|and|but|dad[oa]s?|quando|enquanto|se|então|entao|e|mas` +
	`|前提|もし|ならば|かつ`

var (
	listMarker  = text.Pattern(`^(\s*)(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?`)
	boldKeyword = text.Pattern(`(?i)[,、]?\s*(?:\*\*|__)(` + keywords + `)[:：,]?(?:\*\*|__)[:：]?\s*`)
	openingWord = text.Pattern(`(?i)^(` + keywords + `)[:：,]?(?:\s+|$)`)
	opensThen   = text.Pattern(`(?i)^[*_]*(?:then|ent[aã]o)[*_:, ]`)
	opensGiven  = text.Pattern(`(?i)^[*_]*(?:given|dad[oa]s?)[*_:, ]`)
	// innerKeyword opens a further step in a sentence that began with one.
	innerKeyword = text.Pattern(`,? (?:THEN|Then|WHEN|When|ENTÃO|Então|QUANDO|Quando|então),? ` +
		`|, (?:then|when|quando) | then `)
	boldLead = text.Pattern(`^(?:\[[^\]]*\]\s*)?\*\*([^*]+)\*\*\s*(.*)`)
	// reviewNote matches a verdict or a cross-reference at the end of a line.
	reviewNote = text.Pattern(`\s*(?:→|->|—)\s*\*\*(?:MET|UNMET|PARTIAL|PASS|DONE)\b.*` +
		`|\s*[(\[_*]+(?:Requirements?|AC|FR|REQ)[-: ][^)\]]*[)\]_*]+\.?$`)
	// metaLine matches a line that is about the AC, and asks for nothing.
	metaLine = text.Pattern(`(?i)^(?:evidence|verif(?:y|ied by|ication)|command|notes?|rationale|why|source` +
		`|examples?|tests?|maps to|traces? to|covers|priority|status|requirements?|e\.g\.)\s*:`)
	// A capability of BMAD has an intent, and a success that says how to observe it.
	intentLabel  = text.Pattern(`(?i)^\*\*intent:?\*\*`)
	successLabel = text.Pattern(`(?i)^\*\*success:?\*\*:? *`)
	// qualifier opens a step that only limits the one before.
	qualifier    = text.Pattern(`^(?:UNTIL|UNLESS|EXCEPT|SO|BECAUSE) `)
	sentenceEnd  = text.Pattern(`[.;] +|。`)
	abbreviation = text.Pattern(`(?i)(?:\b(?:e\.g|i\.e|etc|vs|cf|ex|approx|incl|no)|\.\.)$`)
)

// A line is a step, a sentence or a list item, with its wrapped lines joined.
type line struct {
	text string
	// item is set for a list item, which may complete the line above.
	item bool
	// hasData is set when a fence or a table follows.
	hasData bool
}

func logicalLines(source string) []line {
	doc, err := markdown.Parse("", source)
	if err != nil {
		return nil
	}
	var lines []line
	var open []string
	flush := func() {
		if len(open) > 0 {
			lines[len(lines)-1].text = strings.Join(open, " ")
			open = nil
		}
	}
	for block := range doc.ByLine {
		switch {
		case len(lines) <= 1 && isFencedScenario(block):
			return logicalLines(strings.ReplaceAll(afterScenarioLine(block.Text), "`", "'"))
		case block.Kind == markdown.Fence || block.Kind == markdown.TableBlock:
			if len(lines) > 0 {
				lines[len(lines)-1].hasData = true
			}
		case len(open) > 0 && isWrappedLine(block):
			open = append(open, block.Text)
		default:
			flush()
			lines = append(lines, line{item: block.Kind == markdown.Item})
			open = []string{block.Text}
		}
	}
	flush()
	return lines
}

// remarksLabel opens a list that says how or why, and asks for nothing.
var remarksLabel = text.Pattern(`(?i)^\*\*(?:(?:implementation|technical)(?: notes| details)?|notes|rationale)[:*]+$`)

// withoutRemarks drops such a label and its items, unless the AC opens with it.
func withoutRemarks(lines []line) []line {
	var kept []line
	inRemarks := false
	for i, l := range lines {
		inRemarks = inRemarks && l.item || i > 0 && remarksLabel().MatchString(l.text)
		if !inRemarks {
			kept = append(kept, l)
		}
	}
	return kept
}

func isFencedScenario(block markdown.Block) bool {
	return block.Kind == markdown.Fence && openingWord().MatchString(strings.TrimSpace(afterScenarioLine(block.Text)))
}

func isWrappedLine(block markdown.Block) bool {
	if block.Kind != markdown.Paragraph || !block.Tight {
		return false
	}
	return !opensStep(block.Text) && !strings.HasPrefix(block.Text, "**")
}

// afterScenarioLine drops a first line such as "Scenario: Login".
func afterScenarioLine(s string) string {
	first, rest, _ := strings.Cut(strings.TrimSpace(s), "\n")
	if strings.Contains(first, ":") && !openingWord().MatchString(first) {
		return rest
	}
	return s
}

// opensStep tells "And it is saved" from a wrapped "and it is saved".
func opensStep(s string) bool {
	word := openingWord().FindString(s)
	return word != "" && word != strings.ToLower(word)
}

// A stepReader groups steps into scenarios.
type stepReader struct {
	lang      *language
	scenarios []scenario
	// lead is the outcome that list items complete: "shows the following".
	lead     string
	leadUsed bool
	// thenFollows is set while a later step opens with Then, so that this one
	// holds no outcome, whatever its commas.
	thenFollows bool
}

// last is the open scenario. It opens the first if there is none.
func (r *stepReader) last() *scenario {
	if len(r.scenarios) == 0 {
		r.scenarios = append(r.scenarios, scenario{})
	}
	return &r.scenarios[len(r.scenarios)-1]
}

func (r *stepReader) hasOutcome() bool { return len(r.last().outcomes) > 0 }

// nextScenario starts one with the Given steps of the one before.
func (r *stepReader) nextScenario() {
	givens := slices.Clone(r.last().conditions[:r.last().givens])
	r.scenarios = append(r.scenarios, scenario{conditions: givens, givens: len(givens)})
}

// nextBranch starts a scenario for an IF, with the conditions that came before any other IF.
func (r *stepReader) nextBranch() {
	before := r.last()
	shared := slices.IndexFunc(before.conditions, isIf)
	if shared < 0 {
		shared = len(before.conditions)
	}
	conditions := slices.Clone(before.conditions[:shared])
	r.scenarios = append(r.scenarios, scenario{conditions: conditions, givens: min(shared, before.givens)})
}

func isIf(step string) bool { return oneOf(strings.ToLower(firstWord(step)), "if", "se") }

// condition adds one to the open scenario, or starts another if that has its outcome.
func (r *stepReader) condition(keyword, words string) {
	isGiven := opensGiven().MatchString(keyword + " ")
	switch {
	case !r.hasOutcome():
	case isGiven:
		r.scenarios = append(r.scenarios, scenario{})
	case isIf(keyword):
		r.nextBranch()
	default:
		r.nextScenario()
	}
	r.lead = ""
	s := r.last()
	condition := r.lang.condition(strings.ToLower(keyword), lowerThe(trimEnd(words)))
	continuesGiven := s.givens > 0 && continues(condition)
	if s.givens == len(s.conditions) && (isGiven || continuesGiven) {
		s.givens++
	}
	s.conditions = append(s.conditions, condition)
}

// lowerThe puts an opening determiner in lower case.
func lowerThe(s string) string {
	if determiners()[strings.ToLower(firstWord(s))] {
		return lowerFirst(s)
	}
	return s
}

func (r *stepReader) outcome(words string) {
	words = trimEnd(words)
	if words != "" {
		r.last().outcomes = append(r.last().outcomes, words)
	}
}

func scenariosOf(ac spec.AC, lang *language) []scenario {
	r := stepReader{lang: lang}
	if len(ac.Steps) > 0 {
		r.gherkin(ac.Steps)
		return r.scenarios
	}
	lines := withoutRemarks(logicalLines(ac.Text))
	lastThen := -1
	for i, l := range lines {
		if opensThen().MatchString(l.text) {
			lastThen = i
		}
	}
	for i, l := range lines {
		r.thenFollows = i < lastThen
		source := successLabel().ReplaceAllString(reviewNote().ReplaceAllString(l.text, ""), "")
		if intentLabel().MatchString(source) && len(lines) > 1 {
			continue
		}
		if m := boldLead().FindStringSubmatch(source); m != nil && !boldKeyword().MatchString("**"+m[1]+"**") {
			if m[2] == "" && len(lines) > 1 && i == 0 {
				continue
			}
			if opensStep(markdown.Plain(m[2])) {
				// The bold words are the scenario's name.
				source = m[2]
			}
		}
		isTitle := i == 0 && len(lines) > 1 && !opensStep(markdown.Plain(source))
		if isTitle && opensGiven().MatchString(lines[1].text) {
			continue
		}
		r.line(l, source)
	}
	return r.scenarios
}

func (r *stepReader) gherkin(steps []spec.Step) {
	for i, step := range steps {
		words := trimEnd(step.Text)
		if step.HasData {
			words += " (…)"
		}
		conditions := r.last().conditions
		sameRole := i > 0 && steps[i-1].Role == step.Role
		switch {
		case step.Role == spec.Then:
			r.outcome(words)
		case sameRole && r.lang == &other && len(conditions[len(conditions)-1]) <= maxSplit:
			// This language's "and" is not known, so the step joins the one before as it is.
			conditions[len(conditions)-1] += " " + strings.ToLower(step.Keyword) + words
		default:
			r.condition(strings.TrimSpace(step.Keyword), words)
		}
	}
}

func (r *stepReader) line(l line, source string) {
	parts := strings.Split(boldKeyword().ReplaceAllString(source, "\n$1 "), "\n")
	thenOnLaterLine := r.thenFollows
	firstThen := slices.IndexFunc(parts, opensThen().MatchString)
	for i, part := range parts {
		r.thenFollows = thenOnLaterLine || i < firstThen
		plain := strings.TrimPrefix(markdown.PlainWithCode(listMarker().ReplaceAllString(part, "")), "OR ")
		switch {
		case plain == "":
		case l.item && r.lead != "" && !opensStep(plain):
			r.complete(plain)
		case metaLine().MatchString(plain) && len(r.scenarios) > 0:
		case qualifier().MatchString(plain) && r.hasOutcome():
			outcomes := r.last().outcomes
			keyword, rest, _ := strings.Cut(trimEnd(plain), " ")
			outcomes[len(outcomes)-1] += " " + strings.ToLower(keyword) + " " + rest
		default:
			r.sentences(plain)
			r.noteLead(plain, l.hasData)
		}
	}
}

// noteLead remembers an outcome that ends in a colon, for the list items after it.
func (r *stepReader) noteLead(plain string, shown bool) {
	r.lead, r.leadUsed = "", false
	outcomes := r.last().outcomes
	if len(outcomes) == 0 || len(plain) > maxSplit || !hasAnySuffix(plain, ":", "：") {
		return
	}
	r.lead = outcomes[len(outcomes)-1]
	if shown {
		outcomes[len(outcomes)-1] += " (…)"
	}
}

// complete makes an outcome of the lead and one item, in place of the lead alone.
func (r *stepReader) complete(item string) {
	if s := r.last(); !r.leadUsed {
		s.outcomes, r.leadUsed = s.outcomes[:len(s.outcomes)-1], true
	}
	r.outcome(strings.TrimSuffix(r.lead, "：") + ": " + item)
}
