package vocab

var spanish = language{words: [termCount]string{
	Priority:                `prioridad`,
	HighPriority:            `imprescindible`,
	LowPriority:             `baj[ao]|deseable`,
	UnsureOutOfScopeHeading: `fuera de alcance`,
}}
