package contract

import (
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

type (
	// A Dimension is one of the five angles from which a contract is reviewed.
	Dimension string
	// A Category is a kind of finding. Each belongs to one dimension.
	Category string
	// A Phase is the step of the workflow that must answer a finding: "2a".
	Phase string
)

// The dimensions.
const (
	SpecFidelity              Dimension = "spec_fidelity"
	EdgeCaseCoverage          Dimension = "edge_case_coverage"
	ImplementationCorrectness Dimension = "implementation_correctness"
	StructuralIntegrity       Dimension = "structural_integrity"
	VerificationReadiness     Dimension = "verification_readiness"
)

// Dimensions lists the five, in order.
func Dimensions() []Dimension {
	return []Dimension{
		SpecFidelity, EdgeCaseCoverage, ImplementationCorrectness, StructuralIntegrity, VerificationReadiness,
	}
}

const missingEdgeCase Category = "missing_edge_case"

var categories = []struct {
	name      Category
	dimension Dimension
	phase     Phase
}{
	{"spec_ambiguity", SpecFidelity, "1a"},
	{"spec_gap", SpecFidelity, "1a"},
	{"requirement_mismatch", SpecFidelity, "2b"},
	{missingEdgeCase, EdgeCaseCoverage, "2a"},
	{"test_coverage", EdgeCaseCoverage, "2a"},
	{"test_quality", EdgeCaseCoverage, "2a"},
	{"implementation_bug", ImplementationCorrectness, "2b"},
	{"error_handling", ImplementationCorrectness, "2b"},
	{"security_surface", ImplementationCorrectness, "2b"},
	{"code_structure", StructuralIntegrity, "2c"},
	{"naming", StructuralIntegrity, "2c"},
	{"duplication", StructuralIntegrity, "2c"},
	{"proof_gap", VerificationReadiness, "5"},
	{"invariant_violation", VerificationReadiness, "5"},
	{"purity_boundary", VerificationReadiness, "1b"},
	{"verification_tool_mismatch", VerificationReadiness, "1b"},
}

// Title is the name for people: "Spec fidelity".
func (d Dimension) Title() string {
	first := min(1, len(d))
	return strings.ToUpper(string(d[:first])) + strings.ReplaceAll(string(d[first:]), "_", " ")
}

// CommonQuestion is what the reviewer asks of the criteria in every dimension.
const CommonQuestion = "Are the criteria concrete, yes-or-no, and true to the spec?"

// Question is what the reviewer also asks of this dimension's criteria.
func (d Dimension) Question() string {
	return map[Dimension]string{
		SpecFidelity:              "Do they cover what the spec asks, and claim nothing else?",
		EdgeCaseCoverage:          "Do they name the limits, bad input and failures to test?",
		ImplementationCorrectness: "Would wrong results, lost errors or a security hole fail them?",
		StructuralIntegrity:       "Would muddled structure, names or duplication fail them?",
		VerificationReadiness:     "Do they name the proofs, invariants and tools to check?",
	}[d]
}

// Categories are those that a finding in this dimension may have.
func (d Dimension) Categories() []Category {
	var names []Category
	for _, category := range categories {
		if category.dimension == d {
			names = append(names, category.name)
		}
	}
	return names
}

// Route is the phase that a finding goes to, and empty for an unknown category.
func (c Category) Route(severity scoring.Severity) Phase {
	if c == missingEdgeCase && severity == scoring.Critical {
		return "1a"
	}
	for _, category := range categories {
		if category.name == c {
			return category.phase
		}
	}
	return ""
}
