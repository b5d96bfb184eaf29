package doubt

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/outline"
)

var (
	// inertWord matches the keywords, built-in names and test vocabulary of the outline's languages.
	inertWord = text.Pattern(`^(?:(?i:assert|expect|should|XCTAssert)(?:_?[eE]q\w*|_ne|_?(?:true|false|True|False)|That|Same|` +
		`\w*Null|In|Is\w*|Be)?|it|test|Test|Fact|describe|t|T|testing|require|vi|jest|pytest|Mock|MagicMock|eq|be|to|` +
		`const|let|var|val|final|mut|def|fn|fun|func|function|void|public|async|await|return|new|throws|` +
		`if|else|for|of|in|is|not|and|or|do|end|range|typeof|instanceof|_|` +
		`(?i:true|false|null|nil|none|undefined|string|int|bool|boolean|number|object|array|list|map|set|dict|date)|` +
		`Task|JSON|Math|Promise|Exception|len|str|float|any|all|isinstance|count|vec|listOf|mapOf|reflect|strings)$`)
	// declared captures a variable where it is assigned or bound.
	declared = text.Pattern(`(?:\b(?:const|let|var|val|for)\b[ (]*(?:const |let |mut )?|(?m:^)\s*\$?|String |int )` +
		`((?:\w+, *)*\w+) *(?::?=[^=>]|: |\b(?:of|in)\b)|\(?(\w+)\)? *=>|\bif ((?:\w+, *)*\w+) :=`)
	// ownAssertion matches an assertion that is a method of the test's class.
	ownAssertion = text.Pattern(`(?:\bself\.|\$this->)assert(?:Equals?|Same|True|False|In|Is\w*|\w*Null|Count)\b|\(self\)`)
	typedLiteral = text.Pattern(`\w\{|[A-Z]\w* \{`)
	// memberCall captures the receiver of a method's call.
	memberCall = text.Pattern(`(\w*)\s*\.\s*\w+\(`)
)

// mayReachProduction reports whether the test names anything from outside itself. One that does not can
// only assert on its own literals. Any unknown name, even a fixture's, is taken to lead to production code.
func (f *file) mayReachProduction(test outline.Test) bool {
	if len(test.Rows) > 0 {
		return true
	}
	body := ownAssertion().ReplaceAllString(f.body(test), " ")
	code := f.WithoutTypeNames(body)
	// A Go or Rust literal of a production type brings that type's methods with it.
	if typedLiteral().MatchString(body) && callsMethod(body) {
		return true
	}
	local := localNames(code)
	for _, at := range wordPattern().FindAllStringIndex(code, -1) {
		word := code[at[0]:at[1]]
		isFree := !isMemberOrKey(code[:at[0]], code[at[1]:]) && !local[word]
		if isFree && !inertWord().MatchString(word) {
			return true
		}
	}
	return false
}

func callsMethod(code string) bool {
	for _, call := range memberCall().FindAllStringSubmatch(code, -1) {
		if !inertWord().MatchString(call[1]) {
			return true
		}
	}
	return false
}

func localNames(code string) map[string]bool {
	local := map[string]bool{}
	for _, match := range declared().FindAllStringSubmatch(code, -1) {
		for _, name := range wordPattern().FindAllString(strings.Join(match[1:], " "), -1) {
			local[name] = true
		}
	}
	return local
}

// isMemberOrKey reports whether the word between two texts is a member of a value or a key in a literal.
func isMemberOrKey(before, after string) bool {
	isMember := strings.HasSuffix(before, "->") || strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "..")
	before = strings.TrimRight(before, " \t\n")
	startsElement := strings.HasSuffix(before, "{") || strings.HasSuffix(before, ",")
	return isMember || startsElement && strings.HasPrefix(after, ":") && !strings.HasPrefix(after, "::")
}
