package sidecar

import (
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
)

const globSyntax = "*?[]{}"

// A Glob matches whole paths. A leading "!" inverts it.
type Glob string

func decodeGlob(v jsonfile.Value) Glob {
	return Glob(v.Matching(`a relative glob of 1 to 512 characters, without \ or a .. segment`, func(s string) bool {
		fits := s != "" && utf8.RuneCountInString(s) <= 512
		return fits && !strings.Contains(s, `\`) && !escapes(s)
	}))
}

func (g Glob) split() (pattern string, inverted bool) {
	marked := strings.TrimPrefix(string(g), "./")
	pattern = strings.TrimLeft(marked, "!")
	return strings.TrimPrefix(pattern, "./"), (len(marked)-len(pattern))%2 == 1
}

// Matches reports whether the glob matches a path. A glob also matches its own
// text, so that app/[...slug]/page.tsx names that file.
func (g Glob) Matches(path string) bool {
	pattern, inverted := g.split()
	if !strings.HasPrefix(path, literalStart(pattern)) {
		return inverted
	}
	matched, _ := doublestar.Match(toDoublestar(pattern), path)
	return (matched || pattern == path) != inverted
}

var (
	plainClass   = text.Pattern(`\[(\w+)\]`)
	singleChoice = text.Pattern(`\{([^{},]*)\}`)
)

// toDoublestar rewrites a pattern where doublestar's syntax differs from SpecBridge's.
func toDoublestar(pattern string) string {
	if strings.ContainsAny(pattern, "[{") {
		// {name} is no choice, and [id] is also the name of a route's folder.
		pattern = singleChoice().ReplaceAllString(pattern, `\{$1\}`)
		pattern = plainClass().ReplaceAllString(pattern, `{[$1],\[$1\]}`)
		// A negated class must not match a slash, and only ^ negates.
		pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, "[^", "[^/-/"), "[!", `[\!`)
	}
	for strings.HasSuffix("/"+pattern, "/**/**") {
		pattern = strings.TrimSuffix(pattern, "/**")
	}
	// packages/*/** is about the folders there, and not the files beside them.
	if strings.HasSuffix(pattern, "*/**") {
		pattern += "/*"
	}
	return pattern
}

// Prefix is text that every matching path starts with.
func (g Glob) Prefix() string {
	pattern, inverted := g.split()
	if inverted {
		return ""
	}
	return literalStart(pattern)
}

func literalStart(pattern string) string {
	if i := strings.IndexAny(pattern, globSyntax+`\`); i >= 0 {
		return strings.TrimSuffix(pattern[:i], "/")
	}
	return pattern
}

// Matching lists the globs that match a path.
func Matching(globs []Glob, path string) []Glob {
	var matching []Glob
	for _, glob := range globs {
		if glob.Matches(path) {
			matching = append(matching, glob)
		}
	}
	return matching
}
