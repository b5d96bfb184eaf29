package verify

import (
	"context"
	"slices"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// Doctor tries a verifier as `spec verify NAME` would, for each spec whose
// policy lists it. If none does, it tries it once with no spec: then any
// readable answer is healthy. Only Dir, Version and OnRun of the options count.
func Doctor(ctx context.Context, options Options, id string) ([]VerifierResult, error) {
	options = Options{Dir: options.Dir, Select: All, Version: options.Version, OnRun: options.OnRun}
	s, err := openSession(ctx, options)
	if err != nil {
		return nil, err
	}
	var results []VerifierResult
	for _, spec := range s.specs {
		for _, use := range spec.Policy.Verifiers {
			if use.ID == id {
				results = append(results, s.runVerifier(ctx, spec.Name, s.Changes, use))
			}
		}
	}
	if len(results) == 0 {
		probe := VerifierResult{ID: id, Summary: "it is built in"}
		if id != builtinID {
			probe = s.runVerifier(ctx, "", nil, sidecar.VerifierUse{ID: id})
		}
		if probe.Status != VerifierError {
			probe.Condition, probe.Fix = Healthy, ""
		}
		results = append(results, probe)
	}
	// A verifier that cannot run says the same for every spec.
	return slices.CompactFunc(results, func(a, b VerifierResult) bool {
		return a.Status == VerifierError && a.Summary == b.Summary
	}), ctx.Err()
}
