package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/agreement"
)

// A JudgeError counts, across all runs, where a judge's verdicts differ from a person's.
type JudgeError struct {
	Judge string `json:"judge"`
	// Runs and Compared count the runs and the checks that both judged.
	Runs       int `json:"runs"`
	Compared   int `json:"compared"`
	FalseMet   int `json:"false_met"`
	FalseUnmet int `json:"false_unmet"`
}

func (c *Campaign) addJudgeErrors(runs []*Run, named []string) error {
	people, err := peopleOf(runs, named)
	if err != nil {
		return err
	}
	c.people = people
	byJudge := map[string]JudgeError{}
	for _, run := range runs {
		var reference, others []*align.Member
		for _, judge := range run.Judges {
			if slices.Contains(people, judge.Judge()) {
				reference = append(reference, judge)
			} else if judge != run.consensus {
				others = append(others, judge)
			}
		}
		if len(reference) == 0 {
			continue
		}
		truth := majorityVerdicts(reference, c.checks)
		for _, judge := range others {
			name := cmp.Or(judge.Judge(), "unnamed")
			count := byJudge[name]
			count.Judge = name
			count.add(judge, c.checks, truth)
			byJudge[name] = count
		}
	}
	c.JudgeErrors = []JudgeError{}
	for _, name := range slices.Sorted(maps.Keys(byJudge)) {
		c.JudgeErrors = append(c.JudgeErrors, byJudge[name])
	}
	return nil
}

// peopleOf resolves the named judges. With none named, it finds those who reviewed another's verdicts.
func peopleOf(runs []*Run, named []string) (people []string, err error) {
	isReviewer := map[string]bool{}
	for _, run := range runs {
		for _, judge := range run.Judges {
			origin := judge.Evaluation.Origin.Import
			isReviewer[judge.Judge()] = isReviewer[judge.Judge()] || origin != nil && origin.Reviewed
		}
	}
	judges := slices.Sorted(maps.Keys(isReviewer))
	if len(named) == 0 {
		return slices.DeleteFunc(judges, func(judge string) bool { return !isReviewer[judge] }), nil
	}
	for _, name := range named {
		i := slices.IndexFunc(judges, func(judge string) bool { return workspace.SameName(judge, name) })
		if i < 0 {
			return nil, fmt.Errorf("%q judged none of these runs; name one of %s", name, strings.Join(judges, ", "))
		}
		people = append(people, judges[i])
	}
	return people, nil
}

// majorityVerdicts gives the verdict of most of the judges on each check, and open for a tie.
func majorityVerdicts(judges []*align.Member, checks []scoring.CheckRef) []scoring.Verdict {
	majorities := make([]scoring.Verdict, len(checks))
	votes := make([]scoring.Verdict, len(judges))
	for i, ref := range checks {
		for j, judge := range judges {
			votes[j] = judge.Verdict(ref)
		}
		majorities[i], _ = agreement.Majority(votes)
	}
	return majorities
}

func (e *JudgeError) add(judge *align.Member, checks []scoring.CheckRef, truth []scoring.Verdict) {
	e.Runs++
	for i, ref := range checks {
		given := judge.Verdict(ref)
		if given == scoring.Open || truth[i] == scoring.Open {
			continue
		}
		e.Compared++
		switch given {
		case truth[i]:
		case scoring.Met:
			e.FalseMet++
		default:
			e.FalseUnmet++
		}
	}
}
