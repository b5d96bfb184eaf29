package outline

// java is Java and Groovy, with JUnit and TestNG.
var java = language{
	extensions:   []string{".java", ".groovy"},
	lexical:      lexicalRules{slashComments: true, tripleQuotes: `"`},
	layout:       layoutRules{braces: true},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{bareMethods: true},
	tests:        testRules{inlineExtensions: []string{".java"}, isTestFunction: hasTestAnnotation},
}
