package outline

// cFamily is the other languages with C's comments and braces. Their tests are not looked for.
var cFamily = language{
	extensions:   []string{".c", ".h", ".cc", ".cpp", ".hpp", ".swift", ".proto"},
	lexical:      lexicalRules{slashComments: true, tripleQuotes: `"`},
	layout:       layoutRules{braces: true},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{functionKeywords: []string{"func"}, bareMethods: true},
}
