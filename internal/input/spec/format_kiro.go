package spec

import (
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// Kiro has "Requirement 1" headings, with a numbered list of ACs under each.
const Kiro Format = "kiro"

var kiroRules = formatRules{format: Kiro, matches: isKiro, labelACs: labelKiroACs, cues: []string{"(correct)"}}

// kiroMarkers are the two lists of Kiro's bugfix.md that say what must hold. Its third describes the defect.
const kiroMarkers = `expected behaviou?r \(correct\)|unchanged behaviou?r \(regression`

var kiroMarker = text.Pattern(`^(?:` + kiroMarkers + `)`)

var kiroHeading = text.Pattern(`^(?:` + vocab.Requirement.Pattern() + `|需求) ?\d`)

func isKiro(p *markedPage) bool {
	return p.mostStoriesMatch(kiroHeading()) || p.hasMarker(kiroMarker())
}

// labelKiroACs gives each AC the "2.1" that Kiro's tasks cite it by.
func labelKiroACs(s *Spec) {
	for _, story := range s.Stories {
		start := strings.IndexAny(story.Label, "0123456789")
		for i := range story.ACs {
			if story.ACs[i].Label == "" && start >= 0 {
				story.ACs[i].Label = story.Label[start:] + "." + strconv.Itoa(i+1)
			}
		}
	}
}
