package subject

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

const maxFileSize = 16 * text.MiB

// errNoObject is a name that leads to no object of the kind wanted.
var errNoObject = errors.New("no such object")

type objectID string

// An entry is one file, link or submodule of the judged version.
type entry struct {
	path string
	mode filemode.FileMode
	// id is empty for what must be read from the work tree.
	id objectID
}

func parseMode(octal string) filemode.FileMode {
	mode, _ := filemode.New(octal) // git prints only valid modes.
	return mode
}

// An objectReader reads commits, trees and blobs.
type objectReader interface {
	hasCommit(ctx context.Context, commit scoring.Commit) error
	list(ctx context.Context, commit scoring.Commit) ([]entry, error)
	file(ctx context.Context, commit scoring.Commit, path string) (content, error)
	blob(ctx context.Context, id objectID) (content, error)
	blobs(ctx context.Context, ids []objectID) blobStream
	close()
}

// A blobStream gives many blobs in the order in which they were asked for.
type blobStream interface {
	next(use func(size int64, data io.Reader) error) error
	close()
}

// tryReaders asks each reader in turn until one succeeds, so that git takes over
// where go-git fails. If all fail, it returns the last one's error.
func tryReaders[T any](s *Subject, ask func(objectReader) (T, error)) (answer T, err error) {
	for _, reader := range s.readers {
		answer, err = ask(reader)
		if err == nil {
			break
		}
	}
	return answer, err
}

// content is a file as UTF-8, with its line ends as they were.
type content struct {
	text             string
	binary, tooLarge bool
}

func (c content) isText() bool { return !c.binary && !c.tooLarge }

func readContent(size int64, data io.Reader) (content, error) {
	var buffer []byte
	return readContentWith(&buffer, size, data)
}

// readContentWith reuses a buffer, for a reader of many files.
func readContentWith(buffer *[]byte, size int64, data io.Reader) (content, error) {
	if size > maxFileSize {
		return content{tooLarge: true}, nil
	}
	if int64(cap(*buffer)) < size {
		*buffer = make([]byte, size)
	}
	_, err := io.ReadFull(data, (*buffer)[:size])
	return decode((*buffer)[:size]), err
}

// binaryProbe is how far git looks for a NUL before it calls a file text.
const binaryProbe = 8000

func decode(data []byte) content {
	hasNUL := bytes.IndexByte(data[:min(len(data), binaryProbe)], 0) >= 0
	if !hasNUL && utf8.Valid(data) {
		return content{text: strings.TrimPrefix(string(data), "\ufeff")}
	}
	switch decoded, err := text.ToUTF8(data); {
	case err == nil:
		return content{text: string(decoded)}
	case hasNUL:
		return content{binary: true}
	default:
		return content{text: strings.ToValidUTF8(string(data), "\ufffd")}
	}
}

// lines splits as git does: at LF only, so a lone CR starts no line.
func (c content) lines() []string {
	if c.text == "" {
		return nil
	}
	lines := strings.Split(strings.TrimSuffix(c.text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, "\r")
	}
	return lines
}
