package propose

import (
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var anyJoint = text.Pattern(`,? (?:and|or|but|e|ou) |[,;] |、`)

// SuggestSplit suggests how to split one check's text, for a judge who asks to. With no
// suggestion it gives the text alone.
func SuggestSplit(check string) []string {
	lang := languageOf(spec.AC{Text: check})
	opening := testOpening().FindString(check)
	var parts []string
	for _, s := range scenariosOf(spec.AC{Text: strings.TrimSuffix(check[len(opening):], japaneseTest)}, lang) {
		for _, p := range s.propositions(lang, true) {
			if opening != "" || strings.HasSuffix(check, japaneseTest) {
				parts = append(parts, lang.test(p))
			} else {
				parts = append(parts, lang.implementation(p))
			}
		}
	}
	if len(parts) > 1 {
		return parts
	}
	// The judge sees a cut where the rules see none, and can mend a rough one.
	const mostParts = 4
	outcome := baseline.WithoutCondition(check[len(opening):])
	pieces := splitAt(outcome, anyJoint(), nil)
	if len(pieces) <= mostParts && strings.HasSuffix(check, outcome) {
		return wrapEach(strings.TrimSuffix(check, outcome), pieces, "")
	}
	return unsplit(check)
}

// SuggestMerge suggests one text for two checks, which says what they share once.
func SuggestMerge(first, second string) string {
	a, b := strings.Fields(first), strings.Fields(second)
	shared := 0
	for shared < min(len(a), len(b))-1 && a[shared] == b[shared] {
		shared++
	}
	if shared < 2 {
		return first + "; " + second
	}
	return first + ", " + strings.Join(b[shared:], " ")
}
