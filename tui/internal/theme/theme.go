package theme

import (
	"fmt"
	"strings"
)

// A Theme recolours frames. The zero value is the terminal's own palette.
type Theme struct {
	// palette maps the SGR codes of the sixteen colours to their replacements.
	// A colour that it lacks is dropped.
	palette map[string]string
}

// Named finds a theme: "terminal" (or ""), "dark", "light" or "mono".
func Named(name string) (Theme, error) {
	switch strings.ToLower(name) {
	case "", "terminal":
		return Theme{}, nil
	case "dark":
		return extended(203, 114, 221, 111, 176, 80), nil
	case "light":
		return extended(160, 28, 130, 26, 91, 30), nil
	case "mono":
		return Theme{palette: map[string]string{}}, nil
	default:
		return Theme{}, fmt.Errorf("theme: there is none named %q; use terminal, dark, light or mono", name)
	}
}

// extended makes a theme from the 256-colour numbers of its red, green, yellow, blue, magenta and
// cyan.
func extended(colours ...int) Theme {
	palette := map[string]string{}
	for i, number := range colours {
		palette[fmt.Sprint(31+i)] = fmt.Sprint("38;5;", number)
	}
	return Theme{palette: palette}
}

// Apply recolours a frame that was drawn in the terminal's sixteen colours.
func (t Theme) Apply(frame string) string {
	if t.palette == nil {
		return frame
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(frame, "\x1b[")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		var codes string
		codes, frame, _ = strings.Cut(after, "m")
		t.writeCodes(&out, codes)
	}
}

func (t Theme) writeCodes(out *strings.Builder, codes string) {
	for code := range strings.SplitSeq(codes, ";") {
		isColour := len(code) == 2 && strings.ContainsAny(code[:1], "349")
		if isColour {
			code = t.palette[code]
			if code == "" {
				continue
			}
		}
		out.WriteString("\x1b[" + code + "m")
	}
}
