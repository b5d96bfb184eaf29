package spec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/markdown"
	"github.com/specjudge/specjudge/internal/text"
)

var (
	acMarker = text.Pattern(`^(?:acceptance (?:criteria|scenarios)|crit[eé]rios de aceit(?:e|a[cç][aã]o)|受け入れ(?:条件|基準|シナリオ))`)
	// looseMarker is what else people call the list.
	looseMarker  = text.Pattern(`^(?:(?:acceptance(?: tests?| criterion| checks)?|acs?|aceite|done when)\s*(?:$|[:(])|(?:[\pL/&-]+ ){1,3}acceptance criteria|crit[eé]rio de aceit|cen[aá]rios de aceit|criterios de aceptaci|escenarios de aceptaci|crit[eè]res d.acceptation|akzeptanzkriterien|критерии при[её]мки|受け?入れ?(?:条件|基準|要件|シナリオ)|完了条件|验收(?:标准|条件|场景)|驗收(?:標準|條件|情境|場景)|(?:인수|수용|수락) ?(?:조건|기준))`)
	scenarioLine = text.Pattern(`(?im)^\s*(?:scenario(?: outline)?:|given |cenário:|dado |シナリオ:|前提)`)
)

// A markedList is what stands under one AC marker.
type markedList struct {
	marker markdown.Block
	acs    []AC
	// loose is set when the marker is not one of the usual ones.
	loose bool
	// end is the index of the first block past the list.
	end int
}

// readMarked reads the formats that have a list under a marker: tlc, Kiro, Spec
// Kit, BMAD and PRDs.
func (s *Spec) readMarked(p *page) {
	var lists []markedList
	for i := 0; i < len(p.blocks); i++ {
		if found, loose := isMarker(p.blocks[i]); found {
			list := p.listUnder(i)
			list.loose = loose
			if lists = append(lists, list); !loose {
				i = list.end - 1
			}
		}
	}
	usual := slices.ContainsFunc(lists, func(list markedList) bool { return !list.loose && len(list.acs) > 0 })
	storyAt := map[*markdown.Section]int{}
	var headings []*markdown.Section
	readTo := 0
	for _, list := range lists {
		if list.loose && (usual || len(list.acs) == 0 || list.marker.Line < readTo) {
			if len(list.acs) > 0 && list.marker.Line > readTo {
				s.note(list.marker.Line, "this may be another list of ACs (%s); it is not read", text.Count(len(list.acs), "item"))
			}
			continue
		}
		heading := list.marker.Under
		at, seen := storyAt[heading]
		if !seen {
			at, storyAt[heading] = len(s.Stories), len(s.Stories)
			s.Stories, headings = append(s.Stories, p.storyOf(heading, list.marker.Line)), append(headings, heading)
		}
		s.Stories[at].ACs, readTo = append(s.Stories[at].ACs, list.acs...), p.blocks[list.end-1].Last
		s.noteDoubts(p, list)
	}
	s.Format = formatOf(p, headings, lists)
	s.labelKiroACs()
	s.noteStoriesWithoutMarker(p, headings)
}

func isMarker(block markdown.Block) (found, loose bool) {
	if block.Kind != markdown.Heading && block.Kind != markdown.Paragraph && block.Kind != markdown.Item {
		return false, false
	}
	name, _, bold := markdown.BoldLabel(block.Text)
	if block.Kind == markdown.Heading || !bold {
		name = block.Text
	}
	plain := block.Kind != markdown.Heading && !bold
	if plain && len(name) > 60 {
		return false, false
	}
	name = key(name)
	if !strings.Contains(name, "ac") && !strings.Contains(name, "ak") && !strings.HasPrefix(name, "done") && !strings.ContainsFunc(name, isBeyondLatin) {
		return false, false
	}
	usual := acMarker().FindString(name)
	if plain {
		return usual == name && name != "" || strings.HasSuffix(name, ":") && (usual != "" || looseMarker().MatchString(name)), true
	}
	if usual != "" {
		return true, block.Kind == markdown.Item || block.Depth > 0
	}
	return looseMarker().MatchString(name), true
}

func isBeyondLatin(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsLetter(r) }

func endsList(block markdown.Block) bool {
	if block.Kind == markdown.Heading || block.Kind == markdown.Rule {
		return true
	}
	_, _, bold := markdown.BoldLabel(block.Text)
	return block.Kind == markdown.Paragraph && block.Indent == 0 && !block.Quoted && bold &&
		!opensGiven().MatchString(block.Text) && !opensNextStep().MatchString(block.Text) && !opensWithAC().MatchString(block.Text)
}

func (p *page) listUnder(at int) markedList {
	list := markedList{marker: p.blocks[at], end: at + 1}
	g := gatherer{page: p}
	// A marker that is itself in a list has its ACs nested under it.
	depth := list.marker.Depth
	if list.marker.Kind == markdown.Item {
		depth++
	}
	for ; list.end < len(p.blocks); list.end++ {
		block := p.blocks[list.end]
		if endsList(block) || block.Depth < depth {
			break
		}
		if found, _ := isMarker(block); found && (block.Kind == markdown.Paragraph && block.Depth == 0 || depth > 0) {
			break
		}
		block.Depth -= depth
		g.addCriterion(block)
	}
	if list.acs = g.done(); len(list.acs) == 0 {
		p.readUnlisted(at, &list)
	}
	return list
}

// readUnlisted looks further when a marker has no list directly under it: the
// ACs may be sub-headings, lists in named groups, or bare requirement sentences.
func (p *page) readUnlisted(at int, list *markedList) {
	if list.marker.Kind == markdown.Heading {
		end := p.sectionEnd(at)
		section := p.blocks[at+1 : end]
		if slices.ContainsFunc(section, func(block markdown.Block) bool { found, loose := isMarker(block); return found && !loose }) {
			return
		}
		if list.acs = p.groupedACs(section); len(list.acs) > 0 {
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
	list.acs = g.done()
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

func (s *Spec) noteDoubts(p *page, list markedList) {
	for i, ac := range list.acs {
		if i > 0 && strings.HasSuffix(list.acs[i-1].Text, ":") {
			s.note(ac.Line, "this list may belong to the AC above; each item is read as an AC")
		}
	}
	for i := list.end - 1; len(list.acs) == 0 && p.blocks[i].Line > list.marker.Line; i-- {
		if block := p.blocks[i]; block.Kind == markdown.Fence && scenarioLine().MatchString(block.Text) {
			s.note(block.Line, "the ACs here are inside a code fence, which is not read; take them out of it, or add them to the draft")
		}
	}
	if list.marker.Kind != markdown.Heading || len(list.acs) == 0 {
		return
	}
	for _, block := range p.blocks[list.end:] {
		if found, _ := isMarker(block); found || block.Kind == markdown.Heading && block.Level <= list.marker.Level {
			return
		}
		if block.Kind == markdown.Item && block.Depth == 0 {
			s.note(block.Line, "this list is in the AC section but under another label or heading; it is not read")
			return
		}
	}
}
