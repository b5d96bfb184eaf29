package spec

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// readOpenSpec reports whether the page is in that format.
func (s *Spec) readOpenSpec(p *page) bool {
	if !p.hasHeading("requirement:") || !p.hasHeading("scenario:") && slices.ContainsFunc(p.blocks, func(block markdown.Block) bool {
		found, _ := isMarker(block)
		return found
	}) {
		return false
	}
	s.Format = OpenSpec
	requirementEnd := 0
	for i := 0; i < len(p.blocks); i++ {
		block := p.blocks[i]
		if block.Kind != markdown.Heading {
			continue
		}
		switch name := key(block.Text); {
		case block.Level <= 2 && hasAnyPrefix(name, "removed", "renamed"):
			s.note(block.Line, "what is under %q is not judged", markdown.Plain(block.Text))
			i = p.sectionEnd(i) - 1
		case strings.HasPrefix(name, "requirement:"):
			s.Stories = append(s.Stories, Story{Title: afterColon(block.Text), Line: block.Line})
			requirementEnd = len(p.blocks)
		case strings.HasPrefix(name, "scenario:") && i < requirementEnd:
			story := &s.Stories[len(s.Stories)-1]
			story.ACs = append(story.ACs, p.scenario(i))
		case strings.HasPrefix(name, "scenario:"):
			s.note(block.Line, "this scenario is under no requirement, and is not read")
		}
	}
	return true
}

func afterColon(heading string) string {
	_, name, _ := strings.Cut(strings.Replace(markdown.PlainWithCode(heading), "：", ":", 1), ":")
	return strings.TrimSpace(name)
}

func (p *page) scenario(at int) AC {
	heading := p.blocks[at]
	ac := AC{Label: afterColon(heading.Text), Line: heading.Line, Last: heading.Line}
	var lines []string
	for _, block := range p.blocks[at+1:] {
		if block.Kind == markdown.Heading && (block.Level <= heading.Level || hasAnyPrefix(key(block.Text), "scenario:", "requirement:")) {
			break
		}
		if block.Kind != markdown.Rule {
			lines, ac.Last = append(lines, p.written(block)), block.Last
		}
	}
	if ac.Text = strings.Join(lines, "\n"); ac.Text == "" {
		ac.Text = ac.Label
	}
	return ac
}
