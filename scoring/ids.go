package scoring

import (
	"strconv"
	"strings"
)

type (
	// A StoryID names a story in its baseline: "S1".
	StoryID string
	// An ACID names an acceptance criterion in its story: "AC2".
	ACID string
	// A CheckID names a check in its criterion or addition: "I1", "T2".
	CheckID string
	// An AdditionID names a ledger entry: "A1".
	AdditionID string
	// A Requirement names a criterion ("S1.AC2") or an addition ("A1").
	Requirement string
	// A CheckRef names a check in its evaluation: "S1.AC2.I1", "A1.T1".
	CheckRef string
)

// IsTest reports whether the id is a T-check's.
func (id CheckID) IsTest() bool { return strings.HasPrefix(string(id), "T") }

// Requirement names one of the story's criteria.
func (id StoryID) Requirement(ac ACID) Requirement {
	return Requirement(string(id) + "." + string(ac))
}

// Requirement names the addition as something that checks and traces refer to.
func (id AdditionID) Requirement() Requirement { return Requirement(id) }

// Check names one of the requirement's checks.
func (r Requirement) Check(id CheckID) CheckRef { return CheckRef(string(r) + "." + string(id)) }

// Story is the story of a criterion, and empty for an addition.
func (r Requirement) Story() StoryID {
	story, _, isCriterion := strings.Cut(string(r), ".")
	if !isCriterion {
		return ""
	}
	return StoryID(story)
}

// Requirement is the criterion or addition that the check belongs to.
func (r CheckRef) Requirement() Requirement {
	return Requirement(r[:max(0, strings.LastIndexByte(string(r), '.'))])
}

// ID is the last part of the name.
func (r CheckRef) ID() CheckID { return CheckID(r[strings.LastIndexByte(string(r), '.')+1:]) }

// ordinal is the number that ends an id, or 0.
func ordinal[ID ~string](id ID) int {
	prefix := strings.TrimRight(string(id), "0123456789")
	n, _ := strconv.Atoi(string(id)[len(prefix):])
	return n
}

// indexByID finds an item, or gives -1. Ids are nearly always numbered by
// position, so looking there first keeps a look-up constant in a long list.
func indexByID[T any, ID ~string](items []T, id ID, idOf func(*T) ID) int {
	if i := ordinal(id) - 1; i >= 0 && i < len(items) && idOf(&items[i]) == id {
		return i
	}
	for i := range items {
		if idOf(&items[i]) == id {
			return i
		}
	}
	return -1
}

// nextID is the prefix and a number above that of every item.
func nextID[T any, ID ~string](prefix string, items []T, idOf func(*T) ID) ID {
	highest := 0
	for i := range items {
		highest = max(highest, ordinal(idOf(&items[i])))
	}
	return ID(prefix + strconv.Itoa(highest+1))
}
