package ui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestWidthAgreesWithTheLibrary(t *testing.T) {
	pieces := append(strings.Split(symbols, ""), "a", " ", "m", "1", "\x1b[1;36m", "\x1b[m", "\x1b[", "\x1b[2J", "日", "é", "\u0301", "🙂", "\ufe0f", "\t", "\xff")
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		row := ""
		for range random.IntN(6) {
			row += pieces[random.IntN(len(pieces))]
		}
		if got, want := Width(row), ansi.StringWidth(row); got != want {
			t.Fatalf("Width(%q) = %d, want %d", row, got, want)
		}
	}
}

func TestBreakKeepsAPathWhole(t *testing.T) {
	got := WrapStyled("Report written: evaluations/P0-reserve-a-tool.md", 40)
	if want := []string{"Report written:", "evaluations/P0-reserve-a-tool.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
