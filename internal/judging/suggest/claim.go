package suggest

import (
	"path"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// claimedBy is a report's evidence as it was written, which may name a file
// with no line, or only a function. An earlier round's is followed instead.
func claimedBy(claim *scoring.Claim) string {
	if claim == nil {
		return ""
	}
	const longest = 2000
	return claim.Evidence[:min(len(claim.Evidence), longest)]
}

// filesNamedIn goes by the files' own names, since reports shorten their folders.
func (x *Index) filesNamedIn(text string) map[*document]bool {
	if text == "" {
		return nil
	}
	names := map[string]bool{}
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && !isNameByte(byte(r)) && r != '.' && r != '-' }) {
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
