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

func one(action scoring.Action, faults ...error) ([]scoring.Action, error) {
	return []scoring.Action{action}, cmp.Or(faults...)
}

func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// spelled gives a word the spelling of the value that it names in any letter
// case. Any other word is left for the action to refuse, with the choices.
func spelled[T ~string](field *T, given *string, values ...T) {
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

// idOr is the row's id in upper case, or the next free one for "new".
func idOr[ID ~string](r *row, next func() ID) ID {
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
		return one(scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Claim: judgement.Claim}})
	case r.Verdict == nil:
		return nil, fmt.Errorf(`%s: the row has no "verdict"; give met, unmet or open`, ref)
	}
	verdict, err := scoring.ParseVerdict(*r.Verdict)
	// A near miss is no proof, and what was taken for proof is no near miss.
	// An open check's citations would be the evidence of its next MET on screen.
	switch was := judgement.Verdict; {
	case verdict == scoring.Met && was != scoring.Met:
		judgement.Citations, judgement.Fix = nil, ""
	case verdict == scoring.Unmet && was == scoring.Met, verdict == scoring.Open && was != scoring.Open && judgement.Claim == nil:
		judgement.Citations = nil
	}
	judgement.Verdict, judgement.Carried = verdict, false
	r.setEvidence(&judgement.Citations, &judgement.Searches)
	set(&judgement.Searched, r.Searched)
	set(&judgement.Fix, r.Fix)
	set(&judgement.Note, r.Note)
	set(&judgement.Borderline, r.Borderline)
	return one(scoring.SetCheck{Ref: ref, Judgement: judgement}, err)
}

func (r *row) categoryActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	rubric := e.Baseline.Rubric()
	at := slices.IndexFunc(rubric, func(category scoring.Category) bool {
		return r.id == strconv.Itoa(int(category.ID)) || strings.EqualFold(r.id, string(category.ID.Item())) || strings.EqualFold(r.id, category.Name)
	})
	switch {
	case at < 0:
		return nil, fmt.Errorf("unknown category %q; give its number, from 1 to %d, or its full name", r.id, len(rubric))
	case r.Drop:
		return one(scoring.SetCategory{ID: rubric[at].ID})
	case r.Verdict == nil || strings.TrimSpace(*r.Verdict) == "":
		return nil, errors.New(`the row has no "verdict"; give addressed, missed, n/a or open`)
	}
	judgement := e.Categories[rubric[at].ID]
	was := judgement.Verdict
	spelled(&judgement.Verdict, r.Verdict, scoring.Addressed, scoring.Missed, scoring.NotApplicable, "open")
	switch judgement.Verdict {
	case "open":
		judgement.Verdict, judgement.Citations = "", nil
	case was:
	default:
		judgement.Citations, judgement.Reason = nil, ""
	}
	judgement.Imported = false
	r.setEvidence(&judgement.Citations, &judgement.Searches)
	set(&judgement.Reason, r.Reason)
	set(&judgement.Note, r.Note)
	return one(scoring.SetCategory{ID: rubric[at].ID, Judgement: judgement})
}

func (r *row) additionActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	id := idOr(r, e.NextAdditionID)
	if r.Drop {
		return e.DropAddition(id), nil
	}
	addition, exists := e.Addition(id)
	if !exists && (r.Verdict == nil || r.Built == nil || r.Justified == nil) {
		return nil, fmt.Errorf(`%s is new, and its row lacks a field; give "text", "verdict", "built", "justified" and "cite"`, id)
	}
	addition.ID = id
	set(&addition.Text, r.Text)
	set(&addition.Built, r.Built)
	set(&addition.Warrant, r.Warrant)
	spelled(&addition.Verdict, r.Verdict, scoring.ValidNecessary, scoring.ValidDefensive, scoring.Invalid)
	spelled(&addition.Justified, (*string)(r.Justified), scoring.Justified, scoring.PartlyJustified, scoring.Unjustified)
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
		// A verdict on one wording is no verdict on another.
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
	if closed := strings.EqualFold(r.id, "closed"); closed || strings.EqualFold(r.id, "open") {
		if len(r.given) > 0 {
			return nil, fmt.Errorf("a row that closes or opens the scope list has no %q; remove it", r.given[0])
		}
		return one(scoring.CloseScope{Closed: closed})
	}
	entry := scoring.Trace{ID: idOr(r, e.NextTraceID)}
	if r.Drop {
		return one(scoring.DropTrace{ID: entry.ID})
	}
	if at := slices.IndexFunc(e.Scope.Entries, func(t scoring.Trace) bool { return t.ID == entry.ID }); at >= 0 {
		entry = e.Scope.Entries[at]
	}
	if r.To != nil && *r.To != "" {
		entry.Kind, entry.To, entry.Imported = scoring.Traced, requirementNamed(e, *r.To), false
	}
	spelled(&entry.Kind, r.Kind, scoring.Traced, scoring.Support, scoring.Rogue, scoring.RuledOut, scoring.Drift)
	if entry.Kind != scoring.Traced {
		if r.To != nil && *r.To != "" {
			return nil, fmt.Errorf(`%s: only traced behaviour has a "to"; drop it, or make the kind "traced"`, entry.ID)
		}
		entry.To = ""
	}
	set(&entry.Behaviour, r.Behaviour)
	set(&entry.Note, r.Note)
	if r.Cite != nil {
		entry.Citations = r.citations
	}
	return one(scoring.SetTrace{Trace: entry})
}

// requirementNamed finds an AC by its full name, or by its id if only one has it.
func requirementNamed(e *scoring.Evaluation, name string) scoring.Requirement {
	name = strings.TrimSpace(name)
	var matches []scoring.Requirement
	for _, story := range e.Baseline.Stories {
		for _, ac := range story.ACs {
			if full := story.ID.Requirement(ac.ID); strings.EqualFold(name, string(full)) || strings.EqualFold(name, string(ac.ID)) {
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
	test := scoring.Test{ID: idOr(r, e.NextTestID), Count: 1}
	if r.Drop {
		return one(scoring.DropTest{ID: test.ID})
	}
	if at := slices.IndexFunc(e.Inventory.Tests, func(t scoring.Test) bool { return t.ID == test.ID }); at >= 0 {
		test = e.Inventory.Tests[at]
	} else if r.span == nil {
		return nil, fmt.Errorf(`%s is new, and its row has no "at"; give the test's path:first-last`, test.ID)
	}
	set(&test.Name, r.Name)
	set(&test.Group, r.Group)
	set(&test.Span, r.span)
	set(&test.Count, r.Count)
	spelled(&test.Level, r.Level, scoring.Unit, scoring.E2E, scoring.Outcome)
	spelled(&test.Tier, r.Tier, scoring.Necessary, scoring.Secondary, scoring.NiceToHave)
	if r.Tier != nil && test.Tier != scoring.NiceToHave {
		test.Worth = ""
	}
	spelled(&test.Worth, r.Value, scoring.HighWorth, scoring.MedWorth, scoring.LowWorth)
	stories := []scoring.StoryID{""}
	for _, story := range e.Baseline.Stories {
		stories = append(stories, story.ID)
	}
	if spelled(&test.Story, r.Story, stories...); r.Story != nil && !slices.Contains(stories, test.Story) {
		return nil, fmt.Errorf("%s: unknown story %q; name one of the baseline's, such as %s", test.ID, test.Story, stories[len(stories)-1])
	}
	return one(scoring.SetTest{Test: test})
}

func (r *row) inventoryActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	action := scoring.TakeInventory{Taken: strings.EqualFold(r.id, "taken"), Older: e.Inventory.Older}
	if !action.Taken && !strings.EqualFold(r.id, "open") {
		return nil, fmt.Errorf("%q is no state of the inventory; use taken or open", r.id)
	}
	if r.Older != nil {
		action.Older = append([]scoring.OlderTests(nil), r.Older...) // An empty list is stored as none.
	}
	return one(action)
}

func (r *row) gateActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	name, err := scoring.ParseGateName(r.id)
	gate := e.Gates[name]
	if r.Drop {
		gate = scoring.Gate{}
	}
	set(&gate.Reason, r.Reason)
	set(&gate.Note, r.Note)
	set(&gate.RouteTo, r.RouteTo)
	return one(scoring.SetGate{Name: name, Gate: gate}, err)
}

func (r *row) findingActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	finding, err := findingNamed(e, r.id)
	switch {
	case err != nil || r.Drop:
		return one(scoring.SetSeverity{Finding: finding}, err)
	case r.Severity == nil:
		return nil, errors.New(`the row has no "severity"; give critical, high, medium or low`)
	}
	severity, err := scoring.ParseSeverity(*r.Severity)
	return one(scoring.SetSeverity{Finding: finding, Severity: severity}, err)
}

func findingNamed(e *scoring.Evaluation, name string) (scoring.FindingID, error) {
	items := []scoring.Item{scoring.CloseScope{}.Item()}
	for _, gate := range scoring.GateNames() {
		items = append(items, gate.Item())
	}
	for _, category := range e.Baseline.Rubric() {
		items = append(items, category.ID.Item())
	}
	if at := slices.IndexFunc(items, func(item scoring.Item) bool { return strings.EqualFold(string(item), name) }); at >= 0 {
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
	set(&details.Judge, r.Details.Judge)
	set(&details.Author, r.Details.Author)
	set(&details.Pass, r.Details.Pass)
	if r.Details.Derived != nil {
		details.Derived = r.Details.Derived
	}
	return one(scoring.SetDetails{Details: details})
}
