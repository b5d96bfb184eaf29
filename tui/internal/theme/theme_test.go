package theme

import "testing"

func TestThemesRecolourAFrameAndKeepItsEmphasis(t *testing.T) {
	frame := (Bold + Bad).Render("m") + " \x1b[36;1mx"
	for name, want := range map[string]string{
		"":      frame,
		"MONO":  "\x1b[1mm\x1b[0m \x1b[1mx",
		"light": "\x1b[1m\x1b[38;5;160mm\x1b[0m \x1b[38;5;30m\x1b[1mx",
	} {
		theme, err := Named(name)
		if got := theme.Apply(frame); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", name, got, err, want)
		}
	}
	if _, err := Named("sepia"); err == nil {
		t.Error("an unknown theme was accepted")
	}
}
