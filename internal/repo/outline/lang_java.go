package outline

import "github.com/specjudge/specjudge/internal/lib/text"

// java is Java and Groovy, with JUnit and TestNG.
var java = language{
	extensions:   []string{".java", ".groovy"},
	lexical:      lexicalRules{slashComments: true, tripleQuotes: `"`},
	layout:       layoutRules{braces: true},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{bareMethods: true},
	tests:        testRules{inlineExtensions: []string{".java"}, isTestFunction: hasTestAnnotation},
	naming: Naming{
		Keywords: "abstract assert break case catch class continue default do else enum extends false final " +
			"finally for if implements import instanceof interface new null package private protected " +
			"public return static super switch this throw throws true try while yield",
		Accessors:    ". :: ?.",
		Self:         "this super",
		Imports:      "import",
		TypeFirst:    true,
		ImplicitSelf: true,
		FolderScope:  true,
	},
	evidence: evidenceRules{
		preamble:      text.Pattern(`^(?:import|package) `),
		assertion:     text.Pattern(`\bfail\(|\.then\(\)|\.statusCode\(|\bthen:`),
		mockAssertion: text.Pattern(`\bverify(?:No\w+)?\(|\)\s*\.should\(`),
		doubles: text.Pattern(`@Mock(?:Bean|itoBean)?\s+(?:(?:private|protected|public|final)\s+)*(\w+)|` +
			`\bmock(?:Static)?\((\w+)\.class`),
	},
}
