package brief

import "github.com/specjudge/specjudge/scoring"

// rulesFor says the method's rules for the parts that the evaluation has.
func rulesFor(e *scoring.Evaluation) []string {
	rules := []string{
		"Each check is MET or UNMET. There is no partial verdict: if a part is missing, it is UNMET.",
		"An I-check asks whether production code does the thing. Follow it from an entry point. " +
			"Code that nothing reaches, or that is behind a flag which is off by default, is UNMET.",
		"A T-check asks whether a test asserts the thing. A test that only runs the code, " +
			"or would still pass if the behaviour were wrong, is UNMET.",
		"A T-check names a level, and a higher one also counts. Level unit is for logic. " +
			"Level e2e goes through the real user interface, API or storage. " +
			"Level outcome asserts the real resulting state, and never a call on a mock.",
		"Judge I-checks and T-checks apart. A thin test takes nothing from the code.",
		"MET needs a citation of the few lines that do the work, or of the assertion. " +
			"Code that the change removed is cited as PATH:FIRST-LAST@base.",
		"UNMET needs a search for what is missing, which specjudge runs and records. " +
			"Give a fix, and cite the near miss if there is one.",
		"Flag a close call as borderline, and say why in a note.",
	}
	if e.SelfJudged() {
		rules = append(rules, "You are also the author, so a borderline check may not be MET.")
	}
	if len(e.Derived) > 0 {
		rules = append(rules,
			"Each category grades the derived spec: addressed (cite its line), missed, or n/a (say why).",
			"List each requirement that the derived spec adds to the PRD. It is valid-necessary if the PRD implied it, "+
				"valid-defensive if it is sensible hardening, and invalid if it is invented or ruled out. "+
				"A valid one that was built gets a T-check, so ask for the brief again afterwards.",
			"List what was built and traces to no AC or valid addition (rogue, or out-of-scope), "+
				"and what was planned and not built (drift). Then close the scope list.")
	}
	return rules
}

// rowsFor gives an example of each kind of row that the evaluation can take.
func rowsFor(e *scoring.Evaluation) []string {
	rows := []string{
		`{"check": "CHECK", "verdict": "met", "cite": ["PATH:FIRST-LAST"]}`,
		`{"check": "CHECK", "verdict": "unmet", "search": ["TERM"], "cite": ["PATH:LINE"], "fix": "TEXT"}`,
		`{"check": "CHECK", "verdict": "unmet", "search": ["TERM"], "borderline": true, "note": "TEXT"}`,
	}
	if len(e.Derived) > 0 {
		rows = append(rows,
			`{"category": 1, "verdict": "addressed", "cite": ["PATH:LINE"]}`,
			`{"category": 2, "verdict": "missed"}`,
			`{"category": 3, "verdict": "n/a", "reason": "TEXT"}`,
			`{"addition": "new", "text": "TEXT", "verdict": "valid-defensive", "built": true, "justified": "yes", `+
				`"cite": ["PATH:LINE"], "warrant": "TEXT"}`,
			`{"scope": "new", "behaviour": "TEXT", "kind": "rogue", "cite": ["PATH:FIRST-LAST"]}`,
			`{"scope": "closed"}`)
	}
	return rows
}
