package contract

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
)

// An Outcome is the verdict on a dimension, or on the whole contract.
type Outcome string

// The outcomes. Open is never saved.
const (
	Open Outcome = ""
	Pass Outcome = "PASS"
	Fail Outcome = "FAIL"
)

// A FindingID is "FIND-" and three or more digits.
type FindingID string

const contractReview = "contract"

// A Verdict is the content of verdict.json.
type Verdict struct {
	SprintNumber int                `json:"sprintNumber"`
	Feature      string             `json:"feature"`
	Dimensions   []DimensionVerdict `json:"dimensions"`
	Overall      Outcome            `json:"overallVerdict"`
	Timestamp    string             `json:"timestamp"`
	Iteration    int                `json:"iteration,omitempty"`
	Context      ReviewContext      `json:"reviewContext"`
}

// A DimensionVerdict has evidence if it passed, and findings if it failed.
type DimensionVerdict struct {
	Name     Dimension   `json:"name"`
	Verdict  Outcome     `json:"verdict"`
	Findings []FindingID `json:"findings"`
	Evidence []Evidence  `json:"evidence,omitempty"`
}

// Evidence is what a PASS rests on.
type Evidence struct {
	Type        string `json:"type"`
	Location    string `json:"location"`
	Description string `json:"description,omitempty"`
}

// A ReviewContext ties a verdict to the text that was reviewed.
type ReviewContext struct {
	Type   string `json:"reviewType"`
	Path   string `json:"contractPath"`
	Digest Digest `json:"contractDigest"`
}

// ReadVerdict reads and validates a verdict.json.
func ReadVerdict(path string) (*Verdict, error) {
	doc, err := jsonfile.Read(path, path)
	if err != nil {
		return nil, err
	}
	return decodeVerdict(doc)
}

func decodeVerdict(doc jsonfile.Value) (*Verdict, error) {
	doc.Only("sprintNumber", "feature", "timestamp", "iteration", "dimensions", "overallVerdict",
		"reviewContext", "convergenceSignals")
	verdict := &Verdict{
		SprintNumber: int(doc.Get("sprintNumber").Int(1, jsonfile.Unbounded)),
		Feature:      doc.Get("feature").AtLeast(2),
		Timestamp:    doc.Get("timestamp").NonEmpty(),
		Iteration:    int(doc.Optional("iteration").Int(1, jsonfile.Unbounded)),
		Dimensions:   jsonfile.List(doc.Get("dimensions"), decodeDimension),
		Overall:      jsonfile.OneOf(doc.Get("overallVerdict"), Pass, Fail),
		Context:      decodeContext(doc.Optional("reviewContext")),
	}
	checkSignals(doc.Optional("convergenceSignals"))
	if err := doc.Err(); err != nil {
		return nil, err
	}
	times, computed := map[Dimension]int{}, Pass
	for _, dimension := range verdict.Dimensions {
		times[dimension.Name]++
		if dimension.Verdict == Fail {
			computed = Fail
		}
	}
	for _, name := range Dimensions() {
		if times[name] != 1 {
			doc.Get("dimensions").Faultf("must hold %s once, not %d times", name, times[name])
		}
	}
	if verdict.Overall != computed {
		doc.Get("overallVerdict").Faultf("is %s, but the dimensions give %s", verdict.Overall, computed)
	}
	if err := doc.Err(); err != nil {
		return nil, err
	}
	return verdict, nil
}

func decodeDimension(v jsonfile.Value) DimensionVerdict {
	v.Only("name", "verdict", "findings", "evidence")
	dimension := DimensionVerdict{
		Name:    jsonfile.OneOf(v.Get("name"), Dimensions()...),
		Verdict: jsonfile.OneOf(v.Get("verdict"), Pass, Fail),
		Findings: jsonfile.List(v.Get("findings"), func(id jsonfile.Value) FindingID {
			return FindingID(id.Matching("an id like FIND-001", isFindingID))
		}),
		Evidence: jsonfile.List(v.Optional("evidence"), decodeEvidence),
	}
	switch {
	case dimension.Verdict == Pass && len(dimension.Findings) > 0:
		v.Faultf("is PASS, but has findings")
	case dimension.Verdict == Pass && len(dimension.Evidence) == 0:
		v.Faultf("is PASS, but has no evidence")
	case dimension.Verdict == Fail && len(dimension.Findings) == 0:
		v.Faultf("is FAIL, but has no finding")
	}
	return dimension
}

func decodeEvidence(v jsonfile.Value) Evidence {
	v.Only("type", "location", "description")
	return Evidence{
		Type:        jsonfile.OneOf(v.Get("type"), "file", "test-output", "coverage", "proof-result"),
		Location:    v.Get("location").NonEmpty(),
		Description: v.Optional("description").Text(),
	}
}

func decodeContext(v jsonfile.Value) ReviewContext {
	v.Only("reviewType", "contractPath", "contractDigest")
	reviewType := jsonfile.OneOf(v.Optional("reviewType"), "spec", contractReview, "implementation", "verification")
	context := ReviewContext{Type: reviewType}
	if context.Type != contractReview {
		context.Path = v.Optional("contractPath").Text()
		context.Digest = Digest(v.Optional("contractDigest").Text())
		return context
	}
	context.Path = v.Get("contractPath").NonEmpty()
	context.Digest = Digest(v.Get("contractDigest").Matching("64 lowercase hex digits", func(s string) bool {
		return len(s) == 64 && strings.Trim(s, "0123456789abcdef") == ""
	}))
	return context
}

// checkSignals validates convergenceSignals, which the format allows and nothing here uses.
func checkSignals(v jsonfile.Value) {
	v.Only("findingCount", "previousFindingCount", "allCriteriaEvaluated",
		"duplicateFindings", "evaluatedCriteria")
	v.Optional("findingCount").Int(0, jsonfile.Unbounded)
	v.Optional("previousFindingCount").Int(0, jsonfile.Unbounded)
	v.Optional("allCriteriaEvaluated").Bool()
	jsonfile.List(v.Optional("duplicateFindings"), jsonfile.Value.Text)
	ids := jsonfile.List(v.Optional("evaluatedCriteria"), func(id jsonfile.Value) string {
		return id.Matching("an id like CRIT-001", isCriterionID)
	})
	if len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) {
		v.Get("evaluatedCriteria").Faultf("must not repeat an id")
	}
}
