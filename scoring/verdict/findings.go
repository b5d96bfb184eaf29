package verdict

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A Triage says whether a finding blocks. It comes from the kind of finding,
// never from its severity.
type Triage string

// The triages. Only Required blocks.
const (
	Required Triage = "Required"
	Advised  Triage = "Advised"
	Optional Triage = "Optional"
)

// A Finding is one thing that falls short. Its id is the same in every round.
type Finding struct {
	ID       scoring.FindingID `json:"id"`
	Triage   Triage            `json:"triage"`
	Severity scoring.Severity  `json:"severity"`
	// Text says what was asked for, or what went wrong.
	Text     string `json:"text"`
	Evidence string `json:"evidence"`
	Fix      string `json:"fix,omitempty"`
}

const scopeID scoring.FindingID = "SCOPE"

// Findings lists the findings so far, in the order of the closing line. The
// evaluation need not be finished.
func Findings(e *scoring.Evaluation) []Finding {
	findings, _ := survey(e)
	return findings
}

type surveyor struct {
	e        *scoring.Evaluation
	findings []Finding
	caveats  []Caveat
}

func survey(e *scoring.Evaluation) ([]Finding, []Caveat) {
	s := surveyor{e: e, findings: []Finding{}, caveats: []Caveat{}}
	s.criteria()
	s.gates()
	s.scope()
	s.additions()
	s.categories()
	order := []Triage{Required, Advised, Optional}
	slices.SortStableFunc(s.findings, func(a, b Finding) int {
		return slices.Index(order, a.Triage) - slices.Index(order, b.Triage)
	})
	return s.findings, s.caveats
}

func (s *surveyor) add(finding Finding) {
	finding.Severity = cmp.Or(s.e.Severities[finding.ID], finding.Severity)
	s.findings = append(s.findings, finding)
}

func (s *surveyor) check(requirement scoring.Requirement, check scoring.Check, triage Triage, severity scoring.Severity) {
	ref := requirement.Check(check.ID)
	if j := s.e.Checks[ref]; j.Verdict == scoring.Unmet {
		evidence := searched(j.Searches, j.Searched)
		if len(j.Citations) > 0 {
			evidence = fmt.Sprintf("near miss at %s; %s", j.Citations[0].Span, evidence)
		}
		s.add(Finding{scoring.FindingID(ref), triage, severity, check.Text, evidence, j.Fix})
	}
}

func (s *surveyor) criteria() {
	for _, story := range s.e.JudgedStories() {
		for _, ac := range story.ACs {
			for _, check := range ac.Checks {
				triage, severity := Required, scoring.Medium
				if story.Priority.Weight() == 0 {
					triage, severity = Optional, scoring.Low
				} else if story.Priority == scoring.P0 && !check.ID.IsTest() {
					severity = scoring.High
				}
				s.check(story.ID.Requirement(ac.ID), check, triage, severity)
			}
		}
	}
}

func (s *surveyor) gates() {
	for _, name := range scoring.GateNames() {
		gate, id := s.e.Gates[name], scoring.FindingID(name.Item())
		why := "still open"
		switch gate.State() {
		case scoring.GatePass:
			continue
		case scoring.GateFail:
			s.add(Finding{id, Required, scoring.Critical, fmt.Sprintf("the %s gate failed", name), whyRed(gate), ""})
			continue
		case scoring.GateNotRun:
			why = "not run"
			if gate.WhyNotRun() != "" {
				why += " (" + gate.WhyNotRun() + ")"
			}
		case scoring.GateOpen:
		}
		s.add(Finding{id, Advised, scoring.Medium, why, attempted(gate), ""})
		s.caveats = append(s.caveats, Caveat{id, why, cmp.Or(oneLine(gate.RouteTo), "CI")})
	}
}

func whyRed(gate scoring.Gate) string {
	switch {
	case gate.StillRed:
		return "it was red in the round before, and has not run since"
	case gate.AtBase != nil:
		return attempted(gate) + "; " + gate.BeforeTheChange()
	default:
		return attempted(gate)
	}
}

func attempted(gate scoring.Gate) string {
	switch attempt := cmp.Or(gate.Run, gate.Probe); {
	case attempt == nil && gate.Claimed != "":
		return "the imported report says so"
	case attempt == nil:
		return "no command was run"
	case attempt.TimedOut:
		return fmt.Sprintf("`%s` timed out", attempt.Command)
	case attempt.Missing != "":
		return fmt.Sprintf("`%s` needs %s", attempt.Command, attempt.Missing)
	case attempt.Unstarted:
		return fmt.Sprintf("`%s` could not start", attempt.Command)
	default:
		return fmt.Sprintf("`%s` exited with %d", attempt.Command, attempt.ExitCode)
	}
}

func (s *surveyor) scope() {
	state := s.e.Result().Scope
	var causes []string
	for _, entry := range s.e.Scope.Entries {
		if s.e.Standing(entry) == state {
			causes = append(causes, placed(entry.Behaviour, entry.Citations))
		}
	}
	for _, addition := range s.e.BuiltInvalid() {
		causes = append(causes, placed(addition.Text, addition.Citations))
	}
	evidence := strings.Join(causes, "; ")
	switch state {
	case scoring.ScopeFail:
		s.add(Finding{scopeID, Required, scoring.High, "something built traces to nothing, or was ruled out", evidence, ""})
	case scoring.ScopePartial:
		s.add(Finding{scopeID, Advised, scoring.Medium, "something planned was not built", evidence, ""})
	case scoring.ScopeOpen:
		s.add(Finding{scopeID, Advised, scoring.Medium, "still open", "the scope list is not closed", ""})
		s.caveats = append(s.caveats, Caveat{scopeID, "still open", s.e.Judge})
	case scoring.ScopePass, scoring.ScopeNotApplicable:
	}
}

func placed(what string, citations []scoring.Citation) string {
	if len(citations) == 0 {
		return what
	}
	return fmt.Sprintf("%s (%s)", what, citations[0].Span)
}

func (s *surveyor) additions() {
	for _, addition := range s.e.Ledger {
		if !addition.Sanctioned() {
			continue
		}
		for _, check := range addition.Checks {
			s.check(addition.ID.Requirement(), check, Advised, scoring.Low)
		}
	}
}

func (s *surveyor) categories() {
	for _, category := range s.e.Baseline.Rubric() {
		if j := s.e.Categories[category.ID]; j.Verdict == scoring.Missed {
			evidence := cmp.Or(searched(j.Searches, ""), "the derived spec does not address it")
			s.add(Finding{scoring.FindingID(category.ID.Item()), Advised, scoring.Low, "missed: " + category.Name,
				evidence, j.Reason})
		}
	}
}

// searched tells what was looked for, in the recorded searches and then in the judge's words.
func searched(searches []scoring.Search, account string) string {
	var parts []string
	for i, search := range searches {
		hits := fmt.Sprint(search.Hits.Total(), " hits")
		if search.Hits.Total() == 1 {
			hits = "1 hit"
		}
		part := fmt.Sprintf(`"%s": %s`, search.Term, hits)
		if i == 0 || search.Scope != searches[i-1].Scope {
			part = fmt.Sprintf("searched the %s for %s", search.Scope, part)
		}
		parts = append(parts, part)
	}
	account = oneLine(account)
	if account != "" {
		parts = append(parts, account)
	}
	return strings.Join(parts, "; ")
}

// inScope yields the criteria of the judged stories that have weight.
func inScope(e *scoring.Evaluation) iter.Seq2[scoring.Requirement, scoring.AC] {
	return func(yield func(scoring.Requirement, scoring.AC) bool) {
		for _, story := range e.JudgedStories() {
			for _, ac := range story.ACs {
				if story.Priority.Weight() > 0 && !yield(story.ID.Requirement(ac.ID), ac) {
					return
				}
			}
		}
	}
}
