package specdoc

import (
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A DesignPath is a file or folder that design.md names.
type DesignPath struct {
	Path   string
	Line   int
	Method Method
}

var (
	backtickSpan = text.Pattern("`([^`]+)`")
	linkTarget   = text.Pattern(`\[[^\]]*\]\(([^)]+)\)`)
	urlScheme    = text.Pattern(`^[A-Za-z][A-Za-z0-9+.-]*:`)
)

// ParseDesignPaths reads design.md. Globs are left out, since no rule uses them.
func ParseDesignPaths(data []byte) []DesignPath {
	var paths []DesignPath
	for _, l := range unfenced(decode(data)) {
		if !strings.ContainsAny(l.text, `/\`) {
			continue
		}
		seen := map[string]bool{}
		collect := func(method Method, matches [][]string) {
			for _, match := range matches {
				if path := plainPath(match[1]); path != "" && !seen[path] {
					seen[path] = true
					paths = append(paths, DesignPath{path, l.number, method})
				}
			}
		}
		collect(BacktickPath, backtickSpan().FindAllStringSubmatch(l.text, -1))
		if strings.Contains(l.text, "](") {
			collect(MarkdownLink, linkTarget().FindAllStringSubmatch(l.text, -1))
		}
	}
	return paths
}

// isCodeOrURL reports whether s is an expression, an anchor or a URL rather than a path.
func isCodeOrURL(s string) bool {
	isCode := strings.ContainsFunc(s, unicode.IsSpace) || strings.ContainsAny(s, "(){}<>;=,") ||
		strings.Contains(s, "::")
	isURL := strings.Contains(s, ":") && urlScheme().MatchString(s)
	return isCode || isURL || strings.HasPrefix(s, "#")
}

// plainPath cleans a relative path that has a folder in it, and is empty for anything else.
func plainPath(s string) string {
	s = strings.TrimSpace(s)
	if isCodeOrURL(s) {
		return ""
	}
	s = strings.TrimPrefix(strings.ReplaceAll(s, `\`, "/"), "./")
	if strings.HasPrefix(s, "/") || slices.Contains(strings.Split(s, "/"), "..") {
		return ""
	}
	if cut := strings.IndexAny(s, "#?"); cut >= 0 {
		s = s[:cut]
	}
	if !strings.Contains(s, "/") || strings.ContainsAny(s, "*[]") {
		return ""
	}
	return strings.TrimSuffix(s, "/")
}
