package contract

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Digest identifies a contract's text, its status aside.
type Digest string

// DigestFile digests any file, valid contract or not.
func DigestFile(path string) (Digest, error) {
	content, err := readText(path)
	if err != nil {
		return "", err
	}
	return digestOf(content), nil
}

// readText keeps a byte-order mark and a lone CR, which count in the digest.
func readText(path string) (string, error) {
	data, err := text.ReadBytes(path, text.MaxDocument)
	if err != nil {
		return "", err
	}
	data, err = utf.UTF8.NewDecoder().Bytes(data)
	if err != nil {
		return "", &text.Error{Path: path, Err: err}
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n"), nil
}

// digestOf leaves out the status line, so that approving a contract keeps its review valid.
func digestOf(content string) Digest {
	if front, body, ok := splitFrontmatter(content); ok {
		var kept []string
		for line := range strings.SplitSeq(front, "\n") {
			if !strings.HasPrefix(strings.TrimLeftFunc(line, isSpace), "status:") {
				kept = append(kept, strings.TrimRightFunc(line, isSpace))
			}
		}
		content = "---\n" + strings.Join(kept, "\n") + "\n---\n" + body
	}
	sum := sha256.Sum256([]byte(content))
	return Digest(hex.EncodeToString(sum[:]))
}

func splitFrontmatter(content string) (front, body string, ok bool) {
	rest, opened := strings.CutPrefix(content, "---\n")
	front, body, closed := strings.Cut(rest, "\n---")
	return front, strings.TrimPrefix(body, "\n"), opened && closed
}

// isSpace is JavaScript's white space, which the format was defined with.
func isSpace(r rune) bool { return r == '\ufeff' || r != '\u0085' && unicode.IsSpace(r) }
