package reportparse

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A Quantity is what a stated number is of. Its value is its name in messages.
type Quantity string

// The quantities.
const (
	FinalScore Quantity = "Final"
	Adjusted   Quantity = "Adjusted Final"
	FinalBand  Quantity = "band"
	StoryScore Quantity = "Story_score"
	ACScore    Quantity = "AC_score"
	IShare     Quantity = "I"
	TShare     Quantity = "T"
	AllChecks  Quantity = "checks MET"
	Recall     Quantity = "E_recall"
	Precision  Quantity = "E_precision"
	Justified  Quantity = "E_justified"
	Harness    Quantity = "harness completeness"
	Robustness Quantity = "R"
)

func (a Axis) quantity() Quantity { return Quantity(a) }

// A Statement is one number, or band, that the report states.
type Statement struct {
	Line     int
	Quantity Quantity
	Figure
	Band scoring.Band
	// MayBeAdjusted is set on the number in a verdict, which after a red gate may be either Final.
	MayBeAdjusted bool
	// AC is the criterion that it is about, or Story the story.
	AC    *AC
	Story *Story
	// TableCounts is set on a count that does not say what it covers. That may be these
	// rows, under the same heading, or AC, or Story, or the whole report.
	TableCounts *CheckCounts
}

// A finalRank ranks the places where a Final may be stated, the most reliable first.
type finalRank int

const (
	opensLine finalRank = iota
	inVerdict
	inSentence
	opensFencedLine
	inFence
	notStated
)

// A statementReader finds the numbers that a report states in its prose.
type statementReader struct {
	*builder
	best finalRank
	// afterFinalHeading is set under a heading "Final grade" until a line has followed.
	afterFinalHeading bool
}

func (b *builder) readStatements() {
	x := statementReader{builder: b, best: notStated}
	for _, s := range b.proseLines {
		if s.context.topic == recapTopic || s.text == "" {
			continue
		}
		if x.afterFinalHeading && startsFormula.matches(s.text) && !s.heading {
			s.text = "Final: " + s.text
		}
		x.afterFinalHeading = s.heading && finalHeading.matches(s.text)
		x.readFinal(s)
		b.readGatesInProse(s)
		x.readSideMetrics(s)
		if !s.fenced && len(b.Stories) > 0 {
			x.readVerdictLine(s)
			if !x.readCriterionLine(s) {
				x.readCounts(s)
			}
			x.readStoryScore(s)
		}
	}
	if b.StatedFinal != nil && x.best > inVerdict {
		b.Statements = append(b.Statements, *b.StatedFinal)
	}
	slices.SortStableFunc(b.Statements, func(a, b Statement) int { return a.Line - b.Line })
}

var (
	finalHeading = newPattern(`\bfinal( grade| score)?$`)
	finalWord    = newPattern(`\b(adjusted[ _])?final\b( ajustad[oa])?(?: (?:grade|score|weighted|ponderad[oa]))?"?( ?\([^()]*\))?(?: — (\d))?`)
	finalLead    = newPattern(`^[^\pL]*(?:(?:grade|verdict|veredito|result(?:ado)?|overall|whole|prd|nota|score|weighted|story.?score|pass|fail)[^\pL]+)*$`)
	otherFinal   = newPattern(`\b(only|if|would|were|was|previous\w*|prior|earlier|before|after|without|excluding|including|original\w*|old|projected|potential|target|raises?|lifts?|moves?|threshold|anterior|seria|se|strict\w*|run \d|round \d|pass \d)\b`)
	ofFinal      = newPattern(`(^|[^\pL])(to|of|the|a|o|ao|do) $`)
)

// storyAround is the story of a line, in a report that has several.
func (b *builder) storyAround(s proseLine) *Story {
	if story := b.stories.byHeading[s.context.story]; story != nil && len(story.ACs) > 0 && len(b.Stories) > 1 {
		return story.Story
	}
	return nil
}

// readFinal reads each Final and Adjusted Final that a line states.
func (x *statementReader) readFinal(s proseLine) {
	for _, at := range finalWord().FindAllStringSubmatchIndex(s.text, 4) {
		before, after := s.text[:at[0]], s.text[at[1]:]
		if at[8] >= 0 {
			after = s.text[at[8]:]
		}
		isAdjusted := at[2] >= 0 || at[4] >= 0
		figure, rest, _ := cutFigure(after)
		opens := finalLead.matches(before)
		sentence := before[strings.LastIndexAny(before, ".;")+1:]
		switch {
		case !figure.isShare(), figure.opensPhrase(rest), figure.opensRange(rest):
			continue
		case isAdjusted:
			if finalLead.matches(sentence) && !s.fenced {
				x.Statements = append(x.Statements, Statement{Line: s.line, Quantity: Adjusted, Figure: figure})
			}
		case strings.Contains(strings.ToLower(sentence), "adjusted"),
			otherFinal.matches(sentence + s.text[at[0]:at[1]]),
			ofFinal.matches(before):
			// The sentence is about an adjusted, earlier or hypothetical Final.
			continue
		case strings.Contains(strings.ToLower(before), "story") && x.storyAround(s) != nil:
			x.Statements = append(x.Statements, Statement{
				Line:     s.line,
				Quantity: StoryScore,
				Story:    x.storyAround(s),
				Figure:   figure,
			})
		case s.fenced && opens:
			x.considerFinal(s, figure, opensFencedLine)
		case s.fenced:
			x.considerFinal(s, figure, inFence)
		case !opens:
			x.considerFinal(s, figure, inSentence)
		default:
			x.considerFinal(s, figure, opensLine)
			x.Statements = append(x.Statements, Statement{Line: s.line, Quantity: FinalScore, Figure: figure})
			x.addBand(s, rest)
		}
	}
}

// considerFinal keeps the most reliable Final. Among equals it keeps the first,
// unless a later one is rounded to two places and the first is not.
func (x *statementReader) considerFinal(s proseLine, figure Figure, how finalRank) {
	isRounding := how == x.best && x.StatedFinal.Digits > 2 && figure.Digits == 2
	if how < x.best || isRounding {
		x.best, x.StatedFinal = how, &Statement{Line: s.line, Quantity: FinalScore, Figure: figure}
	}
}

func (x *statementReader) addBand(s proseLine, words string) {
	if band := readBand(words); band != "" {
		x.Statements = append(x.Statements, Statement{Line: s.line, Quantity: FinalBand, Band: band})
	}
}

var (
	verdictLabel  = newPattern(`^(?:final |overall )?(?:verdict|veredito|band|banda|grade|nota)(?: final)? ?[:=] ?|^overall score ?[:=] ?`)
	bandThenScore = newPattern(`^(?:pass\W+)?[a-z-]+(?: \([a-z ]+\))?\W{1,5}([01][.,]\d\d)\b`)
)

// readVerdictLine reads "Verdict: Strong (0.75)" and "Band: Strong".
func (x *statementReader) readVerdictLine(s proseLine) {
	label, rest := verdictLabel.cut(s.text)
	if label == nil || !x.isAboutWholeReport(s) {
		return
	}
	if figure, after, ok := cutNumber(rest); ok && figure.isShare() && figure.Digits > 0 {
		x.addVerdictFinal(s, figure, after)
		rest = after
	} else if groups, after := bandThenScore.cut(rest); groups != nil && isBandWithScore(rest, groups[0]) {
		figure, _ := readShare(groups[1])
		x.addVerdictFinal(s, figure, after)
	}
	x.addBand(s, rest)
}

// isBandWithScore tells "Strong (0.78)" from a band with its threshold, "Strong (≥ 0.75)".
func isBandWithScore(verdict, opening string) bool {
	return readBand(verdict) != "" && !strings.ContainsAny(opening, "≥>≤<")
}

func (x *statementReader) isAboutWholeReport(s proseLine) bool {
	if x.storyAround(s) != nil || s.context.ac != nil {
		return false
	}
	return s.context.topic == noTopic || s.context.topic == resultTopic
}

func (x *statementReader) addVerdictFinal(s proseLine, figure Figure, after string) {
	if figure.opensRange(after) {
		return
	}
	x.considerFinal(s, figure, inVerdict)
	x.Statements = append(x.Statements, Statement{
		Line:          s.line,
		Quantity:      FinalScore,
		Figure:        figure,
		MayBeAdjusted: true,
	})
}

var (
	sideLabel  = newPattern(`\bE_(recall|precision|justified)\b ?[=:]?|^harness completeness(?: over(?: the)? sanctioned set| \([^()]*\))? ?[=:]|^(?:R|robustness(?: index)?(?: \(?R\)?)?) ?[=:]`)
	eTriple    = newPattern(`^(?:elicitation )?E \(recall ?/ ?precision ?/ ?justified\): (\S+) / (\S+) / (\S+)`)
	scopeLabel = newPattern(`^(?:\d+\. )?(?:S|(?:scope|escopo)(?: adherence)?(?: \(?S\)?)?) ?[=:—] ?(pass|par[tc]ial|fail)\b ?(/)?`)
)

// readSideMetrics reads E, S, R and harness completeness.
func (x *statementReader) readSideMetrics(s proseLine) {
	if groups := scopeLabel.find(s.text); groups != nil && groups[2] == "" && x.Scope == "" {
		x.Scope, x.ScopeLine = readScope(groups[1]), s.line
	}
	if groups := eTriple.find(s.text); groups != nil {
		for i, quantity := range []Quantity{Recall, Precision, Justified} {
			if figure, _ := readShare(groups[i+1]); figure.Known() {
				x.Statements = append(x.Statements, Statement{Line: s.line, Quantity: quantity, Figure: figure})
			}
		}
	}
	matches := sideLabel().FindAllStringSubmatchIndex(s.text, 4)
	if len(matches) == 0 || matches[0][0] > 0 && !strings.HasPrefix(strings.ToLower(s.text), "elicita") {
		return
	}
	for _, at := range matches {
		quantity := Robustness
		if at[2] >= 0 {
			quantity = Quantity("E_" + strings.ToLower(s.text[at[2]:at[3]]))
		} else if strings.EqualFold(s.text[:1], "h") {
			quantity = Harness
		}
		figure, _, _ := cutFigure(s.text[at[1]:])
		if figure.isShare() || figure.Known() && quantity == Robustness {
			x.Statements = append(x.Statements, Statement{Line: s.line, Quantity: quantity, Figure: figure})
		}
	}
}
