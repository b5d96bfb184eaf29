package spec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	acMarker = text.Pattern(`^(?:acceptance (?:criteria|scenarios)|crit[eé]rios de aceit(?:e|a[cç][aã]o)|受け入れ(?:条件|基準|シナリオ))`)
	// looseMarker is what else people call the list.
	looseMarker = text.Pattern(`^(?:(?:acceptance(?: tests?| criterion| checks)?|acs?|aceite|done when)\s*(?:$|[:(])|(?:[\pL/&-]+ ){1,3}acceptance criteria|crit[eé]rio de aceit|cen[aá]rios de aceit|criterios de aceptaci|escenarios de aceptaci|crit[eè]res d.acceptation|akzeptanzkriterien|критерии при[её]мки|(?:\w+ ?)?受け?入れ?(?:条件|基準|要件|シナリオ)|完了条件|验收(?:标准|条件|场景)|驗收(?:標準|條件|情境|場景)|(?:인수|수용|수락) ?(?:조건|기준))`)
)

// A markedList is what stands under one AC marker.
type markedList struct {
	marker markdown.Block
	acs    []AC
	// loose is set when the marker is not one of the usual ones.
	loose bool
	// fenced is set when the ACs stand only in a code fence.
	fenced bool
	// end is the index of the first block past the list.
	end int
}

// readMarked reads the formats that have a list under a marker: tlc, Kiro, Spec
// Kit, BMAD and PRDs. It reports whether any AC stands outside a code fence.
func (s *Spec) readMarked(p *page) (inTheOpen bool) {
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
	readTo, saidFenced := 0, false
	for _, list := range lists {
		if list.loose && (usual || len(list.acs) == 0 || list.marker.Line < readTo) {
			if len(list.acs) > 0 && list.marker.Line > readTo {
				s.offer(list.marker.Line, list.acs, "this may be another list of ACs (%s); it is not read", text.Count(len(list.acs), "item"))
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
		if list.fenced && !saidFenced {
			saidFenced = true
			s.note(list.acs[0].Line, "these ACs stand only inside a code fence; each scenario in such a fence is read as one")
		}
		inTheOpen = inTheOpen || len(list.acs) > 0 && !list.fenced
	}
	s.Format = formatOf(p, headings, lists)
	s.labelKiroACs()
	s.noteStoriesWithoutMarker(p, headings)
	return inTheOpen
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

func (s *Spec) noteDoubts(p *page, list markedList) {
	for i, ac := range list.acs {
		if i > 0 && strings.HasSuffix(list.acs[i-1].Text, ":") {
			s.note(ac.Line, "this list may belong to the AC above; each item is read as an AC")
		}
	}
	for i := list.end - 1; len(list.acs) == 0 && p.blocks[i].Line > list.marker.Line; i-- {
		if block := p.blocks[i]; block.Kind == markdown.Fence {
			s.note(block.Line, "what is inside this code fence is no scenario, and is not read; if it holds ACs, take them out of it")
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
