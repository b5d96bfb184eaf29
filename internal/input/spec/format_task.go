package spec

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// Task is a file for one task, whose ACs are R1, R2… under "Requirements".
const Task Format = "task"

var taskRules = formatRules{format: Task, cues: []string{"r1"}, takeOver: (*Spec).readTask}

var (
	taskTitle     = text.Pattern(`^(\d{3,})\.\s+(.*)`)
	requirementID = text.Pattern(`^(\*\*|__)?([Rr]\d+)(?:(\*\*|__)|[:：.)—–]|\s|$)\s*[:：.—–-]?(\*\*|__)?\s*`)
	subNumber     = text.Pattern(`^[*_]*[Rr]\d+\.\d`)
)

// readTask takes R1, R2… as the ACs of a task file, or of any file that has no
// other outside a code fence. Where there are two lists, it says which it left.
func (s *Spec) readTask(p *markedPage) bool {
	acs := s.numberedRequirements(p.page)
	if len(acs) == 0 {
		return false
	}
	story, titled := Story{ACs: acs, Line: 1}, false
	for _, block := range p.blocks {
		if block.Kind != markdown.Heading || block.Line > acs[0].Line {
			continue
		}
		if m := taskTitle().FindStringSubmatch(markdown.PlainWithCode(block.Text)); m != nil {
			story.Label, story.Title, story.Line = m[1], m[2], block.Line
			titled = true
			break
		}
	}
	if criteria := s.allACs(); len(criteria) > 0 {
		if !titled && p.hasUnfencedACs {
			s.noteSkippedList(acs[0].Line, acs,
				"these numbered requirements (%d) rival the acceptance criteria; they are not read", len(acs))
			return false
		}
		s.Notes = nil
		s.noteSkippedList(criteria[0].Line, criteria,
			"these acceptance criteria (%s) rival the numbered requirements; they are not read",
			text.Count(len(criteria), "item"))
	}
	s.Stories = []Story{story}
	if titled {
		s.Title = story.Title
	}
	return true
}

// numberedRequirements reads the first Requirements section that has any.
func (s *Spec) numberedRequirements(p *page) []AC {
	g := acCollector{page: p, wholeRows: true}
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
			inside = strings.TrimRight(normalize(block.Text), ": ") == "requirements"
		case !inside:
		case m != nil && !seen[strings.ToUpper(m[2])]:
			label := strings.ToUpper(m[2])
			seen[label] = true
			block.Text = afterID(block.Text, m)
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

// opensRequirement gives the groups of requirementID for a block that starts one, or nil.
func opensRequirement(block markdown.Block) []string {
	isSetApart := block.Kind == markdown.Fence || block.Indent > 1 || block.Quoted
	if isSetApart || subNumber().MatchString(block.Text) {
		return nil
	}
	return requirementID().FindStringSubmatch(block.Text)
}

// afterID is the line without the id that m matched, with its emphasis still balanced.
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
	if opener.Kind == markdown.Heading || block.Indent > 1 || block.Kind == markdown.Fence {
		return true
	}
	return block.Tight && (block.Kind == markdown.Paragraph || opener.Kind == markdown.Paragraph)
}
