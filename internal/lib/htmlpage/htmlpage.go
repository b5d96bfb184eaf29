// Package htmlpage is the frame and the stylesheet of every HTML page that
// specjudge writes: one file with no script, for light, dark and print.
//
// A body may use plain headings, lists and tables, and these classes: cards and
// card (with a strong for its figure), badge with good, warn, bad or muted,
// notice, scroll (around a wide table), number (on a cell) and muted.
package htmlpage

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"math/big"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

//go:embed style.css
var style string

// The policy lets the page load nothing and run nothing, whatever it holds.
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

// page puts a body in the frame. The title is plain text.
func page(title string, body template.HTML) []byte {
	return fmt.Appendf(nil, frame, template.HTMLEscapeString(text.Line(title)), style, body)
}

// Render executes an html/template as the body of a page. The template may
// call bar and tone, and any functions given.
func Render[T any](title, body string, functions template.FuncMap, data T) ([]byte, error) {
	layout, err := template.New("body").Funcs(template.FuncMap{"bar": bar, "tone": tone}).Funcs(functions).Parse(body)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := layout.Execute(&out, data); err != nil {
		return nil, err
	}
	return page(title, template.HTML(out.String())), nil
}

// tone is the class that colours a score by its band.
func tone(score scoring.Score) string {
	switch score.Band() {
	case scoring.SpecComplete, scoring.Strong:
		return "good"
	case scoring.Partial:
		return "warn"
	case scoring.Weak, scoring.Inadequate:
		return "bad"
	default:
		return "muted"
	}
}

// bar draws a score from 0 to 1, and nothing for an unknown one. It is only a
// picture: print the figure beside it.
func bar(score scoring.Score) template.HTML {
	if !score.Known() {
		return ""
	}
	percent := new(big.Rat).Mul(score.Rat(), big.NewRat(100, 1))
	return template.HTML(fmt.Sprintf(`<span class="bar %s" aria-hidden="true"><span style="width:%s%%"></span></span>`, tone(score), percent.FloatString(1)))
}
