package propose

import (
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// storedThing is what is seldom made without being stored.
const storedThing = `(?:record|account|row|entry|transaction|user|order)s?`

var (
	// describing matches a participle that only says which thing is meant: "the stored cookie".
	describing     = text.Pattern(`(?i)\b(?:the|an?|any|all) (?:stored|saved|persisted|deleted|recorded|marked)\b`)
	resultingState = text.Pattern(`(?i)\b(?:persist(?:s|ed)?|stored|stores|store (?:the|a|an|it|its|each|all)|saved|saves?` +
		`|deleted|deletes|recorded|records (?:the|a|an|it|its)|marked|marks|database|on disk|becomes` +
		`|creates? (?:an? |the )?(?:\w+ )?` + storedThing + `|` + storedThing + ` (?:is|are) (?:created|updated|removed)` +
		`|transitions? to|(?:status|state) (?:is|to|changes|remains|stays)` +
		`|salv[ao]r?|armazen\w+|persist[ei]\w*|gravad[oa]s?|exclu[ií]d[oa]s?|banco de dados)\b` +
		`|保存|永続化|格納|削除(?:する|され)|記録(?:する|され)|ステータスを.*(?:変更|更新)`)
	outsideEffect = text.Pattern(`(?i)\b(?:http|endpoint|respon(?:se|ds?)|status code` +
		`|(?:returns?|with|status|retornar?) [1-5]\d\d|headers?|redirect\w*|stdout|stderr` +
		`|exit(?:s|s with)? (?:code|status|with|\d)|exits|prints?|displays?|displayed|shows?|shown|sees?|visible` +
		`|appears?|tables?|dialog|toast|page|screen|button|e-?mails? (?:is|are)|sends?|sent|writes?|written` +
		`|resposta|redirecion\w+|tela|página|exib\w+|mostr\w+|vejo|aparece\w*|envi\w+)\b` +
		`|表示|画面|レスポンス|送信|書き込|出力`)
	outsideTrigger = text.Pattern(`\b(?:GET|POST|PUT|PATCH|DELETE) (?:to )?.?/|/api/` +
		`|(?i)\b(?:endpoint|http request|webhook|clicks?|taps?|presses` +
		`|migrations?|event is received|(?:I|user|they|admin) (?:run|execute|submit|open|navigate|visit)s?|clico|clica)\b|クリック`)
	// statusCode matches one in backticks, or after a word that announces it.
	statusCode = text.Pattern("(?i)`(?:HTTP )?[2-5][0-2]\\d(?: [a-z_ ]+)?`" +
		`|\b(?:http|status|gets?|receives?|returns?)(?: an?)? [2-5][0-2]\d\b`)
	logic = text.Pattern(`(?i)\b(?:calculat\w+|comput\w+|validat\w+|invalid|sort\w*|round\w*|rejects?|rejected` +
		`|filter(?:s|ed)|pars(?:es|ed)|calcul\w+|ordenad\w+|inválid\w+)\b|計算|算出|検証|不正|ソート`)
)

// levelsFor applies the level rule: a resulting state is an outcome, an effect
// seen from outside is e2e, logic is unit, and logic seen from outside is both.
func levelsFor(trigger, outcome string) []scoring.Level {
	words := describing().ReplaceAllString(withoutCode(outcome), "the")
	outside := outsideEffect().MatchString(words) || statusCode().MatchString(outcome) ||
		outsideTrigger().MatchString(trigger+" "+outcome)
	switch {
	case resultingState().MatchString(words):
		return []scoring.Level{scoring.Outcome}
	case outside && logic().MatchString(words):
		return []scoring.Level{scoring.Unit, scoring.E2E}
	case outside:
		return []scoring.Level{scoring.E2E}
	default:
		return []scoring.Level{scoring.Unit}
	}
}
