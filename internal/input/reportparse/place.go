package reportparse

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// A topic is what a section is about, if not checks.
type topic uint8

const (
	noTopic topic = iota
	// aside is gaps, earlier rounds and the like, where checks are only repeated.
	aside
	criteriaList
	elicitationPart
	scopePart
	extrasPart
	gatesPart
	resultPart
)

// A place is what the headings above a block say about it.
type place struct {
	level int
	story *storyHeading
	// rank comes from a heading over several stories: "P0 stories".
	rank rank
	ac   *acHeading
	axis Axis
	// firm is set when a heading is about the axis, and not just has its word.
	firm  bool
	topic topic
	// group is a heading that only groups rows.
	group string
}

// A storyHeading names a story.
type storyHeading struct {
	line         int
	label, title string
	rank
	score Figure
	// several is set when it names more than one.
	several bool
}

type acHeading struct {
	line int
	idCell
	rank rank
}

var (
	sectionNumber = lazy(`^(?:§ ?)?\d+[a-z]?(?:\.\d+)*[.)]? (?:[—–-] )?`)
	storyWord     = lazy(`^(?:P\d\W+)?(?:user story|story|hist[óo]ria(?: de usu[áa]rio)?)(?: #?([a-z]{0,3}-?\d[\w.-]*|[a-z]\b(?:$| ?[^\pL ]))|( ?[:—–]))`)
	storyID       = lazy(`^(?:P\d\W+)?((?:US|ST|S)-?\d+|ST-[a-z])(?:$|[^\w.-]|\. )`)
	storiesWord   = lazy(`\b(stories|hist[óo]rias)\b`)
	reportTitle   = lazy(`^(?:spec-driven )?(?:evaluation|eval|avalia[çc][ãa]o)\b[^—–:]*[—–:-] ?`)
	afterPriority = lazy(`\b(?:P\d|out of scope)\)?(?: \(?assumed\)?)?: (.+)`)
	rankText      = lazy(`[(\[][^()\[\]]*\b(?:P[0-4]|assumed|weight|w ?=|out of scope)[^()\[\]]*[)\]]|\b(?:assumed )?P[0-4]\b(?: assumed)?|\bw ?= ?\d+`)
	headingScore  = lazy(`(?:[—–·=→:]| -) ?(?:story.?score ?[=:]? ?)?([01][.,]\d{2,6})$`)
	manyIDs       = lazy(`^[a-z]+-?\d+(?: ?[·,+&] ?| and | e )[a-z]+-?\d+|^(?:stories|hist[óo]rias) \w+ ?(?:[-–,&+]|and )`)
	roadmap       = lazy(`^roadmap readiness`)

	firmI = lazy(`\bI-checks?\b|\bimplementation (check|scor|evid|verdict)|checklist de implementa|^implementa(tion|[çc][ãa]o)( ?$| ?[^\pL ])|^I( ?$| ?[(—–:=])`)
	firmT = lazy(`\bT-checks?\b|\b(test|harness|verification)s? (check|scor|evid|verdict|coverage|axis)|checklist de (testes?|harness)|^(tests?|testes|harness)( ?$| ?[^\pL ])|^T( ?$| ?[(—–:=])`)
	weakI = lazy(`\bimplementa(tion|[çc][ãa]o)\b|\(I\b`)
	weakT = lazy(`\b(tests?|testes?|harness|verification)\b|\(T\b`)

	topics = []struct {
		topic
		pattern
	}{
		{aside, lazy(`^(ranked |top |remaining )?(gaps?|lacunas)\b|^(concrete )?fixes\b|^corre[çc]|disagreement|diverg[êe]ncia|second pass|^ensemble|^k ?= ?3|self-consistency|auto-consist|^(previous|prior|earlier) |^(delta|changes?) (vs|since|from)|^compar(ison|a[çc])|^flipped|^path to|^unmet\b`)},
		{criteriaList, lazy(`^(frozen )?(acceptance criteria|crit[ée]rios de aceit)`)},
		{elicitationPart, lazy(`elicita|\bE_(recall|precision)`)},
		{scopePart, lazy(`^(scope|escopo)( adherence| ?\(?S\b|$)|ader[êe]ncia`)},
		{extrasPart, lazy(`extra tests|testes extras?|robustness|robustez|test distribution|distribui[çc][ãa]o de testes`)},
		{gatesPart, lazy(`engineering gates|^gates\b|port[õo]es`)},
		{resultPart, lazy(`^(results?|resultados?|roll-?up|summary|resumo|score calculation)\b`)},
	}
)

// under is the place below a heading that stands in p.
func (p place) under(heading string, line, level int) place {
	p.level = level
	heading = strings.TrimLeftFunc(heading, func(r rune) bool { return !isWordRune(r) && r != '[' && r != '(' })
	_, bare := sectionNumber.cut(heading)
	story, ids := readStoryHeading(bare, line), readIDs(bare, "")
	namesAC := len(ids.ids) > 0 && !isBare(ids.ids[0].label) && !priorityWord.in(ids.ids[0].label)
	if namesAC {
		p.ac = &acHeading{line: line, idCell: ids, rank: readRank(bare)}
	} else if story != nil {
		p.ac = nil
	}
	switch {
	case story != nil && storiesWord.in(bare) && story.label == "" && !manyIDs.in(bare):
		story.several = true
		p.story, p.rank = story, story.rank
		return p.about(bare)
	case story != nil && story.label == "" && onlyAxis.in(story.title):
		// "Tests (P0)" names a story by its priority alone.
		next := p.withAxis(story.title, false)
		if story.title = ""; p.story == nil {
			next.story = story
		}
		return next
	case story != nil && (!namesAC || !acLabel.in(ids.ids[0].label) && (p.story == nil || p.story.several || storyID.in(bare))):
		story.rank = story.or(p.rank)
		p.story, p.group = story, ""
		return p.withAxis(bare, true)
	case namesAC:
		return p.withAxis(ids.rest, true)
	}
	next := p.about(bare)
	switch {
	case next != p:
	case notScored.in(bare):
		next.story = &storyHeading{line: line, title: bare, rank: rank{priority: scoring.OutOfScope}}
	case p.rank.priority != "" && p.story.several:
		next.story = &storyHeading{line: line, title: bare, rank: p.rank}
	default:
		next.group = bare
	}
	return next
}

var (
	acLabel   = lazy(`^(N?FR|CA|RF)-?\d|(^|[^a-z])AC([^a-z]|$)`)
	notScored = lazy(`[(—] ?(not (scored|graded|counted)|unscored|excluded from|informational|n[ãa]o pontuad)`)
	onlyAxis  = lazy(`^(implementation|tests?|harness|[IT]-checks?)( checklist| checks)?( \(.*)?$`)
)

func (p place) about(heading string) place {
	for _, candidate := range topics {
		if candidate.in(heading) && (candidate.topic == aside || !firmI.in(heading) && !firmT.in(heading)) {
			if p.topic != aside {
				p.topic = candidate.topic
			}
			return p
		}
	}
	return p.withAxis(heading, false)
}

var axisNamed = lazy(`\b[IT]-checks?\b|checklist`)

// withAxis reads the axis from a heading. In the title of a story or criterion
// only the method's own words count.
func (p place) withAxis(heading string, isTitle bool) place {
	if isTitle && !axisNamed.in(heading) {
		return p
	}
	i, t, firm := firmI.in(heading), firmT.in(heading), true
	if !i && !t && !p.firm {
		i, t, firm = weakI.in(heading), weakT.in(heading), false
	}
	switch {
	case !i && !t:
		return p
	case i && t:
		p.axis, p.firm = "", false
	case i:
		p.axis, p.firm = Implementation, firm
	default:
		p.axis, p.firm = Tests, firm
	}
	if firm && p.topic != aside {
		p.topic = noTopic
	}
	return p
}

// readStoryHeading gives nil for a heading with neither "Story" nor a priority.
func readStoryHeading(heading string, line int) *storyHeading {
	story := &storyHeading{line: line, rank: readRank(heading), several: manyIDs.in(heading)}
	if severalPriorities(heading) && !storyWord.in(heading) && !storyID.in(heading) && strings.Count(heading, ",") > 0 {
		return &storyHeading{line: line, title: heading, several: true}
	}
	rest := heading
	if groups, after := storyWord.cut(heading); groups != nil {
		story.label, rest = strings.TrimRightFunc(groups[1], func(r rune) bool { return !isWordRune(r) }), after
		rest = groups[1][len(story.label):] + rest
	} else if groups := storyID.find(heading); groups != nil {
		story.label, rest = groups[1], heading[strings.Index(heading, groups[1])+len(groups[1]):]
	} else if roadmap.in(heading) && story.priority == "" {
		story.priority = scoring.P2
	} else if story.priority == "" {
		return nil
	} else if name, after := cutWord(heading); name != "" && !isBare(name) && !priorityWord.in(name) && !story.several {
		story.label, rest = name, after
	}
	if groups := headingScore.find(rest); groups != nil {
		story.score, _ = readShare(groups[1])
		rest = strings.TrimSuffix(rest, groups[0])
	}
	if groups := afterPriority.find(rest); groups != nil {
		story.title = groups[1]
	} else {
		story.title = trimMarks(markdown.Squeeze(rankText().ReplaceAllString(rest, "")))
	}
	return story
}
