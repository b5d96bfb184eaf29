package vocab

import (
	"regexp"
	"testing"
)

// Readers number their own groups, so a term must bring none.
func TestEveryTermHasWordsAndNoCapturingGroup(t *testing.T) {
	for term := range termCount {
		if english.words[term] == "" {
			t.Errorf("term %d has no English word", term)
		}
		for _, pattern := range []string{term.Pattern(), term.Spaced(), term.WholeWord()} {
			expression := regexp.MustCompile(pattern)
			if expression.NumSubexp() > 0 || expression.MatchString("") {
				t.Errorf("%s captures, or matches the empty string", pattern)
			}
		}
	}
}

func TestWholeWordNeedsBoundariesOnlyInSpacedLanguages(t *testing.T) {
	high := regexp.MustCompile(HighPriority.WholeWord())
	for label, want := range map[string]bool{"very high": true, "highway": false, "alta": true, "falta": false, "最高です": true} {
		if high.MatchString(label) != want {
			t.Errorf("%q: want %v", label, want)
		}
	}
}

func TestOpens(t *testing.T) {
	for heading, want := range map[string]bool{"Fora do escopo (v1)": true, "スコープ外の機能": true, "not out of scope": false} {
		if OutOfScopeHeading.Opens(heading) != want {
			t.Errorf("%q: want %v", heading, want)
		}
	}
}
