package text

import (
	"errors"
	"strings"
	"testing"
)

func TestSmallNumbersAreNotTakenForUTF16(t *testing.T) {
	for _, data := range []string{"\x00\x01", "\x01\x00", "A\x00", "\x00\x01\x00\x02\x00\x03", "\x00A\x00\x02", "\x90\x00\x91\x00", strings.Repeat("\x07\x00a\x00", 3000)} {
		if got, err := ToUTF8([]byte(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("%.20q reads as %.20q, %v", data, got, err)
		}
	}
}
