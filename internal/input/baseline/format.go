package baseline

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

var (
	usualID = text.Pattern(`^(?:S|AC|I|T)[1-9]\d*$`)
	// plainLine matches a line that can only be read as prose.
	plainLine = text.Pattern("^(?:[\\pL\"'「『(]|\\*\\*?\\pL|`[^`]|\\d+[ \\pL])")
)

// Format writes a baseline in our layout, as a draft. It reads back to the same
// digest.
func Format(b scoring.Baseline) string { return Content{Baseline: b}.Format() }

// Format writes the content with its notes, complete or not.
func (c Content) Format() string {
	var out strings.Builder
	b := c.Baseline
	out.WriteString(c.frontMatter() + "\n")
	writeHeading(&out, "# AC baseline", b.Title)
	for _, story := range b.Stories {
		c.writeStory(&out, story)
	}
	writeList(&out, "Rubric categories", b.Categories)
	writeList(&out, "Out of scope", b.OutOfScope)
	return out.String()
}

func oneLine(s string) string { return encode(markdown.Squeeze(s)) }

func writeHeading(out *strings.Builder, opening, title string) {
	out.WriteString(opening)
	title = oneLine(title)
	if title != "" {
		out.WriteString(": " + title)
	}
	if strings.HasSuffix(title, "#") {
		// Markdown drops a last run of #, so give it one to drop.
		out.WriteString(" #")
	}
	out.WriteString("\n")
}

// writeID puts an id in backticks unless it has the usual form, so that it reads back unchanged.
func writeID[ID ~string](id ID, usualPrefixes ...string) string {
	if usualID().MatchString(string(id)) && hasAnyPrefix(string(id), usualPrefixes...) {
		return string(id)
	}
	return "`" + string(id) + "`"
}

func (c Content) writeStory(out *strings.Builder, story scoring.Story) {
	priority := string(story.Priority)
	if story.Assumed {
		priority += ", assumed"
	}
	writeHeading(out, fmt.Sprintf("\n## %s (%s)", writeID(story.ID, "S"), priority), story.Title)
	for _, field := range [][2]string{{labelField, story.Label}, {asWrittenField, c.AsWritten[story.ID]}} {
		if value := oneLine(field[1]); value != "" {
			fmt.Fprintf(out, "\n%s: %s\n", field[0], value)
		}
	}
	for _, ac := range story.ACs {
		out.WriteString("\n### " + writeID(ac.ID, "AC"))
		if label := oneLine(ac.Label); label != "" {
			out.WriteString(" (" + strings.ReplaceAll(label, "): ", `)\: `) + ")")
		}
		if line := c.SpecLines[story.ID.Requirement(ac.ID)]; line > 0 {
			fmt.Fprintf(out, " <!-- %s%d -->", specLineComment, line)
		}
		out.WriteString("\n")
		writeText(out, ac.Text)
		writeChecks(out, ac)
	}
}

// writeText puts an AC's text in a fence if any of it could be read as more
// than prose.
func writeText(out *strings.Builder, s string) {
	s = strings.TrimSpace(strings.ReplaceAll(encode(s), "\r", " "))
	if s == "" {
		return
	}
	lines, plain := strings.Split(s, "\n"), true
	for i, line := range lines {
		plain = plain && isProse(line)
		if hasAnyPrefix(line, "<<<<<<<", ">>>>>>>") {
			// At the start of a line, these would be taken for a merge conflict.
			lines[i] = " " + line
		}
	}
	if plain {
		out.WriteString(s + "\n")
		return
	}
	fence := fenceFor(s)
	fmt.Fprintf(out, "%s%s\n%s\n%s\n", fence, textFence, strings.Join(lines, "\n"), fence)
}

func isProse(line string) bool {
	if _, isCheck := parseCheck(line); isCheck {
		return false
	}
	return plainLine().MatchString(line) && !checkLike().MatchString(line) && !isListLabel(line)
}

// fenceFor is a code fence that is longer than any run of backticks in s.
func fenceFor(s string) string {
	longest, run := 2, 0
	for _, r := range s {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

func writeChecks(out *strings.Builder, ac scoring.AC) {
	if len(ac.Checks) > 0 || ac.Waiver != "" {
		out.WriteString("\n")
	}
	for _, check := range ac.Checks {
		out.WriteString("- " + writeID(check.ID, "I", "T"))
		if check.Level != "" {
			out.WriteString(" (" + string(check.Level) + ")")
		}
		out.WriteString(":")
		if strings.TrimSpace(check.Text) != "" {
			out.WriteString(" " + encodeItem(check.Text))
		}
		out.WriteString("\n")
	}
	if strings.TrimSpace(ac.Waiver) != "" {
		out.WriteString("- T: waived, " + encodeItem(ac.Waiver) + "\n")
	}
}

func writeList(out *strings.Builder, heading string, items []string) {
	if len(items) > 0 {
		out.WriteString("\n## " + heading + "\n\n")
	}
	for _, item := range items {
		out.WriteString("- " + encodeItem(item) + "\n")
	}
}
