package outline

import "github.com/specjudge/specjudge/internal/lib/text"

// cFamily is the other languages with C's comments and braces. Their tests are not looked for.
var cFamily = language{
	extensions:   []string{".c", ".h", ".cc", ".cpp", ".hpp", ".swift", ".proto"},
	lexical:      lexicalRules{slashComments: true, tripleQuotes: `"`},
	layout:       layoutRules{braces: true},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{functionKeywords: []string{"func"}, bareMethods: true},
	naming: Naming{
		Keywords: "break case class const continue default do else enum extension false for func guard if " +
			"import in let new nil private public return self sizeof static struct switch this throw true " +
			"try typedef var while",
		Accessors:    ". -> :: ?.",
		Self:         "this self",
		Variables:    "let var",
		TypeFirst:    true,
		ImplicitSelf: true,
	},
	evidence: evidenceRules{
		preamble:  text.Pattern(`^(?:# *(?:include|import|pragma once)|(?:@testable )?import |using namespace |package )`),
		assertion: text.Pattern(`\b(?:REQUIRE|CHECK|XCTFail)|#require`),
	},
}
