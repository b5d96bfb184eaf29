package verify

import "testing"

func FuzzParseRange(f *testing.F) {
	for _, seed := range []string{"origin/main...HEAD", "a..", "...", "a....-b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		if got, err := ParseRange(written); err == nil && (got.Base[0] == '-' || got.Head[0] == '-') {
			t.Errorf("git would take %+v for an option", got)
		}
	})
}
