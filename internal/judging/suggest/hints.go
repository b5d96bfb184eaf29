package suggest

import "slices"

// firstPage is how many hints a judge looks through before searching.
const firstPage = 5

// hintsOf turns ranked passages into hints. Parts or overloads of one function
// that are neighbours and both make the first page are one hint, which leaves
// room there for another place.
func hintsOf(top []scoredPassage, limit int, focusOf func(*document, Lines) Lines) []Hint {
	hints := []Hint{}
	var documents []*document
	for _, r := range top {
		at := -1
		if len(hints) < firstPage && r.role == logic && r.label != "" {
			at = slices.IndexFunc(hints, r.joins)
		}
		if at < 0 {
			hints = append(hints, Hint{Span: r.span(), Name: r.label})
			documents = append(documents, r.document)
		} else {
			hints[at].First, hints[at].Last = min(hints[at].First, r.first), max(hints[at].Last, r.last)
		}
	}
	hints = hints[:max(0, min(len(hints), limit))]
	for i, hint := range hints {
		hints[i].Focus = focusOf(documents[i], Lines{hint.First, hint.Last})
	}
	return hints
}

// joins reports whether the passage continues a hint, and both together are short enough for one.
func (p *passage) joins(h Hint) bool {
	if p.path != h.Path || p.label != h.Name || max(p.last, h.Last)-min(p.first, h.First) >= MaxLines {
		return false
	}
	// Only comments, brackets and blank lines may stand between them.
	for line := min(p.last, h.Last) + 1; line < max(p.first, h.First); line++ {
		if p.lines[line-1] != commentLine && len(p.tokensOf(line, line)) > 0 {
			return false
		}
	}
	return true
}
