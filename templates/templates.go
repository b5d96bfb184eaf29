// Package templates holds the files that are built into specjudge: the report's
// layouts, the evaluation file's JSON Schema and the anchors.
package templates

import _ "embed"

//go:embed report.md.tmpl
var markdownReport string

// MarkdownReport is the text/template behind the markdown report, and the place
// to start a template of your own.
func MarkdownReport() string { return markdownReport }
