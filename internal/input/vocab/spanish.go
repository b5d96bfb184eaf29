package vocab

var spanish = language{words: [termCount]string{
	UnsureOutOfScopeHeading: `fuera de alcance`,
}}
