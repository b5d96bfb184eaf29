package vocab

var japanese = language{unspaced: true, words: [termCount]string{
	Priority:                `優先度`,
	HighPriority:            `必須|高`,
	MediumPriority:          `重要|中|推奨`,
	LowPriority:             `低|任意`,
	RuledOutPriority:        `対象外|スコープ外`,
	Story:                   `ストーリー`,
	UserStory:               `ユーザーストーリー`,
	Requirement:             `要件|要求`,
	OutOfScope:              `対象外|スコープ外`,
	OutOfScopeHeading:       `スコープ外`,
	UnsureOutOfScopeHeading: `非スコープ|対象外|非目標`,
}}
