package judge

import "github.com/specjudge/specjudge/tui/internal/desk"

func openingTabs(*desk.Desk) map[int]tab { return nil }
