package inventory

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/scoring"
)

// A Proposal is a tier for a cited test, for the judge to confirm.
type Proposal struct {
	// Test is the entry with the proposed tier: apply it with [scoring.SetTest].
	Test    scoring.Test
	CitedBy []scoring.CheckRef
}

// ProposeTiers gives a tier for each cited test that needs one, in the
// inventory's order: Necessary if it shows the success path of a P0
// criterion, and otherwise Secondary.
func ProposeTiers(e *scoring.Evaluation) []Proposal {
	cited := e.CitedTests()
	var proposals []Proposal
	for _, test := range e.Inventory.Tests {
		refs := cited[test.ID]
		if len(refs) == 0 || test.Settled(refs) {
			continue
		}
		test.Tier, test.Worth = scoring.Secondary, ""
		onMainPath := slices.ContainsFunc(refs, func(ref scoring.CheckRef) bool { return isMainPath(e, ref) })
		if onMainPath && !isAboutFailure(test.Name) {
			test.Tier = scoring.Necessary
		}
		proposals = append(proposals, Proposal{test, refs})
	}
	return proposals
}

func isMainPath(e *scoring.Evaluation, ref scoring.CheckRef) bool {
	story, _ := e.Baseline.Story(ref.Requirement().Story())
	check, _ := e.Check(ref)
	return story.Priority == scoring.P0 && !isAboutFailure(check.Text)
}

type failurePatterns struct{ negated, failure *regexp.Regexp }

var patterns = sync.OnceValue(func() failurePatterns {
	return failurePatterns{
		// "without errors" speaks of success.
		negated: regexp.MustCompile(
			`\b(?:no|not|without|never|sem|sin) (?:an? |any )?(?:error|erro|fail|throw|rais|exception)\w*`),
		failure: regexp.MustCompile(`\b(?:errors?|err|fail\w*|reject\w*|refus\w*|throw\w*|rais\w*|exception|` +
			`panics?|invalid\w*|malformed|corrupt\w*|denied|denies|forbidden|unauthori[sz]ed|conflict|not found|` +
			`non ?existent|unknown|missing|exceed\w*|too (?:long|many|large|short)|times out|edge cases?|` +
			`40[0-9]|422|429|50[23]|erros?|falh\w*|rejeit\w*|recus\w*|rechaz\w*|inexistente)\b|` +
			`inválid|エラー|失敗|拒否|不正|無効|例外`),
	}
})

func isAboutFailure(text string) bool {
	plain := patterns().negated.ReplaceAllString(strings.Join(similarity.NameWords(text), " "), "")
	return patterns().failure.MatchString(plain)
}
