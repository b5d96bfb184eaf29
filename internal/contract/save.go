package contract

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/store"
	"github.com/specjudge/specjudge/internal/strictjson"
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

// Save writes the findings and then the verdict. If any write fails, the
// earlier verdict and findings stay as they were and the review can be saved
// again. The error is a [*Refusal] if the contract was edited meanwhile.
func (r *Review) Save(now time.Time) (*Verdict, error) {
	if open := r.Undecided(); len(open) > 0 {
		return nil, fmt.Errorf("%s has no verdict yet; cite a passage or file a finding", open[0].Title())
	}
	unlock, err := store.Lock(r.Sprint.VerdictFile())
	if err != nil {
		return nil, err
	}
	defer unlock()
	if digest, err := DigestFile(r.Sprint.ContractFile()); err != nil || digest != r.Contract.Digest {
		return nil, refuse(DigestMismatch, "%s changed during the review; undo the edit and save again, or review the new text", r.Sprint.ContractPath())
	}
	folder := r.Sprint.reviewFile("output/findings")
	highest, err := highestFinding(folder)
	if err != nil {
		return nil, err
	}
	verdict, findings := r.compile(highest, now)
	if created, err := r.write(folder, verdict, findings); err != nil {
		for _, path := range created {
			os.Remove(path)
		}
		return nil, err
	}
	return verdict, nil
}

// write leaves the verdict for last, so that it never names a missing finding.
func (r *Review) write(folder string, verdict *Verdict, findings []findingFile) (created []string, err error) {
	for _, finding := range findings {
		path := filepath.Join(folder, string(finding.ID)+".json")
		if err := strictjson.Create(path, finding); err != nil {
			return created, err
		}
		created = append(created, path)
	}
	return created, strictjson.Write(r.Sprint.VerdictFile(), verdict)
}

func highestFinding(folder string) (int, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("cannot number the findings: %w", err)
	}
	highest := 0
	for _, entry := range entries {
		if id := strings.TrimSuffix(entry.Name(), ".json"); isFindingID(id) {
			if n, err := strconv.Atoi(strings.TrimPrefix(id, "FIND-")); err == nil {
				highest = max(highest, n)
			}
		}
	}
	return highest, nil
}

func (r *Review) compile(highest int, now time.Time) (*Verdict, []findingFile) {
	verdict := &Verdict{
		SprintNumber: r.Sprint.Number,
		Feature:      r.Contract.Feature,
		Overall:      r.Outcome(),
		Timestamp:    strictjson.Timestamp(now),
		Iteration:    r.Contract.NegotiationRound + 1,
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
			id := FindingID(fmt.Sprintf("FIND-%03d", highest+len(files)+1))
			snippet, _ := r.quote(finding.Span)
			dimension.Findings = append(dimension.Findings, id)
			files = append(files, findingFile{
				id, name, finding.Category, finding.Severity, finding.Description,
				findingEvidence{finding.Path, lineRange(finding.Span), snippet},
				finding.Category.Route(finding.Severity),
			})
			// Evidence is the only place for the judge's name.
			if len(dimension.Evidence) == 0 {
				dimension.Evidence = []Evidence{r.evidence(Passage{finding.Span, string(id)})}
			}
		}
		verdict.Dimensions = append(verdict.Dimensions, dimension)
	}
	return verdict, files
}

func (r *Review) evidence(passage Passage) Evidence {
	description := strings.TrimSpace(passage.Note)
	if r.judge != "" {
		description = strings.TrimSuffix("Reviewed by "+r.judge+": "+description, ": ")
	}
	return Evidence{"file", passage.Path + ":" + lineRange(passage.Span), description}
}

func lineRange(span scoring.Span) string { return fmt.Sprintf("%d-%d", span.First, span.Last) }
