package report

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	layout "github.com/specjudge/specjudge/internal/lib/document"
)

// rendered is markdown as a forge shows it, but with raw HTML let through.
func rendered(t rapid.TB, markdown string) string {
	var out bytes.Buffer
	converter := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := converter.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var (
	anyTag    = regexp.MustCompile(`</?[^>]*>`)
	tableData = regexp.MustCompile(`(?s)<td>(.*?)</td>`)
)

// shown is the text that a reader sees, with any element but a line break as it stands.
func shown(page string) string {
	return html.UnescapeString(anyTag.ReplaceAllStringFunc(page, func(tag string) string {
		if tag == "<br>" {
			return "\n"
		}
		return "[element " + tag + "]"
	}))
}

// rendersAsItself puts the text in each kind of place that a report has for it.
func rendersAsItself(t rapid.TB, text string) {
	escaped := layout.EscapeMarkdown(text)
	if strings.ContainsFunc(escaped, layout.IsHidden) {
		t.Fatalf("%q holds a hidden character", escaped)
	}
	cells := tableData.FindAllStringSubmatch(rendered(t, "| a | b |\n| - | - |\n"+markdownRow(escaped, "end")), -1)
	if len(cells) != 2 || shown(cells[0][1]) != text || cells[1][1] != "end" {
		t.Fatalf("%q as %q gives the cells %q", text, escaped, cells)
	}
	if got := shown(rendered(t, "# a "+escaped)); got != "[element <h1>]a "+text+"[element </h1>]\n" {
		t.Fatalf("%q as %q gives the heading %q", text, escaped, got)
	}
	twice := func(s string) string { return `a "` + s + `" (` + s + "; " + s + ")." }
	if got := shown(rendered(t, twice(escaped))); got != "[element <p>]"+twice(text)+"[element </p>]\n" {
		t.Fatalf("%q as %q gives the paragraph %q", text, escaped, got)
	}
}

func TestUsersTextRendersAsItself(t *testing.T) {
	evaltest.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(evaltest.Text(), 20, 20).Draw(t, "texts") {
			rendersAsItself(t, text)
		}
	})
}

func FuzzEscape(f *testing.F) {
	for _, seed := range []string{"a|b", `\|`, "__init__", "*a*", "~~a~~", "[a](b)", "<1@b.c>", "&#35", " # ", "`a`\n\x1b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// CommonMark has no way to write a NUL.
		if text != "" && utf8.ValidString(text) && !strings.Contains(text, "\x00") {
			rendersAsItself(t, text)
		}
	})
}

func TestEverydayTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"created_at is set (UTC) and _ac-baseline.md is read", "2 * 3 <= 7 and a < b > c", "R&D, Q & A and 100% of #12",
		`C:\Users\me and \d+`, "items[0] of [draft] in ~5 ms!", "1. first - second + third", "C#",
	} {
		if got := layout.EscapeMarkdown(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestOddPathsSurviveInACell(t *testing.T) {
	for _, path := range []string{"a b.go", "a|b.go", `a\|b.go`, "`a``b.go`", " a.go ", "c:d.go", "<b>&amp;*a*.go", `a\`} {
		cells := tableData.FindAllStringSubmatch(rendered(t, "| a |\n| - |\n"+markdownRow(code(path))), -1)
		if len(cells) != 1 || shown(cells[0][1]) != "[element <code>]"+path+"[element </code>]" {
			t.Errorf("%q gives %q", path, cells)
		}
	}
	if got := layout.CodeSpan("a\n\x1b.go"); got != "`\"a\\n\\x1b.go\"`" {
		t.Errorf("hidden characters give %s", got)
	}
}
