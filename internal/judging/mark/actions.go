package mark

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// oneAction wraps a single action for returning, with the first of the errors that is not nil.
func oneAction(action scoring.Action, errs ...error) ([]scoring.Action, error) {
	return []scoring.Action{action}, cmp.Or(errs...)
}

// setIfGiven overwrites a field, unless the row left it out.
func setIfGiven[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// setEnum sets a field to the value that a word names, in any letter case. An unknown word is
// stored as it is, so that the action rejects it and lists the choices.
func setEnum[T ~string](field *T, given *string, values ...T) {
	if given == nil {
		return
	}
	*field = T(strings.TrimSpace(*given))
	for _, value := range values {
		if strings.EqualFold(strings.ReplaceAll(string(*field), " ", "-"), string(value)) {
			*field = value
		}
	}
}

func (r *row) setEvidence(citations *[]scoring.Citation, searches *[]scoring.Search) {
	if r.Cite != nil {
		*citations = r.citations
	}
	if r.Search != nil || r.Regexp != nil {
		*searches = r.searches
	}
}

// idOrNext returns the row's id in upper case, or the next free id if the row says "new".
func idOrNext[ID ~string](r *row, next func() ID) ID {
	if strings.EqualFold(r.id, "new") {
		return next()
	}
	return ID(strings.ToUpper(r.id))
}

func (r *row) checkActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	ref, err := e.FindCheck(r.id)
	judgement := e.Checks[ref]
	switch {
	case err != nil:
		return nil, err
	case r.Drop:
		return oneAction(scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Claim: judgement.Claim}})
	case r.Dismiss != nil && len(r.given) == 1:
		return nil, nil
	case r.Verdict == nil:
		return nil, fmt.Errorf(`%s: the row has no "verdict"; give met, unmet or open`, ref)
	}
	verdict, err := scoring.ParseVerdict(*r.Verdict)
	judgement = WithVerdict(judgement, verdict)
	r.setEvidence(&judgement.Citations, &judgement.Searches)
	setIfGiven(&judgement.Searched, r.Searched)
	setIfGiven(&judgement.Fix, r.Fix)
	setIfGiven(&judgement.Note, r.Note)
	setIfGiven(&judgement.Borderline, r.Borderline)
	return oneAction(scoring.SetCheck{Ref: ref, Judgement: judgement}, err)
}

func (r *row) categoryActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	rubric := e.Baseline.Rubric()
	at := slices.IndexFunc(rubric, func(category scoring.Category) bool {
		return r.id == strconv.Itoa(int(category.ID)) ||
			strings.EqualFold(r.id, string(category.ID.Item())) ||
			strings.EqualFold(r.id, category.Name)
	})
	switch {
	case at < 0:
		return nil, fmt.Errorf("unknown category %q; give its number, from 1 to %d, or its full name",
			r.id, len(rubric))
	case r.Drop:
		return oneAction(scoring.SetCategory{ID: rubric[at].ID})
	case r.Verdict == nil || strings.TrimSpace(*r.Verdict) == "":
		return nil, errors.New(`the row has no "verdict"; give addressed, missed, n/a or open`)
	}
	var verdict scoring.Coverage
	setEnum(&verdict, r.Verdict, scoring.Addressed, scoring.Missed, scoring.NotApplicable, "open")
	if verdict == "open" {
		verdict = ""
	}
	judgement := CategoryWithVerdict(e.Categories[rubric[at].ID], verdict)
	r.setEvidence(&judgement.Citations, &judgement.Searches)
	setIfGiven(&judgement.Reason, r.Reason)
	setIfGiven(&judgement.Note, r.Note)
	return oneAction(scoring.SetCategory{ID: rubric[at].ID, Judgement: judgement})
}

func (r *row) additionActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	id := idOrNext(r, e.NextAdditionID)
	if r.Drop {
		return e.DropAddition(id), nil
	}
	addition, exists := e.Addition(id)
	complete := r.Verdict != nil && r.Built != nil && r.Justified != nil
	if !exists && !complete {
		return nil, fmt.Errorf(
			`%s is new, and its row lacks a field; give "text", "verdict", "built", "justified" and "cite"`, id)
	}
	addition.ID = id
	setIfGiven(&addition.Text, r.Text)
	setIfGiven(&addition.Built, r.Built)
	setIfGiven(&addition.Warrant, r.Warrant)
	setEnum(&addition.Verdict, r.Verdict, scoring.ValidNecessary, scoring.ValidDefensive, scoring.Invalid)
	justified := (*string)(r.Justified)
	setEnum(&addition.Justified, justified, scoring.Justified, scoring.PartlyJustified, scoring.Unjustified)
	if r.Cite != nil {
		addition.Citations, addition.Imported = r.citations, false
	}
	var actions []scoring.Action
	if r.Checks != nil {
		checks := slices.Clone(r.Checks)
		for i, check := range checks {
			checks[i].ID = scoring.CheckID(strings.ToUpper(cmp.Or(string(check.ID), "T"+strconv.Itoa(i+1))))
			checks[i].Level = scoring.Level(strings.ToLower(string(cmp.Or(check.Level, scoring.Unit))))
		}
		// A check that was reworded or removed loses its whole judgement.
		for _, old := range addition.Checks {
			if !slices.Contains(checks, old) {
				actions = append(actions, scoring.SetCheck{Ref: id.Requirement().Check(old.ID)})
			}
		}
		addition.Checks = checks
	}
	return append(actions, scoring.SetAddition{Addition: addition}), nil
}

func (r *row) scopeActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	closed := strings.EqualFold(r.id, "closed")
	if closed || strings.EqualFold(r.id, "open") {
		if len(r.given) > 0 {
			return nil, fmt.Errorf("a row that closes or opens the scope list has no %q; remove it", r.given[0])
		}
		return oneAction(scoring.CloseScope{Closed: closed})
	}
	entry := scoring.Trace{ID: idOrNext(r, e.NextTraceID)}
	if r.Drop {
		return oneAction(scoring.DropTrace{ID: entry.ID})
	}
	at := slices.IndexFunc(e.Scope.Entries, func(t scoring.Trace) bool { return t.ID == entry.ID })
	if at >= 0 {
		entry = e.Scope.Entries[at]
	}
	if r.To != nil && *r.To != "" {
		entry.Kind = scoring.Traced
		entry.To = requirementNamed(e, *r.To)
		entry.Imported = false
	}
	setEnum(&entry.Kind, r.Kind, scoring.Traced, scoring.Support, scoring.Rogue, scoring.RuledOut, scoring.Drift)
	if entry.Kind != scoring.Traced {
		if r.To != nil && *r.To != "" {
			return nil, fmt.Errorf(`%s: only traced behaviour has a "to"; drop it, or make the kind "traced"`, entry.ID)
		}
		entry.To = ""
	}
	setIfGiven(&entry.Behaviour, r.Behaviour)
	setIfGiven(&entry.Note, r.Note)
	if r.Cite != nil {
		entry.Citations = r.citations
	}
	return oneAction(scoring.SetTrace{Trace: entry})
}

// requirementNamed finds an AC by its full name, or by its id if only one has it.
func requirementNamed(e *scoring.Evaluation, name string) scoring.Requirement {
	name = strings.TrimSpace(name)
	var matches []scoring.Requirement
	for _, story := range e.Baseline.Stories {
		for _, ac := range story.ACs {
			full := story.ID.Requirement(ac.ID)
			if strings.EqualFold(name, string(full)) || strings.EqualFold(name, string(ac.ID)) {
				matches = append(matches, full)
			}
		}
	}
	if len(matches) == 1 {
		return matches[0]
	}
	return scoring.Requirement(strings.ToUpper(name))
}

func (r *row) testActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	test := scoring.Test{ID: idOrNext(r, e.NextTestID), Count: 1}
	if r.Drop {
		return oneAction(scoring.DropTest{ID: test.ID})
	}
	at := slices.IndexFunc(e.Inventory.Tests, func(t scoring.Test) bool { return t.ID == test.ID })
	if at >= 0 {
		test = e.Inventory.Tests[at]
	} else if r.span == nil {
		return nil, fmt.Errorf(`%s is new, and its row has no "at"; give the test's path:first-last`, test.ID)
	}
	setIfGiven(&test.Name, r.Name)
	setIfGiven(&test.Group, r.Group)
	setIfGiven(&test.Span, r.span)
	setIfGiven(&test.Count, r.Count)
	setEnum(&test.Level, r.Level, scoring.Unit, scoring.E2E, scoring.Outcome)
	setEnum(&test.Tier, r.Tier, scoring.Necessary, scoring.Secondary, scoring.NiceToHave)
	if r.Tier != nil && test.Tier != scoring.NiceToHave {
		test.Worth = ""
	}
	setEnum(&test.Worth, r.Value, scoring.HighWorth, scoring.MedWorth, scoring.LowWorth)
	stories := []scoring.StoryID{""}
	for _, story := range e.Baseline.Stories {
		stories = append(stories, story.ID)
	}
	setEnum(&test.Story, r.Story, stories...)
	if r.Story != nil && !slices.Contains(stories, test.Story) {
		return nil, fmt.Errorf("%s: unknown story %q; name one of the baseline's, such as %s",
			test.ID, test.Story, stories[len(stories)-1])
	}
	return oneAction(scoring.SetTest{Test: test})
}

func (r *row) inventoryActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	action := scoring.TakeInventory{Taken: strings.EqualFold(r.id, "taken"), Older: e.Inventory.Older}
	if !action.Taken && !strings.EqualFold(r.id, "open") {
		return nil, fmt.Errorf("%q is no state of the inventory; use taken or open", r.id)
	}
	if r.Older != nil {
		action.Older = append([]scoring.OlderTests(nil), r.Older...) // An empty list is stored as none.
	}
	return oneAction(action)
}

func (r *row) gateActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	name, err := scoring.ParseGateName(r.id)
	gate := e.Gates[name]
	if r.Drop {
		gate = scoring.Gate{}
	}
	setIfGiven(&gate.Reason, r.Reason)
	setIfGiven(&gate.Note, r.Note)
	setIfGiven(&gate.RouteTo, r.RouteTo)
	return oneAction(scoring.SetGate{Name: name, Gate: gate}, err)
}

func (r *row) findingActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	finding, err := findingNamed(e, r.id)
	switch {
	case err != nil || r.Drop:
		return oneAction(scoring.SetSeverity{Finding: finding}, err)
	case r.Severity == nil:
		return nil, errors.New(`the row has no "severity"; give critical, high, medium or low`)
	}
	severity, err := scoring.ParseSeverity(*r.Severity)
	return oneAction(scoring.SetSeverity{Finding: finding, Severity: severity}, err)
}

// findingNamed resolves the name of a finding: the scope list, a gate, a rubric category or a
// check.
func findingNamed(e *scoring.Evaluation, name string) (scoring.FindingID, error) {
	items := []scoring.Item{scoring.CloseScope{}.Item()}
	for _, gate := range scoring.GateNames() {
		items = append(items, gate.Item())
	}
	for _, category := range e.Baseline.Rubric() {
		items = append(items, category.ID.Item())
	}
	at := slices.IndexFunc(items, func(item scoring.Item) bool { return strings.EqualFold(string(item), name) })
	if at >= 0 {
		return scoring.FindingID(items[at]), nil
	}
	ref, err := e.FindCheck(name)
	if err != nil {
		err = fmt.Errorf("%w; other findings are named like G.lint, E.5 and SCOPE", err)
	}
	return scoring.FindingID(ref), err
}

func (r *row) detailsActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	details := e.Details
	setIfGiven(&details.Judge, r.Details.Judge)
	setIfGiven(&details.Author, r.Details.Author)
	setIfGiven(&details.Pass, r.Details.Pass)
	if r.Details.Derived != nil {
		details.Derived = r.Details.Derived
	}
	return oneAction(scoring.SetDetails{Details: details})
}
