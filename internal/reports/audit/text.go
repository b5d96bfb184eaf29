package audit

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// Lines is the result as a compiler would print it: a line for each finding,
// then one with the scores. They are safe for a terminal.
func (r *Result) Lines() []string {
	name := text.Name(r.Report)
	lines := make([]string, 0, len(r.Findings)+1)
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %s [%s]", name, f.Line, f.Severity, text.Line(f.Message), f.Code))
	}
	counts := text.Count(r.Count(Error), "error") + ", " + text.Count(r.Count(Warning), "warning")
	return append(lines, fmt.Sprintf("%s: %s; %s", name, r.scores(), counts))
}

func (r *Result) scores() string {
	parts := []string{"no Final"}
	switch {
	case r.Final.Known():
		parts[0] = fmt.Sprintf("Final %s %s (%s)", r.Final, r.Final.Band(), r.Final.Exact())
	case r.Range.Low.Known():
		parts[0] = fmt.Sprintf("no Final, range %s to %s", r.Range.Low, r.Range.High)
	}
	if r.Adjusted.Known() {
		parts = append(parts, "adjusted "+r.Adjusted.String())
	}
	switch {
	case r.Stated != nil && r.Final.Known():
		parts = append(parts, "stated "+*r.Stated)
	case r.Stated != nil:
		parts = append(parts, "stated "+*r.Stated+" (unverified)")
	}
	if r.Strict.Known() && r.Strict.Compare(r.Final) != 0 {
		parts = append(parts, "strict "+r.Strict.String())
	}
	return strings.Join(parts, ", ")
}
