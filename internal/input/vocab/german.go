package vocab

var german = language{words: [termCount]string{
	Priority:       `priorität`,
	HighPriority:   `hoch|muss`,
	MediumPriority: `mittel|soll`,
	LowPriority:    `niedrig|gering|kann`,
}}
