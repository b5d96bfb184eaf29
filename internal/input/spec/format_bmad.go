package spec

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// BMAD numbers its stories by their epic: "Story 1.2".
const BMAD Format = "bmad"

var bmadRules = formatRules{format: BMAD, matches: isBMAD, cues: []string{"cap-1", "(testable)", "edge-case matrix"}}

// bmadMarkers are what BMAD's templates of a PRD and of a small change call their criteria.
const bmadMarkers = `consequences \(testable\)|i/o (?:&|and) edge.case matrix`

var (
	bmadHeading = text.Pattern(`^story \w*\d+[a-z]?[.-]\d`)
	bmadMarker  = text.Pattern(`^(?:capabilities|` + bmadMarkers + `)`)
)

func isBMAD(p *markedPage) bool {
	return p.mostStoriesMatch(bmadHeading()) || p.hasMarker(bmadMarker())
}

// opensCapabilities reports the heading over CAP-1, CAP-2 and so on, which are the ACs of BMAD's SPEC.md.
func (p *page) opensCapabilities(at int) bool {
	if p.blocks[at].Kind != markdown.Heading || normalize(p.blocks[at].Text) != "capabilities" {
		return false
	}
	return slices.ContainsFunc(p.blocks[at:p.sectionEnd(at)], func(block markdown.Block) bool {
		return strings.HasPrefix(normalize(block.Text), "cap-")
	})
}
