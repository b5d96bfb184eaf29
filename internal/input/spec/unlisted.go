package spec

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// readUnlisted looks further when a marker has no list directly under it: the
// ACs may be sub-headings, lists in named groups, or bare requirement sentences.
func (p *page) readUnlisted(at int, list *markedList) {
	if list.marker.Kind == markdown.Heading {
		end := p.sectionEnd(at)
		section := p.blocks[at+1 : end]
		if slices.ContainsFunc(section, func(block markdown.Block) bool { found, loose := isMarker(block); return found && !loose }) {
			return
		}
		// Under a document's title stands much else: a matrix of the same ACs, a plan.
		for i := at + 1; list.marker.Level == 1 && i < end; {
			var acs []AC
			acs, i = p.headedAC(i)
			list.acs = append(list.acs, acs...)
		}
		if len(list.acs) == 0 {
			list.acs = p.groupedACs(section)
		}
		if len(list.acs) > 0 {
			list.end = end
			return
		}
	} else if end := p.scenarioLabelsEnd(list.end); end > list.end {
		list.acs, list.end = p.groupedACs(p.blocks[list.end:end]), end
		return
	}
	g := gatherer{page: p}
	if _, rest, bold := markdown.BoldLabel(list.marker.Text); bold && list.marker.Kind != markdown.Heading && len(strings.Fields(rest)) > 3 && !strings.HasPrefix(rest, "(") {
		g.open(markdown.Block{Line: list.marker.Line, Last: list.marker.Line, Text: rest})
	}
	for _, block := range p.blocks[at+1 : list.end] {
		switch {
		case block.Kind != markdown.Paragraph:
		case requirementSentence().MatchString(block.Text) && (!block.Tight || !g.isOpen() || modal().MatchString(g.lines[len(g.lines)-1])):
			g.open(block)
		case g.isOpen() && (block.Tight || opensNextStep().MatchString(block.Text)):
			g.extend(block)
		}
	}
	if list.acs = g.done(); len(list.acs) > 0 {
		return
	}
	for _, block := range p.blocks[at+1 : list.end] {
		if block.Kind == markdown.Fence {
			list.acs = append(list.acs, fencedACs(block)...)
		}
	}
	list.fenced = len(list.acs) > 0
}

var (
	requirementSentence = text.Pattern(`^[*_]*(?:WHEN|IF|WHILE|WHERE|When)\b|\bSHALL\b`)
	modal               = text.Pattern(`\bSHALL\b`)
	namesOneAC          = text.Pattern(`(?i)^[^\pL\d]*(?:\d+(?:\.\d+)*\.?\s+)?(?:(?:AC|CA)[- ]?(?:[A-Z]+-)*\d|scenario|cen[aá]rio|シナリオ|criterion)`)
)

// scenarioLabelsEnd passes over "**Scenario 1:**" labels and what is under them.
func (p *page) scenarioLabelsEnd(at int) int {
	end := at
	for end < len(p.blocks) && p.blocks[end].Kind != markdown.Heading && (!endsList(p.blocks[end]) && end > at || namesOneAC().MatchString(p.blocks[end].Text)) {
		end++
	}
	return end
}

// groupedACs reads a section cut up by sub-headings or bold labels. A part that
// is named as one AC, or has no list, is one; any other groups a list.
func (p *page) groupedACs(section []markdown.Block) []AC {
	var acs []AC
	var end int
	for start := 0; start < len(section); start = end {
		head := section[start]
		whole := namesOneAC().MatchString(head.Text)
		for end = start + 1; end < len(section); end++ {
			next := section[end]
			if whole && head.Kind == markdown.Heading && next.Kind != markdown.Heading || !endsList(next) {
				continue
			}
			break
		}
		body := section[start+1 : end]
		g := gatherer{page: p}
		if !whole && !opensWithSteps(body) {
			for _, block := range body {
				g.addCriterion(block)
			}
		} else if endsList(head) {
			g.open(head)
			for _, block := range body {
				if block.Kind != markdown.Rule {
					g.extend(block)
				}
			}
		}
		acs = append(acs, g.done()...)
	}
	return acs
}

// opensWithSteps reports a single scenario written as a list of steps.
func opensWithSteps(body []markdown.Block) bool {
	return len(body) > 1 && body[0].Kind == markdown.Item && body[1].Kind == markdown.Item &&
		opensGiven().MatchString(body[0].Text) && opensNextStep().MatchString(body[1].Text)
}

var (
	opensScenario = text.Pattern(`(?i)^(?:scenario(?: outline)?|example|cen[aá]rio|esquema do cen[aá]rio|シナリオ) ?[\w.-]* ?[:：]\s*(.*)`)
	opensGroup    = text.Pattern(`(?i)^(?:feature|rule|background|funcionalidade|regra|contexto|機能|背景) ?[:：]`)
)

// fencedACs reads the scenarios in a code fence. They need no Scenario line.
func fencedACs(fence markdown.Block) []AC {
	var acs []AC
	var lines []string
	shared, named, hasThen := false, false, false
	finish := func() {
		if len(lines) > 0 {
			acs[len(acs)-1].Text = strings.TrimSpace(dedent(lines))
		}
		lines, named, hasThen = nil, false, false
	}
	for i, raw := range strings.Split(fence.Text, "\n") {
		line, number := strings.TrimSpace(raw), fence.Line+1+i
		switch name := opensScenario().FindStringSubmatch(line); {
		case line == "" || line[0] == '#' || line[0] == '@':
			continue
		case opensGroup().MatchString(line):
			finish()
			shared = true
		case name != nil:
			finish()
			acs, lines, shared, named = append(acs, AC{Label: name[1], Line: number}), []string{raw}, false, true
		case !shared && !named && opensGiven().MatchString(line) && (len(lines) == 0 || hasThen):
			finish()
			acs, lines = append(acs, AC{Line: number}), []string{raw}
		case len(lines) > 0:
			lines = append(lines, raw)
		}
		if len(lines) > 0 {
			acs[len(acs)-1].Last, hasThen = number, hasThen || thenWord().MatchString(line)
		}
	}
	finish()
	return acs
}

// headedAC reads a heading that is one AC: it bears an AC's id, or the steps of
// one scenario stand under it. It also gives the index of the block after it.
func (p *page) headedAC(at int) (acs []AC, end int) {
	head := p.blocks[at]
	if head.Kind != markdown.Heading || head.Level == 1 {
		return nil, at + 1
	}
	end = p.sectionEnd(at)
	body := p.blocks[at+1 : end]
	isScenario := len(body) > 0 && opensGiven().MatchString(body[0].Text) && slices.ContainsFunc(body, func(block markdown.Block) bool { return thenWord().MatchString(block.Text) })
	if !opensWithAC().MatchString(head.Text) && !isScenario {
		return nil, at + 1
	}
	g := gatherer{page: p}
	g.open(head)
	for _, block := range body {
		if block.Kind != markdown.Rule {
			g.extend(block)
		}
	}
	return g.done(), end
}

// readHeaded is for a file with no marker, whose ACs are headings.
func (s *Spec) readHeaded(p *page) {
	var stories []Story
	storyAt := map[*markdown.Section]int{}
	for at := 0; at < len(p.blocks); {
		heading := p.blocks[at].Under
		var acs []AC
		if acs, at = p.headedAC(at); len(acs) == 0 {
			continue
		}
		if heading != nil && heading.Parent != nil && storyHeading().MatchString(key(heading.Parent.Text)) {
			heading = heading.Parent
		}
		if _, seen := storyAt[heading]; !seen {
			storyAt[heading], stories = len(stories), append(stories, p.storyOf(heading, acs[0].Line))
		}
		stories[storyAt[heading]].ACs = append(stories[storyAt[heading]].ACs, acs...)
	}
	if len(stories) > 0 {
		s.Stories, s.Notes = stories, nil
		s.note(stories[0].ACs[0].Line, `there is no list under "Acceptance Criteria", so each heading like this one is read as an AC`)
	}
}
