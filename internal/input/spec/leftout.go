package spec

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// This file is the pass that follows every reader. Whatever reads like a
// requirement, and was not read, becomes an AC or is noted as left out.

// A likeness says why some lines are taken for requirements.
type likeness int

const (
	unlike likeness = iota
	// byWording is for lines with SHALL, MUST, WHEN and THEN, or a requirement's id.
	byWording
	// byRequirementsTitle and byCriteriaTitle are for a list under such a title.
	byRequirementsTitle
	byCriteriaTitle
	// byRelatedTitle is for a list that adds to the criteria, such as edge cases.
	byRelatedTitle
)

var (
	requirementWording = text.Pattern(`\b(?:SHALL|MUST|SHOULD|DEVE|DEBE|shall)\b|なければならない` +
		`|(?i:\b(?:system|app|application|service|api|users?) (?:must|should)\b|\bsistema de[vb]e)` +
		`|(?s:\b(?:WHEN|IF|GIVEN)\b.*\bTHEN\b)` +
		`|(?is:(?:^|\n)[\s*_-]*(?:given|when|dad[oa]s?|quando)\b.*\b(?:then|então)\b)`)
	requirementLabel = text.Pattern(`^[*_]*(?:AC|N?FR|REQ|SC|EC|RN?F)[- ]?(?:[A-Z]+-)?\d`)
	requirementTitle = text.Pattern(`^(?:(?:\pL+[ -]){0,2}requirements|requisitos|exigences|anforderungen` +
		`|.{0,4}(?:要件|需求)|must.haves?|business rules|regras de neg)`)
	criteriaTitle = text.Pattern(`^(?:(?:\pL+ ){0,2}(?:criteria|scenarios|test cases)\b|crit[eéè]r(?:ios|es) d` +
		`|(?:expected|desired) (?:deliverable|behaviou?r|outcome|result)|measurable outcomes|成功基準)`)
	relatedTitle = text.Pattern(`^(?:(?:[\pL&]+ ){0,3}(?:edge|corner|error)[ -]cases|casos (?:de borda|l[ií]mite)` +
		`|エッジケース|边界|user stories|hist[oó]rias d|definition of done)`)
	// outcomeColumn heads what must happen, in a table of cases.
	outcomeColumn = text.Pattern(`(?i)^(?:expected|then$|outcome$|behaviou?r$|resultado esperado|期待)`)
	// notCriteriaTitle is what often stands under "Acceptance Criteria" and is none.
	notCriteriaTitle = text.Pattern(`\b(?:notes?|tasks?|subtasks|dependenc\w+|implementation|technical|definition` +
		`|references?|questions?|plan|verification|evidence|status|files|traceability|mapping|coverage|scope)\b`)
)

// A passage is the unread blocks under one heading or bold label.
type passage struct {
	// heading encloses the blocks, and is nil at the top of a file.
	heading *markdown.Section
	// title is the label's or the heading's, and line is where that stands.
	title  string
	line   int
	blocks []markdown.Block
}

// A candidate is those lines of a passage that may be ACs.
type candidate struct {
	passage
	likeness likeness
	acs      []AC
}

// accountForTheRest runs after the format's reader.
func (s *Spec) accountForTheRest(p *page) {
	candidates := s.candidates(p)
	if s.acCount() == 0 {
		candidates = s.draftFromCandidates(p, candidates)
	} else {
		candidates = s.adoptNumbered(p, candidates)
	}
	s.noteLeftOut(candidates)
}

// accountedLines marks the lines that are in an AC or in a note's list, or that are ruled out.
func (s *Spec) accountedLines(p *page) []bool {
	accounted := make([]bool, len(s.Lines)+1)
	mark := func(first, last int) {
		for line := first; line <= min(last, len(s.Lines)); line++ {
			accounted[line] = true
		}
	}
	acs := s.allACs()
	for _, note := range s.Notes {
		if note.Skipped != nil {
			acs = append(acs, note.Skipped.ACs...)
		}
	}
	for _, ac := range acs {
		mark(ac.Line, ac.Last)
	}
	for i := 0; i < len(p.blocks); i++ {
		if block := p.blocks[i]; opensOutOfScope(block) || s.Format == OpenSpec && opensRemoved(block) {
			i = p.sectionEnd(i) - 1
			mark(block.Line, p.blocks[i].Last)
		}
	}
	return accounted
}

// unreadPassages cuts the page at each heading and bold label.
func (s *Spec) unreadPassages(p *page) []passage {
	accounted := s.accountedLines(p)
	passages := []passage{{line: 1}}
	for _, block := range p.blocks {
		isRead := accounted[block.Line] || accounted[block.Last]
		open := &passages[len(passages)-1]
		switch {
		case block.Kind == markdown.Heading:
			heading := &markdown.Section{Line: block.Line, Level: block.Level, Text: block.Text, Parent: block.Under}
			passages = append(passages, passage{heading: heading, title: block.Text, line: block.Line})
		case isRead:
		case endsList(block) && isBoldTitle(block.Text) && !requirementLabel().MatchString(block.Text):
			passages = append(passages, passage{heading: open.heading, title: block.Text, line: block.Line})
		default:
			open.blocks = append(open.blocks, block)
		}
	}
	return slices.DeleteFunc(passages, func(one passage) bool { return len(one.blocks) == 0 })
}

func (s *Spec) candidates(p *page) []candidate {
	var all []candidate
	isRead := s.readIDs()
	for _, one := range s.unreadPassages(p) {
		found := candidate{passage: one, likeness: one.likenessOfTitle()}
		for _, piece := range p.pieces(one) {
			hasNewID := requirementLabel().MatchString(piece.opening) && !isRead[idKey(piece.Label)]
			isWorded := hasNewID || piece.isCase || requirementWording().MatchString(withoutCode(piece.Text))
			if isWorded || piece.isListed && found.likeness != unlike {
				found.acs = append(found.acs, piece.AC)
			}
		}
		if len(found.acs) > 0 {
			found.likeness = cmp.Or(found.likeness, byWording)
			all = append(all, found)
		}
	}
	return all
}

var code = text.Pattern("(?s)```.*?```|`[^`\n]*`")

func withoutCode(s string) string { return code().ReplaceAllString(s, "x") }

// likenessOfTitle goes by the passage's title, or else by the nearest heading that says something.
func (one passage) likenessOfTitle() likeness {
	titles := []string{one.title}
	if one.heading != nil && one.heading.Level == 1 && one.line == one.heading.Line {
		return unlike
	}
	for heading := one.heading; heading != nil && heading.Level > 1; heading = heading.Parent {
		titles = append(titles, heading.Text)
	}
	for _, title := range titles {
		name := normalize(title)
		groupsStories := name == "user stories" && title != one.title
		switch {
		case groupsStories, storyHeading().MatchString(name), strings.HasPrefix(name, "requirement:"):
			return unlike
		case relatedTitle().MatchString(name):
			return byRelatedTitle
		case criteriaTitle().MatchString(name) && !strings.HasPrefix(name, "user scenarios"):
			return byCriteriaTitle
		case requirementTitle().MatchString(name):
			return byRequirementsTitle
		case notCriteriaTitle().MatchString(name), strings.HasPrefix(name, "key entities"):
			return unlike
		}
	}
	return unlike
}

// A piece is an item, a row, a scenario or a paragraph.
type piece struct {
	AC
	// opening is its start as written, with any id.
	opening string
	// isListed is set for an item or a row, and isCase for a scenario or a row of cases.
	isListed, isCase bool
}

// pieces cuts a passage into what would each be one AC.
func (p *page) pieces(one passage) []piece {
	if one.heading != nil && namesOneAC().MatchString(one.title) && !criteriaTitle().MatchString(normalize(one.title)) {
		g := acCollector{page: p}
		g.addWhole(markdown.Block{Line: one.line, Last: one.line, Text: one.title}, one.blocks)
		if acs := g.done(); len(acs) > 0 {
			return []piece{{AC: acs[0], opening: one.title, isCase: !opensWithAC().MatchString(one.title)}}
		}
	}
	var pieces []piece
	g := acCollector{page: p}
	// openers holds the block that each AC starts in, by line.
	openers := map[int]markdown.Block{}
	for _, block := range one.blocks {
		if block.Kind == markdown.Fence {
			g.close()
			for _, ac := range fencedACs(block) {
				pieces = append(pieces, piece{AC: ac, isCase: thenWord().MatchString(ac.Text)})
			}
			continue
		}
		g.addAny(block)
		for line := block.Line; line <= block.Last; line++ {
			openers[line] = block
		}
	}
	for _, ac := range g.done() {
		opener := openers[ac.Line]
		pieces = append(pieces, piece{
			AC: ac, opening: cmp.Or(opener.Text, ac.Label),
			isListed: opener.Kind != markdown.Paragraph, isCase: isTableOfCases(opener.Table),
		})
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.Line, b.Line) })
	return pieces
}

func isTableOfCases(table *markdown.Table) bool {
	return table != nil && slices.ContainsFunc(table.Header.Cells, func(cell string) bool {
		return outcomeColumn().MatchString(markdown.Plain(cell))
	})
}

// idKey is the same for "AC-01" and "AC1".
func idKey(label string) string {
	label = strings.NewReplacer("-", "", " ", "").Replace(strings.ToUpper(label))
	number := strings.TrimLeft(label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	return strings.TrimSuffix(label, number) + strings.TrimLeft(number, "0")
}

// readIDs holds the ids by which tasks and notes may cite the ACs that were read.
// An AC with no id is cited by its place.
func (s *Spec) readIDs() map[string]bool {
	ids := map[string]bool{}
	for _, story := range s.Stories {
		for i, ac := range story.ACs {
			ids[idKey(cmp.Or(ac.Label, "AC"+strconv.Itoa(i+1)))] = true
		}
	}
	return ids
}

// adoptNumbered takes the lines that go on with the spec's own series of AC ids. It gives the other candidates.
func (s *Spec) adoptNumbered(p *page, candidates []candidate) []candidate {
	hasID := func(ac AC) bool { return opensWithAC().MatchString(ac.Label) }
	if !slices.ContainsFunc(s.allACs(), hasID) {
		return candidates
	}
	isRead := s.readIDs()
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		isOutsider := func(ac AC) bool { return !hasID(ac) || isRead[idKey(ac.Label)] }
		if slices.ContainsFunc(c.acs, isOutsider) || notCriteriaTitle().MatchString(normalize(c.title)) {
			return false
		}
		for _, ac := range c.acs {
			isRead[idKey(ac.Label)] = true
		}
		s.adopt(p, c)
		s.note(c.acs[0].Line, `these lines are under no "Acceptance Criteria", and are read as ACs for their ids`)
		return true
	})
}

// adopt adds a candidate's ACs to the story of its heading, which may be a new one.
func (s *Spec) adopt(p *page, c candidate) {
	story := p.storyOf(c.heading, c.line)
	at, found := slices.BinarySearchFunc(s.Stories, story.Line, func(other Story, line int) int {
		return cmp.Compare(other.Line, line)
	})
	if !found {
		s.Stories = slices.Insert(s.Stories, at, story)
	}
	s.Stories[at].ACs = append(s.Stories[at].ACs, c.acs...)
	s.Notes = slices.DeleteFunc(s.Notes, func(note Note) bool { return note.Line == story.Line && note.Skipped == nil })
}

// draftFromCandidates is for a file with no AC. The kind of candidate that has the
// most lines stands in for them. It gives the other candidates.
func (s *Spec) draftFromCandidates(p *page, candidates []candidate) []candidate {
	if len(candidates) == 0 {
		candidates = s.onlyList(p)
	}
	if len(candidates) == 0 || detect.KindOf(s.Path, strings.Join(s.Lines, "\n"), nil) != detect.Spec {
		return candidates
	}
	lines := map[likeness]int{}
	for _, c := range candidates {
		lines[c.likeness] += len(c.acs)
	}
	best := byRelatedTitle
	for _, kind := range []likeness{byWording, byRequirementsTitle, byCriteriaTitle} {
		if lines[kind] > 0 && (best == byRelatedTitle || lines[kind] >= lines[best]) {
			best = kind
		}
	}
	isScenario := thenWord().MatchString(candidates[0].acs[0].Text)
	if len(candidates) == 1 && lines[byWording] == 1 && !isScenario {
		// One MUST in an essay is no list.
		return candidates
	}
	s.Guessed = true
	rest := slices.DeleteFunc(candidates, func(c candidate) bool {
		if c.likeness == best {
			s.adopt(p, c)
		}
		return c.likeness == best
	})
	s.note(s.allACs()[0].Line, `there is no list under "Acceptance Criteria", so the draft is made of %s like this one`,
		text.Count(lines[best], "line"))
	return rest
}

// onlyList gives a file's one list as a candidate, whatever its title, if its items are sentences.
func (s *Spec) onlyList(p *page) []candidate {
	const fewestWords = 4
	var lists []candidate
	for _, one := range s.unreadPassages(p) {
		g := acCollector{page: p}
		for _, block := range one.blocks {
			g.addListed(block)
		}
		if acs := g.done(); len(acs) > 0 {
			lists = append(lists, candidate{one, byCriteriaTitle, acs})
		}
	}
	isFragment := func(ac AC) bool { return len(strings.Fields(ac.Text)) < fewestWords }
	if len(lists) != 1 || len(lists[0].acs) < 2 || slices.ContainsFunc(lists[0].acs, isFragment) {
		return nil
	}
	return lists
}

// noteLeftOut gives each candidate a note. Those that introduce a story share one, as most stories may have such a line.
func (s *Spec) noteLeftOut(candidates []candidate) {
	hasACs := map[int]bool{}
	for _, story := range s.Stories {
		hasACs[story.Line] = len(story.ACs) > 0
	}
	var introductions []AC
	for _, c := range candidates {
		if hasACs[c.line] && len(s.Stories) > 1 {
			introductions = append(introductions, c.acs...)
			continue
		}
		title := strings.TrimRight(markdown.Plain(c.title), ":： ")
		s.noteSkippedList(c.acs[0].Line, c.acs, "left out: %s under %q", likeRequirements(c.acs), cmp.Or(title, s.Title))
		s.Notes[len(s.Notes)-1].Skipped.Title = title
	}
	if len(introductions) > 0 {
		s.noteSkippedList(introductions[0].Line, introductions, "left out: %s beside the stories' own ACs",
			likeRequirements(introductions))
	}
}

func likeRequirements(acs []AC) string { return text.Count(len(acs), "possible requirement") }
