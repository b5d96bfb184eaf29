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
)

// MiB is the unit of the size limits.
const MiB = 1 << 20

// MaxDocument is the size limit of a spec, a baseline or a report.
const MaxDocument = 16 * MiB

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
	var total int64
	for size := expected + bytes.MinRead; ; size = min(2*size, MiB) {
		chunk := make([]byte, size)
		n, err := io.ReadFull(stream, chunk)
		chunks = append(chunks, chunk[:n])
		total += int64(n)
		ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		switch {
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
