package reportparse

import (
	"cmp"
	"strings"
)

var (
	perACLine   = lazy(`^(?:([IT]) (?:per|por) (?:AC|FR)|per-(?:AC|requirement)(?: (implementation|tests?))?)[^:]{0,20}:(?: ([IT]) = MET / total →)?`)
	perACPart   = lazy(`(?:^|[ ,;·])(` + word + `) ?[=:]? ?(\d+/\d+(?: ?= ?\d[.,]\d+)?)`)
	axisTotal   = lazy(`^(?:(?:overall|total|implementation totals:|harness totals:) )?(?:(` + word + `) )??([IT])(?:[ _](?:score|totals?|overall|met)|-checks)?(?: (` + word + `))? ?[=:] ?(\d+ ?/ ?\d+.*)`)
	bothTotals  = lazy(`^totals?: I(?:-checks)?[ =:]+(\d+/\d+)(?: MET)?[ ,;·]+T(?:-checks)?[ =:]+(\d+/\d+)`)
	headingAxis = lazy(`\b([IT]) ?= ?(\d+/\d+)|(\d+/\d+) MET\b`)
	checksTotal = lazy(`^(?:total )?checks(?: met)?: (\d+ ?(?:/|of) ?\d+)`)
	storyTotal  = lazy(`^(.{1,30}?): (\d+/\d+) MET\b`)
	storyLine   = lazy(`^(?:story.?score|(.{1,30}?)(?: story.?score)?) ?= ?[\d(m]`)
)

func (x *statementReader) acNamed(label string, s saying) *AC {
	ids := readIDs(label, "").ids
	if len(ids) != 1 {
		return nil
	}
	story := x.stories.byHeading[s.place.story]
	if ids[0].story != "" {
		story = x.stories.find(ids[0].story, "")
	}
	if ac, _ := x.criteria.find(ids[0], story, nil, false); ac != nil && ac.Story != nil {
		return ac.AC
	}
	return nil
}

func (x *statementReader) storyNamed(name string) *Story {
	heading := storyInCell(name, 0)
	if story := x.stories.find(heading.label, heading.title); story != nil && len(story.ACs) > 0 && (heading.title == "" || heading.label == "") {
		return story.Story
	}
	return nil
}

var scoreTerm = lazy(`^[ ,;·|→⇒]*(?:([IT])(?:[ _]score)?|AC(?:[ _]score)?) ?[=:] ?`)

// criterionLine reads a line that has nothing but one criterion's numbers:
// "I = 1/2, T = 1/1, AC_score = 0.70", under its heading or after its id.
func (x *statementReader) criterionLine(s saying) bool {
	var ac *AC
	name, rest := cutWord(s.text)
	if name != "" {
		ac, rest = x.acNamed(name, s), strings.TrimLeft(rest, " :—–-")
	} else if s.place.ac != nil && len(s.place.ac.ids) == 1 {
		ac = x.acNamed(s.place.ac.ids[0].label, s)
	}
	var terms []Statement
	for ac != nil && trimMarks(rest) != "" {
		groups, after := scoreTerm.cut(rest)
		figure, tail, _ := cutFigure(after)
		if groups == nil || !figure.isShare() {
			return false
		}
		terms, rest = append(terms, Statement{Line: s.line, Of: cmp.Or(Quantity(strings.ToUpper(groups[1])), ACScore), AC: ac, Figure: figure}), tail
	}
	// A lone count may be that of a whole table, which counts allows for.
	if len(terms) == 0 || len(terms) == 1 && terms[0].Of != ACScore {
		return false
	}
	x.Stated = append(x.Stated, terms...)
	return true
}

// counts reads the totals of checks that stand around the tables.
func (x *statementReader) counts(s saying) {
	if !strings.Contains(s.text, "/") && !strings.Contains(strings.ToLower(s.text), " of ") {
		return
	}
	stated := Statement{Line: s.line, Near: s.table, Story: x.storyAround(s)}
	if s.place.ac != nil && len(s.place.ac.ids) == 1 {
		stated.AC = x.acNamed(s.place.ac.ids[0].label, s)
	}
	var count string
	if groups, rest := perACLine.cut(s.text); groups != nil {
		x.perAC(s, cmp.Or(groups[1], groups[3], groups[2], string(s.place.axis)), rest)
	} else if groups := bothTotals.find(s.text); groups != nil {
		stated.Of, count = TShare, groups[2]
		ofI := stated
		ofI.Of = IShare
		ofI.Figure, _ = readShare(groups[1])
		x.Stated = append(x.Stated, ofI)
	} else if groups := axisTotal.find(s.text); groups != nil {
		stated.Of, count = Quantity(strings.ToUpper(groups[2])), groups[4]
		if name := groups[1] + groups[3]; name != "" {
			stated.AC, stated.Story, stated.Near = x.acNamed(name, s), x.storyNamed(name), nil
		}
	} else if groups := headingAxis.find(s.text); groups != nil && s.heading {
		stated.Of, count = Quantity(cmp.Or(strings.ToUpper(groups[1]), string(s.place.axis), string(AllChecks))), groups[2]+groups[3]
	} else if groups := checksTotal.find(s.text); groups != nil {
		stated.Of, count = AllChecks, groups[1]
	} else if groups := storyTotal.find(s.text); groups != nil && x.storyNamed(groups[1]) != nil {
		stated.Of, stated.Story, count = Quantity(cmp.Or(string(s.place.axis), string(AllChecks))), x.storyNamed(groups[1]), groups[2]
	}
	stated.Figure, _, _ = cutFigure(count)
	if stated.Counted() && (stated.Near != nil || stated.AC != nil || stated.Story != nil) {
		x.Stated = append(x.Stated, stated)
	}
}

func (x *statementReader) perAC(s saying, axis, list string) {
	if axis == "" {
		return
	}
	for _, groups := range perACPart().FindAllStringSubmatch(list, -1) {
		figure, _ := readShare(groups[2])
		if ac := x.acNamed(groups[1], s); ac != nil && figure.Known() {
			x.Stated = append(x.Stated, Statement{Line: s.line, Of: Quantity(strings.ToUpper(axis[:1])), AC: ac, Figure: figure})
		}
	}
}

// storyScore reads "Story_score = 0.88" and "Story 2 = 0.99".
func (x *statementReader) storyScore(s saying) {
	groups := storyLine.find(s.text)
	if groups == nil || s.heading {
		return
	}
	story := x.storyAround(s)
	if groups[1] != "" {
		story = x.storyNamed(groups[1])
	} else if len(x.Stories) == 1 {
		story = x.Stories[0]
	}
	if figure, _, _ := cutFigure(s.text[len(groups[0])-1:]); story != nil && figure.isShare() && figure.Digits > 0 {
		x.Stated = append(x.Stated, Statement{Line: s.line, Of: StoryScore, Story: story, Figure: figure})
	}
}
