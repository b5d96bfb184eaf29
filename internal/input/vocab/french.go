package vocab

var french = language{words: [termCount]string{
	UnsureOutOfScopeHeading: `hors périmètre`,
}}
