package document

import (
	_ "embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// stylesheet serves every HTML page that specjudge writes, in light, dark and print.
//
//go:embed style.css
var stylesheet string

// frame surrounds the body. Its security policy lets the page load nothing and run nothing, whatever it holds.
const frame = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="referrer" content="no-referrer">
<title>%s</title>
<style>
%s</style>
</head>
<body>
<main>
%s
</main>
</body>
</html>
`

// A Tone is the CSS class that colours a badge or a figure.
type Tone string

// The tones.
const (
	Good  Tone = "good"
	Warn  Tone = "warn"
	Bad   Tone = "bad"
	Muted Tone = "muted"
)

// RenderHTML executes an html/template as the body of a page that needs no other
// file and runs no script. The title is plain text.
//
// A body may use plain headings, lists and tables, and these classes: cards and
// card (with a strong for its figure), badge with a [Tone], notice, scroll
// (around a wide table), number (on a cell) and muted.
func RenderHTML[T any](title, body string, functions template.FuncMap, data T) ([]byte, error) {
	parsed, err := template.New("body").Funcs(functions).Parse(body)
	if err != nil {
		return nil, err
	}
	var out strings.Builder
	if err := parsed.Execute(&out, data); err != nil {
		return nil, err
	}
	return []byte(htmlPage(text.Line(title), out.String())), nil
}

func htmlPage(title, body string) string {
	return fmt.Sprintf(frame, escapeHTML(title), stylesheet, body)
}

func escapeHTML(plain string) string { return template.HTMLEscapeString(plain) }

type htmlRenderer struct{ badges map[string]Tone }

func (r htmlRenderer) title(title, status string) string {
	return "<h1>" + strings.TrimSpace(escapeHTML(title)+" "+r.badgeOrText(status)) + "</h1>"
}

func (htmlRenderer) heading(title string) string { return "<h2>" + escapeHTML(title) + "</h2>" }

func (htmlRenderer) paragraph(prose string) string { return "<p>" + escapeHTML(prose) + "</p>" }

func (htmlRenderer) note(prose string) string {
	return `<p class="muted">` + escapeHTML(prose) + "</p>"
}

func (htmlRenderer) list(items []string) string { return htmlList(mapStrings(items, escapeHTML)) }

func (htmlRenderer) details(summary string, items []string) string {
	code := func(plain string) string { return "<code>" + escapeHTML(plain) + "</code>" }
	withCode := func(item string) string { return convertSpans(item, escapeHTML, code) }
	list := htmlList(mapStrings(items, withCode))
	return "<details><summary>" + escapeHTML(summary) + "</summary>" + list + "</details>"
}

func (r htmlRenderer) table(header []string, rows [][]string) string {
	var out strings.Builder
	out.WriteString("<div class=\"scroll\"><table>\n<thead><tr>")
	for _, cell := range header {
		out.WriteString(`<th scope="col">` + escapeHTML(cell) + "</th>")
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
	for _, row := range rows {
		out.WriteString("<tr><td>" + strings.Join(mapStrings(row, r.badgeOrText), "</td><td>") + "</td></tr>\n")
	}
	out.WriteString("</tbody>\n</table></div>")
	return out.String()
}

func (htmlRenderer) page(title string, blocks []string) string {
	return htmlPage(title, strings.Join(blocks, "\n")+"\n")
}

func (r htmlRenderer) badgeOrText(plain string) string {
	if tone, isBadge := r.badges[plain]; isBadge {
		return fmt.Sprintf(`<span class="badge %s">%s</span>`, tone, escapeHTML(plain))
	}
	return escapeHTML(plain)
}

// htmlList makes a list of items that are HTML already.
func htmlList(items []string) string {
	return "<ul>\n<li>" + strings.Join(items, "</li>\n<li>") + "</li>\n</ul>"
}
