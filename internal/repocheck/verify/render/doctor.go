package render

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
)

// Diagnosis is what `extension doctor` says of one try.
func Diagnosis(v verify.VerifierResult) string {
	tried := "for " + v.Spec
	if v.Spec == "" {
		tried = "no policy lists it"
	}
	lines := []string{fmt.Sprintf("%s: %s (%s)", v.ID, v.Condition, tried), v.Summary}
	for _, n := range v.Diagnostics {
		lines = append(lines, note(n))
	}
	if v.Fix != "" {
		lines = append(lines, "Fix: "+v.Fix)
	}
	for i, line := range lines {
		lines[i] = text.Line(line)
	}
	return strings.Join(lines, "\n  ")
}
