package contract

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// MinDescription is the fewest characters that describe a finding.
const MinDescription = 20

// A Passage is evidence that a dimension passes.
type Passage struct {
	scoring.Span
	Note string
}

// A Finding is a reason why a dimension fails. It gets its id when it is saved.
type Finding struct {
	scoring.Span
	Category    Category
	Severity    scoring.Severity
	Description string
}

// A Judgement is what the adversary has said about one dimension.
type Judgement struct {
	Passages []Passage
	Findings []Finding
}

// Outcome is computed: any finding fails, and otherwise any passage passes.
func (j Judgement) Outcome() Outcome {
	switch {
	case len(j.Findings) > 0:
		return Fail
	case len(j.Passages) > 0:
		return Pass
	default:
		return Open
	}
}

// A Review is one in progress. Nothing but its manifest is on disk until Save.
type Review struct {
	Sprint   Sprint
	Contract *Contract
	Judge    string
	// Files start with the contract.
	Files []File
	// EarlierFindings are those of the verdict that saving will replace.
	EarlierFindings map[Dimension][]EarlierFinding

	judgements map[Dimension]Judgement
	sitting    *sitting
}

// A sitting is what a review's clones share, from any goroutine.
type sitting struct {
	// lines holds each file as it was first read, so what is quoted is what was seen.
	lines sync.Map
	saved atomic.Pointer[savedReview]
}

// Reviewable refuses a contract that is missing, invalid or out of rounds.
func (s Sprint) Reviewable() (*Contract, *Refusal) {
	contract, refusal := s.contract()
	if refusal == nil && contract.NegotiationRound >= MaxRounds {
		return nil, roundLimit()
	}
	return contract, refusal
}

// StartReview writes the manifest. The error is a [*Refusal] for a contract
// that is not [Sprint.Reviewable].
func (s Sprint) StartReview(judge string) (*Review, error) {
	contract, refusal := s.Reviewable()
	if refusal != nil {
		return nil, refusal
	}
	review := &Review{Sprint: s, Contract: contract, Judge: judge, Files: s.files(), judgements: map[Dimension]Judgement{}, sitting: &sitting{}}
	if earlier, err := ReadVerdict(s.VerdictFile()); err == nil {
		review.EarlierFindings = s.earlierFindings(earlier)
	}
	if err := jsonfile.Write(s.reviewFile("input/manifest.json"), review.manifest()); err != nil {
		return nil, err
	}
	return review, nil
}

// Edited reports whether the contract on disk is no longer the one under review.
func (r *Review) Edited() bool {
	digest, err := DigestFile(r.Sprint.ContractFile())
	return err != nil || digest != r.Contract.Digest
}

// Clone is a snapshot to undo to: later changes to either leave the other alone.
func (r *Review) Clone() *Review {
	clone := *r
	clone.judgements = maps.Clone(r.judgements)
	return &clone
}

// Lines reads one of the review's files, once. The caller must not change them.
func (r *Review) Lines(path string) ([]string, error) {
	if lines, read := r.sitting.lines.Load(path); read {
		return lines.([]string), nil
	}
	i := slices.IndexFunc(r.Files, func(file File) bool { return file.Path == path })
	if i < 0 {
		return nil, text.Errorf(path, 0, "this file is not part of the review; cite the contract, a spec, a test or a source file")
	}
	content, err := r.Content(r.Files[i])
	if err != nil || content == "" {
		return nil, err
	}
	lines, _ := r.sitting.lines.LoadOrStore(path, strings.Split(strings.TrimSuffix(content, "\n"), "\n"))
	return lines.([]string), nil
}

// Content is the text that [Review.Lines] gave or would give, but is not kept.
func (r *Review) Content(file File) (string, error) {
	if lines, read := r.sitting.lines.Load(file.Path); read {
		return strings.Join(lines.([]string), "\n"), nil
	}
	return text.ReadFile(file.OnDisk, text.MaxDocument)
}

// Quote is the text of some lines of one of the review's files.
func (r *Review) Quote(span scoring.Span) (string, error) {
	lines, err := r.Lines(span.Path)
	if err != nil {
		return "", err
	}
	if span.First < 1 || span.Last < span.First || span.Last > len(lines) {
		return "", text.Errorf(span.Path, 0, "lines %d-%d are not in the file, which has %s", span.First, span.Last, text.Count(len(lines), "line"))
	}
	return strings.Join(lines[span.First-1:span.Last], "\n"), nil
}

// Judgement returns a copy, which [Review.Set] takes back after an edit.
func (r *Review) Judgement(d Dimension) Judgement { return r.judgements[d].clone() }

func (j Judgement) clone() Judgement {
	return Judgement{slices.Clone(j.Passages), slices.Clone(j.Findings)}
}

// Set replaces all that was said about a dimension, or nothing if any of it is
// invalid. The zero Judgement opens the dimension again.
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
	for i := range j.Findings {
		if err := r.tidy(d, &j.Findings[i]); err != nil {
			return err
		}
	}
	r.judgements[d] = j
	return nil
}

func (r *Review) tidy(d Dimension, finding *Finding) (err error) {
	if !slices.Contains(d.Categories(), finding.Category) {
		return fmt.Errorf("%q is no category of %s; use one of %q", finding.Category, d, d.Categories())
	}
	if finding.Severity, err = scoring.ParseSeverity(string(finding.Severity)); err != nil {
		return err
	}
	finding.Description = strings.TrimSpace(finding.Description)
	if utf8.RuneCountInString(finding.Description) < MinDescription {
		return fmt.Errorf("describe the finding in %d characters or more", MinDescription)
	}
	_, err = r.Quote(finding.Span)
	return err
}

// Cite adds evidence to a dimension, once.
func (r *Review) Cite(d Dimension, passage Passage) error {
	j := r.Judgement(d)
	if !slices.Contains(j.Passages, passage) {
		j.Passages = append(j.Passages, passage)
	}
	return r.Set(d, j)
}

// AddFinding fails a dimension.
func (r *Review) AddFinding(d Dimension, finding Finding) error {
	j := r.Judgement(d)
	j.Findings = append(j.Findings, finding)
	return r.Set(d, j)
}

// Undecided lists the dimensions with neither evidence nor a finding.
func (r *Review) Undecided() []Dimension {
	return slices.DeleteFunc(Dimensions(), func(d Dimension) bool { return r.judgements[d].Outcome() != Open })
}

// Outcome is the overall verdict, and Open until every dimension has one.
func (r *Review) Outcome() Outcome {
	switch {
	case len(r.Undecided()) > 0:
		return Open
	case slices.ContainsFunc(Dimensions(), func(d Dimension) bool { return r.judgements[d].Outcome() == Fail }):
		return Fail
	default:
		return Pass
	}
}
