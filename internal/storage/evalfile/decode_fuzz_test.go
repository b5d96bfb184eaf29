package evalfile

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
)

func FuzzDecode(f *testing.F) {
	whole, err := evaltest.FromPattern("P0 +/-").Encode()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(whole)
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Add([]byte("{\n<<<<<<< a\n=======\n>>>>>>> b\n}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		evaluation, err := decode("a.json", data)
		if err == nil {
			_, err = encode("a.json", evaluation)
			if err != nil {
				t.Errorf("it opens, and cannot be saved: %v", err)
			}
		} else if !strings.HasPrefix(err.Error(), "a.json:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
