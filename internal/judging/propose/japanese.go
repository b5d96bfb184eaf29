package propose

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

const japaneseTest = "ことをテストで確認する"

var (
	japaneseCondition = text.Pattern(`^(.*?(?:とき|場合|時|際|たら|すると)(?:には|は|に)?)、|^(.*?(?:とき|場合)に?は)`)
	japaneseSubject   = text.Pattern(`^[^、をがにで]{1,20}は、?`)
	// A サ変 verb in its joining form, after a kanji or katakana stem.
	japaneseJoint = text.Pattern(`(?:し|され|でき)、`)
	verbStem      = text.Pattern(`[\p{Han}\p{Katakana}ー]{2}$`)
	// A list runs from a particle, or the start, to the particle that takes it.
	japaneseList = text.Pattern(`^(|.*?(?:[はにで]、?|として、?))` +
		`((?:` + japaneseItem + `(?:、(?:および|及び)?|・|と|および|及び))+` + japaneseItem + `)((?:を|が).+)$`)
	listJoint  = text.Pattern(`、(?:および|及び)?|・|と|および|及び`)
	japaneseOr = text.Pattern(`^(.*[がはを] ?)(` + japaneseItem + `)、?(?:または|もしくは)(` + japaneseItem + `)` +
		`((?:の|な|である)(?:とき|場合|時).*)$`)
	// japaneseWhole marks a sentence whose list is one fact: "only", "in order", "together".
	japaneseWhole = text.Pattern(`のみ|だけ|順|いずれ|合計|場合|比較|区別|紐|関連|結合|交換|入れ替|切り替|一致|同時|合わせ|と[同一異共]`)
	endsInVerb    = text.Pattern(`(?:[るうくすつぬむぶぐ]|ない|た)$`)
	isSettable    = text.Pattern(`設定可能|設定で変更`)
)

const japaneseItem = `(?:[\p{Han}\p{Katakana}ー\w\x07\x08 ]+の)?[\p{Han}\p{Katakana}ー\w\x07\x08 ]+`

func cutJapaneseCondition(s string) (condition, outcome string) {
	if m := japaneseCondition().FindStringSubmatchIndex(mask(s)); m != nil && m[1] < len(s) {
		return s[:max(m[3], m[5])], s[m[1]:]
	}
	return "", s
}

var endsInCondition = text.Pattern(`(?:とき|場合|時|際|たら|すると|ば|中|後|間)(?:には|は|に)?$`)

// japaneseConditionOf says in Japanese what WHEN or IF said.
func japaneseConditionOf(keyword, words string) string {
	if !endsInVerb().MatchString(words) || endsInCondition().MatchString(words) {
		return words
	}
	endings := map[string]string{"when": "とき", "if": "場合", "もし": "場合", "where": "場合", "while": "間"}
	return words + endings[keyword]
}

func splitJapanese(outcome string) []string {
	// Drop the endings that mean "shall".
	for _, ending := range [][2]string{{"しなければならない", "する"}, {"してはならない", "しない"}, {"ものとする", ""}, {"こと", ""}} {
		if stem, found := strings.CutSuffix(outcome, ending[0]); found && stem != "" {
			outcome = stem + ending[1]
		}
	}
	if len(outcome) > maxSplit {
		return unsplit(outcome)
	}
	parts := flatMap(splitJapaneseVerbs(outcome), japaneseFields)
	return flatMap(parts, configurable(isSettable(), "：既定値で動作する", "：コードを変えずに別の値にできる"))
}

// splitJapaneseVerbs ends the sentence at each 「〜し、」, unless a condition inside
// it holds for all the verbs.
func splitJapaneseVerbs(s string) []string {
	masked := mask(s)
	if strings.Contains(masked, "場合") || strings.Contains(masked, "とき") {
		return unsplit(s)
	}
	subject := s[:len(japaneseSubject().FindString(masked))]
	var parts []string
	start := len(subject)
	for _, at := range japaneseJoint().FindAllStringIndex(masked, -1) {
		if at[0] <= start || at[1] == len(s) || !verbStem().MatchString(masked[:at[0]]) {
			continue
		}
		ending := map[string]string{"し、": "する", "され、": "される", "でき、": "できる"}[s[at[0]:at[1]]]
		parts = append(parts, s[start:at[0]]+ending)
		start = at[1]
	}
	parts = append(parts, s[start:])
	for i, part := range parts {
		if i == 0 || !japaneseSubject().MatchString(mask(part)) {
			parts[i] = subject + part
		}
	}
	return parts
}

// japaneseFields gives a sentence for each item of a list.
func japaneseFields(s string) []string {
	masked := mask(s)
	m := japaneseList().FindStringSubmatchIndex(masked)
	if m == nil || japaneseWhole().MatchString(masked) {
		return unsplit(s)
	}
	items := splitAt(s[m[4]:m[5]], listJoint(), nil)
	if items[0] == "" || hasAnySuffix(items[0], "時", "後") {
		return unsplit(s)
	}
	onlyLastHasNoun := len(items) == 2 && !strings.Contains(items[0], "の") && strings.Contains(items[1], "の")
	if onlyLastHasNoun && strings.Contains(masked[m[4]:m[5]], "・") {
		// In 「東京・大阪の天気」 the first item is only half of one.
		return unsplit(s)
	}
	return wrapEach(s[:m[4]], items, s[m[5]:])
}

func japanesePaths(condition string) []string {
	m := japaneseOr().FindStringSubmatchIndex(mask(condition))
	if m == nil {
		return unsplit(condition)
	}
	return wrapEach(condition[:m[3]], []string{condition[m[4]:m[5]], condition[m[6]:m[7]]}, condition[m[8]:])
}

func japaneseStatement(p proposition) string {
	if p.condition == "" {
		return p.outcome
	}
	return p.condition + "、" + p.outcome
}

func japaneseTestOf(p proposition) string {
	if endsInVerb().MatchString(p.outcome) {
		return japaneseStatement(p) + japaneseTest
	}
	return "テストで確認する：" + japaneseStatement(p)
}
