package align

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// ListRefs lists the first few checks.
func ListRefs(refs []scoring.CheckRef) string {
	const shown = 8
	var names []string
	for _, ref := range refs[:min(shown, len(refs))] {
		names = append(names, string(ref))
	}
	if len(refs) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(refs)-shown)
	}
	return strings.Join(names, ", ")
}

// CountAndList is "2: S1.AC1.I2, S1.AC3.T1", or "0".
func CountAndList(refs []scoring.CheckRef) string {
	if len(refs) == 0 {
		return "0"
	}
	return fmt.Sprintf("%d: %s", len(refs), ListRefs(refs))
}
