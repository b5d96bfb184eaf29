package baseline

import "github.com/specjudge/specjudge/internal/lib/text"

// NoCheckAdvice is what a judge is told of a text for which [IsNoCheck] holds.
const NoCheckAdvice = "this is a chore or a gate, and no behaviour; drop it, or waive its T-checks"

const (
	// toolWords name what a project runs on its own code.
	toolWords = `(?:tests?|test suites?|suite|builds?|ci|lint(?:er|ing)?|type[- ]?check(?:s|ing)?|clippy|eslint|tsc|mypy` +
		`|ruff|pytest|quality gates?|compilation|testes)`
	testWords = `(?:[\w/-]+,? ){0,4}(?:tests|test (?:coverage|cases|suite))`
)

// chore matches an outcome that is about the tests, the build, a review or the documentation.
var chore = text.Pattern(`(?i)^(?:` +
	`(?:[^\s:]+,? ){0,5}` + "`?" + toolWords + "`?" + ` (?:(?:must|shall|should|still|all|continues? to) )*` +
	`(?:pass(?:es|am)?|succeeds?|successfully|(?:is|are|stays?|remains?) (?:clean|green))\b` +
	`|(?:add|write|update|include|create) ` + testWords + `\b` +
	`|` + testWords + ` (?:(?:must|shall|should) )?(?:cover|verif|validat|exist|assert|(?:are|is|be) (?:add|writ|updat)|added)` +
	`|.{0,60}\b(?:is|are|be) covered by ` + testWords +
	`|(?:test |code )?coverage (?:is|of|remains|[>≥])` +
	`|no (?:new )?(?:lint(?:er|ing)?|type(?:script)?|compiler|clippy|build) (?:errors|warnings)` +
	`|(?:the )?code (?:is |has been )?(?:reviewed|formatted)|verify in (?:the )?browser` +
	`|(?:update|add) (?:the )?(?:docs|documentation|readme|changelog)\b` +
	`|(?:the )?(?:docs|documentation|readme|changelog)(?:\.md)? (?:is |are )?updated)` +
	"|^`[^`]*\\b(?:test|lint|build|check|typecheck|clippy|vet)\\b[^`]*` (?:shall |must )?" +
	`(?:pass|succeed|is clean|exits? 0)`)

// aboutATestFile matches "Given `cart.test.ts`, when run".
var aboutATestFile = text.Pattern("(?i)^given `[^`]*[._](?:test|spec)\\.\\w+`, when (?:it is )?run")

// IsNoCheck reports a text that asks for a chore, a test of tests, or a clean build. The gates cover those.
func IsNoCheck(wording string) bool {
	const enough = 600
	wording = wording[:min(len(wording), enough)]
	return aboutATestFile().MatchString(wording) || chore().MatchString(WithoutCondition(wording))
}
