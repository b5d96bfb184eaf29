package gates

import (
	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// AskApproval shows a plan's commands, and calls approved if the judge lets them run.
func AskApproval(host ui.Host, plan *gates.Plan, approved func()) {
	host.OpenDialog(&approval{host: host, preamble: preamble(plan), commands: plan.Commands, approved: approved})
}
