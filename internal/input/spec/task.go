package spec

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	taskTitle     = text.Pattern(`^(\d{3,})\.\s+(.*)`)
	requirementID = text.Pattern(`^(\*\*|__)?([Rr]\d+)(?:(\*\*|__)|[:：.)—–]|\s|$)\s*[:：.—–-]?(\*\*|__)?\s*`)
	subNumber     = text.Pattern(`^[*_]*[Rr]\d+\.\d`)
)

// readTask takes R1, R2… as the ACs of a task file, or of any file that has no
// other outside a code fence. Where there are two lists, it says which it left.
func (s *Spec) readTask(p *page, hasOthers bool) {
	acs := s.numberedRequirements(p)
	if len(acs) == 0 {
		return
	}
	story, titled := Story{ACs: acs, Line: 1}, false
	for _, block := range p.blocks {
		if block.Kind != markdown.Heading || block.Line > acs[0].Line {
			continue
		}
		if m := taskTitle().FindStringSubmatch(markdown.PlainWithCode(block.Text)); m != nil {
			story.Label, story.Title, story.Line, titled = m[1], m[2], block.Line, true
			break
		}
	}
	if rivals := s.acCount(); rivals > 0 {
		if !titled && hasOthers {
			s.offer(acs[0].Line, acs, "these numbered requirements (%d) rival the acceptance criteria; they are not read", len(acs))
			return
		}
		var criteria []AC
		for _, rival := range s.Stories {
			criteria = append(criteria, rival.ACs...)
		}
		s.Notes = nil
		s.offer(criteria[0].Line, criteria, "these acceptance criteria (%s) rival the numbered requirements; they are not read", text.Count(rivals, "item"))
	}
	s.Format, s.Stories = Task, []Story{story}
	if titled {
		s.Title = story.Title
	}
}

// numberedRequirements reads the first Requirements section that has any.
func (s *Spec) numberedRequirements(p *page) []AC {
	g := gatherer{page: p, wholeRows: true}
	seen := map[string]bool{}
	inside := false
	for _, block := range p.blocks {
		var m []string
		if inside {
			m = opensRequirement(block)
		}
		switch {
		case m == nil && block.Kind == markdown.Heading:
			if len(seen) > 0 {
				return g.done()
			}
			inside = strings.TrimRight(key(block.Text), ": ") == "requirements"
		case !inside:
		case m != nil && !seen[strings.ToUpper(m[2])]:
			label := strings.ToUpper(m[2])
			seen[label], block.Text = true, afterID(block.Text, m)
			g.open(block)
			g.acs[len(g.acs)-1].Label = label
		case m != nil && (block.Kind != markdown.Paragraph || !block.Tight):
			g.close()
			s.note(block.Line, "%s comes a second time, and counts once", m[2])
		case g.isOpen() && block.Kind != markdown.Rule && belongsToRequirement(block, g.opener):
			g.extend(block)
		default:
			g.close()
		}
	}
	return g.done()
}

func opensRequirement(block markdown.Block) []string {
	if block.Kind == markdown.Fence || block.Indent > 1 || block.Quoted || subNumber().MatchString(block.Text) {
		return nil
	}
	return requirementID().FindStringSubmatch(block.Text)
}

// afterID keeps the emphasis of the rest of the line balanced.
func afterID(line string, m []string) string {
	rest := line[len(m[0]):]
	switch opened, closed := m[1] != "", m[3] != ""; {
	case opened && !closed && m[4] == "":
		return m[1] + rest
	case opened && !closed:
		return rest
	default:
		return m[4] + rest
	}
}

func belongsToRequirement(block, opener markdown.Block) bool {
	return opener.Kind == markdown.Heading || block.Indent > 1 || block.Kind == markdown.Fence ||
		block.Tight && (block.Kind == markdown.Paragraph || opener.Kind == markdown.Paragraph)
}
