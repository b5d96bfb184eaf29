// Package mdview draws markdown with glamour, in the theme's sixteen colours and without querying
// the terminal.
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

// Render passes the drawn rows to emit one block at a time, so that the top of a long report shows
// at once. It is slow, so call it from a job.
func Render(ctx context.Context, markdown string, width int, emit func(rows []string)) error {
	// glamour's own wrapping loses a list's indentation and skips CJK.
	renderer, err := glamour.NewTermRenderer(
		glamour.WithStyles(style()),
		glamour.WithColorProfile(termenv.ANSI),
		glamour.WithWordWrap(0),
	)
	if err != nil {
		return err
	}
	for block := range strings.SplitSeq(text.Visible(markdown), "\n\n") {
		for _, piece := range splitBlock(block, width) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			drawn, err := renderer.Render(piece)
			if err != nil {
				return err
			}
			emit(wrapRendered(drawn, width))
		}
		emit([]string{""})
	}
	return nil
}

func style() glamouransi.StyleConfig {
	on, accent := true, "6"
	heading := glamouransi.StyleBlock{
		StylePrimitive: glamouransi.StylePrimitive{Bold: &on, Color: &accent, BlockSuffix: "\n"},
	}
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
	// ownCodes are the styles that this package asks for. Any other, such as conceal or blink,
	// comes from a character reference in a user's text.
	ownCodes = text.Pattern(`^\x1b\[(?:0|1|36|36;1|;1)?m$`)
)

// wrapRendered wraps glamour's output to a width, and drops its blank rows.
func wrapRendered(drawn string, width int) []string {
	var rows []string
	for row := range strings.SplitSeq(drawn, "\n") {
		plain := ansi.Strip(row)
		if strings.TrimSpace(plain) == "" {
			continue
		}
		indent := ""
		if isListItem(plain) {
			indent = "  "
		}
		rows = append(rows, wrap(onlyColours(row), width, indent)...)
	}
	return rows
}

func isListItem(row string) bool {
	numbered := row[0] >= '1' && row[0] <= '9' && strings.Contains(row[:min(len(row), 6)], ". ")
	return numbered || strings.HasPrefix(row, "• ")
}

// onlyColours keeps this package's styles, and makes any other escape sequence visible and harmless.
// glamour produces one from "&#27;".
func onlyColours(row string) string {
	var out strings.Builder
	from := 0
	for _, at := range sgr().FindAllStringIndex(row, -1) {
		if code := row[at[0]:at[1]]; ownCodes().MatchString(code) {
			out.WriteString(text.Name(row[from:at[0]]) + code)
			from = at[1]
		}
	}
	return ui.StripEmojiJoiners(out.String() + text.Name(row[from:]))
}

// wrap closes the colour at the end of each row, and opens it again on the next.
func wrap(row string, width int, indent string) []string {
	if ui.Width(row) <= width && !strings.Contains(row, lineBreak) {
		return []string{row}
	}
	var rows []string
	for part := range strings.SplitSeq(row, lineBreak) {
		rows = slices.Concat(rows, ui.WrapStyled(part, width-len(indent)))
	}
	open := ""
	for i, part := range rows {
		rows[i] = open + part + "\x1b[0m"
		if i > 0 {
			rows[i] = indent + rows[i]
		}
		if codes := sgr().FindAllString(part, -1); len(codes) > 0 {
			open = codes[len(codes)-1]
		}
	}
	return rows
}
