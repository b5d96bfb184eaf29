// Package vocab holds the words that people write for priorities, test levels,
// ids and "out of scope", so that the readers of specs, baselines and reports
// share them. Each human language has a file, and a row in languages.
package vocab

import (
	"regexp"
	"strings"
	"sync"
)

// A Term is one meaning, for which each language may have several words.
type Term int

// The terms: for priorities, for levels, for ids, and for what is out of scope.
const (
	// Priority names the field, as in "Priority: high".
	Priority Term = iota
	HighPriority
	MediumPriority
	LowPriority
	// RuledOutPriority is a priority that takes a story out of scope: "Won't have".
	RuledOutPriority
	// Assumed marks a priority that the spec does not state.
	Assumed
	Weight

	// Level names the field or the column that holds a test's level.
	Level
	Unit
	Integration
	E2E
	// EndToEnd is E2E spelled out.
	EndToEnd
	Outcome

	// Story, like UserStory, Requirement and Criterion, opens an id: "Story 2".
	Story
	Stories
	UserStory
	Requirement
	// Criterion is the abbreviation of "acceptance criterion".
	Criterion

	// OutOfScope is the phrase as it stands in a sentence or a cell.
	OutOfScope
	// OutOfScopeHeading opens the heading of a list of what is out of scope.
	OutOfScopeHeading
	// UnsureOutOfScopeHeading opens a heading that may be one, or may not.
	UnsureOutOfScopeHeading

	termCount
)

// A language gives its words for the terms that it has any for.
type language struct {
	// unspaced is set for a language that puts no spaces between its words.
	unspaced bool
	// words holds for each term a regular expression with no capturing group,
	// to be matched without regard to case or against lower-case text.
	words [termCount]string
}

var languages = []*language{&english, &portuguese, &japanese, &spanish, &french, &german, &chinese}

// Pattern is a non-capturing group that matches the term in any language.
func (t Term) Pattern() string {
	return t.group(func(*language) bool { return true })
}

// Spaced is [Term.Pattern] for the languages that put spaces between words.
// Use it where the term must stand between word boundaries.
func (t Term) Spaced() string {
	return t.group(func(l *language) bool { return !l.unspaced })
}

// WholeWord matches the term where it is not part of a longer word. A match may
// include the character on either side.
func (t Term) WholeWord() string {
	unspaced := t.group(func(l *language) bool { return l.unspaced })
	return `(?:(?:^|\PL)` + t.Spaced() + `(?:$|\PL)|` + unspaced + `)`
}

// matchesNothing stands for a term with no words. An empty group would match everywhere.
const matchesNothing = `[^\s\S]`

func (t Term) group(include func(*language) bool) string {
	var words []string
	for _, l := range languages {
		if include(l) && l.words[t] != "" {
			words = append(words, l.words[t])
		}
	}
	if len(words) == 0 {
		return matchesNothing
	}
	return "(?:" + strings.Join(words, "|") + ")"
}

// prefixes holds each term's expression for Opens, compiled on first use.
var prefixes [termCount]struct {
	once       sync.Once
	expression *regexp.Regexp
}

// Opens reports whether s starts with the term, in any language and letter case.
func (t Term) Opens(s string) bool {
	prefix := &prefixes[t]
	prefix.once.Do(func() { prefix.expression = regexp.MustCompile(`(?i)^` + t.Pattern()) })
	return prefix.expression.MatchString(s)
}
