package mdview

import (
	"strings"
	"testing"
)

func FuzzRender(f *testing.F) {
	f.Add("# A\n\n| a | b |\n| - | - |\n| `c` | \\| |\n")
	f.Add("&#27;]0;title&#7; &#155; [a](b&#7;)\n")
	f.Fuzz(func(t *testing.T, markdown string) {
		_ = Render(t.Context(), markdown, 40, func(rows []string) {
			if drawn := strings.Join(rows, ""); strings.ContainsAny(drawn, "\a\n\r\u009b") || strings.Contains(drawn, "\x1b]") {
				t.Errorf("a terminal would obey %q", drawn)
			}
		})
	})
}
