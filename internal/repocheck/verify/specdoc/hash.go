package specdoc

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// A Hash is a SHA-256 in lowercase hex.
type Hash string

// FileHash hashes the exact bytes.
func FileHash(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(hex.EncodeToString(sum[:]))
}

// PlanHash is the hash of tasks.md with every box open, so progress keeps it.
func PlanHash(data []byte) Hash {
	opened := slices.Clone(data)
	for _, l := range unfenced(string(data)) {
		if first, _, _, ok := boxOf(l.text); ok && strings.IndexByte("xX-~", l.text[first]) >= 0 {
			opened[l.offset+first] = ' '
		}
	}
	return FileHash(opened)
}

// Fingerprint identifies a task by its id, title and the references in its _Requirements: ..._ lines.
func (t *Task) Fingerprint() Hash {
	references := make([]string, len(t.underscored))
	for i, item := range t.underscored {
		references[i] = quote(item)
	}
	const object = `{"id":%s,"title":%s,"requirementRefs":[%s]}`
	return FileHash(fmt.Appendf(nil, object, quote(string(t.ID)), quote(t.Title), strings.Join(references, ",")))
}

// quote escapes only what JavaScript's encoder does; Go's escapes more.
func quote(s string) string {
	quoted := []byte{'"'}
	for _, b := range []byte(s) {
		if i := strings.IndexByte("\"\\\b\f\n\r\t", b); i >= 0 {
			quoted = append(quoted, '\\', `"\bfnrt`[i])
		} else if b < ' ' {
			quoted = fmt.Appendf(quoted, `\u%04x`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '"'))
}
