package vocab

var french = language{words: [termCount]string{
	Priority:                `priorité`,
	HighPriority:            `haute|élevée|critique`,
	MediumPriority:          `moyenne`,
	LowPriority:             `basse|faible`,
	UnsureOutOfScopeHeading: `hors périmètre`,
}}
