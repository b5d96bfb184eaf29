package scoring

import (
	"slices"
	"strings"
)

// MaxChecks is the most checks that a baseline may hold.
const MaxChecks = 100_000

// A Priority decides a story's weight in Final.
type Priority string

// The priorities. P2 and OutOfScope weigh nothing.
const (
	P0         Priority = "P0"
	P1         Priority = "P1"
	P2         Priority = "P2"
	OutOfScope Priority = "out of scope"
)

var priorities = []Priority{P0, P1, P2, OutOfScope}

// ParsePriority reads a priority in any letter case.
func ParsePriority(text string) (Priority, error) { return parseEnum("priority", text, priorities...) }

// Weight is fixed by the method, so that grades can be compared.
func (p Priority) Weight() int {
	switch p {
	case P0:
		return 3
	case P1:
		return 2
	default:
		return 0
	}
}

// A Level is the least that a test must do to meet a T-check.
type Level string

// The levels, lowest first.
const (
	Unit    Level = "unit"
	E2E     Level = "e2e"
	Outcome Level = "outcome"
)

var levels = []Level{Unit, E2E, Outcome}

// ParseLevel reads a level in any letter case.
func ParseLevel(text string) (Level, error) { return parseEnum("level", text, levels...) }

// A Baseline is the checklist that every judge and implementation shares.
type Baseline struct {
	Title string `json:"title"`
	// Source is the spec that the baseline was drafted from.
	Source  Source  `json:"source,omitzero"`
	Stories []Story `json:"stories"`
	// Categories are added to the ten of the elicitation rubric.
	Categories []string `json:"categories,omitempty"`
	OutOfScope []string `json:"out_of_scope,omitempty"`
	// Retired are the full names of dropped stories, criteria and checks.
	// They are never used again.
	Retired []string `json:"retired,omitempty"`
	// EarlierDigests are those of the revisions before this one, oldest first.
	EarlierDigests []Digest `json:"earlier_digests,omitempty"`
}

// A Source identifies a spec as it was when its baseline was frozen.
type Source struct {
	// Path is relative to the baseline's folder, with forward slashes.
	Path   string `json:"path"`
	Digest Digest `json:"digest,omitempty"`
}

// A Story is a weighted group of acceptance criteria.
type Story struct {
	ID    StoryID `json:"id"`
	Title string  `json:"title"`
	// Label is what the spec calls the story: "Requirement 3".
	Label    string   `json:"label,omitempty"`
	Priority Priority `json:"priority"`
	// Assumed is set when the judge, not the spec, gave the priority.
	Assumed bool `json:"assumed,omitempty"`
	// WrittenPriority is what the spec says, where it says another priority than the assumed one.
	WrittenPriority string `json:"priority_as_written,omitempty"`
	ACs             []AC   `json:"acs"`
}

// An AC is an acceptance criterion, split into yes/no checks.
type AC struct {
	ID ACID `json:"id"`
	// Label is what the spec calls the criterion: "STRIPE-01".
	Label  string  `json:"label,omitempty"`
	Text   string  `json:"text"`
	Checks []Check `json:"checks"`
	// Waiver is the reason why the criterion has no T-check.
	Waiver string `json:"waiver,omitempty"`
}

// A Check is one observable proposition about the code or about a test.
type Check struct {
	ID   CheckID `json:"id"`
	Text string  `json:"text"`
	// Level is for T-checks, and may be missing.
	Level Level `json:"level,omitempty"`
}

// Clone returns a copy that shares nothing with b.
func (b Baseline) Clone() Baseline {
	b.Categories = slices.Clone(b.Categories)
	b.OutOfScope = slices.Clone(b.OutOfScope)
	b.Retired = slices.Clone(b.Retired)
	b.EarlierDigests = slices.Clone(b.EarlierDigests)
	b.Stories = slices.Clone(b.Stories)
	for s := range b.Stories {
		acs := slices.Clone(b.Stories[s].ACs)
		for a := range acs {
			acs[a].Checks = slices.Clone(acs[a].Checks)
		}
		b.Stories[s].ACs = acs
	}
	return b
}

// Story finds a story by its id.
func (b Baseline) Story(id StoryID) (Story, bool) {
	i := indexByID(b.Stories, id, func(s *Story) StoryID { return s.ID })
	if i < 0 {
		return Story{}, false
	}
	return b.Stories[i], true
}

// AC finds a criterion by its full name.
func (b Baseline) AC(name Requirement) (AC, bool) {
	storyID, acID, _ := strings.Cut(string(name), ".")
	story, _ := b.Story(StoryID(storyID))
	i := indexByID(story.ACs, ACID(acID), func(ac *AC) ACID { return ac.ID })
	if i < 0 {
		return AC{}, false
	}
	return story.ACs[i], true
}

// Check finds a check by its full name.
func (b Baseline) Check(ref CheckRef) (Check, bool) {
	ac, _ := b.AC(ref.Requirement())
	return findCheck(ac.Checks, ref.ID())
}

func findCheck(checks []Check, id CheckID) (Check, bool) {
	i := indexByID(checks, id, func(c *Check) CheckID { return c.ID })
	if i < 0 {
		return Check{}, false
	}
	return checks[i], true
}
