// Package text reads files as people save them, and makes any text safe to show.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// MiB is the unit of the size limits.
const MiB = 1 << 20

// MaxDocument is the size limit of a spec, a baseline or a report.
const MaxDocument = 16 * MiB

// ErrBinary marks data that is not text.
var ErrBinary = errors.New("this is a binary file; give a text file saved as UTF-8 or UTF-16")

// ReadFile reads a user's file and decodes it. See [Decode].
func ReadFile(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	content, err := Decode(data)
	if err != nil {
		return "", &Error{Path: path, Err: err}
	}
	return content, nil
}

// ReadBytes reads a file, and refuses one over the limit before it reads any.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, fileError(path, err)
	case info.IsDir():
		return nil, Errorf(path, 0, "this is a folder; name a file in it")
	case info.Size() > limit:
		return nil, tooLarge(path, limit)
	}
	return readAll(path, file, info.Size(), limit)
}

// ReadAll is [ReadBytes] for a stream; name is for its errors.
func ReadAll(name string, stream io.Reader, limit int64) ([]byte, error) {
	return readAll(name, stream, 0, limit)
}

// readAll reads in chunks, so that refusing an endless stream takes no more
// memory than the limit. A file of the expected size is one chunk.
func readAll(name string, stream io.Reader, expected, limit int64) ([]byte, error) {
	var chunks [][]byte
	for size, total := expected+bytes.MinRead, int64(0); ; size = min(2*size, MiB) {
		chunk := make([]byte, size)
		n, err := io.ReadFull(stream, chunk)
		chunks, total = append(chunks, chunk[:n]), total+int64(n)
		switch ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); {
		case total > limit:
			return nil, tooLarge(name, limit)
		case ended && len(chunks) == 1:
			return chunks[0], nil
		case ended:
			return slices.Concat(chunks...), nil
		case err != nil:
			return nil, fileError(name, err)
		}
	}
}

func tooLarge(path string, limit int64) error {
	return Errorf(path, 0, "the file is over the limit of %d MiB; split it", limit/MiB)
}

func fileError(path string, err error) error {
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		err = pathError.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; check the path", err)
	}
	return &Error{Path: path, Err: err}
}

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
	return strings.ReplaceAll(strings.ReplaceAll(content, "\r\r\n", "\n"), "\r\n", "\n"), nil
}

// ToUTF8 reads UTF-8, UTF-16 or Windows-1252, and drops a byte-order mark.
func ToUTF8(data []byte) ([]byte, error) {
	if wide := utf16Encoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return nil, ErrBinary
		}
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	switch {
	case bytes.IndexByte(data, 0) >= 0:
		return nil, ErrBinary
	case utf8.Valid(data):
		return data, nil
	case mostlyUTF8(data):
		return bytes.ToValidUTF8(data, []byte("\ufffd")), nil
	default:
		return charmap.Windows1252.NewDecoder().Bytes(data)
	}
}

// mostlyUTF8 tells UTF-8 with a few broken bytes from a one-byte code page.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance > 0
}

// utf16Encoding goes by the byte-order mark or, with none, by the zero half of
// each ASCII character.
func utf16Encoding(data []byte) encoding.Encoding {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	var zeros [2]int
	sample := data[:min(len(data), 4096)]
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	unmarked := func(half int) bool {
		return len(data)%2 == 0 && zeros[half] > len(sample)/16 && zeros[1-half] <= zeros[half]/8
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return little
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), unmarked(0) && readsAsText(big, sample):
		return big
	case unmarked(1) && readsAsText(little, sample):
		return little
	default:
		return nil
	}
}

// readsAsText tells text from a binary file of small numbers, which has its
// zeros in the same places but decodes to control characters.
func readsAsText(wide encoding.Encoding, sample []byte) bool {
	decoded, err := wide.NewDecoder().Bytes(sample)
	characters, odd := 0, 0
	for _, r := range string(decoded) {
		characters++
		if r < ' ' && !strings.ContainsRune("\t\n\f\r\x1b", r) || r >= 0x7f && r <= 0x9f || r >= utf8.RuneError && r <= 0xffff {
			odd++
		}
	}
	return err == nil && characters > 1 && odd <= characters/64
}
