package dialog

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestAFieldWrapsBetweenWordsAndShowsItsCursor(t *testing.T) {
	for value, want := range map[string]string{
		"stored gift cards":             "stored gift |cards ",
		"a/path/with/no/space":          "a/path/with/no|/space ",
		"日本語日本語日本語":                     "日本語日本語日|本語 ",
		"one two three four five six 7": "four five six |7 ",
	} {
		in := newInput(value)
		if got := ansi.Strip(strings.Join(in.rows(14, 2, true), "|")); got != want {
			t.Errorf("%q is drawn as %q, want %q", value, got, want)
		}
	}
}
