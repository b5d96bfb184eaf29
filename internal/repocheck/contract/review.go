package contract

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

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

// NewFinding starts a finding on some lines, with the default severity.
func NewFinding(span scoring.Span) Finding { return Finding{Span: span, Severity: scoring.Medium} }

// Severities lists those that a finding may have, gravest first.
func Severities() []scoring.Severity {
	return []scoring.Severity{scoring.Critical, scoring.High, scoring.Medium, scoring.Low}
}

// Phase is the step of the workflow that must answer the finding.
func (f Finding) Phase() Phase { return f.Category.Route(f.Severity) }

// A Judgement is what the reviewer has said about one dimension.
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

// Cites reports whether a passage has exactly these lines.
func (j Judgement) Cites(span scoring.Span) bool {
	return slices.ContainsFunc(j.Passages, func(p Passage) bool { return p.Span == span })
}

// PassageAt returns the index of the first passage that overlaps span, or -1.
func (j Judgement) PassageAt(span scoring.Span) int {
	return slices.IndexFunc(j.Passages, func(p Passage) bool { return p.Overlaps(span) })
}

// CheckCanPass returns an error if no citation could make the dimension pass.
func (r *Review) CheckCanPass(d Dimension) error {
	if j := r.judgements[d]; j.Outcome() == Fail {
		return fmt.Errorf("%s has %s, so it fails", d.Title(), text.Count(len(j.Findings), "finding"))
	}
	return nil
}

// A Review is a review of a contract that is in progress. Until Save, the
// feature's folder holds only its manifest.
type Review struct {
	Sprint   Sprint
	Contract *Contract
	Judge    string
	// Files start with the contract.
	Files []File
	// EarlierFindings are those of the verdict that saving will replace.
	EarlierFindings map[Dimension][]EarlierFinding

	judgements map[Dimension]Judgement
	// unrestored says what could not be taken up from a draft as it was.
	unrestored []string
	shared     *sharedState
}

// sharedState is what a review and its clones have in common. Any goroutine may use it.
type sharedState struct {
	// lines holds each file as it was first read, so what is quoted is what was seen.
	lines sync.Map
	saved atomic.Pointer[savedReview]
}

// Reviewable reads the contract, and refuses one that is missing, invalid or out of rounds.
func (s Sprint) Reviewable() (*Contract, *Refusal) {
	contract, refusal := s.contract()
	if refusal == nil && contract.Round() > MaxRounds {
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
	review := &Review{
		Sprint: s, Contract: contract, Judge: judge, Files: s.files(),
		judgements: map[Dimension]Judgement{}, shared: &sharedState{},
	}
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
	if lines, read := r.shared.lines.Load(path); read {
		return lines.([]string), nil
	}
	i := slices.IndexFunc(r.Files, func(file File) bool { return file.Path == path })
	if i < 0 {
		return nil, text.Errorf(path, 0,
			"this file is not part of the review; cite the contract, a spec, a test or a source file")
	}
	content, err := r.Content(r.Files[i])
	if err != nil || content == "" {
		return nil, err
	}
	lines, _ := r.shared.lines.LoadOrStore(path, strings.Split(strings.TrimSuffix(content, "\n"), "\n"))
	return lines.([]string), nil
}

// Content returns a file's text as [Review.Lines] has it, without adding it to the cache.
func (r *Review) Content(file File) (string, error) {
	if lines, read := r.shared.lines.Load(file.Path); read {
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
		return "", text.Errorf(span.Path, 0, "lines %d-%d are not in the file, which has %s",
			span.First, span.Last, text.Count(len(lines), "line"))
	}
	return strings.Join(lines[span.First-1:span.Last], "\n"), nil
}

// Judgement returns a copy, which [Review.Set] takes back after an edit.
func (r *Review) Judgement(d Dimension) Judgement { return r.judgements[d].clone() }

func (j Judgement) clone() Judgement {
	return Judgement{slices.Clone(j.Passages), slices.Clone(j.Findings)}
}

// Undecided lists the dimensions with neither evidence nor a finding.
func (r *Review) Undecided() []Dimension {
	return slices.DeleteFunc(Dimensions(), func(d Dimension) bool { return r.judgements[d].Outcome() != Open })
}

// Failing reports whether any dimension fails, even while others are undecided.
func (r *Review) Failing() bool {
	return slices.ContainsFunc(Dimensions(), func(d Dimension) bool { return r.judgements[d].Outcome() == Fail })
}

// Outcome is the overall verdict, and Open until every dimension has one.
func (r *Review) Outcome() Outcome {
	switch {
	case len(r.Undecided()) > 0:
		return Open
	case r.Failing():
		return Fail
	default:
		return Pass
	}
}
