package spec

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	jiraHeading     = text.Pattern(`^h([1-6])\. +(\S.*)`)
	jiraBlock       = text.Pattern(`^\{(?:code|noformat)(?::[^}]*)?\}\s*$`)
	jiraItem        = text.Pattern(`^ *([*#-]+) +(\S.*)`)
	asciiDocHeading = text.Pattern(`^(={1,6}) +([^=\s].*)`)
	asciiDocBlock   = text.Pattern(`^(?:-{4,}|\.{4,}|/{4,})\s*$`)
	asciiDocItem    = text.Pattern(`^ *(\*+|\.+) +(\S.*)`)
	asciiDocLabel   = text.Pattern(`^\.(\pL.*)|^(\pL[^:]*)::\s*$`)
	// asciiDocSetting matches a comment, an attribute, a block's options, or the mark that continues an item.
	asciiDocSetting = text.Pattern(`^(?://|:[\w-]+:|\[.*\]\s*$|\+\s*$)`)
	opensItem       = text.Pattern(`^(?:[-*+>|#]|\d+[.)]) `)
)

// asMarkdown rewrites the headings and lists of Jira, AsciiDoc and reStructuredText, and
// underlined headings, as the markdown that the readers know. Each line keeps its number.
func asMarkdown(doc *markdown.Document) []string {
	lines := slices.Clone(doc.Lines)
	isHeading := func(block markdown.Block) bool { return block.Kind == markdown.Heading }
	hasHeadings := slices.ContainsFunc(doc.Blocks, isHeading)
	isASCIIDoc := slices.Contains([]string{".adoc", ".asciidoc"}, strings.ToLower(filepath.Ext(doc.Path)))
	switch {
	case hasParagraph(doc, "h", jiraHeading().MatchString):
		rewriteLines(lines, jiraBlock().MatchString, fromJira)
	case isASCIIDoc, !hasHeadings && hasParagraph(doc, "=", asciiDocHeading().MatchString):
		rewriteLines(lines, asciiDocBlock().MatchString, fromASCIIDoc)
	default:
		rewriteUnderlined(lines[doc.FrontMatter.Last:], hasHeadings)
	}
	return lines
}

// hasParagraph reports a paragraph that has the prefix, and whose first line matches.
func hasParagraph(doc *markdown.Document, prefix string, matches func(string) bool) bool {
	return slices.ContainsFunc(doc.Blocks, func(block markdown.Block) bool {
		return block.Kind == markdown.Paragraph && strings.HasPrefix(block.Text, prefix) && matches(block.Text)
	})
}

// rewriteLines makes code fences of the markup's blocks, and rewrites each line outside them.
func rewriteLines(lines []string, isBlockMark func(string) bool, rewrite func(string) string) {
	inBlock := false
	for i, line := range lines {
		if isBlockMark(line) {
			lines[i], inBlock = "```", !inBlock
		} else if !inBlock {
			lines[i] = rewrite(line)
		}
	}
}

// nestedItem writes an item whose depth is the number of its marks.
func nestedItem(marks, item string) string { return strings.Repeat("  ", len(marks)-1) + "- " + item }

func fromJira(line string) string {
	line = strings.NewReplacer("{{", "`", "}}", "`").Replace(line)
	if m := jiraHeading().FindStringSubmatch(line); m != nil {
		return strings.Repeat("#", int(m[1][0]-'0')) + " " + m[2]
	}
	if m := jiraItem().FindStringSubmatch(line); m != nil {
		return nestedItem(m[1], m[2])
	}
	switch {
	case strings.HasPrefix(line, "||"):
		// Markdown needs a line under a table's header, so the rows become items instead.
		return ""
	case strings.HasPrefix(line, "|"):
		return "- " + strings.ReplaceAll(strings.Trim(line, "| "), "|", " — ")
	default:
		return line
	}
}

func fromASCIIDoc(line string) string {
	if m := asciiDocHeading().FindStringSubmatch(line); m != nil {
		return strings.Repeat("#", len(m[1])) + " " + m[2]
	}
	if m := asciiDocItem().FindStringSubmatch(line); m != nil {
		return nestedItem(m[1], strings.TrimPrefix(m[2], "[*] "))
	}
	if m := asciiDocLabel().FindStringSubmatch(line); m != nil {
		return "**" + strings.TrimSpace(m[1]+m[2]) + "**"
	}
	if asciiDocSetting().MatchString(line) {
		return ""
	}
	return line
}

// rewriteUnderlined makes headings of underlined titles. As in reStructuredText, each
// style of underline takes the next level when it first appears. Beside # headings,
// the levels are markdown's.
func rewriteUnderlined(lines []string, hasHeadings bool) {
	var styles []string
	if hasHeadings {
		styles = []string{"=", "-"}
	}
	inFence := false
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "```") && strings.Count(line, "`") < len("``````") {
			inFence = !inFence
		}
		if rest, isNumbered := strings.CutPrefix(line, "#. "); isNumbered && !inFence {
			lines[i] = "1. " + rest
		}
		if inFence || i == 0 || !underlines(line, lines[i-1], hasHeadings) {
			continue
		}
		style := line[:1]
		switch {
		case i > 1 && strings.TrimSpace(lines[i-2]) == strings.TrimSpace(line) && !hasHeadings:
			style, lines[i-2] = style+" above too", ""
		case i > 1 && strings.TrimSpace(lines[i-2]) != "":
			continue
		}
		if !slices.Contains(styles, style) {
			styles = append(styles, style)
		}
		level := min(slices.Index(styles, style)+1, 6)
		lines[i-1], lines[i] = strings.Repeat("#", level)+" "+strings.TrimSpace(lines[i-1]), ""
	}
}

// underlines tells a title's underline from a rule or a fence that happens to follow a line.
func underlines(line, title string, hasHeadings bool) bool {
	const shortest = 3
	line, title = strings.TrimRight(line, " \t"), strings.TrimSpace(title)
	if len(line) < shortest || !strings.ContainsAny(line[:1], `=-~^"'+*#`) || strings.Trim(line, line[:1]) != "" {
		return false
	}
	if title == "" || opensItem().MatchString(title) || strings.HasPrefix(title, "#") {
		return false
	}
	spansTitle := len(line) >= utf8.RuneCountInString(title)
	switch line[0] {
	case '=':
		return true
	case '-':
		return spansTitle || !hasHeadings && !strings.HasSuffix(title, ".")
	default:
		return !hasHeadings && (spansTitle || len(line) > shortest+1)
	}
}
