package suggest

import (
	"path"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// claimedEvidence is the evidence that an imported report gives, as it was written. It may name
// a file with no line, or only a function.
func claimedEvidence(claim *scoring.Claim) string {
	if claim == nil {
		return ""
	}
	const longest = 2000
	return claim.Evidence[:min(len(claim.Evidence), longest)]
}

// filesNamedIn finds the indexed files that a text mentions. It goes by base names,
// since reports shorten folders.
func (x *Index) filesNamedIn(text string) map[*document]bool {
	if text == "" {
		return nil
	}
	names := map[string]bool{}
	endsName := func(r rune) bool { return r < 0x80 && !isNameByte(byte(r)) && !strings.ContainsRune(".-", r) }
	for name := range strings.FieldsFuncSeq(text, endsName) {
		names[strings.Trim(name, ".")] = true
	}
	named := map[*document]bool{}
	for name, d := range x.documents {
		if names[path.Base(name)] {
			named[d] = true
		}
	}
	return named
}
