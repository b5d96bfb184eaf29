package sidecar

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
)

type (
	// A RuleID is "SBV" and three digits.
	RuleID string
	// A Severity says how serious a diagnostic is.
	Severity string
	// A Mode says how strict a policy is. It changes only the severity of SBV005.
	Mode string
)

// The severities, gravest first, and the modes.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"

	Advisory Mode = "advisory"
	Strict   Mode = "strict"
)

// Rank is higher for a graver severity, and 0 for none.
func (s Severity) Rank() int {
	switch s {
	case Error:
		return 3
	case Warning:
		return 2
	case Info:
		return 1
	default:
		return 0
	}
}

// A Policy tunes the rules for one spec.
type Policy struct {
	// Path is empty when there is no file.
	Path string
	// Fault is why the file was dropped for the defaults.
	Fault     error
	FaultCode string

	Mode                                         Mode
	ImpactAreas, Protected                       []Glob
	RequiredCommands                             []string
	RequireEvidence, RequireLinks, RequireTested bool
	Rules                                        map[RuleID]Override
	Verifiers                                    []VerifierUse
}

// An Override turns a rule off or changes its severity. The zero value does neither.
type Override struct {
	Disabled bool
	Severity Severity
}

// A VerifierUse is a policy's call for an extension verifier.
type VerifierUse struct {
	ID            string
	Required      bool
	Configuration map[string]any
}

// PolicyPath is where a spec's own policy is, if it has one.
func PolicyPath(spec string) string { return ".specbridge/policies/" + spec + ".json" }

// ReadPolicy gives the defaults for a missing or invalid file. An empty spec
// accepts any specName.
func (w Workspace) ReadPolicy(path, spec string) Policy {
	code := "POLICY_INVALID_JSON"
	policy, err := readJSON(w, path, func(doc jsonfile.Value) Policy {
		code = "POLICY_INVALID_SHAPE"
		policy := decodePolicy(doc)
		name := doc.Get("specName").NonEmpty()
		if spec != "" && name != spec && doc.Err() == nil {
			code = "POLICY_NAME_MISMATCH"
			doc.Get("specName").Faultf("must be %q, not %q", spec, name)
		}
		return policy
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Policy{Mode: Advisory}
	case err != nil:
		return Policy{Mode: Advisory, Path: path, Fault: err, FaultCode: code}
	}
	policy.Path = path
	return policy
}

func decodePolicy(doc jsonfile.Value) Policy {
	checkVersion(doc.Optional("schemaVersion"), "1")
	policy := Policy{
		Mode:             cmp.Or(jsonfile.OneOf(doc.Optional("mode"), Advisory, Strict), Advisory),
		ImpactAreas:      jsonfile.List(doc.Optional("impactAreas"), decodeGlob),
		Protected:        jsonfile.List(doc.Optional("protectedPaths"), decodeGlob),
		RequiredCommands: jsonfile.List(doc.Optional("requiredVerificationCommands"), jsonfile.Value.NonEmpty),
		RequireEvidence:  doc.Optional("requireVerifiedTaskEvidence").Bool(),
		RequireLinks:     doc.Optional("requireRequirementTaskLinks").Bool(),
		RequireTested:    doc.Optional("requireTestEvidence").Bool(),
		Rules:            map[RuleID]Override{},
		Verifiers: jsonfile.List(doc.Optional("extensionVerifiers"), func(v jsonfile.Value) VerifierUse {
			id := v.Get("extension").Matching("1 to 64 characters", func(s string) bool {
				return s != "" && utf8.RuneCountInString(s) <= 64
			})
			return VerifierUse{id, v.Optional("required").Bool(), v.Optional("configuration").Object()}
		}),
	}
	rules := doc.Optional("rules")
	for _, id := range rules.Keys() {
		rule := rules.Get(id)
		if digits, ok := strings.CutPrefix(id, "SBV"); !ok || len(digits) != 3 || !isDigits(digits) {
			rule.Faultf("must be named SBV and three digits")
		}
		policy.Rules[RuleID(id)] = Override{
			Disabled: !rule.Optional("enabled").TrueByDefault(),
			Severity: jsonfile.OneOf(rule.Optional("severity"), Error, Warning, Info),
		}
	}
	return policy
}
