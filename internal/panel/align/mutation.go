package align

import "github.com/specjudge/specjudge/scoring"

// MutationSummary says what the member's cited test did on broken code. It is empty if that was not tried, or is stale.
func (m *Member) MutationSummary(ref scoring.CheckRef) string {
	mutation, isCurrent := m.Evaluation.CurrentMutation(m.LocalRef(ref))
	if !isCurrent {
		return ""
	}
	return mutation.Summary()
}
