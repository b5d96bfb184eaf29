package suggest

import (
	"context"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/subject"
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

// fileNamesIn lists the words of a text that may be paths, in order.
func fileNamesIn(text string) []string {
	endsName := func(r rune) bool { return r < 0x80 && !isNameByte(byte(r)) && !strings.ContainsRune("./-[]", r) }
	var names []string
	for name := range strings.FieldsFuncSeq(strings.ReplaceAll(text, `\`, "/"), endsName) {
		name = strings.TrimSuffix(strings.TrimPrefix(strings.TrimRight(name, "."), "["), "]")
		if strings.ContainsAny(name, "./") {
			names = append(names, name)
		}
	}
	return names
}

// filesCalled finds the files that a name fits best. Reports shorten folders, so a file
// needs only the name's last part, and fits better for each folder before it that it shares.
func filesCalled(name string, files iter.Seq[string]) []string {
	var best []string
	mostShared, ending := 0, "/"+path.Base(name)
	for file := range files {
		if file != ending[1:] && !strings.HasSuffix(file, ending) {
			continue
		}
		shared := 0
		for a, b := name, file; a != "" && path.Base(a) == path.Base(b); a, b = folderOf(a), folderOf(b) {
			shared++
		}
		if shared > mostShared {
			best, mostShared = nil, shared
		}
		if shared == mostShared {
			best = append(best, file)
		}
	}
	return best
}

// filesNamedIn finds the indexed files that a text mentions.
func (x *Index) filesNamedIn(text string) map[*document]bool {
	named := map[*document]bool{}
	for _, name := range fileNamesIn(text) {
		for _, file := range filesCalled(name, maps.Keys(x.documents)) {
			named[x.documents[file]] = true
		}
	}
	return named
}

// claimBonus puts first what the claim under review names: its files, and in them its functions.
func (in *inquiry) claimBonus(p *passage) float64 {
	isNamed := len(p.symbol) > 3 && strings.Contains(in.claimed, p.symbol)
	return claimedFileBonus*one(in.claimedFiles[p.document]) + claimedNameBonus*one(isNamed)
}

// Opening says where to start reading for a check: at its best hint in a file that its claim
// names, else in such a file, else at its top hint. A hint with no lines stands for a whole file.
func Opening(ctx context.Context, s *subject.Subject, claim *scoring.Claim, hints []Hint) ([]Hint, error) {
	var named []string
	for _, name := range fileNamesIn(claimedEvidence(claim)) {
		files, err := s.Files(ctx)
		if err != nil {
			return nil, err
		}
		named = append(named, filesCalled(name, slices.Values(files))...)
	}
	at := slices.IndexFunc(hints, func(hint Hint) bool { return slices.Contains(named, hint.Path) })
	switch {
	case at >= 0:
		return hints[at : at+1], nil
	case len(named) > 0:
		return []Hint{{Span: scoring.Span{Path: named[0]}}}, nil
	default:
		return hints[:min(len(hints), 1)], nil
	}
}
