package spec

import (
	"github.com/specjudge/specjudge/internal/lib/text"
)

// BMAD numbers its stories by their epic: "Story 1.2".
const BMAD Format = "bmad"

var bmadRules = formatRules{format: BMAD, matches: isBMAD}

var bmadHeading = text.Pattern(`^story \w*\d+[a-z]?[.-]\d`)

func isBMAD(p *markedPage) bool { return p.mostStoriesMatch(bmadHeading()) }
