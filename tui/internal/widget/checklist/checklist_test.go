package checklist

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/tui/internal/ui"
)

func TestALongTextLeavesRoomForItsFirstDetail(t *testing.T) {
	row := Row{Text: strings.Repeat("word ", 100), Details: []Detail{{Text: "MET before"}, {Text: "a.go:3"}}}
	rows := new(List).Draw(ui.Size{Width: 40, Height: 4}, 1, 0, func(int) Row { return row })
	if len(rows) != 4 || !strings.Contains(ansi.Strip(rows[3]), "MET before") {
		t.Errorf("got %q", rows)
	}
}
