// Package contract reads sprint contracts, records a person's review of one, and
// decides whether a contract may pass its gate. A sprint contract lists the criteria
// by which a sprint will be judged. The files are those of the VCSDD workflow, so
// each tool reads what the other wrote.
package contract

import (
	"slices"
)

// A Status is where a contract stands. Only a person changes it.
type Status string

// The statuses.
const (
	Draft       Status = "draft"
	UnderReview Status = "under-review"
	Approved    Status = "approved"
	Rejected    Status = "rejected"
)

// A CriterionID is "CRIT-" and three or more digits.
type CriterionID string

// A Criterion is one thing by which the sprint will be judged.
type Criterion struct {
	ID                                 CriterionID
	Dimension                          Dimension
	Description, PassThreshold, BeadID string
	Weight                             float64
	// First and Last are its lines in the file.
	First, Last int
}

// A Contract is a valid contracts/sprint-N.md.
type Contract struct {
	SprintNumber, NegotiationRound int
	Feature, Scope                 string
	Status                         Status
	Criteria                       []Criterion
	Digest                         Digest
}

// CriteriaOf are the criteria of one dimension, in the contract's order.
func (c *Contract) CriteriaOf(d Dimension) []Criterion {
	return slices.DeleteFunc(slices.Clone(c.Criteria), func(each Criterion) bool { return each.Dimension != d })
}

// Round is the number of the review that this text is up for, counting from 1.
func (c *Contract) Round() int { return c.NegotiationRound + 1 }
