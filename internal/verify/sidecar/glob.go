package sidecar

import (
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/specjudge/specjudge/internal/strictjson"
)

const globSyntax = "*?[]{}"

// A Glob matches whole paths. A leading "!" inverts it.
type Glob string

func decodeGlob(v strictjson.Value) Glob {
	return Glob(v.Matching(`a relative glob of 1 to 512 characters, without \ or a .. segment`, func(s string) bool {
		return s != "" && utf8.RuneCountInString(s) <= 512 && !strings.Contains(s, `\`) && !Escapes(s)
	}))
}

func (g Glob) split() (pattern string, inverted bool) {
	pattern, inverted = strings.CutPrefix(strings.TrimPrefix(string(g), "./"), "!")
	return strings.TrimPrefix(pattern, "./"), inverted
}

// Matches also takes a glob literally, so that app/[id]/page.tsx names itself.
func (g Glob) Matches(path string) bool {
	pattern, inverted := g.split()
	if !strings.HasPrefix(path, literalStart(pattern)) {
		return inverted
	}
	// The library lets a negated class match a slash.
	matched, _ := doublestar.Match(strings.ReplaceAll(pattern, "[^", "[^/-/"), path)
	return (matched || pattern == path) != inverted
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
