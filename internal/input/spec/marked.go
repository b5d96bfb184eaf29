package spec

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// A marker is the heading or the label that a list of ACs stands under. Both
// patterns match normalized text.
var (
	acMarker = text.Pattern(`^(?:acceptance (?:criteria|scenarios)|crit[eé]rios de aceit(?:e|a[cç][aã]o)` +
		`|受け入れ(?:条件|基準|シナリオ)|criterios de aceptaci|escenarios de aceptaci|crit[eè]res d.acceptation` +
		`|akzeptanzkriterien|критерии при[её]мки|验收(?:标准|条件|场景)|驗收(?:標準|條件|情境|場景)` +
		`|(?:인수|수용|수락) ?(?:조건|기준)|` + bmadMarkers + `|` + kiroMarkers + `)`)
	// looseMarker is what else people call the list.
	looseMarker = text.Pattern(`^(?:(?:acceptance(?: tests?| criterion| checks)?|acs?|aceite|done when)\s*(?:$|[:(])` +
		`|(?:[\pL/&-]+ ){1,3}acceptance criteria|crit[eé]rio de aceit|cen[aá]rios de aceit` +
		`|(?:\w+ ?)?受け?入れ?(?:条件|基準|要件|シナリオ)|完了条件)`)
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

// A markedPage is a page whose lists under markers have been read.
type markedPage struct {
	*page
	lists []markedList
	// storyHeadings has each story's heading, and nil for a story with none.
	storyHeadings []*markdown.Section
	// hasUnfencedACs is set when some AC stands outside a code fence.
	hasUnfencedACs bool
}

// mostStories reports whether at least half of the stories have a matching heading.
func (p *markedPage) mostStories(matches func(heading string) bool) bool {
	n := 0
	for _, heading := range p.storyHeadings {
		if heading != nil && matches(heading.Text) {
			n++
		}
	}
	return n > 0 && 2*n >= len(p.storyHeadings)
}

// hasMarker reports a list whose normalized marker matches.
func (p *markedPage) hasMarker(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(p.lists, func(list markedList) bool {
		return pattern.MatchString(normalize(list.marker.Text))
	})
}

// mostStoriesMatch is mostStories for a pattern of the normalized heading.
func (p *markedPage) mostStoriesMatch(pattern *regexp.Regexp) bool {
	return p.mostStories(func(heading string) bool { return pattern.MatchString(normalize(heading)) })
}

func (p *page) markedLists() []markedList {
	var lists []markedList
	for i := 0; i < len(p.blocks); i++ {
		found, loose := isMarker(p.blocks[i])
		if p.opensCapabilities(i) {
			found, loose = true, false
		}
		if !found {
			continue
		}
		list := p.listUnder(i)
		list.loose = loose
		lists = append(lists, list)
		if !loose {
			i = list.end - 1
		}
	}
	return lists
}

// readMarked makes a story of each heading that has a list under a marker. Lists
// under loose markers are read only if no usual marker has one.
func (s *Spec) readMarked(p *page) *markedPage {
	marked := &markedPage{page: p, lists: p.markedLists()}
	hasUsual := slices.ContainsFunc(marked.lists, func(l markedList) bool { return !l.loose && len(l.acs) > 0 })
	storyAt := map[*markdown.Section]int{}
	lastRead, notedFence := 0, false
	for _, list := range marked.lists {
		line, isEmpty := list.marker.Line, len(list.acs) == 0
		superseded := hasUsual || line < lastRead
		if list.loose && (superseded || isEmpty) {
			if !isEmpty && line > lastRead {
				s.noteSkippedList(line, list.acs, "this may be another list of ACs (%s); it is not read",
					text.Count(len(list.acs), "item"))
			}
			continue
		}
		heading := list.marker.Under
		if _, seen := storyAt[heading]; !seen {
			storyAt[heading] = len(s.Stories)
			s.Stories = append(s.Stories, p.storyOf(heading, line))
			marked.storyHeadings = append(marked.storyHeadings, heading)
		}
		story := &s.Stories[storyAt[heading]]
		story.ACs = append(story.ACs, list.acs...)
		lastRead = p.blocks[list.end-1].Last
		s.noteAmbiguities(p, list)
		if list.fenced && !notedFence {
			notedFence = true
			s.note(list.acs[0].Line,
				"these ACs stand only inside a code fence; each scenario in such a fence is read as one")
		}
		if !isEmpty && !list.fenced {
			marked.hasUnfencedACs = true
		}
	}
	s.noteStoriesWithoutMarker(p, marked.storyHeadings)
	return marked
}

// longestPlainMarker is the most bytes of a marker that is neither a heading nor bold.
const longestPlainMarker = 60

// isAnyMarker reports a marker, usual or loose.
func isAnyMarker(block markdown.Block) bool {
	found, _ := isMarker(block)
	return found
}

func isUsualMarker(block markdown.Block) bool {
	found, loose := isMarker(block)
	return found && !loose
}

// mayBeMarker is a quick test that spares most lines the regular expressions.
func mayBeMarker(name string) bool {
	return containsAny(name, "ac", "ak") || hasAnyPrefix(name, "done", "consequences", "i/o", "expected", "unchanged") ||
		strings.ContainsFunc(name, isBeyondLatin)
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
	if plain && len(name) > longestPlainMarker {
		return false, false
	}
	name = normalize(name)
	if !mayBeMarker(name) {
		return false, false
	}
	usual := acMarker().FindString(name)
	if plain {
		isExact := usual != "" && usual == name
		isLabel := strings.HasSuffix(name, ":") && (usual != "" || looseMarker().MatchString(name))
		return isExact || isLabel, true
	}
	if usual != "" {
		return true, block.Kind == markdown.Item || block.Depth > 0
	}
	return looseMarker().MatchString(name), true
}

func isBeyondLatin(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsLetter(r) }

// endsList reports a heading, a rule, or a bold label that is neither a step nor an AC's id.
func endsList(block markdown.Block) bool {
	if block.Kind == markdown.Heading || block.Kind == markdown.Rule {
		return true
	}
	if block.Kind != markdown.Paragraph || block.Indent > 0 || block.Quoted {
		return false
	}
	_, _, bold := markdown.BoldLabel(block.Text)
	return bold && !opensStepOrAC(block.Text)
}

func opensStepOrAC(line string) bool {
	return opensGiven().MatchString(line) || opensNextStep().MatchString(line) || opensWithAC().MatchString(line)
}

// listUnder reads the ACs under the marker whose index is at.
func (p *page) listUnder(at int) markedList {
	list := markedList{marker: p.blocks[at], end: at + 1}
	g := acCollector{page: p}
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
		isTopParagraph := block.Kind == markdown.Paragraph && block.Depth == 0
		if (isTopParagraph || depth > 0) && isAnyMarker(block) {
			break
		}
		if len(g.acs) > 0 && isLabelLike(block, list.marker) {
			break
		}
		block.Depth -= depth
		g.addCriterion(block)
	}
	list.acs = g.done()
	if len(list.acs) == 0 {
		p.readUnlisted(at, &list)
	} else if list.marker.Kind == markdown.Heading && list.marker.Level > 1 {
		p.readSubheadings(&list)
	}
	return list
}

// isLabelLike reports a line that is written as a plain marker is, and so opens the next part.
func isLabelLike(block, marker markdown.Block) bool {
	const mostWords = 4
	if marker.Kind != markdown.Paragraph || endsList(marker) || block.Kind != markdown.Paragraph {
		return false
	}
	if block.Tight || block.Indent != marker.Indent || opensStepOrAC(block.Text) {
		return false
	}
	sameEnding := strings.HasSuffix(block.Text, ":") == strings.HasSuffix(marker.Text, ":")
	return sameEnding && len(strings.Fields(block.Text)) <= mostWords && !strings.HasSuffix(block.Text, ".")
}

// readSubheadings goes on with the groups that follow a list under its own heading, such as "Errors".
func (p *page) readSubheadings(list *markedList) {
	for list.end < len(p.blocks) {
		head := p.blocks[list.end]
		if head.Kind != markdown.Heading || endsSection(head, list.marker) || opensOutOfScope(head) {
			return
		}
		end := p.sectionEnd(list.end)
		group, name := p.blocks[list.end:end], normalize(head.Text)
		isOtherPart := notCriteriaTitle().MatchString(name) || storyHeading().MatchString(name)
		if isOtherPart || slices.ContainsFunc(group, isAnyMarker) {
			return
		}
		list.acs, list.end = append(list.acs, p.groupedACs(group)...), end
	}
}

// noteAmbiguities tells the judge where a list may hold more or fewer ACs than were read.
func (s *Spec) noteAmbiguities(p *page, list markedList) {
	for i, ac := range list.acs {
		if i > 0 && strings.HasSuffix(list.acs[i-1].Text, ":") {
			s.note(ac.Line, "this list may belong to the AC above; each item is read as an AC")
		}
	}
	for i := list.end - 1; len(list.acs) == 0 && p.blocks[i].Line > list.marker.Line; i-- {
		if block := p.blocks[i]; block.Kind == markdown.Fence {
			s.note(block.Line,
				"what is inside this code fence is no scenario, and is not read; if it holds ACs, take them out of it")
		}
	}
	if len(list.acs) > 0 {
		s.noteListAfter(p, list)
	}
}

// noteListAfter offers the items that are in an AC section but under another label, or
// that follow the plain label which ended a list.
func (s *Spec) noteListAfter(p *page, list markedList) {
	rest := p.blocks[list.end:]
	isSection := list.marker.Kind == markdown.Heading
	if !isSection && (len(rest) == 0 || !isLabelLike(rest[0], list.marker)) {
		return
	}
	g := acCollector{page: p}
	for i, block := range rest {
		isPast := endsSection(block, list.marker)
		if !isSection {
			isPast = i > 0 && (endsList(block) || isLabelLike(block, list.marker))
		}
		if isPast || isAnyMarker(block) || opensOutOfScope(block) {
			break
		}
		g.addListed(block)
	}
	if acs := g.done(); len(acs) > 0 {
		s.noteSkippedList(acs[0].Line, acs, "left out: %s after the ACs, under another label or heading",
			text.Count(len(acs), "item"))
	}
}
