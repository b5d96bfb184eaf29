package spec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	storyLabel      = text.Pattern(`^(?:(?i:(?:user )?story|requirement|requisito|hist[oó]ria(?: de usu[aá]rio)?|feature|ユーザーストーリー|ストーリー|要件|要求)\s*(?:[A-Z]+-?)?\d+(?:[.-]\d+)*[a-z]?|[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*-\d+(?:\.\d+)*[a-z]?\b|(?i:US)-?\d+(?:\.\d+)*\b)`)
	headingPriority = text.Pattern(`(?i)[(（\[]\s*(?:priority|prioridade|優先度)\s*[:：]\s*([^)）\]]+)[)）\]]|[(（\[]\s*(P\d(?:\.\d)?)\s*[)）\]]|(?:^|[^\w-])(P\d(?:\.\d)?)(?:$|[^\w-])`)
	priorityLine    = text.Pattern(`(?i)^[*_]*(?:priority|prioridade|優先度)[*_]*\s*[:：](.*)`)
	mvpMark         = text.Pattern(`(?i)\s*[⭐🎯]\x{FE0F}?\s*(?:MVP)?\s*$`)
	wantSentence    = text.Pattern(`(?i)\bI (?:want|need)(?: to)?\**\s+(.+?)(?:,?\s+\**so\b|\.?$)|\bquero\**\s+(.+?)(?:,?\s+\**para\b|\.?$)|として、(.+?たい)`)
	storyHeading    = text.Pattern(`^(?:(?:user story|story|requirement|hist[oó]ria|ユーザーストーリー|要件) ?\d|(?:us|hu)-?\d|p\d:)`)

	kiroHeading    = text.Pattern(`^(?:requirement|requisito|要件|要求|需求) ?\d`)
	specKitHeading = text.Pattern(`^(?:user story|ユーザーストーリー|hist[oó]ria d[eo] usu[aá]rio|用户故事|使用者故事) ?\d`)
	bmadHeading    = text.Pattern(`^story \w*\d+[a-z]?[.-]\d`)
	tlcHeading     = text.Pattern(`^p\d[\w.]* ?[:—–-]`)
)

// storyOf makes a story of the heading that encloses a marker.
func (p *page) storyOf(heading *markdown.Section, markerLine int) Story {
	if heading == nil {
		return Story{Line: markerLine}
	}
	story := Story{Line: heading.Line}
	title := strings.ReplaceAll(markdown.PlainWithCode(norm.NFC.String(heading.Text)), "**", "")
	if m := headingPriority().FindStringSubmatchIndex(title); m != nil {
		group := 2 + 2*slices.IndexFunc([]int{m[2], m[4], m[6]}, func(at int) bool { return at >= 0 })
		story.Priority = strings.TrimSpace(title[m[group]:m[group+1]])
		if m[6] < 0 || m[0] == 0 || m[1] == len(title) {
			title = title[:m[0]] + " " + title[m[1]:]
		}
	}
	title = strings.TrimSpace(mvpMark().ReplaceAllString(title, ""))
	if rest := numbering().ReplaceAllString(title, ""); strings.ContainsAny(title[:len(title)-len(rest)], ". ") {
		story.Label, title = strings.Trim(title[:len(title)-len(rest)], ". "), rest
	}
	if label := storyLabel().FindString(title); label != "" {
		story.Label, title = label, title[len(label):]
	}
	story.Title = markdown.Squeeze(strings.Trim(title, " :：—–-."))
	if heading.Level == 1 {
		story.Title = titleWord().ReplaceAllString(story.Title, "")
	}
	switch {
	case hasAnyPrefix(key(heading.Text), "user scenarios", "ユーザーシナリオ"):
		story.Title = ""
	case story.Title == "" && story.Label != "":
		story.Title = p.wish(heading.Line, markerLine)
	}
	return story
}

// wish titles a story that has only a number by what its user wants.
func (p *page) wish(first, last int) string {
	m := wantSentence().FindStringSubmatch(strings.ReplaceAll(markdown.Squeeze(p.doc.Source(first+1, min(last-1, first+8))), "**", ""))
	if m == nil {
		return ""
	}
	wish := []rune(markdown.PlainWithCode(m[1] + m[2] + m[3]))
	if len(wish) == 0 || len(wish) > 140 {
		return ""
	}
	return strings.ToUpper(string(wish[0])) + string(wish[1:])
}

func formatOf(p *page, stories []*markdown.Section, lists []markedList) Format {
	most := func(sign *regexp.Regexp, also func(*markdown.Section) bool) bool {
		n := 0
		for _, heading := range stories {
			if heading != nil && sign.MatchString(key(heading.Text)) && also(heading) {
				n++
			}
		}
		return n > 0 && 2*n >= len(stories)
	}
	always := func(*markdown.Section) bool { return true }
	scenarios := slices.ContainsFunc(lists, func(list markedList) bool {
		return hasAnyPrefix(key(list.marker.Text), "acceptance scenarios", "受け入れシナリオ")
	})
	switch {
	case most(specKitHeading(), func(h *markdown.Section) bool { return scenarios || headingPriority().MatchString(h.Text) }),
		scenarios && (p.hasHeading("primary user story") || p.hasHeading("user scenarios")):
		return SpecKit
	case most(bmadHeading(), always):
		return BMAD
	case most(kiroHeading(), always):
		return Kiro
	case most(tlcHeading(), always) && p.hasHeading("user stories"):
		return TLC
	default:
		return PRD
	}
}

func (p *page) hasHeading(prefix string) bool {
	return slices.ContainsFunc(p.blocks, func(block markdown.Block) bool {
		return block.Kind == markdown.Heading && strings.HasPrefix(key(block.Text), prefix)
	})
}

// labelKiroACs gives each the "2.1" that Kiro's tasks cite it by.
func (s *Spec) labelKiroACs() {
	if s.Format != Kiro {
		return
	}
	for _, story := range s.Stories {
		start := strings.IndexAny(story.Label, "0123456789")
		for i := range story.ACs {
			if story.ACs[i].Label == "" && start >= 0 {
				story.ACs[i].Label = story.Label[start:] + "." + strconv.Itoa(i+1)
			}
		}
	}
}

func (s *Spec) noteStoriesWithoutMarker(p *page, stories []*markdown.Section) {
	read := map[int]bool{}
	for _, heading := range stories {
		for ; heading != nil; heading = heading.Parent {
			read[heading.Line] = true
		}
	}
	for _, block := range p.blocks {
		if block.Kind == markdown.Heading && !read[block.Line] && storyHeading().MatchString(key(block.Text)) {
			s.note(block.Line, "%q has no list of ACs, and is left out", markdown.Plain(block.Text))
		}
	}
}

// findPriorities fills in those that no heading gave: from a line in the story's
// section, or from the front matter of a file with one story.
func (s *Spec) findPriorities(p *page) {
	storyAt := map[int]*Story{}
	for i := range s.Stories {
		storyAt[s.Stories[i].Line] = &s.Stories[i]
	}
	for _, block := range p.blocks {
		if block.Kind != markdown.Paragraph && block.Kind != markdown.Item || !hasAnyPrefix(strings.TrimLeft(block.Text, "*_"), "P", "p", "優") {
			continue
		}
		m := priorityLine().FindStringSubmatch(block.Text)
		if m != nil && isSentence(m[1]) {
			continue
		}
		for heading := block.Under; m != nil && heading != nil; heading = heading.Parent {
			if story := storyAt[heading.Line]; story != nil {
				s.offerPriority(story, block.Line, strings.Trim(strings.ReplaceAll(m[1], "*", ""), "_ 　"))
				break
			}
		}
	}
	if value, line := p.doc.FrontMatter.Value("priority"); len(s.Stories) == 1 {
		s.offerPriority(&s.Stories[0], line, value)
	}
}

func (s *Spec) offerPriority(story *Story, line int, priority string) {
	switch {
	case story.Priority == "":
		story.Priority = priority
	case priority != "" && !strings.HasPrefix(strings.ToLower(priority), strings.ToLower(story.Priority)):
		s.note(line, "the priority here is %q, and elsewhere %q, which is the one taken", priority, story.Priority)
	}
}
