package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Part is one of the things that are judged beside the checks.
type Part string

// The parts.
const (
	Rubric Part = "rubric"
	Ledger Part = "ledger"
	Scope  Part = "scope"
	Tests  Part = "tests"
	Gates  Part = "gates"
)

// A Claim is one thing that the other judge says beside the checks.
type Claim struct {
	Part Part
	Item scoring.Item
	// About is what is judged, Verdict the other's word on it, and Reason their account.
	About, Verdict, Reason string
	Citations              []scoring.Citation
	// IsEntry is set on an entry of the ledger or the scope list, which the evaluation lacks until it is confirmed.
	IsEntry bool
	// Confirm makes the claim the reviewer's own.
	Confirm []scoring.Action
}

// Unconfirmed lists the claims beside the checks on which the reviewer has no word of their own yet.
func Unconfirmed(e *scoring.Evaluation) []Claim {
	if !Is(e) {
		return nil // In a later round they would be claims about other code.
	}
	claimed := e.SideClaims()
	return slices.Concat(
		categoryClaims(e, claimed), ledgerClaims(e, claimed), scopeClaims(e, claimed),
		inventoryClaims(e, claimed.Inventory), gateClaims(e, claimed))
}

// TookAsWritten reports whether a review holds a report's rubric or gates as its own, unconfirmed.
// Reviews in version 1 of the format began that way.
func TookAsWritten(e *scoring.Evaluation) bool {
	if !Is(e) || e.Origin.Import.Claims != nil {
		return false
	}
	for _, category := range e.Categories {
		if category.Imported {
			return true
		}
	}
	return slices.ContainsFunc(scoring.GateNames(), func(name scoring.GateName) bool {
		return e.Gates[name].Claimed != "" && e.Gates[name].Run == nil
	})
}

// Summary counts claims by part: "rubric 10, gates 4".
func Summary(claims []Claim) string {
	counts := map[Part]int{}
	for _, claim := range claims {
		counts[claim.Part]++
	}
	var parts []string
	for _, part := range []Part{Rubric, Ledger, Scope, Tests, Gates} {
		if counts[part] > 0 {
			parts = append(parts, fmt.Sprint(part, " ", counts[part]))
		}
	}
	return strings.Join(parts, ", ")
}

func categoryClaims(e *scoring.Evaluation, claimed scoring.SideClaims) (claims []Claim) {
	for _, category := range e.Baseline.Rubric() {
		j := claimed.Categories[category.ID]
		if j.Verdict == "" && j.Reason == "" || e.Categories[category.ID].Verdict != "" {
			continue
		}
		claims = append(claims, Claim{
			Part: Rubric, Item: category.ID.Item(), About: category.Name, Verdict: cmp.Or(string(j.Verdict), "open"),
			Reason: strings.TrimSpace(j.Reason + " " + j.Note), Citations: j.Citations,
			Confirm: []scoring.Action{scoring.SetCategory{ID: category.ID, Judgement: j}},
		})
	}
	return claims
}

func ledgerClaims(e *scoring.Evaluation, claimed scoring.SideClaims) (claims []Claim) {
	for _, addition := range claimed.Ledger {
		if _, entered := e.Addition(addition.ID); entered {
			continue
		}
		built, justified := "deferred", cmp.Or(addition.Justified, "not said")
		if addition.Built {
			built = "built"
		}
		claims = append(claims, Claim{
			Part: Ledger, IsEntry: true, Item: scoring.Item(addition.ID), About: addition.Text,
			Verdict: fmt.Sprintf("%s, %s, justified: %s", addition.Verdict, built, justified),
			Reason:  addition.Warrant, Citations: addition.Citations,
			Confirm: []scoring.Action{scoring.SetAddition{Addition: addition}},
		})
	}
	return claims
}

// scopeClaims has each entry, and then the word that the list is complete. Closing the list settles them all.
func scopeClaims(e *scoring.Evaluation, claimed scoring.SideClaims) (claims []Claim) {
	if e.Scope.Closed {
		return nil
	}
	var all []scoring.Action
	for _, trace := range claimed.Scope.Entries {
		if slices.ContainsFunc(e.Scope.Entries, func(own scoring.Trace) bool { return own.ID == trace.ID }) {
			continue
		}
		all = append(all, scoring.SetTrace{Trace: trace})
		claims = append(claims, Claim{
			Part: Scope, IsEntry: true, Item: scoring.Item(trace.ID), About: trace.Behaviour,
			Verdict: strings.TrimSpace(fmt.Sprint(trace.Kind, " ", trace.To)), Reason: trace.Note,
			Citations: trace.Citations, Confirm: []scoring.Action{scoring.SetTrace{Trace: trace}},
		})
	}
	if closing := (scoring.CloseScope{Closed: true}); claimed.Scope.Closed {
		claims = append(claims, Claim{
			Part: Scope, Item: closing.Item(), About: "The scope list, with all its entries", Verdict: "complete",
			Confirm: append(all, closing),
		})
	}
	return claims
}

// inventoryClaims has the whole inventory as one claim, since a report gives only counts for most of it.
func inventoryClaims(e *scoring.Evaluation, claimed scoring.Inventory) []Claim {
	if len(claimed.Tests) == 0 || slices.ContainsFunc(e.Inventory.Tests, hasTier) {
		return nil
	}
	taking := scoring.TakeInventory{Taken: claimed.Taken, Older: claimed.Older}
	actions := []scoring.Action{taking}
	for _, test := range e.Inventory.Tests {
		actions = append(actions, scoring.DropTest{ID: test.ID})
	}
	counts := map[scoring.Tier]int{}
	inR := 0
	for _, test := range claimed.Tests {
		actions = append(actions, scoring.SetTest{Test: test})
		counts[test.Tier] += test.Count
		if test.Worth != "" {
			inR += test.Count
		}
	}
	verdict := fmt.Sprintf("%d Necessary, %d Secondary, %d Nice-to-have; %s in R",
		counts[scoring.Necessary], counts[scoring.Secondary], counts[scoring.NiceToHave], text.Count(inR, "test"))
	return []Claim{{Part: Tests, Item: taking.Item(), About: "The added tests", Verdict: verdict, Confirm: actions}}
}

// gateClaims are confirmed as the other's word, never as a run of the reviewer's.
func gateClaims(e *scoring.Evaluation, claimed scoring.SideClaims) (claims []Claim) {
	for _, name := range scoring.GateNames() {
		gate := claimed.Gates[name]
		if gate.State() == scoring.GateOpen || e.Gates[name].State() != scoring.GateOpen {
			continue
		}
		account := []string{gate.WhyNotRun(), gate.Note}
		if gate.Run != nil {
			account = append(account, e.Origin.Import.By+" ran "+gate.Run.Command)
		}
		reason := strings.Join(slices.DeleteFunc(account, func(s string) bool { return s == "" }), "; ")
		confirmed := scoring.Gate{Claimed: gate.State(), Note: reason}
		claims = append(claims, Claim{
			Part: Gates, Item: name.Item(), About: "The " + string(name) + " gate", Verdict: string(gate.State()),
			Reason: reason, Confirm: []scoring.Action{scoring.SetGate{Name: name, Gate: confirmed}},
		})
	}
	return claims
}
