package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/lib/document"
)

// An outputFormat is a value of --format. It is empty when none was asked for.
type outputFormat string

const (
	textFormat     outputFormat = "text"
	markdownFormat outputFormat = "md"
	jsonFormat     outputFormat = "json"
	csvFormat      outputFormat = "csv"
	htmlFormat     outputFormat = "html"
)

// formatFlags choose how calibrate and compare print their result.
type formatFlags struct {
	format  outputFormat
	json    bool
	offered []string
}

func (f *formatFlags) add(command *cobra.Command, formats ...outputFormat) {
	for _, format := range formats {
		f.offered = append(f.offered, string(format))
	}
	usage := "one of " + strings.Join(f.offered, ", ") + " (default text)"
	command.Flags().StringVar((*string)(&f.format), "format", "", usage)
	command.Flags().BoolVar(&f.json, "json", false, "the same as --format json")
	acceptRepoFlag(command)
}

// check validates the flags, and leaves the format in its usual spelling.
func (f *formatFlags) check() error {
	f.format = outputFormat(strings.ToLower(string(f.format)))
	switch {
	case f.json && f.format != "" && f.format != jsonFormat:
		return fmt.Errorf("--json and --format %s ask for different things; drop one", f.format)
	case f.json:
		f.format = jsonFormat
	case f.format == "markdown":
		f.format = markdownFormat
	case f.format != "" && !slices.Contains(f.offered, string(f.format)):
		return fmt.Errorf("%q is no format; use one of %s", f.format, strings.Join(f.offered, ", "))
	}
	return nil
}

// print writes the result as JSON, or has it rendered as a document.
func (f *formatFlags) print(command *cobra.Command, result any, render func(document.Format) string) error {
	format := document.Terminal
	switch f.format {
	case jsonFormat:
		return printJSON(command, result)
	case markdownFormat:
		format = document.Markdown
	case htmlFormat:
		format = document.HTML
	}
	_, err := fmt.Fprint(command.OutOrStdout(), render(format))
	return err
}
