// Package mdview draws markdown through glamour, in the theme's sixteen colours
// and with no question to the terminal.
package mdview

import (
	"context"
	"slices"
	"strings"

	"github.com/charmbracelet/glamour"
	glamouransi "github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Render hands over the rows a block at a time, so that the top of a long
// report is there at once. It is slow, and belongs in a job.
func Render(ctx context.Context, markdown string, width int, rows func([]string)) error {
	// glamour's own wrapping loses a list's indentation and skips CJK.
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(style()), glamour.WithColorProfile(termenv.ANSI), glamour.WithWordWrap(0))
	if err != nil {
		return err
	}
	for block := range strings.SplitSeq(text.Visible(markdown), "\n\n") {
		for _, piece := range pieces(block, width) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			drawn, err := renderer.Render(piece)
			if err != nil {
				return err
			}
			rows(fit(drawn, width))
		}
		rows([]string{""})
	}
	return nil
}

func style() glamouransi.StyleConfig {
	on, accent := true, "6"
	heading := glamouransi.StyleBlock{StylePrimitive: glamouransi.StylePrimitive{Bold: &on, Color: &accent, BlockSuffix: "\n"}}
	return glamouransi.StyleConfig{
		Heading:        heading,
		H1:             glamouransi.StyleBlock{StylePrimitive: glamouransi.StylePrimitive{Prefix: "# "}},
		H2:             glamouransi.StyleBlock{StylePrimitive: glamouransi.StylePrimitive{Prefix: "## "}},
		H3:             glamouransi.StyleBlock{StylePrimitive: glamouransi.StylePrimitive{Prefix: "### "}},
		Strong:         glamouransi.StylePrimitive{Bold: &on},
		Code:           glamouransi.StyleBlock{StylePrimitive: glamouransi.StylePrimitive{Color: &accent}},
		Item:           glamouransi.StylePrimitive{BlockPrefix: "• "},
		Enumeration:    glamouransi.StylePrimitive{BlockPrefix: ". "},
		List:           glamouransi.StyleList{LevelIndent: 2},
		HorizontalRule: glamouransi.StylePrimitive{Format: "────────\n"},
	}
}

// lineBreak stands for <br> until glamour, which drops that, is done.
const lineBreak = "\ue000"

var (
	sgr = text.Pattern(`\x1b\[[0-9;]*m`)
	// Conceal and blink could come from a character reference in users' text.
	ownCodes = text.Pattern(`^\x1b\[(?:0|1|36|36;1|;1)?m$`)
)

func fit(drawn string, width int) []string {
	var rows []string
	for row := range strings.SplitSeq(drawn, "\n") {
		plain := ansi.Strip(row)
		if strings.TrimSpace(plain) == "" {
			continue
		}
		indent := ""
		if strings.HasPrefix(plain, "• ") || plain[0] >= '1' && plain[0] <= '9' && strings.Contains(plain[:min(len(plain), 6)], ". ") {
			indent = "  "
		}
		rows = append(rows, wrap(onlyColours(row), width, indent)...)
	}
	return rows
}

// onlyColours shows any other escape, which glamour makes of "&#27;".
func onlyColours(row string) string {
	var out strings.Builder
	from := 0
	for _, at := range sgr().FindAllStringIndex(row, -1) {
		if code := row[at[0]:at[1]]; ownCodes().MatchString(code) {
			out.WriteString(text.Name(row[from:at[0]]) + code)
			from = at[1]
		}
	}
	return ui.Unjoin(out.String() + text.Name(row[from:]))
}

// wrap closes the colour at the end of each row, and opens it again on the next.
func wrap(row string, width int, indent string) []string {
	if ui.Width(row) <= width && !strings.Contains(row, lineBreak) {
		return []string{row}
	}
	var rows []string
	for part := range strings.SplitSeq(row, lineBreak) {
		rows = slices.Concat(rows, ui.Break(part, width-len(indent)))
	}
	open := ""
	for i, part := range rows {
		if rows[i] = open + part + "\x1b[0m"; i > 0 {
			rows[i] = indent + rows[i]
		}
		if codes := sgr().FindAllString(part, -1); len(codes) > 0 {
			open = codes[len(codes)-1]
		}
	}
	return rows
}
