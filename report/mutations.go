package report

import "github.com/specjudge/specjudge/scoring"

// mutations lists what each T-check's test did on broken code. A stale result says only that it is.
func (d *document) mutations() section {
	s := section{
		Heading: "Tests on broken code",
		Intro: literal("Lines that the I-checks cite were changed in a copy, " +
			"and the cited test was run on each change. That changes no verdict and no score."),
		Columns: []string{"Tried", "Outcome", "Changes"},
	}
	e := d.Evaluation
	for entry := range e.AllChecks() {
		if _, tried := e.Mutations[entry.Ref]; !tried {
			continue
		}
		outcome := literal("stale: a citation or its code has changed since")
		mutation, isCurrent := e.CurrentMutation(entry.Ref)
		if isCurrent {
			outcome = join(": ", user(mutation.Outcome), user(mutation.Reason))
		}
		name := concat(user(entry.Ref), literal(" (%s)", entry.Judgement.Verdict))
		changes := join("; ", mapped(mutation.Mutants, mutantItem)...)
		s.Rows = append(s.Rows, []phrase{name, outcome, changes.or(nothing)})
	}
	return s
}

func mutantItem(m scoring.Mutant) phrase {
	item := join(" ", code(m.Span().String()), code(m.Change()), user(m.Outcome))
	if m.Outcome == scoring.MutationCaught && len(m.Failures) > 0 && m.Failures[0].Path != "" {
		at := scoring.Span{Path: m.Failures[0].Path, First: m.Failures[0].Line, Last: m.Failures[0].Line}
		return concat(item, literal(" at "), code(at.String()))
	}
	return item
}
