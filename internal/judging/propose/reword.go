package propose

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

var anyJoint = text.Pattern(`,? (?:and|or|but|e|ou) |[,;] |、`)

// SuggestSplit suggests how to split one check's text, for a judge who asks to. With no
// suggestion it gives the text alone.
func SuggestSplit(check string) []string {
	lang := languageOf(spec.AC{Text: check})
	opening := testOpening().FindString(check)
	var parts []string
	for _, s := range scenariosOf(spec.AC{Text: withoutTestWords(check)}, lang) {
		for _, p := range s.propositions(lang) {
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
	const mostParts = 8
	outcome := baseline.WithoutCondition(check[len(opening):])
	pieces := splitAt(outcome, anyJoint(), nil)
	if len(pieces) == 1 || len(pieces) > mostParts || !strings.HasSuffix(check, outcome) {
		return unsplit(check)
	}
	parts = wrapEach(strings.TrimSuffix(check, outcome), completed(pieces), "")
	for i, part := range parts {
		parts[i] = capitalise(part)
	}
	return parts
}

// completed gives each later piece of a sentence the words that it shares with the first.
func completed(pieces []string) []string {
	first := pieces[0]
	words := strings.Fields(mask(first))
	if len(words) == 0 {
		return pieces
	}
	// stem is the first piece up to its list, or else less its last word.
	stem := first[:strings.LastIndex(mask(first), " ")+1]
	if openers := englishLists.opener().FindAllStringIndex(mask(first), -1); openers != nil {
		stem = first[:openers[len(openers)-1][1]]
	}
	subject := first[:len(strings.Join(words[:max(0, verbAt(words, 0))], " "))]
	whole := []string{first}
	for _, piece := range pieces[1:] {
		own := strings.Fields(mask(piece))
		switch {
		case len(own) == 0:
		case len(own) > 1 && isVerb(own, 0, thirdPersonForm):
			whole = append(whole, strings.TrimSpace(subject+" "+piece))
		case verbAt(own, 1) > 0:
			whole = append(whole, piece)
		default:
			whole = append(whole, stem+piece)
		}
	}
	if modifier, noun, found := strings.Cut(pieces[len(pieces)-1], " "); found && len(pieces) == 2 {
		if modifiers()[modifier] && modifiers()[words[len(words)-1]] {
			whole[0] += " " + noun
		}
	}
	return whole
}

// Split makes several checks of one. The T-checks that only restate an I-check are
// split with it, and it gives how many those were. Others keep their words.
func Split(c baseline.Content, ref scoring.CheckRef, parts []string) (baseline.Content, int, error) {
	tests := testsOf(c, ref)
	edited, _, err := c.Split(ref, parts)
	if err != nil {
		return c, 0, err
	}
	wordings := make([]string, len(parts))
	for i, part := range parts {
		wordings[i] = testOf(part)
	}
	for _, test := range tests {
		edited, _, err = edited.Split(test, wordings)
		if err != nil {
			return c, 0, err
		}
	}
	return edited, len(tests), nil
}

// testOf words the T-check of an I-check.
func testOf(check string) string {
	lang := languageOf(spec.AC{Text: check})
	outcome := baseline.WithoutCondition(check)
	condition, found := strings.CutSuffix(check, lang.comma+outcome)
	if !found {
		return lang.test(proposition{outcome: check})
	}
	keyword := firstWord(condition)
	return lang.test(proposition{lowerFirst(keyword) + condition[len(keyword):], outcome})
}

// testsOf finds the T-checks that say what an I-check says, or that were proposed for an AC's only one.
func testsOf(c baseline.Content, ref scoring.CheckRef) []scoring.CheckRef {
	if ref.ID().IsTest() {
		return nil
	}
	split, _ := c.Baseline.Check(ref)
	var checks []scoring.Check
	for _, story := range c.Baseline.Stories {
		for _, ac := range story.ACs {
			if story.ID.Requirement(ac.ID) == ref.Requirement() {
				checks = ac.Checks
			}
		}
	}
	isAnother := func(check scoring.Check) bool { return !check.ID.IsTest() && check.ID != split.ID }
	isOnly := !slices.ContainsFunc(checks, isAnother)
	var tests []scoring.CheckRef
	for _, check := range checks {
		test := ref.Requirement().Check(check.ID)
		restates := strings.EqualFold(withoutTestWords(check.Text), split.Text)
		wasProposedForIt := isOnly && c.Proposed[test]
		if check.ID.IsTest() && (restates || wasProposedForIt) {
			tests = append(tests, test)
		}
	}
	return tests
}

func withoutTestWords(check string) string {
	return strings.TrimSuffix(testOpening().ReplaceAllString(check, ""), japaneseTest)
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
