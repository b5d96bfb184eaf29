package scoring

// An Origin says what an evaluation was made from. All of it is empty for one
// that a judge started afresh.
type Origin struct {
	Import    *ImportOrigin    `json:"import,omitempty"`
	Round     *RoundOrigin     `json:"round,omitempty"`
	Consensus *ConsensusOrigin `json:"consensus,omitempty"`
	// Sample is set on a review that is a spot check.
	Sample *Sample `json:"sample,omitempty"`
}

// An ImportOrigin records the report or the evaluation that the claims came from.
type ImportOrigin struct {
	// Report is the file's base name.
	Report string `json:"report"`
	// By is the judge that the report names.
	By string `json:"by"`
	// Reviewed is false for the report as it stands, under its writer's name,
	// and true for a person's own evaluation that confirms or overturns it.
	Reviewed bool `json:"reviewed,omitempty"`
	// Notes are what the reader could not make out, or had to assume.
	Notes []string `json:"notes,omitempty"`
	// Claims are set on a review. Read them with [Evaluation.SideClaims].
	Claims *SideClaims `json:"claims,omitempty"`
}

// A RoundOrigin records the round before this one.
type RoundOrigin struct {
	// Number is this round's, from 2.
	Number int `json:"number"`
	// Head is the commit that the round before judged.
	Head Commit `json:"head"`
	// Required holds the counts of Required findings of the earlier finished
	// rounds on this checklist, oldest first, since the last approval.
	Required []int `json:"required,omitempty"`
	// Baseline is the digest of the checklist that those rounds judged.
	Baseline Digest `json:"baseline"`
	// ChangedSpecs are the spec files that differ since that round.
	ChangedSpecs []string `json:"changed_specs,omitempty"`
	// LeftOut are the texts of the additions that were not carried, since the
	// lines that they cited had changed.
	LeftOut []string `json:"left_out,omitempty"`
}

// A ConsensusOrigin records the passes that a majority was taken over.
type ConsensusOrigin struct {
	Judges []string `json:"judges"`
	// Splits are the checks on which they did not all agree.
	Splits []CheckRef `json:"splits,omitempty"`
}
