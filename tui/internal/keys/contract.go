package keys

import "strconv"

// The intents of a contract's review.
const (
	PassDimension Intent = "pass-dimension"
	FileFinding   Intent = "file-finding"
	SaveReview    Intent = "save-review"
)

// Dimension is the intent to go to a contract's dimension, counted from 1.
func Dimension(number int) Intent { return Intent("dimension-" + strconv.Itoa(number)) }

func contractGroups() []Group {
	return []Group{{"Contract review", []Binding{
		bind(PassDimension, "cite the selection or the line, pass the dimension and go on", "m"),
		bind(FileFinding, "file a finding on the selection or the line, and go on", "x"),
		bind(SaveReview, "save the findings and the verdict", "w"),
		bind(Dimension(1), "spec fidelity", "1"),
		bind(Dimension(2), "edge case coverage", "2"),
		bind(Dimension(3), "implementation correctness", "3"),
		bind(Dimension(4), "structural integrity", "4"),
		bind(Dimension(5), "verification readiness", "5"),
	}}}
}
