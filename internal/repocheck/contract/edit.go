package contract

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/scoring"
)

// Set replaces the judgement of a dimension. If any part of it is invalid, it
// changes nothing. Every other change to a review goes through it.
func (r *Review) Set(d Dimension, j Judgement) error {
	if !slices.Contains(Dimensions(), d) {
		return fmt.Errorf("%q is no dimension; use one of %q", d, Dimensions())
	}
	for _, passage := range j.Passages {
		if _, err := r.Quote(passage.Span); err != nil {
			return err
		}
	}
	j = j.clone()
	for i, finding := range j.Findings {
		normalized, err := r.normalizeFinding(d, finding)
		if err != nil {
			return err
		}
		j.Findings[i] = normalized
	}
	r.judgements[d] = j
	return nil
}

// normalizeFinding validates a finding, and returns it as it will be saved.
func (r *Review) normalizeFinding(d Dimension, finding Finding) (Finding, error) {
	if !slices.Contains(d.Categories(), finding.Category) {
		return finding, fmt.Errorf("%q is no category of %s; use one of %q", finding.Category, d, d.Categories())
	}
	severity, err := scoring.ParseSeverity(string(finding.Severity))
	if err != nil {
		return finding, err
	}
	finding.Severity = severity
	finding.Description = strings.TrimSpace(finding.Description)
	if utf8.RuneCountInString(finding.Description) < MinDescription {
		return finding, fmt.Errorf("describe the finding in %d characters or more", MinDescription)
	}
	_, err = r.Quote(finding.Span)
	return finding, err
}

// update applies a change to a copy of a dimension's judgement, and keeps it if it is valid.
func (r *Review) update(d Dimension, change func(*Judgement)) error {
	j := r.Judgement(d)
	change(&j)
	return r.Set(d, j)
}

// Cite adds a passage to a dimension, unless it has that passage already.
func (r *Review) Cite(d Dimension, passage Passage) error {
	return r.update(d, func(j *Judgement) {
		if !slices.Contains(j.Passages, passage) {
			j.Passages = append(j.Passages, passage)
		}
	})
}

// SetNote replaces the note on a dimension's passage at index i.
func (r *Review) SetNote(d Dimension, i int, note string) error {
	return r.update(d, func(j *Judgement) { j.Passages[i].Note = note })
}

// DropPassage removes a dimension's passage at index i.
func (r *Review) DropPassage(d Dimension, i int) error {
	return r.update(d, func(j *Judgement) { j.Passages = slices.Delete(j.Passages, i, i+1) })
}

// AddFinding files a finding, which fails the dimension.
func (r *Review) AddFinding(d Dimension, finding Finding) error {
	return r.update(d, func(j *Judgement) { j.Findings = append(j.Findings, finding) })
}

// ReplaceFinding replaces a dimension's finding at index i.
func (r *Review) ReplaceFinding(d Dimension, i int, finding Finding) error {
	return r.update(d, func(j *Judgement) { j.Findings[i] = finding })
}

// DropFinding removes a dimension's finding at index i.
func (r *Review) DropFinding(d Dimension, i int) error {
	return r.update(d, func(j *Judgement) { j.Findings = slices.Delete(j.Findings, i, i+1) })
}

// Reopen removes all of a dimension's passages and findings.
func (r *Review) Reopen(d Dimension) error { return r.Set(d, Judgement{}) }
