package reportparse

import (
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// A topic is what a section is about, if not checks.
type topic uint8

const (
	noTopic topic = iota
	// recapTopic is gaps, earlier rounds and the like, where checks are only repeated.
	recapTopic
	criteriaTopic
	elicitationTopic
	scopeTopic
	extraTestsTopic
	gatesTopic
	resultTopic
)

// A headingContext is what the headings above a block say about it.
type headingContext struct {
	level int
	story *storyHeading
	// weighting comes from a heading over several stories: "P0 stories".
	weighting weighting
	ac        *acHeading
	axis      Axis
	// axisIsExplicit is set when a heading clearly names the axis ("Test checklist"), rather
	// than merely containing a word such as "tests".
	axisIsExplicit bool
	topic          topic
	// group is a heading that only groups rows.
	group string
}

// underOwnACHeading reports whether a heading other than the story's names a criterion.
func (p headingContext) underOwnACHeading() bool {
	return p.ac != nil && (p.story == nil || p.story.line != p.ac.line)
}

// A storyHeading is a story as one heading or cell names it.
type storyHeading struct {
	line         int
	label, title string
	weighting
	score Figure
	// several is set when it names more than one.
	several bool
}

// An acHeading is a heading that names criteria.
type acHeading struct {
	line int
	idCell
	weighting weighting
}

var (
	sectionNumber = newPattern(`^(?:§ ?)?\d+[a-z]?(?:\.\d+)*[.)]? (?:[—–-] )?`)
	storyWord     = newPattern(`^(?:P\d\W+)?(?:` + vocab.UserStory.Spaced() + `|` + vocab.Story.Spaced() + `)` +
		`(?: #?([a-z]{0,3}-?\d[\w.-]*|[a-z]\b(?:$| ?[^\pL ]))|( ?[:—–]))`)
	storyID       = newPattern(`^(?:P\d\W+)?((?:US|ST|S)-?\d+|ST-[a-z])(?:$|[^\w.-]|\. )`)
	storiesWord   = newPattern(`\b` + vocab.Stories.Spaced() + `\b`)
	reportTitle   = newPattern(`^(?:spec-driven )?(?:evaluation|eval|avalia[çc][ãa]o)\b[^—–:]*[—–:-] ?`)
	afterPriority = newPattern(`\b(?:P\d|out of scope)\)?(?: \(?assumed\)?)?: (.+)`)
	weightingText = newPattern(`[(\[][^()\[\]]*\b(?:P[0-4]|assumed|weight|w ?=|out of scope)[^()\[\]]*[)\]]|\b(?:assumed )?P[0-4]\b(?: assumed)?|\bw ?= ?\d+`)
	headingScore  = newPattern(`(?:[—–·=→:]| -) ?(?:story.?score ?[=:]? ?)?([01][.,]\d{2,6})$`)
	manyIDs       = newPattern(`^[a-z]+-?\d+(?: ?[·,+&] ?| and | e )[a-z]+-?\d+|^` + vocab.Stories.Spaced() + ` \w+ ?(?:[-–,&+]|and )`)
	roadmap       = newPattern(`^roadmap readiness`)

	explicitI = newPattern(`\bI-checks?\b|\bimplementation (check|scor|evid|verdict)|checklist de implementa|^implementa(tion|[çc][ãa]o)( ?$| ?[^\pL ])|^I( ?$| ?[(—–:=])`)
	explicitT = newPattern(`\bT-checks?\b|\b(test|harness|verification)s? (check|scor|evid|verdict|coverage|axis)|checklist de (testes?|harness)|^(tests?|testes|harness)( ?$| ?[^\pL ])|^T( ?$| ?[(—–:=])`)
	looseI    = newPattern(`\bimplementa(tion|[çc][ãa]o)\b|\(I\b`)
	looseT    = newPattern(`\b(tests?|testes?|harness|verification)\b|\(T\b`)

	topics = []struct {
		topic
		pattern
	}{
		{recapTopic, newPattern(`^(ranked |top |remaining )?(gaps?|lacunas)\b|^(concrete )?fixes\b|^corre[çc]|disagreement|diverg[êe]ncia|second pass|^ensemble|^k ?= ?3|self-consistency|auto-consist|^(previous|prior|earlier) |^(delta|changes?) (vs|since|from)|^compar(ison|a[çc])|^flipped|^path to|^unmet\b`)},
		{criteriaTopic, newPattern(`^(frozen )?(acceptance criteria|crit[ée]rios de aceit)`)},
		{elicitationTopic, newPattern(`elicita|\bE_(recall|precision)`)},
		{scopeTopic, newPattern(`^(scope|escopo)( adherence| ?\(?S\b|$)|ader[êe]ncia`)},
		{extraTestsTopic, newPattern(`extra tests|testes extras?|robustness|robustez|test distribution|distribui[çc][ãa]o de testes`)},
		{gatesTopic, newPattern(`engineering gates|^gates\b|port[õo]es`)},
		{resultTopic, newPattern(`^(results?|resultados?|roll-?up|summary|resumo|score calculation)\b`)},
	}
)

// under gives the context below a heading, where p is the context around it.
func (p headingContext) under(heading string, line, level int) headingContext {
	p.level = level
	heading = strings.TrimLeftFunc(heading, func(r rune) bool { return !isWordRune(r) && r != '[' && r != '(' })
	_, bare := sectionNumber.cut(heading)
	story, ids := readStoryHeading(bare, line), readIDs(bare, "")
	namesAC := len(ids.ids) > 0 && isPrefixedID(ids.ids[0].label)
	if namesAC {
		p.ac = &acHeading{line: line, idCell: ids, weighting: readWeighting(bare)}
	} else if story != nil {
		p.ac = nil
	}
	unlabelledStory := story != nil && story.label == ""
	switch {
	case unlabelledStory && storiesWord.matches(bare) && !manyIDs.matches(bare):
		story.several = true
		p.story, p.weighting = story, story.weighting
		return p.withTopic(bare)
	case unlabelledStory && onlyAxis.matches(story.title):
		// "Tests (P0)" names a story by its priority alone.
		next := p.withAxis(story.title, false)
		story.title = ""
		if p.story == nil {
			next.story = story
		}
		return next
	case story != nil && (!namesAC || p.isStoryID(ids.ids[0].label, bare)):
		story.weighting = story.or(p.weighting)
		p.story, p.group = story, ""
		return p.withAxis(bare, true)
	case namesAC:
		return p.withAxis(ids.rest, true)
	}
	next := p.withTopic(bare)
	switch {
	case next != p:
	case notScored.matches(bare):
		unscored := weighting{priority: scoring.OutOfScope, byWording: true}
		next.story = &storyHeading{line: line, title: bare, weighting: unscored}
	case p.weighting.priority != "" && p.story.several:
		next.story = &storyHeading{line: line, title: bare, weighting: p.weighting}
	default:
		next.group = bare
	}
	return next
}

var (
	acLabel   = newPattern(`^(N?FR|CA|RF)-?\d|(^|[^a-z])AC([^a-z]|$)`)
	notScored = newPattern(`[(—] ?(not (scored|graded|counted)|unscored|excluded from|informational|n[ãa]o pontuad)`)
	onlyAxis  = newPattern(`^(implementation|tests?|harness|[IT]-checks?)( checklist| checks)?( \(.*)?$`)
)

// isStoryID decides whether the id in a heading with a priority is a story's or a
// criterion's. Inside a story it is a criterion's, unless it is spelled like "US-2".
func (p headingContext) isStoryID(label, heading string) bool {
	inStory := p.story != nil && !p.story.several
	return !acLabel.matches(label) && (!inStory || storyID.matches(heading))
}

// withTopic reads the topic, or else the axis, from a heading that names no story or criterion.
func (p headingContext) withTopic(heading string) headingContext {
	namesAxis := explicitI.matches(heading) || explicitT.matches(heading)
	for _, candidate := range topics {
		if candidate.matches(heading) && (candidate.topic == recapTopic || !namesAxis) {
			if p.topic != recapTopic {
				p.topic = candidate.topic
			}
			return p
		}
	}
	return p.withAxis(heading, false)
}

var axisNamed = newPattern(`\b[IT]-checks?\b|checklist`)

// withAxis reads the axis from a heading. In the title of a story or criterion
// only the method's own words count.
func (p headingContext) withAxis(heading string, isTitle bool) headingContext {
	if isTitle && !axisNamed.matches(heading) {
		return p
	}
	i, t, explicit := explicitI.matches(heading), explicitT.matches(heading), true
	if !i && !t && !p.axisIsExplicit {
		i, t, explicit = looseI.matches(heading), looseT.matches(heading), false
	}
	switch {
	case !i && !t:
		return p
	case i && t:
		p.axis, p.axisIsExplicit = "", false
	case i:
		p.axis, p.axisIsExplicit = Implementation, explicit
	default:
		p.axis, p.axisIsExplicit = Tests, explicit
	}
	if explicit && p.topic != recapTopic {
		p.topic = noTopic
	}
	return p
}

// isPrefixedID tells an id such as "FR-3" from a number and from a priority.
func isPrefixedID(name string) bool {
	return name != "" && !lacksPrefix(name) && !priorityWord.matches(name)
}

// listsStories recognizes a heading such as "Login (P0), Export (P1)".
func listsStories(heading string) bool {
	namesOne := storyWord.matches(heading) || storyID.matches(heading)
	return !namesOne && strings.Contains(heading, ",") && severalPriorities(heading)
}

// readStoryHeading gives nil for a heading with neither "Story" nor a priority.
func readStoryHeading(heading string, line int) *storyHeading {
	story := &storyHeading{line: line, weighting: readWeighting(heading), several: manyIDs.matches(heading)}
	if listsStories(heading) {
		return &storyHeading{line: line, title: heading, several: true}
	}
	rest := heading
	if groups, after := storyWord.cut(heading); groups != nil {
		story.label = strings.TrimRightFunc(groups[1], func(r rune) bool { return !isWordRune(r) })
		rest = groups[1][len(story.label):] + after
	} else if groups := storyID.find(heading); groups != nil {
		story.label = groups[1]
		_, rest, _ = strings.Cut(heading, story.label)
	} else if roadmap.matches(heading) && story.priority == "" {
		story.priority, story.byWording = scoring.P2, true
	} else if story.priority == "" {
		return nil
	} else if name, after := cutID(heading); isPrefixedID(name) && !story.several {
		story.label, rest = name, after
	}
	if groups := headingScore.find(rest); groups != nil {
		story.score, _ = readShare(groups[1])
		rest = strings.TrimSuffix(rest, groups[0])
	}
	if groups := afterPriority.find(rest); groups != nil {
		story.title = groups[1]
	} else {
		story.title = trimPunctuation(markdown.Squeeze(weightingText().ReplaceAllString(rest, "")))
	}
	return story
}
