package propose

import (
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// A language holds the rules for splitting, and the wording of checks, for one human language.
type language struct {
	comma string
	// clauses cuts an outcome where a new subject starts, split takes one clause
	// apart, and paths gives a condition's alternatives.
	clauses, split, paths func(string) []string
	// cutCondition finds the condition of a sentence that has no Then.
	cutCondition func(sentence string) (condition, outcome string)
	// implementation and test word an I-check and a T-check.
	implementation, test func(proposition) string
	// wiring is the extra I-check of an AC that an incoming event sets off.
	wiring string
	// condition words a step that opens with a keyword, which is in lower case.
	condition func(keyword, words string) string
}

var (
	// englishKeyword is what specs in any language keep of EARS and Gherkin.
	englishKeyword = text.Pattern(`\b(?:GIVEN|WHEN|WHILE|WHERE|IF|THEN|AND|THE|SHALL|NOT|Given|When|Then|And)\b` +
		`|\b[Tt]he [Ss]ystem\b`)
	portugueseWords = wordSet(`o os um uma de da dos das na nas ao à pelo pela em com para por e é são está não que se
		seu sua deve devem deverá quando então usuário sistema`)
	englishWords = wordSet(`the shall when then is are and with to of for an in must should it be on that by`)
	// otherWords are Spanish, French, Italian and German, and in neither list above.
	otherWords = wordSet(`el los las del una y con debe cuando entonces usuario la le les des du est une et il di che
		der das und ist ein eine nicht`)
	// testOpening matches the words that open a proposed T-check.
	testOpening = text.Pattern(`^(?:A test asserts(?: that,?|:)|Um teste verifica(?: que,?|:)) |^テストで確認する：`)

	english = language{
		clauses: englishClauses,
		comma:   ", ", split: splitEnglish, paths: englishLists.paths, cutCondition: cutEnglishCondition,
		implementation: statement, test: englishTest, condition: keywordFirst,
		wiring: "The entry point receives, verifies and dispatches the event",
	}
	portuguese = language{
		clauses: portugueseClauses,
		comma:   ", ", split: splitPortuguese, paths: portugueseLists.paths, cutCondition: cutPortugueseCondition,
		implementation: statement, test: portugueseTest, condition: portugueseCondition,
		wiring: "O ponto de entrada recebe, verifica e despacha o evento",
	}
	japanese = language{
		clauses: unsplit,
		comma:   "、", split: splitJapanese, paths: japanesePaths, cutCondition: cutJapaneseCondition,
		implementation: japaneseStatement, test: japaneseTestOf, condition: japaneseConditionOf,
		wiring: "エントリポイントがイベントを受信し、検証して処理に振り分ける",
	}
	// other splits nothing but steps.
	other = language{
		clauses: unsplit,
		comma:   ", ", split: unsplit, paths: unsplit, cutCondition: func(s string) (string, string) { return "", s },
		implementation: statement, test: func(p proposition) string { return "A test asserts: " + statement(p) },
		wiring: english.wiring, condition: keywordFirst,
	}
)

// unsplit is the result of a split that found nothing to split.
func unsplit(s string) []string { return []string{s} }

func keywordFirst(keyword, words string) string { return strings.TrimSpace(keyword + " " + words) }

func isBeyondLatin(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsLetter(r) }

// languageOf guesses an AC's language from its script, its Gherkin keywords, or its common words.
func languageOf(ac spec.AC) *language {
	const sampleBytes = 2000
	words := strings.ReplaceAll(mask(ac.Text[:min(len(ac.Text), sampleBytes)]), "*", "")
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
	fields := strings.Fields(strings.ToLower(englishKeyword().ReplaceAllString(words, " ")))
	count := func(set map[string]bool) int {
		return len(slices.DeleteFunc(slices.Clone(fields), func(word string) bool { return !set[word] }))
	}
	pt, en, others := count(portugueseWords()), count(englishWords()), count(otherWords())
	switch {
	case others > en && 2*others > pt && !strings.ContainsAny(words, "ãõ"):
		return &other
	case pt > en || en == 0 && strings.ContainsAny(words, "ãõç"):
		return &portuguese
	case en == 0 && strings.ContainsFunc(words, isBeyondLatin):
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

// testWording puts a clause after "… that", and anything else after a colon.
func testWording(opening, that string, p proposition, isClause bool) string {
	switch {
	case !isClause:
		return opening + ": " + statement(p)
	case p.condition == "":
		return opening + " " + that + " " + lowerFirst(p.outcome)
	default:
		return opening + " " + that + ", " + p.condition + ", " + lowerFirst(p.outcome)
	}
}
