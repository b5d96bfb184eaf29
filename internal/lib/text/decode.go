package text

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"
)

// ErrBinary marks data that is not text in any encoding that can be named.
var ErrBinary = errors.New("this is a binary file, or text in an unknown encoding; save it as UTF-8")

// Decode is [ToUTF8] with CRLF and lone CR turned into LF.
func Decode(data []byte) (string, error) {
	data, err := ToUTF8(data)
	if err != nil {
		return "", err
	}
	content := string(data)
	if !strings.Contains(content, "\n") {
		return strings.ReplaceAll(content, "\r", "\n"), nil
	}
	content = strings.ReplaceAll(content, "\r\r\n", "\n")
	return strings.ReplaceAll(content, "\r\n", "\n"), nil
}

// ToUTF8 converts text to UTF-8 with no byte-order mark. The encoding of
// anything that is not UTF-8 already is left to chardet.
func ToUTF8(data []byte) ([]byte, error) {
	if !utf8.Valid(data) {
		var err error
		data, err = convert(data)
		if err != nil {
			return nil, ErrBinary
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, ErrBinary
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), nil
}

func convert(data []byte) ([]byte, error) {
	guesses, err := chardet.NewTextDetector().DetectAll(data)
	if err != nil {
		return nil, err
	}
	// chardet breaks a tie at random, and a file must read the same every time.
	best := slices.MinFunc(guesses, func(a, b chardet.Result) int {
		return cmp.Or(b.Confidence-a.Confidence, strings.Compare(a.Charset, b.Charset))
	})
	charset, err := htmlindex.Get(best.Charset)
	if err != nil {
		return nil, err
	}
	return charset.NewDecoder().Bytes(data)
}
