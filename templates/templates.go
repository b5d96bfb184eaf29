// Package templates holds the files that are built into specjudge: the report's
// layouts, the evaluation file's JSON Schema and the anchors.
package templates

import _ "embed"

var (
	//go:embed report.md.tmpl
	markdownReport string
	//go:embed report.html.tmpl
	htmlReport string
	//go:embed evaluation.schema.json
	evaluationSchema string
)

// MarkdownReport is the text/template behind the markdown report, and the place
// to start a template of your own.
func MarkdownReport() string { return markdownReport }

// HTMLReport is the html/template behind the body of the HTML report.
func HTMLReport() string { return htmlReport }

// EvaluationSchema is the JSON Schema of the evaluation file that this release writes.
func EvaluationSchema() string { return evaluationSchema }
