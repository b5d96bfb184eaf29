package reportparse

import (
	"cmp"
	"strings"
)

var (
	perACLine   = newPattern(`^(?:([IT]) (?:per|por) (?:AC|FR)|per-(?:AC|requirement)(?: (implementation|tests?))?)[^:]{0,20}:(?: ([IT]) = MET / total →)?`)
	perACPart   = newPattern(`(?:^|[ ,;·])(` + idExpression + `) ?[=:]? ?(\d+/\d+(?: ?= ?\d[.,]\d+)?)`)
	axisTotal   = newPattern(`^(?:(?:overall|total|implementation totals:|harness totals:) )?(?:(` + idExpression + `) )??([IT])(?:[ _](?:score|totals?|overall|met)|-checks)?(?: (` + idExpression + `))? ?[=:] ?(\d+ ?/ ?\d+.*)`)
	bothTotals  = newPattern(`^totals?: I(?:-checks)?[ =:]+(\d+/\d+)(?: MET)?[ ,;·]+T(?:-checks)?[ =:]+(\d+/\d+)`)
	headingAxis = newPattern(`\b([IT]) ?= ?(\d+/\d+)|(\d+/\d+) MET\b`)
	checksTotal = newPattern(`^(?:total )?checks(?: met)?: (\d+ ?(?:/|of) ?\d+)`)
	storyTotal  = newPattern(`^(.{1,30}?): (\d+/\d+) MET\b`)
	storyLine   = newPattern(`^(?:story.?score|(.{1,30}?)(?: story.?score)?) ?= ?[\d(m]`)
)

func (x *statementReader) acNamed(label string, s proseLine) *AC {
	ids := readIDs(label, "").ids
	if len(ids) != 1 {
		return nil
	}
	story := x.stories.byHeading[s.context.story]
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
	if heading.title != "" && heading.label != "" {
		return nil
	}
	if story := x.stories.find(heading.label, heading.title); story != nil && len(story.ACs) > 0 {
		return story.Story
	}
	return nil
}

var scoreTerm = newPattern(`^[ ,;·|→⇒]*(?:([IT])(?:[ _]score)?|AC(?:[ _]score)?) ?[=:] ?`)

// readCriterionLine reads a line that has nothing but one criterion's numbers:
// "I = 1/2, T = 1/1, AC_score = 0.70", under its heading or after its id.
func (x *statementReader) readCriterionLine(s proseLine) bool {
	var ac *AC
	name, rest := cutID(s.text)
	if name != "" {
		ac = x.acNamed(name, s)
		rest = strings.TrimLeft(rest, " :—–-")
	} else if s.context.ac != nil && len(s.context.ac.ids) == 1 {
		ac = x.acNamed(s.context.ac.ids[0].label, s)
	}
	var terms []Statement
	for ac != nil && trimPunctuation(rest) != "" {
		groups, after := scoreTerm.cut(rest)
		figure, tail, _ := cutFigure(after)
		if groups == nil || !figure.isShare() {
			return false
		}
		quantity := cmp.Or(Quantity(strings.ToUpper(groups[1])), ACScore)
		terms = append(terms, Statement{Line: s.line, Quantity: quantity, AC: ac, Figure: figure})
		rest = tail
	}
	// A lone count may be that of a whole table, which counts allows for.
	if len(terms) == 0 || len(terms) == 1 && terms[0].Quantity != ACScore {
		return false
	}
	x.Statements = append(x.Statements, terms...)
	return true
}

// readCounts reads the totals of checks that stand around the tables.
func (x *statementReader) readCounts(s proseLine) {
	if !strings.Contains(s.text, "/") && !strings.Contains(strings.ToLower(s.text), " of ") {
		return
	}
	stated := Statement{Line: s.line, TableCounts: s.table, Story: x.storyAround(s)}
	if s.context.ac != nil && len(s.context.ac.ids) == 1 {
		stated.AC = x.acNamed(s.context.ac.ids[0].label, s)
	}
	var count string
	if groups, rest := perACLine.cut(s.text); groups != nil {
		x.readPerAC(s, cmp.Or(groups[1], groups[3], groups[2], string(s.context.axis)), rest)
	} else if groups := bothTotals.find(s.text); groups != nil {
		stated.Quantity, count = TShare, groups[2]
		ofI := stated
		ofI.Quantity = IShare
		ofI.Figure, _ = readShare(groups[1])
		x.Statements = append(x.Statements, ofI)
	} else if groups := axisTotal.find(s.text); groups != nil {
		stated.Quantity, count = Quantity(strings.ToUpper(groups[2])), groups[4]
		if name := groups[1] + groups[3]; name != "" {
			stated.AC = x.acNamed(name, s)
			stated.Story = x.storyNamed(name)
			stated.TableCounts = nil
		}
	} else if groups := headingAxis.find(s.text); groups != nil && s.heading {
		stated.Quantity = cmp.Or(Quantity(strings.ToUpper(groups[1])), s.context.axis.quantity(), AllChecks)
		count = groups[2] + groups[3]
	} else if groups := checksTotal.find(s.text); groups != nil {
		stated.Quantity, count = AllChecks, groups[1]
	} else if groups := storyTotal.find(s.text); groups != nil && x.storyNamed(groups[1]) != nil {
		stated.Quantity = cmp.Or(s.context.axis.quantity(), AllChecks)
		stated.Story = x.storyNamed(groups[1])
		count = groups[2]
	}
	stated.Figure, _, _ = cutFigure(count)
	hasSubject := stated.TableCounts != nil || stated.AC != nil || stated.Story != nil
	if stated.Counted() && hasSubject {
		x.Statements = append(x.Statements, stated)
	}
}

// readPerAC reads a list such as "AC1 = 2/3 · AC2 = 1/1".
func (x *statementReader) readPerAC(s proseLine, axis, list string) {
	if axis == "" {
		return
	}
	for _, groups := range perACPart().FindAllStringSubmatch(list, -1) {
		figure, _ := readShare(groups[2])
		if ac := x.acNamed(groups[1], s); ac != nil && figure.Known() {
			x.Statements = append(x.Statements, Statement{
				Line:     s.line,
				Quantity: Quantity(strings.ToUpper(axis[:1])),
				AC:       ac,
				Figure:   figure,
			})
		}
	}
}

// readStoryScore reads "Story_score = 0.88" and "Story 2 = 0.99".
func (x *statementReader) readStoryScore(s proseLine) {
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
	figure, _, _ := cutFigure(s.text[len(groups[0])-1:])
	if story != nil && figure.isShare() && figure.Digits > 0 {
		x.Statements = append(x.Statements, Statement{Line: s.line, Quantity: StoryScore, Story: story, Figure: figure})
	}
}
