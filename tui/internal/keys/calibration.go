package keys

// The intents of the calibration screen and of the practice round.
const (
	NextJudge       Intent = "next-judge"
	PreviousJudge   Intent = "previous-judge"
	OtherSide       Intent = "other-side"
	AdjudicateMet   Intent = "rule-met"
	AdjudicateUnmet Intent = "rule-unmet"
	AdjudicateNA    Intent = "rule-na"
	TakePart        Intent = "take-part"
	TakeAllParts    Intent = "take-all-parts"
	Withdraw        Intent = "withdraw"
	SaveAnchor      Intent = "save-anchor"
	Sharpen         Intent = "sharpen"
	ReviseBaseline  Intent = "revise-sharpened"
	Agreement       Intent = "agreement"
	WriteConsensus  Intent = "write-consensus"

	PracticeMet   Intent = "practice-met"
	PracticeUnmet Intent = "practice-unmet"
	NextAnchor    Intent = "next-anchor"
	SkipAnchor    Intent = "skip-anchor"
)

func calibrationGroups() []Group {
	return []Group{
		{"Calibrate", []Binding{
			bind(NextJudge, "show the next judge's evidence", "]"),
			bind(PreviousJudge, "show the previous judge's evidence", "["),
			bind(OtherSide, "show the next judge who says otherwise", "o"),
			bind(AdjudicateMet, "adjudicate MET (Addressed), with a reason; a selection is cited", "m"),
			bind(AdjudicateUnmet, "adjudicate UNMET (Missed), with a reason", "x"),
			bind(AdjudicateNA, "adjudicate a category N/A", "-"),
			bind(TakePart, "take this judge's ledger, scope, inventory or gates", "m"),
			bind(TakeAllParts, "take all four from this judge", "M"),
			bind(Withdraw, "withdraw the adjudication, or the choice of a judge", "backspace", "delete"),
			bind(SaveAnchor, "save the adjudicated check among the team's anchors", "A"),
			bind(Sharpen, "sharpen the check's wording", "E"),
			bind(ReviseBaseline, "write the sharpened checks into the baseline, as a revision", "R"),
			bind(Agreement, "show the agreement figures and what they mean", "="),
			bind(WriteConsensus, "write the consensus evaluation and its report", "W"),
		}},
		{"Practise", []Binding{
			bind(PracticeMet, "judge the anchor MET", "m"),
			bind(PracticeUnmet, "judge the anchor UNMET", "x"),
			bind(SkipAnchor, "skip the anchor", "-"),
			bind(NextAnchor, "go on to the next anchor", "enter", "space", "tab"),
		}},
	}
}
