package propose

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/spec"
	"github.com/specjudge/specjudge/internal/text"
)

// A language is the rules and the wording for one.
type language struct {
	comma string
	// split takes one outcome apart, and paths one condition.
	split, paths func(string) []string
	// cutCondition finds the condition of a sentence that has no Then.
	cutCondition         func(sentence string) (condition, outcome string)
	implementation, test func(proposition) string
	testOpening          func() *regexp.Regexp
	wiring               string
}

var (
	portugueseWord = text.Pattern(`(?i)(?:^|\s)(?:deve|devem|deverá|quando|então|não|que|uma|são|é|está|usuário|com|para|dos|das|ao|pelo|pela|em|na|da|os|um)(?:\s|$)`)
	englishWord    = text.Pattern(`(?i)(?:^|\s)(?:the|shall|when|then|is|are|and|with|to|of|for|an|in|must|should)(?:\s|$)`)
	anyTestOpening = text.Pattern(`^(?:A test asserts(?: that,?|:)|Um teste verifica(?: que,?|:)) `)

	english = language{
		comma: ", ", split: splitEnglish, paths: englishWords.paths, cutCondition: cutEnglishCondition,
		implementation: statement, test: englishTest, testOpening: anyTestOpening,
		wiring: "The entry point receives, verifies and dispatches the event",
	}
	portuguese = language{
		comma: ", ", split: splitPortuguese, paths: portugueseWords.paths, cutCondition: cutPortugueseCondition,
		implementation: statement, test: portugueseTest, testOpening: anyTestOpening,
		wiring: "O ponto de entrada recebe, verifica e despacha o evento",
	}
	japanese = language{
		comma: "、", split: splitJapanese, paths: japanesePaths, cutCondition: cutJapaneseCondition,
		implementation: japaneseStatement, test: japaneseTestOf, testOpening: anyTestOpening,
		wiring: "エントリポイントがイベントを受信し、検証して処理に振り分ける",
	}
	// other splits nothing but steps.
	other = language{
		comma: ", ", split: alone, paths: alone, cutCondition: func(s string) (string, string) { return "", s },
		implementation: statement, test: func(p proposition) string { return "A test asserts: " + statement(p) },
		testOpening: anyTestOpening, wiring: english.wiring,
	}
)

func alone(s string) []string { return []string{s} }

func languageOf(ac spec.AC) *language {
	words := strings.ReplaceAll(mask(ac.Text[:min(len(ac.Text), 2000)]), "*", "")
	if strings.ContainsFunc(words, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }) {
		return &japanese
	}
	if len(ac.Steps) > 0 {
		switch keyword := ac.Steps[0].Keyword; {
		case oneOf(keyword, "Given ", "When ", "Then ", "And ", "But ", "* "):
			return &english
		case !strings.Contains(words, "Então") && !strings.Contains(words, "Entao"):
			return &other
		}
		return &portuguese
	}
	pt, en := len(portugueseWord().FindAllStringIndex(words, -1)), len(englishWord().FindAllStringIndex(words, -1))
	switch {
	case pt > en || en == 0 && strings.ContainsAny(words, "ãõç"):
		return &portuguese
	case strings.ContainsFunc(words, func(r rune) bool { return unicode.IsLetter(r) && r > unicode.MaxLatin1 }) && en == 0:
		return &other
	default:
		return &english
	}
}

func statement(p proposition) string {
	if p.condition == "" {
		return capitalise(p.outcome)
	}
	return capitalise(p.condition) + ", " + lowerFirst(p.outcome)
}

// framed puts a clause after "… that", and anything else after a colon.
func framed(opening, that string, p proposition, isClause bool) string {
	switch {
	case !isClause:
		return opening + ": " + statement(p)
	case p.condition == "":
		return opening + " " + that + " " + lowerFirst(p.outcome)
	default:
		return opening + " " + that + ", " + p.condition + ", " + lowerFirst(p.outcome)
	}
}
