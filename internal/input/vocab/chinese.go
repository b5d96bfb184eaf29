package vocab

// The words for high, medium and low are those of Japanese.
var chinese = language{unspaced: true, words: [termCount]string{
	Priority: `优先级|優先級`,
}}
