package spec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/markdown"
	"github.com/specjudge/specjudge/internal/text"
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
	titleWord = text.Pattern(`(?i)^(?:feature specification|feature spec|specification|spec|prd|product requirements? document(?: \(prd\))?|requirements(?: document)?|機能仕様書?)\s*(?:[:：—–]|- |$)\s*|\s+specification$`)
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
	}, heading)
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
