package spec

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/input/vocab"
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
	// numbering matches what numbers a heading: "§ 2", "3.1", "A.2" or "IV.".
	numbering = text.Pattern(`^(?:§\s*\d+(?:\.\d+)*\.?|§\s*[A-Za-z](?:\.\d+)*\.?\s|\d+(?:[.-]\d+)*[.)．、]?` +
		`|[A-Za-z](?:\.\d+)+\.?|(?:[A-Za-z]|[IVXivx]+)[.)]\s)\s*`)
	// titleWord matches the words of a title that say only that this is a spec.
	titleWord = text.Pattern(`(?i)^(?:feature specification|feature spec|specification|spec|prd` +
		`|product requirements? document(?: \(prd\))?|requirements(?: document)?|especificação` +
		`|機能仕様書?|機能要件|(?:要件|要求)(?:定義|仕様)?書?|要求内容)\s*(?:[:：—–]|- |$)\s*` +
		`|(?:\s+[—–-])?\s+(?:specification|spec|delta|especificação)$`)
)

// normalize is a heading or a label as it is matched: in lower case, with no emphasis,
// numbering or emoji, and with ASCII punctuation.
func normalize(heading string) string {
	heading = strings.Map(func(r rune) rune {
		switch r {
		case '*':
			return -1
		case '：', '（', '）':
			// Full-width punctuation stands at a fixed distance from its ASCII twin.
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

// endsSection reports a heading with as many # as the given one, or fewer.
func endsSection(block, heading markdown.Block) bool {
	return block.Kind == markdown.Heading && block.Level <= heading.Level
}

func (p *page) hasHeading(prefix string) bool {
	return slices.ContainsFunc(p.blocks, func(block markdown.Block) bool {
		return block.Kind == markdown.Heading && strings.HasPrefix(normalize(block.Text), prefix)
	})
}

// sectionEnd is the index of the next heading with as many # or fewer.
func (p *page) sectionEnd(heading int) int {
	for i := heading + 1; i < len(p.blocks); i++ {
		if endsSection(p.blocks[i], p.blocks[heading]) {
			return i
		}
	}
	return len(p.blocks)
}

func opensOutOfScope(block markdown.Block) bool {
	return block.Kind == markdown.Heading &&
		vocab.OutOfScopeHeading.Opens(strings.ReplaceAll(normalize(block.Text), "-", " "))
}

func (p *page) outOfScope() []string {
	var items []string
	for i := 0; i < len(p.blocks); i++ {
		if !opensOutOfScope(p.blocks[i]) {
			continue
		}
		end := p.sectionEnd(i)
		list := acCollector{page: p, wholeRows: true}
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

// noteOtherExclusions points at headings that may list what is out of scope, if no such list was read.
func (s *Spec) noteOtherExclusions(p *page) {
	if len(s.OutOfScope) > 0 {
		return
	}
	for _, block := range p.blocks {
		if block.Kind == markdown.Heading && vocab.UnsureOutOfScopeHeading.Opens(normalize(block.Text)) {
			s.note(block.Line, "%q may list what is out of scope; it is not read, so add its items if it does",
				markdown.Plain(block.Text))
		}
	}
}

func (s *Spec) noteUnclosed(p *page) {
	if n := len(p.blocks); n > 0 && p.blocks[n-1].Unclosed {
		s.note(p.blocks[n-1].Line, "this code fence never ends, so the rest of the file is not read")
	}
	if n := len(p.doc.Comments); n > 0 && p.doc.Comments[n-1].Unclosed {
		s.note(p.doc.Comments[n-1].Line, "this comment never ends, so the rest of the file is not read")
	}
}

// sourceText is a block as it reads inside an AC's text.
func (p *page) sourceText(block markdown.Block) string {
	switch block.Kind {
	case markdown.Fence, markdown.TableBlock:
		return p.doc.Source(block.Line, block.Last)
	case markdown.Item:
		return strings.Repeat("  ", block.Depth) + block.Marker + " " + block.Text
	default:
		return block.Text
	}
}
