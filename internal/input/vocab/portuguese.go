package vocab

var portuguese = language{words: [termCount]string{
	Priority:                `prioridade`,
	HighPriority:            `essencial|alta|alto|crític[ao]|obrigatóri[ao]`, //nolint:misspell // Portuguese.
	MediumPriority:          `m[eé]di[ao]|importante`,
	LowPriority:             `baix[ao]|desejável|opcional`,
	RuledOutPriority:        `fora d[eo] escopo`,
	Assumed:                 `assumid[oa]|presumid[oa]`,
	Weight:                  `peso`,
	Level:                   `n[íi]vel`,
	Story:                   `hist[oó]ria`,
	Stories:                 `hist[oó]rias`,
	UserStory:               `hist[oó]ria de usu[aá]rio`,
	Requirement:             `requisito`,
	Criterion:               `ca`,
	OutOfScope:              `fora d[eo] escopo`,
	OutOfScopeHeading:       `fora d[eo] escopo`,
	UnsureOutOfScopeHeading: `não[- ]objetivos|não escopo`,
}}
