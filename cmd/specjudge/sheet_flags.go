package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/lib/document"
)

// sheetFlags choose how calibrate and compare print their result.
type sheetFlags struct {
	format string
	json   bool
}

func (f *sheetFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.format, "format", "", "text, md or json (default text)")
	command.Flags().BoolVar(&f.json, "json", false, "the same as --format json")
	acceptRepoFlag(command)
}

// check also settles the format's spelling.
func (f *sheetFlags) check() error {
	f.format = strings.ToLower(f.format)
	switch {
	case f.json && f.format != "" && f.format != "json":
		return fmt.Errorf("--json and --format %s ask for different things; drop one", f.format)
	case f.format == "json":
		f.json = true
	case f.format == "markdown":
		f.format = "md"
	case f.format != "" && f.format != "text" && f.format != "md":
		return fmt.Errorf("%q is no format; use one of text, md, json", f.format)
	}
	return nil
}

func (f *sheetFlags) print(command *cobra.Command, result interface{ Render(document.Format) string }) error {
	if f.json {
		return printJSON(command, result)
	}
	format := document.Terminal
	if f.format == "md" {
		format = document.Markdown
	}
	_, err := fmt.Fprint(command.OutOrStdout(), result.Render(format))
	return err
}
