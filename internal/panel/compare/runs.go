package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// A Run is one attempt of a framework at the spec: one author's work at one commit.
type Run struct {
	Author string
	// Judges are the files that judge the run, each a different judge or pass.
	Judges []*align.Member
	// Majority holds the verdicts that count for the run, and gives it its name.
	Majority *align.Member

	// consensus is what a calibration of the run settled, if its file was given.
	consensus *align.Member
}

// runsOf groups the files by author and commit, in the order of the files.
func runsOf(files *align.Alignment) (runs []*Run, warnings []string, err error) {
	// An author who is named in one judge's file need not be named in the others'.
	authorAt := map[string]string{}
	for _, file := range files.Members {
		authorAt[commitOf(file)] = cmp.Or(authorAt[commitOf(file)], file.Evaluation.Author)
	}
	byKey := map[[2]string]*Run{}
	for _, file := range files.Members {
		author := text.Line(cmp.Or(file.Evaluation.Author, authorAt[commitOf(file)]))
		if author == "" {
			return nil, nil, text.Errorf(file.Path, 0, "it names no author, so its framework is unknown; "+
				`give it one on the Setup tab, or with the row {"details": {"author": "NAME"}} of mark --from`)
		}
		key := [2]string{align.NormalizeWording(author), commitOf(file)}
		if byKey[key] == nil {
			byKey[key] = &Run{Author: author}
			runs = append(runs, byKey[key])
		}
		warnings = append(warnings, byKey[key].add(file)...)
	}
	for _, run := range runs {
		run.Majority = run.takeMajority(files)
	}
	return runs, append(warnings, laterRounds(runs)...), nil
}

// commitOf identifies the code that a file judged. A report that names no commit is a run of its own.
func commitOf(file *align.Member) string {
	subject := file.Evaluation.Subject
	switch {
	case subject.Worktree:
		return fmt.Sprint(subject.Head.Short(), subject.Surface)
	case subject.Head == "":
		return file.Path
	default:
		return subject.Head.Short()
	}
}

// add counts a file among the run's judges. Of two files by one judge and pass, the fuller one votes.
func (r *Run) add(file *align.Member) (warnings []string) {
	if file.Evaluation.Origin.Consensus != nil {
		r.consensus = file
		return nil
	}
	i := slices.IndexFunc(r.Judges, func(other *align.Member) bool {
		sameJudge := file.Judge() != "" && file.Judge() == other.Judge()
		return sameJudge && file.Evaluation.Pass == other.Evaluation.Pass
	})
	if i < 0 {
		r.Judges = append(r.Judges, file)
		return nil
	}
	if file.Result().Checks.Judged() > r.Judges[i].Result().Checks.Judged() {
		file, r.Judges[i] = r.Judges[i], file
	}
	return []string{fmt.Sprintf("%s is left out, because %s is the same judge's pass over the same run",
		file.Path, r.Judges[i].Path)}
}

// takeMajority gives each check the verdict of most of the run's judges, and leaves a tie open.
// Of the rest of an evaluation it keeps only the gates, since ledgers and inventories have no majority.
func (r *Run) takeMajority(files *align.Alignment) *align.Member {
	if r.consensus != nil {
		r.Judges = append(r.Judges, r.consensus)
		return r.consensus
	}
	if len(r.Judges) == 1 {
		return r.Judges[0]
	}
	first := r.Judges[0]
	majority := &scoring.Evaluation{
		Details:  scoring.Details{Judge: "the majority of " + text.Count(len(r.Judges), "judge"), Author: r.Author},
		Subject:  first.Evaluation.Subject,
		Baseline: files.Baseline(),
		Checks:   map[scoring.CheckRef]scoring.Judgement{},
		Gates:    worstGates(r.Judges),
	}
	for _, story := range files.Stories {
		majority.Only = append(majority.Only, story.ID)
	}
	checks := checksOf(files.Stories)
	for i, verdict := range majorityVerdicts(r.Judges, checks) {
		majority.Checks[checks[i]] = scoring.Judgement{Verdict: verdict}
	}
	return align.NewMember(first.Path, majority)
}

// worstGates takes each gate from a judge who saw it red, or else from the first who has a result for it.
func worstGates(judges []*align.Member) map[scoring.GateName]scoring.Gate {
	gates := map[scoring.GateName]scoring.Gate{}
	for _, judge := range judges {
		for name, gate := range judge.Evaluation.Gates {
			if gate.State() == scoring.GateFail || gates[name].State() == scoring.GateOpen {
				gates[name] = gate
			}
		}
	}
	return gates
}

func checksOf(stories []scoring.Story) (refs []scoring.CheckRef) {
	for _, story := range stories {
		for _, ac := range story.ACs {
			for _, check := range ac.Checks {
				refs = append(refs, story.ID.Requirement(ac.ID).Check(check.ID))
			}
		}
	}
	return refs
}

// laterRounds warns of a run that was re-judged from another, since the two are not independent.
func laterRounds(runs []*Run) (warnings []string) {
	heads := map[scoring.Commit]bool{}
	for _, run := range runs {
		heads[run.Majority.Evaluation.Subject.Head] = true
	}
	for _, run := range runs {
		judge := run.Judges[0]
		round := judge.Evaluation.Origin.Round
		if round != nil && round.Head != judge.Evaluation.Subject.Head && heads[round.Head] {
			warnings = append(warnings, fmt.Sprintf("%s is a later round of the run at %s, and both count as runs; "+
				"leave one out, or the intervals are too narrow", judge.Path, round.Head.Short()))
		}
	}
	return warnings
}

// Citations lists all that the run's judges cite for checks.
func (r *Run) Citations() (all []scoring.Citation) {
	for _, judge := range r.Judges {
		for ref := range judge.Evaluation.Checks {
			all = append(all, judge.LocalJudgement(ref).Citations...)
		}
	}
	return all
}
