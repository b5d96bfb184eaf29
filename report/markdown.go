package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	layout "github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/templates"
)

// Markdown writes the method's report. A fault in [Options.Template] gives an
// error that names its line.
func Markdown(e *scoring.Evaluation, options Options) ([]byte, error) {
	parsed, err := template.New("report").Option("missingkey=error").Funcs(template.FuncMap{
		"row":  markdownRow,
		"cell": func(value any) string { return layout.EscapePipes(fmt.Sprint(value)) },
		"text": func(value any) phrase { return user(fmt.Sprint(value)) },
		"code": func(value any) phrase { return code(fmt.Sprint(value)) },
	}).Parse(cmp.Or(options.Template, templates.MarkdownReport()))
	if err != nil {
		return nil, templateError(options, err)
	}
	var out bytes.Buffer
	if err := parsed.Execute(&out, newDocument(e, options)); err != nil {
		return nil, templateError(options, err)
	}
	return out.Bytes(), nil
}

func markdownRow(cells ...any) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString("| " + layout.EscapePipes(fmt.Sprint(cell)) + " ")
	}
	return row.String() + "|"
}

// templateError drops the names of Go types, which mean nothing to the user.
func templateError(options Options, err error) error {
	line, problem := 0, err.Error()
	position := regexp.MustCompile(`(?s)^template: report:(\d+)(?::\d+)?: (?:executing "[^"]*" at )?(.*)`)
	if match := position.FindStringSubmatch(problem); match != nil {
		line, _ = strconv.Atoi(match[1])
		unknownField := regexp.MustCompile(`can't evaluate field (\w+) in type \S+`)
		problem = unknownField.ReplaceAllString(match[2], "there is no field $1 here")
	}
	cure := "; `specjudge report --print-template` prints one that works, " +
		"and docs/reference/templates.md lists the fields"
	return &text.Error{Path: cmp.Or(options.TemplateName, "template"), Line: line, Err: errors.New(problem + cure)}
}
