package codepane

import "testing"

func FuzzParseQuery(f *testing.F) {
	for _, seed := range []string{"a.go:3-9", ":12-", "./a:b", "a.go:99999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, query string) {
		if span := parseQuery(query, "a.go", []string{"a.go", "a:b"}); span.First < 0 || span.Last < span.First {
			t.Errorf("got %+v", span)
		}
	})
}
