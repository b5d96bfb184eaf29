package spec

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// OpenSpec has "Requirement:" headings as stories, and "Scenario:" headings as ACs.
const OpenSpec Format = "openspec"

var openSpecRules = formatRules{
	format:           OpenSpec,
	cues:             []string{"requirement:"},
	read:             (*Spec).readOpenSpec,
	qualifierOfTitle: changeName,
}

// changeOf is the folder of the OpenSpec change that a delta is part of, or "".
func changeOf(specPath string) string {
	specPath = filepath.ToSlash(specPath)
	if at := strings.LastIndex(specPath, "/specs/"); at >= 0 && strings.Contains(specPath[:at], "changes/") {
		return specPath[:at]
	}
	return ""
}

// changeName tells apart the deltas that many changes have of one capability.
func changeName(specPath string) string {
	if change := changeOf(specPath); change != "" {
		return filepath.Base(change)
	}
	return ""
}

func isOpenSpec(p *page) bool {
	return p.hasHeading("requirement:") && (p.hasHeading("scenario:") || !slices.ContainsFunc(p.blocks, isAnyMarker))
}

// readOpenSpec reports whether the page is in that format.
func (s *Spec) readOpenSpec(p *page) (bool, error) {
	if !isOpenSpec(p) {
		return false, nil
	}
	for i := 0; i < len(p.blocks); i++ {
		block := p.blocks[i]
		if block.Kind != markdown.Heading {
			continue
		}
		switch name := normalize(block.Text); {
		case opensRemoved(block):
			s.note(block.Line, "what is under %q is not judged", markdown.Plain(block.Text))
			i = p.sectionEnd(i) - 1
		case strings.HasPrefix(name, "requirement:"):
			s.Stories = append(s.Stories, Story{Title: afterColon(block.Text), Line: block.Line})
		case len(s.Stories) > 0 && (strings.HasPrefix(name, "scenario:") || p.isUnnamedScenario(i)):
			story := &s.Stories[len(s.Stories)-1]
			story.ACs = append(story.ACs, p.scenario(i))
		case strings.HasPrefix(name, "scenario:"):
			s.note(block.Line, "this scenario is under no requirement, and is not read")
		}
	}
	return true, nil
}

func opensRemoved(block markdown.Block) bool {
	return block.Kind == markdown.Heading && block.Level <= 2 && hasAnyPrefix(normalize(block.Text), "removed", "renamed")
}

// isUnnamedScenario reports a heading of a requirement, such as "Edge case: frost", with steps directly under it.
func (p *page) isUnnamedScenario(at int) bool {
	requirement := p.blocks[at].Under
	if requirement == nil || !strings.HasPrefix(normalize(requirement.Text), "requirement:") || at+1 == len(p.blocks) {
		return false
	}
	first := p.blocks[at+1]
	return first.Kind != markdown.Heading && (opensGiven().MatchString(first.Text) || opensWhen().MatchString(first.Text))
}

func afterColon(heading string) string {
	heading = strings.Replace(markdown.PlainWithCode(heading), "：", ":", 1)
	return strings.TrimSpace(heading[strings.Index(heading, ":")+1:])
}

// scenario makes an AC of the "Scenario:" heading whose index is at.
func (p *page) scenario(at int) AC {
	heading := p.blocks[at]
	ac := AC{Label: afterColon(heading.Text), Line: heading.Line, Last: heading.Line}
	var lines []string
	for _, block := range p.blocks[at+1:] {
		opensNext := block.Kind == markdown.Heading && hasAnyPrefix(normalize(block.Text), "scenario:", "requirement:")
		if opensNext || endsSection(block, heading) {
			break
		}
		if block.Kind != markdown.Rule {
			lines = append(lines, p.sourceText(block))
			ac.Last = block.Last
		}
	}
	ac.Text = cmp.Or(strings.Join(lines, "\n"), ac.Label)
	return ac
}
