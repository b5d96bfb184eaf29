package reportparse

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// categoryNames match the method's ten categories, in order, however a report words them.
var categoryNames = []pattern{
	newPattern(`valida[tç]`), newPattern(`\berro`), newPattern(`auth|autentic`), newPattern(`idempot`), newPattern(`concurren|concorr`),
	newPattern(`lifecycle|ciclo de vida`), newPattern(`observab`), newPattern(`^limit|pagina`), newPattern(`extern`), newPattern(`transi[tç]`),
}

// matchCategories gives each row its id in the rubric, or 0 if it has none there.
func (r *Report) matchCategories(rubric []scoring.Category) []scoring.CategoryID {
	ids := make([]scoring.CategoryID, len(r.Categories))
	taken := map[scoring.CategoryID]bool{}
	byName := map[string][]scoring.CategoryID{}
	for _, category := range rubric {
		byName[Key(category.Name)] = append(byName[Key(category.Name)], category.ID)
	}
	for i, row := range r.Categories {
		key := Key(row.Name)
		if same := byName[key]; len(same) > 0 {
			ids[i] = same[0]
			taken[same[0]] = true
			byName[key] = same[1:]
		}
	}
	for i, row := range r.Categories {
		for n, name := range categoryNames {
			if id := scoring.CategoryID(n + 1); ids[i] == 0 && !taken[id] && name.matches(row.Name) {
				ids[i], taken[id] = id, true
			}
		}
	}
	return ids
}

// customCategories names the report's categories that the standard rubric lacks.
func (r *Report) customCategories(standard []scoring.Category) []string {
	var names []string
	for i, id := range r.matchCategories(standard) {
		if id == 0 {
			names = append(names, orElse(r.Categories[i].Name, "unnamed"))
		}
	}
	return names
}

// account is the words of a cell. If one of its citations is not found, it is the whole cell, so
// that the citation is kept as written.
func (f *evaluationFiller) account(evidence Evidence) string {
	if len(f.citations(evidence).explicit) < len(evidence.Citations) {
		return evidence.Raw
	}
	return evidence.Prose
}

func (f *evaluationFiller) addCategories() {
	rubric := f.evaluation.Baseline.Rubric()
	ids := f.matchCategories(rubric)
	if slices.Contains(ids, 0) {
		f.note("the report's rubric has categories that the baseline lacks, so E_recall is left open")
	} else if len(ids) > 0 {
		for _, category := range rubric {
			f.add(scoring.SetCategory{ID: category.ID, Judgement: scoring.CategoryJudgement{
				Verdict: scoring.NotApplicable, Reason: "not in the report's rubric", Imported: true,
			}})
		}
	}
	for i, row := range f.Categories {
		if ids[i] == 0 {
			f.note("line %d: the baseline has no category %q, which the report calls %s: %s",
				row.Line, row.Name, cmp.Or(row.Verdict, "open"), row.Raw)
			continue
		}
		f.add(scoring.SetCategory{ID: ids[i], Judgement: scoring.CategoryJudgement{
			Verdict:   row.Verdict,
			Citations: f.citations(row.Evidence).explicit,
			Reason:    f.account(row.Evidence),
			Note:      row.Note,
			Imported:  true,
		}})
	}
}

func (f *evaluationFiller) addLedger() {
	for _, row := range f.Additions {
		addition := scoring.Addition{
			ID:        row.ID,
			Text:      orElse(row.Text, string(row.ID)),
			Verdict:   row.Verdict,
			Built:     row.Built,
			Justified: row.Justified,
			Citations: f.citations(row.Evidence).explicit,
			Warrant:   f.account(row.Evidence),
			Checks:    checksOf(row.Rows),
			Imported:  true,
		}
		if f.JustifiedUnknown {
			addition.Justified = ""
		}
		if row.Verdict != "" {
			f.add(scoring.SetAddition{Addition: addition})
		}
		if len(row.Rows) > 0 && !addition.Sanctioned() {
			f.note("line %d: %s is no built, valid addition of the ledger, so its T-checks are left out",
				row.Rows[0].Line, row.Label)
			continue
		}
		for _, check := range row.Rows {
			f.add(scoring.SetCheck{Ref: row.ID.Requirement().Check(check.ID), Judgement: f.judgement(check)})
		}
	}
	if f.JustifiedUnknown {
		f.note("the ledger does not say which additions are justified, so there is no E_justified")
	}
}

// ScopeOfRows is S as the scope table has it, and empty with no such table.
func (s SideMetrics) ScopeOfRows() scoring.ScopeState {
	var state scoring.ScopeState
	for _, trace := range s.Traces {
		switch standing := new(scoring.Evaluation).Standing(scoring.Trace{Kind: trace.Kind, Imported: true}); {
		case standing == scoring.ScopeFail:
			return standing
		case standing == scoring.ScopePartial || state == "":
			state = standing
		}
	}
	return state
}

func (f *evaluationFiller) addScope() {
	traces := f.Traces
	// A stated S with no table needs one entry that gives it.
	kindFor := map[scoring.ScopeState]scoring.TraceKind{
		scoring.ScopePartial: scoring.Drift,
		scoring.ScopeFail:    scoring.Rogue,
	}
	if kind := kindFor[f.Scope]; kind != "" && len(traces) == 0 {
		traces = []Trace{{Behaviour: fmt.Sprintf("What line %d of the report describes", f.ScopeLine), Kind: kind}}
	}
	targets := f.traceTargets()
	for i, row := range traces {
		trace := scoring.Trace{
			ID: scoring.TraceID(fmt.Sprint("B", i+1)), Behaviour: orElse(row.Behaviour, "unnamed"), Kind: row.Kind,
			Citations: f.citations(row.Evidence).explicit, Note: f.account(row.Evidence), Imported: true,
		}
		if _, name := traceLead.cut(row.To); row.Kind == scoring.Traced {
			trace.To = targets[Key(name)]
		}
		f.add(scoring.SetTrace{Trace: trace})
	}
	if f.Scope != "" || f.tracesComplete {
		f.add(scoring.CloseScope{Closed: true})
	}
}

var traceLead = newPattern(`^(PRD|valid add) `)

// traceTargets indexes the requirements by their names. A name that several share maps to "".
func (f *evaluationFiller) traceTargets() map[string]scoring.Requirement {
	targets := map[string]scoring.Requirement{}
	add := func(requirement scoring.Requirement, names ...string) {
		for _, name := range names {
			if other, taken := targets[Key(name)]; taken && other != requirement {
				targets[Key(name)] = ""
			} else if Key(name) != "" {
				targets[Key(name)] = requirement
			}
		}
	}
	for _, story := range f.evaluation.Baseline.Stories {
		for _, ac := range story.ACs {
			requirement := story.ID.Requirement(ac.ID)
			add(requirement, string(requirement), cmp.Or(ac.Label, string(ac.ID)))
		}
	}
	for _, addition := range f.Additions {
		add(addition.ID.Requirement(), addition.Label)
	}
	return targets
}

// ExtraTests are the rows that make up R, as entries of an inventory.
func (s SideMetrics) ExtraTests() []scoring.Test {
	tests := make([]scoring.Test, len(s.Extras))
	for i, row := range s.Extras {
		tests[i] = scoring.Test{
			ID:       scoring.TestID(fmt.Sprint("E", i+1)),
			Name:     orElse(row.Name, "unnamed"),
			Count:    row.Count,
			Level:    row.Level,
			Worth:    row.Worth,
			Imported: true,
		}
	}
	return tests
}

// addTests records the extra tests, and one entry for the rest of each tier.
func (f *evaluationFiller) addTests() {
	tests := f.ExtraTests()
	extras := 0
	for _, test := range tests {
		extras += test.Count
	}
	// left counts the tests of each tier that have no entry yet.
	left := map[scoring.Tier]int{}
	for _, tier := range f.Tiers {
		left[tier.Tier] = tier.Count
	}
	nice := len(f.Tiers) == 0 || extras <= left[scoring.NiceToHave]
	for i := range tests {
		if cited := f.citations(f.Extras[i].Evidence).explicit; len(cited) > 0 {
			tests[i].Span = cited[0].Span
		}
		if nice {
			tests[i].Tier = scoring.NiceToHave
			left[scoring.NiceToHave] -= tests[i].Count
		}
	}
	for _, tier := range []scoring.Tier{scoring.Necessary, scoring.Secondary, scoring.NiceToHave} {
		if left[tier] > 0 {
			tests = append(tests, scoring.Test{
				ID:       scoring.TestID(fmt.Sprint("E", len(tests)+1)),
				Name:     fmt.Sprintf("%s tests that the report counts", tier),
				Count:    left[tier],
				Tier:     tier,
				Imported: true,
			})
		}
	}
	for _, test := range tests {
		f.add(scoring.SetTest{Test: test})
	}
	// A complete inventory determines R, so it is not complete if R is stated with no rows.
	unlisted := !f.HasExtras && slices.ContainsFunc(f.Statements, func(s Statement) bool {
		return s.Quantity == Robustness && !s.Matches(scoring.Fraction(0, 1))
	})
	if len(f.Tiers) > 0 && !unlisted {
		f.add(scoring.TakeInventory{Taken: true})
	}
}

// addGates gives each of the four the state of its first row, or red if any is.
func (f *evaluationFiller) addGates() {
	gates := map[scoring.GateName]scoring.Gate{}
	for _, row := range f.Gates {
		earlier, seen := gates[row.Name]
		passedLater := earlier.Claimed == scoring.GateNotRun && row.State == scoring.GatePass
		switch {
		case row.Name == "" && row.State == scoring.GateFail:
			f.note("line %d: the red gate %s is none of build, lint, unit and e2e, so it does not halve Final",
				row.Line, row.Label)
		case row.Name == "":
			f.note("line %d: the gate %s is none of build, lint, unit and e2e; the report says %s",
				row.Line, row.Label, row.State)
		case !seen, row.State == scoring.GateFail, passedLater:
			gates[row.Name] = scoring.Gate{Claimed: row.State, Note: row.Written}
		}
	}
	for _, name := range scoring.GateNames() {
		if gate, seen := gates[name]; seen {
			f.add(scoring.SetGate{Name: name, Gate: gate})
		}
	}
}
