package judge

import (
	"github.com/specjudge/specjudge/tui/internal/desk"
	"github.com/specjudge/specjudge/tui/internal/gates"
	"github.com/specjudge/specjudge/tui/internal/inventory"
	"github.com/specjudge/specjudge/tui/internal/scope"
)

func harnessTabs(d *desk.Desk) map[int]tab {
	return map[int]tab{5: scope.New(d), 6: inventory.New(d), 7: gates.New(d)}
}
