package spec

import (
	"github.com/specjudge/specjudge/internal/lib/text"
)

// TLC has "P1: Title" headings under "User Stories".
const TLC Format = "tlc"

var tlcRules = formatRules{format: TLC, matches: isTLC, topPriorityIsP1: true}

var tlcHeading = text.Pattern(`^p\d[\w.]* ?[:—–-]`)

func isTLC(p *markedPage) bool {
	return p.mostStoriesMatch(tlcHeading()) && p.hasHeading("user stories")
}
