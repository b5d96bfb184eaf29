package gates

import (
	"strings"
	"testing"
)

func FuzzArguments(f *testing.F) {
	for _, seed := range []string{"unit=go test ./...", "E2E= a=b ", "90", "1h30m", "-1s"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, argument string) {
		given, _ := ParseGiven([]string{argument})
		for name, line := range given {
			if line == "" || !strings.Contains(argument, line) {
				t.Errorf("%s is given %q", name, line)
			}
		}
		if limit, err := ParseTimeout(argument); err == nil && limit <= 0 {
			t.Errorf("the limit is %v", limit)
		}
	})
}
