package spec

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// A page is a markdown spec, with each wrapped line as a block of its own.
type page struct {
	doc    *markdown.Document
	blocks []markdown.Block
}

func newPage(doc *markdown.Document) *page {
	return &page{doc: doc, blocks: slices.AppendSeq(make([]markdown.Block, 0, len(doc.Blocks)), doc.ByLine)}
}

var (
	numbering = text.Pattern(`^(?:§\s*\d+(?:\.\d+)*\.?|§\s*[A-Za-z](?:\.\d+)*\.?\s|\d+(?:[.-]\d+)*[.)．、]?|[A-Za-z](?:\.\d+)+\.?|(?:[A-Za-z]|[IVXivx]+)[.)]\s)\s*`)
	titleWord = text.Pattern(`(?i)^(?:feature specification|feature spec|specification|spec|prd|product requirements? document(?: \(prd\))?|requirements(?: document)?|especificação|機能仕様書?|機能要件|(?:要件|要求)(?:定義|仕様)?書?|要求内容)\s*(?:[:：—–]|- |$)\s*|(?:\s+[—–-])?\s+(?:specification|spec|delta|especificação)$`)
)

// key is a heading or a label as it is matched: in lower case, with no emphasis,
// numbering or emoji, and with ASCII punctuation.
func key(heading string) string {
	heading = strings.Map(func(r rune) rune {
		switch r {
		case '*':
			return -1
		case '：', '（', '）':
			return r - '：' + ':'
		case '\u00a0', '　':
			return ' '
		default:
			return unicode.ToLower(r)
		}
	}, norm.NFC.String(heading))
	heading = trimDecoration(heading)
	// Numbering is rare, and this runs on every label of a repository's files.
	if strings.ContainsAny(heading[:min(len(heading), 5)], "0123456789.)§") {
		heading = trimDecoration(heading[len(numbering().FindString(heading)):])
	}
	return markdown.Squeeze(heading)
}

func trimDecoration(s string) string {
	return strings.TrimLeftFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '§' })
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func (p *page) title() string {
	for _, block := range p.blocks {
		if block.Kind == markdown.Heading && block.Level == 1 {
			return titleWord().ReplaceAllString(markdown.Plain(block.Text), "")
		}
	}
	title, _ := p.doc.FrontMatter.Value("title")
	return title
}

// sectionEnd is the index of the next heading with as many # or fewer.
func (p *page) sectionEnd(heading int) int {
	for i := heading + 1; i < len(p.blocks); i++ {
		if p.blocks[i].Kind == markdown.Heading && p.blocks[i].Level <= p.blocks[heading].Level {
			return i
		}
	}
	return len(p.blocks)
}

func (p *page) outOfScope() []string {
	var items []string
	for i := 0; i < len(p.blocks); i++ {
		if p.blocks[i].Kind != markdown.Heading || !hasAnyPrefix(strings.ReplaceAll(key(p.blocks[i].Text), "-", " "),
			"out of scope", "non goals", "fora de escopo", "fora do escopo", "スコープ外") {
			continue
		}
		end := p.sectionEnd(i)
		list := gatherer{page: p, wholeRows: true}
		for _, block := range p.blocks[i+1 : end] {
			list.addListed(block)
		}
		for _, item := range list.done() {
			items = append(items, markdown.Squeeze(item.Text))
		}
		i = end - 1
	}
	return items
}

var (
	otherExclusions = text.Pattern(`^(?:not in scope|nongoals|exclusions$|não[- ]objetivos|não escopo|非スコープ|対象外|非目標|fuera de alcance|hors périmètre)`)
	requirementList = text.Pattern(`^(?:(?:\pL+[ -]){0,2}requirements|requisitos|user stories|hist[oó]rias d|success criteria|critérios de sucesso|definition of done|.{0,4}要件)`)
)

func (s *Spec) noteOtherExclusions(p *page) {
	for _, block := range p.blocks {
		if block.Kind == markdown.Heading && len(s.OutOfScope) == 0 && otherExclusions().MatchString(key(block.Text)) {
			s.note(block.Line, "%q may list what is out of scope; it is not read, so add its items if it does", markdown.Plain(block.Text))
		}
	}
}

// offerRequirements names the lists that could stand in for ACs, in a file with none.
func (s *Spec) offerRequirements(p *page) {
	opens := func(block markdown.Block) bool {
		return block.Kind == markdown.Heading && block.Level > 1 && requirementList().MatchString(key(block.Text))
	}
	for i, block := range p.blocks {
		if !opens(block) {
			continue
		}
		g := gatherer{page: p}
		for _, inner := range p.blocks[i+1:] {
			if opens(inner) || inner.Kind == markdown.Heading && inner.Level <= block.Level {
				break
			}
			g.addCriterion(inner)
		}
		if items := g.done(); len(items) > 0 {
			s.offer(block.Line, items, "%q lists %s, which may serve as ACs", markdown.Plain(block.Text), text.Count(len(items), "item"))
			s.Notes[len(s.Notes)-1].Skipped.Title = markdown.Plain(block.Text)
		}
	}
}

func (p *page) noteUnclosed(s *Spec) {
	if n := len(p.blocks); n > 0 && p.blocks[n-1].Unclosed {
		s.note(p.blocks[n-1].Line, "this code fence never ends, so the rest of the file is not read")
	}
	if n := len(p.doc.Comments); n > 0 && p.doc.Comments[n-1].Unclosed {
		s.note(p.doc.Comments[n-1].Line, "this comment never ends, so the rest of the file is not read")
	}
}

// written is a block as it reads inside an AC's text.
func (p *page) written(block markdown.Block) string {
	switch block.Kind {
	case markdown.Fence, markdown.TableBlock:
		return p.doc.Source(block.Line, block.Last)
	case markdown.Item:
		return strings.Repeat("  ", block.Depth) + block.Marker + " " + block.Text
	default:
		return block.Text
	}
}
