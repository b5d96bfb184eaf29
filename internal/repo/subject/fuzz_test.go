package subject

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzMatcher holds the quick scan to what a regexp finds line by line.
func FuzzMatcher(f *testing.F) {
	f.Add("ab", "xAB\naab\r\na\nb", false)
	f.Add("Zq", "zq\nZq", false)
	f.Add(`a(bc)+d?$`, "ABC\r\nabcx\n\nabcbcd", true)
	f.Add(`^$|x`, "\n\nx\n", true)
	f.Add("été", "ÉTÉ\nete", false)
	f.Fuzz(func(t *testing.T, term, text string, isRegexp bool) {
		query := Query{Term: term, Regexp: isRegexp}
		m, err := newMatcher(query)
		// The scan does not take the Kelvin sign for a k, nor the long s for an s.
		if err != nil || !utf8.ValidString(term+" "+text) || strings.ContainsAny(text, "\u212a\u017f") {
			return
		}
		if !isRegexp {
			term = regexp.QuoteMeta(term)
		}
		if !hasCapital(query) {
			term = "(?i)" + term
		}
		var got, want []int
		pattern := regexp.MustCompile(term)
		for i, line := range (content{text: text}).lines() {
			if pattern.MatchString(line) {
				want = append(want, i+1)
			}
		}
		for match := range m.lines(text) {
			got = append(got, match.number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("lines %v, want %v", got, want)
		}
	})
}

func TestLongLineIsClippedAroundItsMatch(t *testing.T) {
	padding := strings.Repeat("é", 5000)
	clipped := lineMatch{line: padding + "needle" + padding, at: len(padding)}.clipped()
	if len(clipped) > 300 || !strings.Contains(clipped, "needle") || !utf8.ValidString(clipped) {
		t.Errorf("got %q", clipped)
	}
}

func FuzzGitOutput(f *testing.F) {
	f.Add(":100644 100644 a b R090\x00old\x00new\x001\t2\t\x00old\x00new\x00")
	f.Add("@@ -1,0 +2 @@ func a()\n+x\n")
	f.Fuzz(func(t *testing.T, out string) {
		if len(parseChanges([]byte(out))) > strings.Count(out, ":") || len(parseHunks(out)) > strings.Count(out, "@@ -") {
			t.Error("more was read than was written")
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xff\xfea\x00\n\x00", "\x00\x01", "caf\xe9\n", "\ufeffa\rb"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if decoded := decode(data); !utf8.ValidString(decoded.text) {
			t.Errorf("%q is not UTF-8", decoded.text)
		}
	})
}
