// Package export renders a report in a chosen format, names its file and writes it.
package export

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

// A Format is a kind of report, by the name that --format takes.
type Format string

// The formats.
const (
	Markdown   Format = "md"
	HTML       Format = "html"
	JSON       Format = "json"
	CSV        Format = "csv"
	Functional Format = "functional"
	Summary    Format = "summary"
	Fixes      Format = "fixes"
	SARIF      Format = "sarif"
	JUnit      Format = "junit"
)

// A writer says how a format is rendered, and how the name of its file ends.
type writer struct {
	format Format
	render func(*scoring.Evaluation, report.Options) ([]byte, error)
	ending string
}

var writers = []writer{
	{Markdown, report.Markdown, "md"},
	{HTML, report.HTML, "html"},
	{JSON, report.JSON, "json"},
	{CSV, report.CSV, "csv"},
	{Functional, report.Functional, "functional.json"},
	{Summary, report.Comment, "summary.md"},
	{Fixes, report.Fixes, "fixes.md"},
	{SARIF, report.SARIF, "sarif"},
	{JUnit, report.JUnit, "junit.xml"},
}

// writerOf finds a format by its name, in any letter case.
func writerOf(name string) (writer, error) {
	var names []string
	for _, w := range writers {
		if strings.EqualFold(name, string(w.format)) || w.format == Markdown && strings.EqualFold(name, "markdown") {
			return w, nil
		}
		names = append(names, string(w.format))
	}
	last := len(names) - 1
	return writer{}, fmt.Errorf("%q is no format; use %s or %s", name, strings.Join(names[:last], ", "), names[last])
}

// ParseFormat reads a format's name in any letter case.
func ParseFormat(name string) (Format, error) {
	w, err := writerOf(name)
	return w.format, err
}

// Render renders the report of an evaluation in a format.
func Render(e *scoring.Evaluation, format Format, options report.Options) ([]byte, error) {
	w, err := writerOf(string(format))
	if err != nil {
		return nil, err
	}
	return w.render(e, options)
}

// fileName is <priority>-<story slug>-<time>.md, or prd-<feature slug>-<time>.md for
// several stories.
func fileName(e *scoring.Evaluation, format Format, now time.Time) string {
	stories := e.JudgedStories()
	prefix, slug := "prd", text.Slug(e.Baseline.Title, "feature")
	if len(stories) == 1 {
		prefix = strings.ReplaceAll(string(stories[0].Priority), " ", "-")
		slug = text.Slug(cmp.Or(stories[0].Title, e.Baseline.Title), "story")
	}
	w, _ := writerOf(string(format)) // The report has been rendered, so the format is known.
	return fmt.Sprintf("%s-%s-%s.%s", prefix, slug, now.UTC().Format("20060102T150405Z"), w.ending)
}

// Write puts the standard report beside the evaluation, under a new name.
func Write(e *scoring.Evaluation, evaluationPath string, format Format, now time.Time) (path string, err error) {
	data, err := Render(e, format, report.Options{Spec: FindSpecLines(e, evaluationPath)})
	if err != nil {
		return "", err
	}
	return IntoFolder(filepath.Dir(evaluationPath), e, format, now, data)
}

// IntoFolder writes a rendered report into a folder, and never overwrites a file. If the
// name is taken, it adds a second to the timestamp, so names keep their form and their
// order.
func IntoFolder(dir string, e *scoring.Evaluation, format Format, now time.Time, data []byte) (path string, err error) {
	for ; ; now = now.Add(time.Second) {
		path = filepath.Join(dir, fileName(e, format, now))
		if err := fsutil.CreateFile(path, data); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}
