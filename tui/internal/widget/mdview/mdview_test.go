package mdview

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/tui/internal/ui"
)

func render(t *testing.T, markdown string, width int) string {
	t.Helper()
	var all []string
	if err := Render(t.Context(), markdown, width, func(rows []string) { all = append(all, rows...) }); err != nil {
		t.Fatal(err)
	}
	for _, row := range all {
		if ui.Width(row) > width {
			t.Errorf("too wide: %q", row)
		}
	}
	return strings.Join(all, "\n")
}

func TestAWideTableKeepsItsCitationsWhole(t *testing.T) {
	table := "| AC | Check | Verdict | Evidence |\n| --- | --- | --- | --- |\n| AC1 | I1. Returns a Vec\\<T> of all the open items | MET | `internal/orders/service.go:120-133` one<br>two |\n"
	got := ansi.Strip(render(t, table, 50))
	for _, want := range []string{"Vec<T>", "internal/orders/service.go:120-133 one\n  two"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

func TestTextWithNoSpacesIsWrapped(t *testing.T) {
	if got := render(t, strings.Repeat("長", 100), 40); strings.Count(got, "長") != 100 {
		t.Errorf("text was lost:\n%s", got)
	}
}

func TestEscapesInTheTextAreShown(t *testing.T) {
	got := render(t, "a &#27;]0;x&#7; b &#27;[8m c \x1b[2J", 60)
	if plain := ansi.Strip(got); !strings.Contains(plain, "␛]0;x␇ b ␛[8m c ␛[2J") {
		t.Errorf("got %q", got)
	}
}
