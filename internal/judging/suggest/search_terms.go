package suggest

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

const maxSearchTerms = 6

// termPattern matches quoted text, then words and names.
var termPattern = text.Pattern("`([^`\n]{2,40})`" + `|"([^"\n]{2,40})"|(?:^|[^A-Za-z])'([^'\n]{2,40})'|` +
	`((?:--)?[\p{Latin}\p{Cyrillic}\p{Greek}\d_]+(?:[./-][A-Za-z\d_]+)*|[\p{Katakana}ー]+|\p{Han}+|\p{Hangul}+)`)

// SearchTerms are literal terms for the search that an UNMET records, best
// first: names and quoted text, then the words that set the check apart from
// the others. They are cut so that they also find other forms of the word.
func SearchTerms(e *scoring.Evaluation, ref scoring.CheckRef) []string {
	q, found := questionOf(e, ref)
	if !found {
		return nil
	}
	frequency := storyFrequency(e, ref)
	type candidate struct {
		text  string
		score float64
	}
	var candidates []candidate
	for place, text := range []string{q.check.Text, q.criterion} {
		for _, match := range termPattern().FindAllStringSubmatch(text, maxConcepts) {
			word := cmp.Or(match[1:]...)
			score := 1/float64(1+frequency[nameTerm(word)]) + float64(min(len(word), 10))/40
			switch {
			case match[4] == "" || looksLikeName(word):
				score += 2
			case words().stop[nameTerm(word)], isTooShort(word), isVague(word):
				continue
			default:
				word = searchStem(strings.ToLower(word))
			}
			candidates = append(candidates, candidate{word, score - 1.6*float64(place)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	var terms []string
	for _, c := range candidates {
		if len(terms) < maxSearchTerms && strings.TrimSpace(c.text) != "" && !slices.Contains(terms, c.text) {
			terms = append(terms, c.text)
		}
	}
	if len(terms) == 0 {
		return []string{strings.TrimSpace(q.check.Text)}
	}
	return terms
}

// storyFrequency counts, by term, the other criteria of the story and the other
// checks of the same kind in this one that have it.
func storyFrequency(e *scoring.Evaluation, ref scoring.CheckRef) map[term]int {
	frequency := map[term]int{}
	story, _ := e.Baseline.Story(ref.Requirement().Story())
	for _, ac := range story.ACs[:min(len(story.ACs), 50)] {
		isOwn := story.ID.Requirement(ac.ID) == ref.Requirement()
		for _, check := range ac.Checks {
			if !isOwn || check.ID.IsTest() == ref.ID().IsTest() {
				for t := range termSet(check.Text) {
					frequency[t]++
				}
			}
		}
	}
	return frequency
}

func isTooShort(word string) bool { return utf8.RuneCountInString(word) < 2 || len(word) < 3 }

// isVague is true of words that help to rank and are useless to search for.
func isVague(word string) bool {
	const vague = " not without only never after before all two one gets real kind same other another " +
		"whether still even "
	return strings.Contains(vague, " "+strings.ToLower(word)+" ")
}

// looksLikeName is true of parent_id, startTask, --force, a.json and 409.
func looksLikeName(word string) bool {
	isNumber := len(word) > 2 && strings.Trim(word, "0123456789") == ""
	if strings.ContainsAny(word, "_./") || strings.HasPrefix(word, "--") || isNumber {
		return len(word) > 3 || isDigit(word[0])
	}
	for i := 1; i < len(word); i++ {
		if isUpper(word[i]) && isLower(word[i-1]) {
			return true
		}
	}
	return false
}

// searchStem cuts off an English ending, so that a search finds the word's other forms.
func searchStem(word string) string {
	// These only look like endings: exceed, access, status.
	if strings.HasSuffix(word, "eed") || strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us") {
		return word
	}
	for _, ending := range []string{"ing", "ied", "ies", "ed", "es", "s"} {
		if bare, found := strings.CutSuffix(word, ending); found && len(bare) > 3 {
			return bare
		}
	}
	return word
}
