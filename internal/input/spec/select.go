package spec

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// SelectACs makes ACs of lines that the judge chose: one for each item, row or
// scenario among them, or else one of them all. Lines inside a fence count too.
func (s *Spec) SelectACs(first, last int) []AC {
	first, last = max(first, 1), min(last, len(s.Lines))
	var known []AC
	if rulesOf(s.Format).read != nil {
		// Only the format's own reader knows where its ACs start and end.
		known = s.acsStartingIn(first, last)
	}
	if len(known) > 0 || first > last {
		return known
	}
	p := s.excerpt(first, last)
	g := acCollector{page: p}
	for _, block := range p.blocks {
		switch {
		case isACTitle(block):
			g.open(block)
		case g.isOpen() && isACTitle(g.opener) && !endsList(block):
			g.extend(block)
		default:
			g.addCriterion(block)
		}
	}
	if len(g.done()) == 0 {
		for _, block := range p.blocks {
			if g.isOpen() {
				g.extend(block)
			} else if block.Kind != markdown.Heading || len(p.blocks) == 1 {
				g.open(block)
			}
		}
	}
	return g.done()
}

func (s *Spec) acsStartingIn(first, last int) []AC {
	return slices.DeleteFunc(s.allACs(), func(ac AC) bool { return ac.Line < first || ac.Line > last })
}

// isACTitle reports a heading or a label such as "Scenario 2" or "AC-3".
func isACTitle(block markdown.Block) bool {
	return block.Kind != markdown.Item && namesOneAC().MatchString(block.Text)
}

// SelectStory makes a story of lines that the judge chose. A heading that opens
// them is its title, and the rest are its ACs.
func (s *Spec) SelectStory(first, last int) Story {
	first, last = max(first, 1), min(last, len(s.Lines))
	if first > last {
		return Story{}
	}
	story := Story{Line: first}
	if p := s.excerpt(first, last); len(p.blocks) > 0 {
		top := p.blocks[0]
		story = p.storyOf(&markdown.Section{Line: top.Line, Text: top.Text}, last)
		if top.Kind == markdown.Heading {
			first = top.Line + 1
		}
	}
	story.ACs = s.SelectACs(first, last)
	return story
}

// excerpt parses some lines alone, under their own numbers, with fences opened.
func (s *Spec) excerpt(first, last int) *page {
	lines := strings.Split(dedent(s.markdown[first-1:last]), "\n")
	for i, line := range lines {
		if hasAnyPrefix(strings.TrimSpace(line), "```", "~~~") {
			lines[i] = ""
		}
	}
	doc, err := markdown.Parse(s.Path, strings.Repeat("\n", first-1)+strings.Join(lines, "\n"))
	if err != nil {
		doc = &markdown.Document{}
	}
	return newPage(doc)
}
