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
)

// formats lists the formats, the default first.
func formats() []Format { return []Format{Markdown, HTML, JSON, CSV, Functional} }

// ParseFormat reads a format's name in any letter case.
func ParseFormat(name string) (Format, error) {
	for _, format := range formats() {
		if strings.EqualFold(name, string(format)) || format == Markdown && strings.EqualFold(name, "markdown") {
			return format, nil
		}
	}
	return "", unknownFormat(name)
}

func unknownFormat(name string) error {
	return fmt.Errorf("%q is no format; use md, html, json, csv or functional", name)
}

// Render renders the report of an evaluation in a format.
func Render(e *scoring.Evaluation, format Format, options report.Options) ([]byte, error) {
	switch format {
	case Markdown:
		return report.Markdown(e, options)
	case HTML:
		return report.HTML(e, options)
	case JSON:
		return report.JSON(e, options)
	case CSV:
		return report.CSV(e, options)
	case Functional:
		return report.Functional(e, options)
	default:
		return nil, unknownFormat(string(format))
	}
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
	extension := string(format)
	if format == Functional {
		extension = "functional.json"
	}
	return fmt.Sprintf("%s-%s-%s.%s", prefix, slug, now.UTC().Format("20060102T150405Z"), extension)
}

// Write puts the standard report beside the evaluation, under a new name.
func Write(e *scoring.Evaluation, evaluationPath string, format Format, now time.Time) (path string, err error) {
	data, err := Render(e, format, report.Options{})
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
