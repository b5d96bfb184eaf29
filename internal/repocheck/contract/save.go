package contract

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

type findingFile struct {
	ID          FindingID        `json:"findingId"`
	Dimension   Dimension        `json:"dimension"`
	Category    Category         `json:"category"`
	Severity    scoring.Severity `json:"severity"`
	Description string           `json:"description"`
	Evidence    findingEvidence  `json:"evidence"`
	Route       Phase            `json:"routeToPhase"`
}

type findingEvidence struct {
	FilePath  string `json:"filePath"`
	LineRange string `json:"lineRange"`
	Snippet   string `json:"snippet,omitempty"`
}

// A savedReview is what one Save left on disk.
type savedReview struct {
	judgements map[Dimension]Judgement
	verdict    *Verdict
	findings   []findingFile
}

// Saved is the verdict last saved by this review or a clone of it, or nil.
func (r *Review) Saved() *Verdict { return r.lastSaved().verdict }

// Inputs notes the state of the files that [Review.Edited] and [Review.VerdictGone] look at.
func (r *Review) Inputs() openfile.Inputs {
	return openfile.NoteInputs(r.Sprint.ContractFile(), r.Sprint.VerdictFile(), r.Sprint.reviewFile("output/findings"))
}

// VerdictGone reports whether the review has saved a verdict that is no longer on disk with all of
// its findings, as after git clean or another reviewer's save.
func (r *Review) VerdictGone() bool {
	saved := r.lastSaved()
	if saved.verdict == nil {
		return false
	}
	for _, finding := range saved.findings {
		if !holds(r.Sprint.findingFile(finding.ID), finding) {
			return true
		}
	}
	return !holds(r.Sprint.VerdictFile(), saved.verdict)
}

// holds reports whether a file has a value as its JSON.
func holds[T any](path string, value T) bool {
	want, _ := jsonfile.Format(value)
	content, err := text.ReadFile(path, text.MaxDocument)
	return err == nil && content == string(want)
}

// ForgetVerdict makes the review count as unsaved again, and returns the verdict that it had saved.
func (r *Review) ForgetVerdict() *Verdict {
	saved := r.lastSaved()
	r.shared.saved.Store(&savedReview{findings: saved.findings})
	return saved.verdict
}

func (r *Review) lastSaved() *savedReview { return cmp.Or(r.shared.saved.Load(), &savedReview{}) }

// Unsaved reports whether the review differs from what it last saved.
func (r *Review) Unsaved() bool {
	saved := r.lastSaved().judgements
	return slices.ContainsFunc(Dimensions(), func(d Dimension) bool {
		return !r.judgements[d].equal(saved[d])
	})
}

func (j Judgement) equal(other Judgement) bool {
	return slices.Equal(j.Passages, other.Passages) && slices.Equal(j.Findings, other.Findings)
}

// Save writes the findings and then the verdict. If any write fails, the
// earlier verdict and findings stay as they were and the review can be saved
// again. The error is a [*Refusal] if the contract was edited meanwhile.
//
// Saving again keeps the numbers of the findings that are unchanged, and removes
// those that this review saved and has since edited or dropped.
func (r *Review) Save(now time.Time) (*Verdict, error) {
	if open := r.Undecided(); len(open) > 0 {
		return nil, fmt.Errorf("%s has no verdict yet; cite a passage or file a finding", open[0].Title())
	}
	unlock, err := fsutil.Lock(r.Sprint.VerdictFile())
	if err != nil {
		return nil, err
	}
	defer unlock()
	if r.Edited() {
		return nil, refuse(DigestMismatch,
			"%s changed during the review; undo the edit and save again, or review the new text",
			r.Sprint.ContractPath())
	}
	fsutil.RemoveStaleTemps(r.Sprint.VerdictFile())
	highest, err := highestFinding(r.Sprint.reviewFile("output/findings"))
	if err != nil {
		return nil, err
	}
	savedBefore := slices.DeleteFunc(slices.Clone(r.lastSaved().findings), func(f findingFile) bool {
		return !holds(r.Sprint.findingFile(f.ID), f)
	})
	numbers := numbering{highest, slices.Clone(savedBefore)}
	verdict, findings := r.buildFiles(&numbers, now)
	added := slices.DeleteFunc(slices.Clone(findings), func(f findingFile) bool {
		return slices.Contains(savedBefore, f)
	})
	created, err := r.write(verdict, added)
	if err != nil {
		for _, path := range created {
			os.Remove(path)
		}
		return nil, err
	}
	for _, dropped := range numbers.unused {
		os.Remove(r.Sprint.findingFile(dropped.ID))
	}
	r.shared.saved.Store(&savedReview{maps.Clone(r.judgements), verdict, findings})
	return verdict, nil
}

// A numbering gives a finding the id that it was saved with, or else the next.
type numbering struct {
	highest int
	unused  []findingFile
}

func (n *numbering) idOf(finding findingFile) FindingID {
	for i, saved := range n.unused {
		finding.ID = saved.ID
		if finding == saved {
			n.unused = slices.Delete(n.unused, i, i+1)
			return saved.ID
		}
	}
	n.highest++
	return FindingID(fmt.Sprintf("FIND-%03d", n.highest))
}

// write leaves the verdict for last, so that it never names a missing finding.
func (r *Review) write(verdict *Verdict, findings []findingFile) (created []string, err error) {
	for _, finding := range findings {
		path := r.Sprint.findingFile(finding.ID)
		if err := jsonfile.Create(path, finding); err != nil {
			return created, err
		}
		created = append(created, path)
	}
	return created, jsonfile.Write(r.Sprint.VerdictFile(), verdict)
}

func highestFinding(folder string) (int, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("cannot number the findings: %w", err)
	}
	highest := 0
	for _, entry := range entries {
		id := strings.TrimSuffix(entry.Name(), ".json")
		number, err := strconv.Atoi(strings.TrimPrefix(id, "FIND-"))
		if err == nil && isFindingID(id) {
			highest = max(highest, number)
		}
	}
	return highest, nil
}

// buildFiles returns the content of verdict.json and of each finding's file.
func (r *Review) buildFiles(numbers *numbering, now time.Time) (*Verdict, []findingFile) {
	verdict := &Verdict{
		SprintNumber: r.Sprint.Number,
		Feature:      r.Contract.Feature,
		Overall:      r.Outcome(),
		Timestamp:    jsonfile.Timestamp(now),
		Iteration:    r.Contract.Round(),
		Context:      ReviewContext{contractReview, r.Sprint.ContractPath(), r.Contract.Digest},
	}
	var files []findingFile
	for _, name := range Dimensions() {
		judgement := r.judgements[name]
		dimension := DimensionVerdict{Name: name, Verdict: judgement.Outcome(), Findings: []FindingID{}}
		for _, passage := range judgement.Passages {
			dimension.Evidence = append(dimension.Evidence, r.evidence(passage))
		}
		for _, finding := range judgement.Findings {
			snippet, _ := r.Quote(finding.Span)
			file := findingFile{
				Dimension: name, Category: finding.Category, Severity: finding.Severity,
				Description: finding.Description,
				Evidence:    findingEvidence{finding.Path, lineRange(finding.Span), snippet},
				Route:       finding.Phase(),
			}
			file.ID = numbers.idOf(file)
			dimension.Findings = append(dimension.Findings, file.ID)
			files = append(files, file)
			// Evidence is the only place for the judge's name.
			if len(dimension.Evidence) == 0 {
				dimension.Evidence = []Evidence{r.evidence(Passage{finding.Span, string(file.ID)})}
			}
		}
		verdict.Dimensions = append(verdict.Dimensions, dimension)
	}
	return verdict, files
}

func (r *Review) evidence(passage Passage) Evidence {
	description := strings.TrimSpace(passage.Note)
	if r.Judge != "" {
		description = strings.TrimSuffix("Reviewed by "+r.Judge+": "+description, ": ")
	}
	return Evidence{"file", passage.Path + ":" + lineRange(passage.Span), description}
}

func lineRange(span scoring.Span) string { return fmt.Sprintf("%d-%d", span.First, span.Last) }
