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
	Line int
	Of   Quantity
	Figure
	Band scoring.Band
	// MayBeAdjusted is set on the number in a verdict, which after a red gate may be either Final.
	MayBeAdjusted bool
	// AC is the criterion that it is about, or Story the story.
	AC    *AC
	Story *Story
	// Near is set on a count that does not say what it covers. That may be these
	// rows, under the same heading, or AC, or Story, or the whole report.
	Near *Tallies
}

// A standing says how surely a line that mentions Final states it. Lower is surer.
type standing int

const (
	opensLine standing = iota
	inVerdict
	inSentence
	opensFencedLine
	inFence
	nowhere
)

type statementReader struct {
	*builder
	best standing
	// awaiting is set under a heading "Final grade" until a line has followed.
	awaiting bool
}

func (b *builder) readStatements() {
	x := statementReader{builder: b, best: nowhere}
	for _, s := range b.sayings {
		if s.place.topic == aside || s.text == "" {
			continue
		}
		if x.awaiting && startsFormula.in(s.text) && !s.heading {
			s.text = "Final: " + s.text
		}
		x.awaiting = s.heading && finalHeading.in(s.text)
		x.final(s)
		b.gatesInProse(s)
		x.sideNumbers(s)
		if !s.fenced && len(b.Stories) > 0 {
			x.verdictLine(s)
			if !x.criterionLine(s) {
				x.counts(s)
			}
			x.storyScore(s)
		}
	}
	if b.Final != nil && x.best > inVerdict {
		b.Stated = append(b.Stated, *b.Final)
	}
	slices.SortStableFunc(b.Stated, func(a, b Statement) int { return a.Line - b.Line })
}

var (
	finalHeading = lazy(`\bfinal( grade| score)?$`)
	finalWord    = lazy(`\b(adjusted[ _])?final\b( ajustad[oa])?(?: (?:grade|score|weighted|ponderad[oa]))?"?( ?\([^()]*\))?(?: — (\d))?`)
	finalLead    = lazy(`^[^\pL]*(?:(?:grade|verdict|veredito|result(?:ado)?|overall|whole|prd|nota|score|weighted|story.?score|pass|fail)[^\pL]+)*$`)
	otherFinal   = lazy(`\b(only|if|would|were|was|previous\w*|prior|earlier|before|after|without|excluding|including|original\w*|old|projected|potential|target|raises?|lifts?|moves?|threshold|anterior|seria|se|strict\w*|run \d|round \d|pass \d)\b`)
	ofFinal      = lazy(`(^|[^\pL])(to|of|the|a|o|ao|do) $`)
)

// storyAround is the story of a line, in a report that has several.
func (b *builder) storyAround(s saying) *Story {
	if story := b.stories.byHeading[s.place.story]; story != nil && len(story.ACs) > 0 && len(b.Stories) > 1 {
		return story.Story
	}
	return nil
}

func (x *statementReader) final(s saying) {
	for _, at := range finalWord().FindAllStringSubmatchIndex(s.text, 4) {
		before, after := s.text[:at[0]], s.text[at[1]:]
		if at[8] >= 0 {
			after = s.text[at[8]:]
		}
		isAdjusted := at[2] >= 0 || at[4] >= 0
		figure, rest, _ := cutFigure(after)
		opens := finalLead.in(before)
		sentence := before[strings.LastIndexAny(before, ".;")+1:]
		switch {
		case !figure.isShare() || !figure.Counted() && figure.Digits == 0 && trimMarks(rest) != "":
		case isAdjusted:
			if finalLead.in(sentence) && !s.fenced {
				x.Stated = append(x.Stated, Statement{Line: s.line, Of: Adjusted, Figure: figure})
			}
		case strings.Contains(strings.ToLower(sentence), "adjusted"), otherFinal.in(sentence + s.text[at[0]:at[1]]), ofFinal.in(before):
		case strings.Contains(strings.ToLower(before), "story") && x.storyAround(s) != nil:
			x.Stated = append(x.Stated, Statement{Line: s.line, Of: StoryScore, Story: x.storyAround(s), Figure: figure})
		case s.fenced && opens:
			x.offerFinal(s, figure, opensFencedLine)
		case s.fenced:
			x.offerFinal(s, figure, inFence)
		case !opens:
			x.offerFinal(s, figure, inSentence)
		default:
			x.offerFinal(s, figure, opensLine)
			x.Stated = append(x.Stated, Statement{Line: s.line, Of: FinalScore, Figure: figure})
			x.band(s, rest)
		}
	}
}

// offerFinal keeps the surest Final: the first of its kind, but in pasted
// output the one that is rounded.
func (x *statementReader) offerFinal(s saying, figure Figure, how standing) {
	if how < x.best || how == x.best && x.Final.Digits > 2 && figure.Digits == 2 {
		x.best, x.Final = how, &Statement{Line: s.line, Of: FinalScore, Figure: figure}
	}
}

func (x *statementReader) band(s saying, words string) {
	if band := readBand(words); band != "" {
		x.Stated = append(x.Stated, Statement{Line: s.line, Of: FinalBand, Band: band})
	}
}

var (
	verdictLabel = lazy(`^(?:final |overall )?(?:verdict|veredito|band|banda|grade|nota)(?: final)? ?[:=] ?|^overall score ?[:=] ?`)
	bandThenRank = lazy(`^(?:pass\W+)?[a-z-]+(?: \([a-z ]+\))?\W{1,5}([01][.,]\d\d)\b`)
)

// verdictLine reads "Verdict: Strong (0.75)" and "Band: Strong".
func (x *statementReader) verdictLine(s saying) {
	label, rest := verdictLabel.cut(s.text)
	if label == nil || x.storyAround(s) != nil || s.place.ac != nil || s.place.topic != noTopic && s.place.topic != resultPart {
		return
	}
	if figure, after, ok := cutNumber(rest); ok && figure.isShare() && figure.Digits > 0 {
		x.verdictFinal(s, figure)
		rest = after
	} else if groups := bandThenRank.find(rest); groups != nil && readBand(rest) != "" && !strings.ContainsAny(groups[0], "≥>") {
		figure, _ := readShare(groups[1])
		x.verdictFinal(s, figure)
	}
	x.band(s, rest)
}

func (x *statementReader) verdictFinal(s saying, figure Figure) {
	x.offerFinal(s, figure, inVerdict)
	x.Stated = append(x.Stated, Statement{Line: s.line, Of: FinalScore, Figure: figure, MayBeAdjusted: true})
}

var (
	sideLabel  = lazy(`\bE_(recall|precision|justified)\b ?[=:]?|^harness completeness(?: over(?: the)? sanctioned set| \([^()]*\))? ?[=:]|^(?:R|robustness(?: index)?(?: \(?R\)?)?) ?[=:]`)
	eTriple    = lazy(`^(?:elicitation )?E \(recall ?/ ?precision ?/ ?justified\): (\S+) / (\S+) / (\S+)`)
	scopeLabel = lazy(`^(?:\d+\. )?(?:S|(?:scope|escopo)(?: adherence)?(?: \(?S\)?)?) ?[=:—] ?(pass|par[tc]ial|fail)\b ?(/)?`)
)

// sideNumbers reads E, S, R and harness completeness.
func (x *statementReader) sideNumbers(s saying) {
	if groups := scopeLabel.find(s.text); groups != nil && groups[2] == "" && x.Scope == "" {
		x.Scope, x.ScopeLine = readScope(groups[1]), s.line
	}
	if groups := eTriple.find(s.text); groups != nil {
		for i, quantity := range []Quantity{Recall, Precision, Justified} {
			if figure, _ := readShare(groups[i+1]); figure.Known() {
				x.Stated = append(x.Stated, Statement{Line: s.line, Of: quantity, Figure: figure})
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
		if figure, _, _ := cutFigure(s.text[at[1]:]); figure.isShare() || figure.Known() && quantity == Robustness {
			x.Stated = append(x.Stated, Statement{Line: s.line, Of: quantity, Figure: figure})
		}
	}
}
