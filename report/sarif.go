package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// These are the parts of SARIF 2.1.0 that the report uses.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID          string    `json:"id"`
		Description sarifText `json:"shortDescription"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
				EndLine   int `json:"endLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

var (
	unmetImplementation = sarifRule{"unmet-implementation", sarifText{"The code does not do what a criterion asks"}}
	unmetTest           = sarifRule{"unmet-test", sarifText{"No test asserts what a criterion asks"}}
	redGate             = sarifRule{"red-gate", sarifText{"The build, the linter or the tests fail"}}
	otherGap            = sarifRule{"other-gap", sarifText{"A gap in the derived spec, the scope or the harness"}}
)

// SARIF writes a result for each gap, at its near miss or else at its line of the spec.
func SARIF(e *scoring.Evaluation, options Options) ([]byte, error) {
	d := newDocument(e, options)
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver.Name = "specjudge"
	run.Tool.Driver.Rules = []sarifRule{unmetImplementation, unmetTest, redGate, otherGap}
	for _, group := range d.Gaps {
		for _, gap := range group.Items {
			run.Results = append(run.Results, d.sarifResult(gap))
		}
	}
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	return indentedJSON(sarifLog{Schema: schema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func (d *document) sarifResult(gap gapItem) sarifResult {
	rule, level := otherGap, "warning"
	switch {
	case gap.gate != "":
		rule = redGate
	case gap.Check != "" && gap.Check.ID().IsTest():
		rule = unmetTest
	case gap.Check != "":
		rule = unmetImplementation
	}
	if gap.gate != "" || gap.Gain.Known() {
		level = "error"
	}
	name := cmp.Or(string(gap.Check), gap.Name.Plain())
	message := text.Line(fmt.Sprintf("%s: %s. Fix: %s", name, gap.Problem.Plain(), gap.Fix.Plain()))
	// In a SARIF message, brackets make a link and braces a placeholder.
	escaper := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	result := sarifResult{
		RuleID: rule.ID, Level: level, Message: sarifText{escaper.Replace(message)},
		Fingerprints: map[string]string{"gap/v1": name + " " + gap.Problem.Plain()},
	}
	if place := d.placeInHead(gap); place.Path != "" {
		var location sarifLocation
		// A colon in the first part of a relative URI would make it a scheme.
		location.Physical.Artifact.URI = strings.ReplaceAll(escapePath(place.Path), ":", "%3A")
		location.Physical.Region.StartLine, location.Physical.Region.EndLine = place.First, place.Last
		result.Locations = []sarifLocation{location}
	}
	return result
}
