package spotcheck

import (
	"fmt"
	"math"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// Rounded gives the value and the ends with two places. The ends are rounded outward.
func (i Interval) Rounded() (value, low, high string) {
	v, l, h := i.hundredths()
	return fmt.Sprintf("%.2f", v/100), fmt.Sprintf("%.2f", l/100), fmt.Sprintf("%.2f", h/100)
}

func (i Interval) hundredths() (value, low, high float64) {
	const noise = 1e-6
	value = math.Round(i.Value*100 + noise)
	if i.Low == i.High {
		return value, value, value
	}
	return value, math.Floor(i.Low*100 + noise), math.Abs(math.Ceil(i.High*100 - noise))
}

func (e *Estimate) String() string {
	value, low, high := e.Rounded()
	return fmt.Sprintf("%s (95%% interval %s to %s)", value, low, high)
}

func (e *Errors) String() string {
	value, low, high := e.hundredths()
	return fmt.Sprintf("%d of %d sampled; about %.0f%% of all (95%% interval %.0f%% to %.0f%%)",
		e.Wrong, e.Sampled, value, low, high)
}

// A Line is one labelled statement about a spot check.
type Line struct{ Label, Text string }

// Lines say how the spot check stands, for the screen, the result and the report. The status may be nil.
func (s *Status) Lines() []Line {
	if s == nil {
		return nil
	}
	drawn := fmt.Sprintf("%s of %s's, drawn by lot", text.Count(len(s.Sample), "check"), s.By)
	if s.Estimate == nil {
		drawn += fmt.Sprintf("; %d still to judge blind, and then there is an estimate", s.Open)
		return []Line{{"Sample", drawn}}
	}
	drawn += " and judged blind"
	if s.Chosen > 0 {
		drawn += fmt.Sprintf("; %d more judged by choice, which count as known", s.Chosen)
	}
	lines := []Line{{"Estimate", s.Estimate.String()}, {"Sample", drawn}}
	if errors := s.Estimate.FalseMet; errors != nil {
		lines = append(lines, Line{"False METs", errors.String()})
	}
	if errors := s.Estimate.FalseUnmet; errors != nil {
		lines = append(lines, Line{"False UNMETs", errors.String()})
	}
	if more := s.Estimate.MoreToHalve; more > 0 {
		lines = append(lines, Line{"Narrower", fmt.Sprintf(
			"about %s would halve the interval: review again with --sample %d",
			text.Count(more, "more check"), len(s.Sample)+more)})
	}
	return lines
}
