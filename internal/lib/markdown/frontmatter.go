package markdown

import (
	"strings"
	"unicode"
)

// FrontMatter is the YAML between two --- lines at the top of a file.
type FrontMatter struct {
	// Line and Last are those of the two marks, and 0 with no front matter.
	Line, Last int
	Text       string
}

// titleLines is how far down a typed title may have pushed the front matter.
const titleLines = 6

// Value is a top-level key's value as written, without quotes, and its line;
// the line is 0 if there is no such key. It also reads YAML that is not valid.
func (f FrontMatter) Value(key string) (value string, line int) {
	line = f.Line
	for entry := range strings.SplitSeq(f.Text, "\n") {
		line++
		name, value, found := strings.Cut(entry, ":")
		if found && strings.EqualFold(strings.TrimRight(name, " "), key) {
			value, _, _ = strings.Cut(value, " #")
			return strings.Trim(strings.TrimSpace(value), `"'`), line
		}
	}
	return "", 0
}

func findFrontMatter(lines []string) FrontMatter {
	titled := false
	for i, line := range lines[:min(len(lines), titleLines)] {
		line = strings.TrimSpace(line)
		if line == "---" {
			return frontMatterAt(lines, i, titled)
		}
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			break
		}
		titled = titled || line != ""
	}
	return FrontMatter{}
}

// frontMatterAt tells front matter from text between two rules. Under a title,
// every line has to look like YAML.
func frontMatterAt(lines []string, start int, titled bool) FrontMatter {
	keys := 0
	for i := start + 1; i < len(lines); i++ {
		switch line := strings.TrimRight(lines[i], " \t"); {
		case line == "---" || line == "...":
			if keys == 0 {
				return FrontMatter{}
			}
			return FrontMatter{Line: start + 1, Last: i + 1, Text: strings.Join(lines[start+1:i], "\n")}
		case isKey(line):
			keys++
		case line == "", !titled && line[0] == '#':
		case keys == 0, titled && !strings.ContainsAny(line[:1], " -"):
			return FrontMatter{}
		}
	}
	return FrontMatter{}
}

func isKey(line string) bool {
	name, _, found := strings.Cut(line, ":")
	return found && name != "" && name[0] != '-' && name[0] != ' ' && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`_-. "'`, r)
	})
}
