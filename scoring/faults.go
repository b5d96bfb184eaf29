package scoring

import (
	"fmt"
	"strings"
	"unicode"
)

// A Fault is one reason why a baseline cannot be frozen.
type Fault struct {
	// Name is the full name of the story, criterion or check at fault, and
	// empty for a fault of the whole baseline.
	Name    string
	Problem string
}

func (f Fault) Error() string {
	if f.Name == "" {
		return f.Problem
	}
	return f.Name + ": " + f.Problem
}

// Faults lists all that keeps the baseline from being frozen, in order.
func (b Baseline) Faults() []Fault {
	finder := faultFinder{seen: map[string]bool{}}
	if len(b.Stories) == 0 {
		finder.add("", "the baseline has no story; add one with at least one AC")
	}
	for _, story := range b.Stories {
		finder.story(story)
	}
	if finder.checks > MaxChecks {
		finder.add("", fmt.Sprintf("%d checks are over the limit of 100,000; split the baseline", finder.checks))
	}
	return finder.faults
}

type faultFinder struct {
	faults []Fault
	seen   map[string]bool
	checks int
}

func (f *faultFinder) add(name, problem string) { f.faults = append(f.faults, Fault{name, problem}) }

func (f *faultFinder) id(name, id string) {
	if id == "" || strings.ContainsFunc(id, func(r rune) bool { return r == '.' || unicode.IsSpace(r) }) {
		f.add(name, fmt.Sprintf("%q is no id; use one word with no dot, such as S1, AC2 or I3", id))
	}
	key := strings.ToUpper(name)
	if f.seen[key] {
		f.add(name, "duplicate id; give it an unused number")
	}
	f.seen[key] = true
}

func (f *faultFinder) story(story Story) {
	name := string(story.ID)
	f.id(name, name)
	if err := checkEnum("priority", story.Priority, priorities...); err != nil {
		f.add(name, err.Error())
	}
	if len(story.ACs) == 0 {
		f.add(name, "the story has no AC; add one or drop the story")
	}
	for _, ac := range story.ACs {
		f.criterion(story.ID.Requirement(ac.ID), ac)
	}
}

func (f *faultFinder) criterion(requirement Requirement, ac AC) {
	name := string(requirement)
	f.id(name, string(ac.ID))
	tests := 0
	for _, check := range ac.Checks {
		f.check(string(requirement.Check(check.ID)), check)
		if check.ID.IsTest() {
			tests++
		}
	}
	if tests == len(ac.Checks) {
		f.add(name, `the AC has no I-check; add "- I1: what the code does"`)
	}
	switch waived := !blank(ac.Waiver); {
	case tests == 0 && !waived:
		f.add(name, `the AC has no T-check; add "- T1 (unit): what a test asserts" or "- T: waived, the reason"`)
	case tests > 0 && waived:
		f.add(name, "the AC has both T-checks and a waiver; drop one or the other")
	}
}

func (f *faultFinder) check(name string, check Check) {
	f.checks++
	f.id(name, string(check.ID))
	if !check.ID.IsTest() && !strings.HasPrefix(string(check.ID), "I") {
		f.add(name, "a check's id starts with I or T")
	}
	if blank(check.Text) {
		f.add(name, "the check has no text; say what is to be observed")
	}
	if err := checkOptionalEnum("level", check.Level, levels...); err != nil {
		f.add(name, err.Error())
	}
}
