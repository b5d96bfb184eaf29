package outline

// dart is Dart, with package:test and Flutter's tests.
var dart = language{
	extensions:   []string{".dart"},
	lexical:      lexicalRules{slashComments: true, nestedComments: true, tripleQuotes: `"'`, literalAt: dartLiteral},
	layout:       layoutRules{braces: true},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{bareMethods: true, getters: true, operatorKeyword: true, tupleResults: true},
	tests:        testRules{isTestFunction: hasTestAnnotation, callKind: specStyleCallKind, rawTitles: true},
}

// dartLiteral adds raw strings (r"), and interpolation in all others.
func dartLiteral(m *masker, i int) (body int, q quoting) {
	body, q = m.commonLiteral(i)
	if !isQuote(m.text[i]) {
		return body, q
	}
	if m.prefix(i) == "r" {
		q.raw = true
	} else {
		q.interpolation = "${"
	}
	return body, q
}
