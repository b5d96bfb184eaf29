package spec

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	storyWords = vocab.UserStory.Pattern() + `|` + vocab.Story.Pattern() + `|` + vocab.Requirement.Pattern()
	// storyLabel matches the id that opens a story's heading: "User Story 2", "PAY-01" or "US3".
	storyLabel = text.Pattern(`^(?:(?i:` + storyWords + `|feature)\s*(?:[A-Z]+-?)?\d+(?:[.-]\d+)*[a-z]?` +
		`|[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*-\d+(?:\.\d+)*[a-z]?\b|(?i:US)-?\d+(?:\.\d+)*\b)`)
	// storyHeading matches a normalized heading that is a story's beyond doubt.
	storyHeading = text.Pattern(`^(?:(?:user story|story|requirement|hist[oó]ria|ユーザーストーリー|要件) ?\d` +
		`|(?:us|hu)-?\d|p\d:)`)
	// headingPriority has a group for each of "(Priority: high)", "(P1)" and a bare "P1".
	headingPriority = text.Pattern(`(?i)[(（\[]\s*` + vocab.Priority.Pattern() + `\s*[:：]\s*([^)）\]]+)[)）\]]` +
		`|[(（\[]\s*(P\d(?:\.\d)?)\s*[)）\]]|(?:^|[^\w-])(P\d(?:\.\d)?)(?:$|[^\w-])`)
	priorityLine = text.Pattern(`(?i)^[*_]*` + vocab.Priority.Pattern() + `[*_]*\s*[:：](.*)`)
	mvpMark      = text.Pattern(`(?i)\s*[⭐🎯]\x{FE0F}?\s*(?:MVP)?\s*$`)
	// wantSentence captures the goal of "As a …, I want …, so that …", in a group for each language.
	wantSentence = text.Pattern(`(?i)\bI (?:want|need)(?: to)?\**\s+(.+?)(?:,?\s+\**so\b|\.?$)` +
		`|\bquero\**\s+(.+?)(?:,?\s+\**para\b|\.?$)|として、(.+?たい)`)
)

// storyOf makes a story of the heading that encloses a marker.
func (p *page) storyOf(heading *markdown.Section, markerLine int) Story {
	if heading == nil {
		return Story{Line: markerLine}
	}
	story := Story{Line: heading.Line}
	title := strings.ReplaceAll(markdown.PlainWithCode(norm.NFC.String(heading.Text)), "**", "")
	story.Priority, title = cutPriority(title)
	title = strings.TrimSpace(mvpMark().ReplaceAllString(title, ""))
	rest := numbering().ReplaceAllString(title, "")
	if number := title[:len(title)-len(rest)]; strings.ContainsAny(number, ". ") {
		story.Label, title = strings.Trim(number, ". "), rest
	}
	if label := storyLabel().FindString(title); label != "" {
		story.Label, title = label, title[len(label):]
	}
	story.Title = markdown.Squeeze(strings.Trim(title, " :：—–-."))
	if heading.Level == 1 {
		story.Title = titleWord().ReplaceAllString(story.Title, "")
	}
	switch {
	case hasAnyPrefix(normalize(heading.Text), "user scenarios", "ユーザーシナリオ"):
		story.Title = ""
	case story.Title == "" && story.Label != "":
		story.Title = p.goalTitle(heading.Line, markerLine)
	}
	return story
}

// cutPriority takes the priority out of a heading. A bare "P1" in the middle
// of the heading stays in it too, as it is part of the sentence.
func cutPriority(title string) (priority, rest string) {
	m := headingPriority().FindStringSubmatch(title)
	if m == nil {
		return "", title
	}
	priority = strings.TrimSpace(m[1] + m[2] + m[3])
	at := headingPriority().FindStringIndex(title)
	before, after := title[:at[0]], title[at[1]:]
	if isBare := m[3] != ""; isBare && before != "" && after != "" {
		return priority, title
	}
	return priority, before + " " + after
}

// goalTitle titles a story that has only a number by what its user wants, as the
// lines between its heading and its marker say it.
func (p *page) goalTitle(headingLine, markerLine int) string {
	const maxLines, maxLength = 8, 140
	intro := markdown.Squeeze(p.doc.Source(headingLine+1, min(markerLine-1, headingLine+maxLines)))
	m := wantSentence().FindStringSubmatch(strings.ReplaceAll(intro, "**", ""))
	if m == nil {
		return ""
	}
	goal := []rune(markdown.PlainWithCode(m[1] + m[2] + m[3]))
	if len(goal) == 0 || len(goal) > maxLength {
		return ""
	}
	return strings.ToUpper(string(goal[0])) + string(goal[1:])
}

func (s *Spec) noteStoriesWithoutMarker(p *page, stories []*markdown.Section) {
	read := map[int]bool{}
	for _, heading := range stories {
		for ; heading != nil; heading = heading.Parent {
			read[heading.Line] = true
		}
	}
	for _, block := range p.blocks {
		if block.Kind == markdown.Heading && !read[block.Line] && storyHeading().MatchString(normalize(block.Text)) {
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
		if block.Kind != markdown.Paragraph && block.Kind != markdown.Item {
			continue
		}
		m := priorityLine().FindStringSubmatch(block.Text)
		if m == nil || isSentence(m[1]) {
			continue
		}
		for heading := block.Under; heading != nil; heading = heading.Parent {
			if story := storyAt[heading.Line]; story != nil {
				s.setPriority(story, block.Line, strings.Trim(strings.ReplaceAll(m[1], "*", ""), "_ 　"))
				break
			}
		}
	}
	if len(s.Stories) == 1 {
		value, line := p.doc.FrontMatter.Value("priority")
		s.setPriority(&s.Stories[0], line, value)
	}
}

// setPriority gives a story its first priority, and notes a later one that differs.
func (s *Spec) setPriority(story *Story, line int, priority string) {
	switch {
	case story.Priority == "":
		story.Priority = priority
	case priority != "" && !strings.HasPrefix(strings.ToLower(priority), strings.ToLower(story.Priority)):
		s.note(line, "the priority here is %q, and elsewhere %q, which is the one taken", priority, story.Priority)
	}
}
