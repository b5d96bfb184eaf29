package spec

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// readUnlisted looks further when a marker has no list directly under it: the
// ACs may be sub-headings, lists in named groups, or bare requirement sentences.
func (p *page) readUnlisted(at int, list *markedList) {
	if list.marker.Kind == markdown.Heading {
		end := p.sectionEnd(at)
		section := p.blocks[at+1 : end]
		if slices.ContainsFunc(section, isUsualMarker) {
			return
		}
		// Under a document's title stands much else: a matrix of the same ACs, a plan.
		for i := at + 1; list.marker.Level == 1 && i < end; {
			var acs []AC
			acs, i = p.headingAC(i)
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
		list.acs = p.groupedACs(p.blocks[list.end:end])
		list.end = end
		return
	}
	body := p.blocks[at+1 : list.end]
	list.acs = p.sentenceACs(list.marker, body)
	if len(list.acs) > 0 {
		return
	}
	for _, block := range body {
		if block.Kind == markdown.Fence {
			list.acs = append(list.acs, fencedACs(block)...)
		}
	}
	list.fenced = len(list.acs) > 0
}

var (
	requirementSentence = text.Pattern(`^[*_]*(?:WHEN|IF|WHILE|WHERE|When)\b|\bSHALL\b`)
	modal               = text.Pattern(`\bSHALL\b`)
	namesOneAC          = text.Pattern(`(?i)^[^\pL\d]*(?:\d+(?:\.\d+)*\.?\s+)?` +
		`(?:` + vocab.Criterion.Pattern() + `[- ]?(?:[A-Z]+-)*\d|scenario|cen[aá]rio|シナリオ|criterion)`)
)

// sentenceACs reads ACs that are paragraphs: "WHEN …, the system SHALL …", or a
// sentence on the marker's own line.
func (p *page) sentenceACs(marker markdown.Block, body []markdown.Block) []AC {
	g := acCollector{page: p}
	_, rest, bold := markdown.BoldLabel(marker.Text)
	restIsSentence := len(strings.Fields(rest)) > 3 && !strings.HasPrefix(rest, "(")
	if bold && marker.Kind != markdown.Heading && restIsSentence {
		g.open(markdown.Block{Line: marker.Line, Last: marker.Line, Text: rest})
	}
	for _, block := range body {
		// A wrapped line goes on with a sentence that has not come to its SHALL.
		wrapped := block.Tight && g.isOpen() && !modal().MatchString(g.lines[len(g.lines)-1])
		switch {
		case block.Kind != markdown.Paragraph:
		case !wrapped && requirementSentence().MatchString(block.Text):
			g.open(block)
		case g.isOpen() && (block.Tight || opensNextStep().MatchString(block.Text)):
			g.extend(block)
		}
	}
	return g.done()
}

// scenarioLabelsEnd passes over "**Scenario 1:**" labels and what is under them.
func (p *page) scenarioLabelsEnd(at int) int {
	for end := at; end < len(p.blocks); end++ {
		block := p.blocks[end]
		isUnderLabel := end > at && !endsList(block)
		if block.Kind == markdown.Heading || !isUnderLabel && !namesOneAC().MatchString(block.Text) {
			return end
		}
	}
	return len(p.blocks)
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
			// An AC with a heading of its own may have bold labels inside it.
			insideAC := whole && head.Kind == markdown.Heading && next.Kind != markdown.Heading
			if !insideAC && endsList(next) {
				break
			}
		}
		body := section[start+1 : end]
		g := acCollector{page: p}
		if !whole && !opensWithSteps(body) {
			for _, block := range body {
				g.addCriterion(block)
			}
		} else if endsList(head) {
			g.addWhole(head, body)
		}
		acs = append(acs, g.done()...)
	}
	return acs
}

// opensWithSteps reports a single scenario written as a list of steps.
func opensWithSteps(body []markdown.Block) bool {
	if len(body) < 2 || body[0].Kind != markdown.Item || body[1].Kind != markdown.Item {
		return false
	}
	return opensGiven().MatchString(body[0].Text) && opensNextStep().MatchString(body[1].Text)
}

var (
	opensScenario = text.Pattern(`(?i)^(?:scenario(?: outline)?|example|cen[aá]rio|esquema do cen[aá]rio|シナリオ)` +
		` ?[\w.-]* ?[:：]\s*(.*)`)
	opensGroup = text.Pattern(`(?i)^(?:feature|rule|background|funcionalidade|regra|contexto|機能|背景) ?[:：]`)
)

// fencedACs reads the scenarios in a code fence. They need no Scenario line.
func fencedACs(fence markdown.Block) []AC {
	var acs []AC
	var lines []string
	// shared is set under a Feature or a Background, whose steps are no AC.
	// named is set when the open AC began with a Scenario line.
	shared, named, hasThen := false, false, false
	finish := func() {
		if len(lines) > 0 {
			acs[len(acs)-1].Text = strings.TrimSpace(dedent(lines))
		}
		lines, named, hasThen = nil, false, false
	}
	for i, raw := range strings.Split(fence.Text, "\n") {
		line, number := strings.TrimSpace(raw), fence.Line+1+i
		awaitsScenario := !shared && !named && (len(lines) == 0 || hasThen)
		switch name := opensScenario().FindStringSubmatch(line); {
		case line == "" || line[0] == '#' || line[0] == '@':
			continue
		case opensGroup().MatchString(line):
			finish()
			shared = true
		case name != nil:
			finish()
			acs = append(acs, AC{Label: name[1], Line: number})
			lines = []string{raw}
			shared, named = false, true
		case awaitsScenario && opensGiven().MatchString(line):
			finish()
			acs = append(acs, AC{Line: number})
			lines = []string{raw}
		case len(lines) > 0:
			lines = append(lines, raw)
		}
		if len(lines) > 0 {
			acs[len(acs)-1].Last = number
			hasThen = hasThen || thenWord().MatchString(line)
		}
	}
	finish()
	return acs
}

// headingAC reads a heading that is one AC: it bears an AC's id, or the steps of
// one scenario stand under it. It also gives the index of the block after it.
func (p *page) headingAC(at int) (acs []AC, end int) {
	head := p.blocks[at]
	if head.Kind != markdown.Heading || head.Level == 1 {
		return nil, at + 1
	}
	end = p.sectionEnd(at)
	body := p.blocks[at+1 : end]
	hasThen := func(block markdown.Block) bool { return thenWord().MatchString(block.Text) }
	isScenario := len(body) > 0 && opensGiven().MatchString(body[0].Text) && slices.ContainsFunc(body, hasThen)
	if !opensWithAC().MatchString(head.Text) && !isScenario {
		return nil, at + 1
	}
	g := acCollector{page: p}
	g.addWhole(head, body)
	return g.done(), end
}

// readHeadingACs is for a file with no marker, whose ACs are headings.
func (s *Spec) readHeadingACs(p *page) {
	var stories []Story
	storyAt := map[*markdown.Section]int{}
	for at := 0; at < len(p.blocks); {
		heading := p.blocks[at].Under
		acs, next := p.headingAC(at)
		at = next
		if len(acs) == 0 {
			continue
		}
		if heading != nil && heading.Parent != nil && storyHeading().MatchString(normalize(heading.Parent.Text)) {
			heading = heading.Parent
		}
		if _, seen := storyAt[heading]; !seen {
			storyAt[heading] = len(stories)
			stories = append(stories, p.storyOf(heading, acs[0].Line))
		}
		stories[storyAt[heading]].ACs = append(stories[storyAt[heading]].ACs, acs...)
	}
	if len(stories) > 0 {
		s.Stories, s.Notes = stories, nil
		s.note(stories[0].ACs[0].Line,
			`there is no list under "Acceptance Criteria", so each heading like this one is read as an AC`)
	}
}
