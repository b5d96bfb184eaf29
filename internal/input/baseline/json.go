package baseline

import "github.com/specjudge/specjudge/scoring"

// An Outline is the JSON form that `baseline draft` and `baseline check` share.
type Outline struct {
	// Format is the spec's, or "baseline" if that is not known.
	Format     string         `json:"format"`
	Title      string         `json:"title"`
	Digest     scoring.Digest `json:"digest"`
	OutOfScope []string       `json:"out_of_scope"`
	Categories []string       `json:"categories"`
	Stories    []outlineStory `json:"stories"`
}

type outlineStory struct {
	ID        scoring.StoryID  `json:"id"`
	Title     string           `json:"title"`
	Label     *string          `json:"label"`
	AsWritten *string          `json:"priority_as_written"`
	Priority  scoring.Priority `json:"priority"`
	Assumed   bool             `json:"assumed"`
	ACs       []outlineAC      `json:"acs"`
}

type outlineAC struct {
	ID       scoring.ACID   `json:"id"`
	Label    *string        `json:"label"`
	Text     string         `json:"text"`
	Line     int            `json:"line"`
	SpecLine *int           `json:"spec_line"`
	Waiver   *string        `json:"waiver"`
	Checks   []outlineCheck `json:"checks"`
}

type outlineCheck struct {
	ID       scoring.CheckID `json:"id"`
	Text     string          `json:"text"`
	Level    *scoring.Level  `json:"level"`
	Proposed bool            `json:"proposed"`
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// Outline gives each AC's line in the spec.
func (c Content) Outline() Outline {
	return c.outline(func(ac scoring.Requirement) int { return c.SpecLines[ac] })
}

// Outline gives each AC's line in the baseline.
func (f *File) Outline() Outline {
	return f.outline(func(ac scoring.Requirement) int { return f.Lines[string(ac)] })
}

func (c Content) outline(lineOf func(scoring.Requirement) int) Outline {
	b := c.Baseline
	o := Outline{Format: c.SpecFormat, Title: b.Title, Digest: b.Digest(), Stories: []outlineStory{},
		OutOfScope: append([]string{}, b.OutOfScope...), Categories: append([]string{}, b.Categories...)}
	if o.Format == "" {
		o.Format = "baseline"
	}
	for _, story := range b.Stories {
		written := c.AsWritten[story.ID]
		if written == "" && !story.Assumed {
			written = string(story.Priority)
		}
		s := outlineStory{ID: story.ID, Title: story.Title, Label: orNull(story.Label), AsWritten: orNull(written),
			Priority: story.Priority, Assumed: story.Assumed, ACs: []outlineAC{}}
		for _, ac := range story.ACs {
			name := story.ID.Requirement(ac.ID)
			a := outlineAC{ID: ac.ID, Label: orNull(ac.Label), Text: ac.Text, Line: lineOf(name),
				SpecLine: orNull(c.SpecLines[name]), Waiver: orNull(ac.Waiver), Checks: []outlineCheck{}}
			for _, check := range ac.Checks {
				a.Checks = append(a.Checks, outlineCheck{ID: check.ID, Text: check.Text, Level: orNull(check.Level),
					Proposed: c.Proposed[name.Check(check.ID)]})
			}
			s.ACs = append(s.ACs, a)
		}
		o.Stories = append(o.Stories, s)
	}
	return o
}
