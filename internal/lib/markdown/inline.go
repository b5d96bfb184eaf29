package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/specjudge/specjudge/internal/lib/text"
)

const (
	markup = "*_`[]<~\\&"
	// maxMarks bounds what goldmark sees at once: matching marks is quadratic.
	maxMarks = 256
)

// There is no parser of raw HTML: in a spec, <id> is a placeholder.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 500),
			util.Prioritized(extension.NewStrikethroughParser(), 600),
		))
})

var formattingTags = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("<br>", " ", "<br/>", " ", "<br />", " ", "<BR>", " ",
		"<b>", "", "</b>", "", "<strong>", "", "</strong>", "", "<em>", "", "</em>", "", "</code>", "", "<code>", "")
})

// Plain is inline markdown as a reader sees it, on one line: no emphasis, code
// marks, link targets, escapes or entities.
func Plain(inline string) string { return plain(inline, "") }

// PlainWithCode is [Plain] with the backticks of code spans kept.
func PlainWithCode(inline string) string { return plain(inline, "`") }

// Squeeze puts text on one line, with each run of white space as one space.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

func plain(inline, codeMark string) string {
	inline = Squeeze(inline)
	if !strings.ContainsAny(inline, markup) {
		return inline
	}
	var out strings.Builder
	for inline != "" {
		end, marks := 0, 0
		for ; end < len(inline) && marks < maxMarks; end++ {
			if strings.IndexByte(markup, inline[end]) >= 0 {
				marks++
			}
		}
		piece := inline[:end]
		if piece[0] == ' ' {
			out.WriteByte(' ')
		}
		data := []byte(piece)
		writePlain(&out, inlineParser().Parse(source.NewReader(data)), data, codeMark)
		inline = inline[end:]
	}
	return Squeeze(out.String())
}

func writePlain(out *strings.Builder, parent ast.Node, data []byte, codeMark string) {
	var run []byte
	flush := func() {
		out.WriteString(unescape(formattingTags().Replace(string(run))))
		run = run[:0]
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if words, ok := node.(*ast.Text); ok {
			run = append(run, words.Value(data)...)
			continue
		}
		flush()
		switch node := node.(type) {
		case *ast.AutoLink:
			out.Write(node.Label(data))
		case *ast.CodeSpan:
			out.WriteString(codeMark)
			for part := node.FirstChild(); part != nil; part = part.NextSibling() {
				if code, ok := part.(*ast.Text); ok {
					out.Write(code.Value(data))
				}
			}
			out.WriteString(codeMark)
		default:
			writePlain(out, node, data, codeMark)
		}
	}
	flush()
}

// unescape resolves escapes and entities in one pass, so that neither is read
// out of the other's result.
func unescape(s string) string {
	if !strings.ContainsAny(s, `\&`) {
		return s
	}
	var out []byte
	start := 0
	entities := func(end int) {
		for _, part := range strings.SplitAfter(s[start:end], ";") {
			resolved := util.ResolveNumericReferences([]byte(part))
			if string(resolved) == part {
				resolved = util.ResolveEntityNames(resolved)
			}
			out = append(out, resolved...)
		}
	}
	for at := 0; at+1 < len(s); at++ {
		if s[at] == '\\' && util.IsPunct(s[at+1]) {
			entities(at)
			at++
			out = append(out, s[at])
			start = at + 1
		}
	}
	entities(len(s))
	return string(out)
}

// BoldLabel splits a line that opens in bold. The colon may be inside or
// outside the bold, and is in neither result.
func BoldLabel(line string) (label, rest string, ok bool) {
	for _, mark := range []string{"**", "__"} {
		inner, opens := strings.CutPrefix(line, mark)
		label, rest, closes := strings.Cut(inner, mark)
		if opens && closes {
			rest = strings.TrimLeft(strings.TrimPrefix(rest, "*"), ":： ")
			return strings.Trim(label, "*:： "), strings.TrimSpace(rest), true
		}
	}
	return "", "", false
}

var colourCode = text.Pattern(`\x1b\[[0-9;]*m`)

// WithoutColour removes the codes that text copied from a terminal has.
func WithoutColour(content string) string {
	if !strings.Contains(content, "\x1b[") {
		return content
	}
	return colourCode().ReplaceAllString(content, "")
}
