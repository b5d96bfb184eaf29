package judge

import (
	"github.com/specjudge/specjudge/tui/internal/checks"
	"github.com/specjudge/specjudge/tui/internal/desk"
	"github.com/specjudge/specjudge/tui/internal/scope"
)

func harnessTabs(d *desk.Desk) map[int]tab {
	return map[int]tab{5: scope.New(d), 6: checks.NewTests(d)}
}
