package spec

import (
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// SpecKit has "User Story 1 (Priority: P1)" headings, with "Acceptance Scenarios" under each.
const SpecKit Format = "speckit"

var specKitRules = formatRules{format: SpecKit, matches: isSpecKit, topPriorityIsP1: true}

var specKitHeading = text.Pattern(`^(?:user story|ユーザーストーリー|hist[oó]ria d[eo] usu[aá]rio|用户故事|使用者故事) ?\d`)

func isSpecKit(p *markedPage) bool {
	hasScenarios := slices.ContainsFunc(p.lists, func(list markedList) bool {
		return hasAnyPrefix(normalize(list.marker.Text), "acceptance scenarios", "受け入れシナリオ")
	})
	if hasScenarios && (p.hasHeading("primary user story") || p.hasHeading("user scenarios")) {
		return true
	}
	return p.mostStories(func(heading string) bool {
		return specKitHeading().MatchString(normalize(heading)) &&
			(hasScenarios || headingPriority().MatchString(heading))
	})
}
