package contract

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

// A remark is a passage or a finding as a draft holds it. The quote finds its
// lines again if the file is edited before the review goes on.
type remark struct {
	Dimension Dimension        `json:"dimension"`
	Path      string           `json:"path"`
	First     int              `json:"first"`
	Quote     string           `json:"quote"`
	Text      string           `json:"text,omitempty"`
	Category  Category         `json:"category,omitempty"`
	Severity  scoring.Severity `json:"severity,omitempty"`
}

// draftFile is in the user's cache, and belongs to one text of one contract.
func (r *Review) draftFile() string {
	dir, _ := fsutil.CacheDir("contract-reviews") // If the folder cannot be made, a save says so.
	place := sha256.Sum256([]byte(fsutil.RealPath(r.Sprint.ContractFile())))
	return filepath.Join(dir, fmt.Sprintf("%x-%.16s.json", place[:8], r.Contract.Digest))
}

// NewDraft returns the file that keeps a review until it is saved, without reading it yet.
func (r *Review) NewDraft() *openfile.File[*Review] {
	return openfile.Adopt(r.draftKind(), r.draftFile(), r, false)
}

// Resume is [Review.NewDraft] that takes up the draft of an earlier run, if there is one. The
// notices say what could not be taken up as it was.
func (r *Review) Resume() (draft *openfile.File[*Review], notices []string) {
	path := r.draftFile()
	draft, err := openfile.Open(r.draftKind(), path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return r.NewDraft(), nil
	case err != nil:
		_ = os.Rename(path, path+".damaged")
		const notice = "The draft of this review cannot be read, so it starts afresh; see %s.damaged."
		return r.NewDraft(), []string{fmt.Sprintf(notice, path)}
	default:
		return draft, draft.Value().unrestored
	}
}

// draftKind is the format of a draft. Each dimension is an item.
func (r *Review) draftKind() openfile.Kind[*Review] {
	return openfile.Kind[*Review]{
		Noun:        "review",
		Limit:       text.MaxDocument,
		Decode:      r.decodeDraft,
		Encode:      func(_ string, review *Review) ([]byte, error) { return review.encodeDraft() },
		Differences: differingDimensions,
		Copy:        copyDimensions,
		Work:        func(review *Review) []openfile.Item { return differingDimensions(review, &Review{}) },
		Count:       func(_ *Review, items []openfile.Item) string { return text.Count(len(items), "decided dimension") },
	}
}

func differingDimensions(a, b *Review) (items []openfile.Item) {
	for _, d := range Dimensions() {
		if !a.judgements[d].equal(b.judgements[d]) {
			items = append(items, openfile.Item(d))
		}
	}
	return items
}

func copyDimensions(from, onto *Review, items []openfile.Item) (*Review, error) {
	copied := onto.Clone()
	for _, item := range items {
		copied.judgements[Dimension(item)] = from.judgements[Dimension(item)]
	}
	return copied, nil
}

// encodeDraft returns no data for a review that says nothing, or only what it has saved.
func (r *Review) encodeDraft() ([]byte, error) {
	if !r.Unsaved() {
		return nil, nil
	}
	remarks := []remark{}
	for _, d := range Dimensions() {
		for _, passage := range r.judgements[d].Passages {
			quote, _ := r.Quote(passage.Span)
			remarks = append(remarks, remark{
				Dimension: d, Path: passage.Path, First: passage.First, Quote: quote, Text: passage.Note,
			})
		}
		for _, finding := range r.judgements[d].Findings {
			quote, _ := r.Quote(finding.Span)
			remarks = append(remarks, remark{
				d, finding.Path, finding.First, quote, finding.Description, finding.Category, finding.Severity,
			})
		}
	}
	return jsonfile.Format(remarks)
}

// decodeDraft returns a clone of the review that says what the draft does.
func (r *Review) decodeDraft(path string, data []byte) (*Review, error) {
	var remarks []remark
	if err := json.Unmarshal(data, &remarks); err != nil {
		return nil, text.Errorf(path, 0, "the draft is damaged: %w", err)
	}
	resumed := r.Clone()
	clear(resumed.judgements)
	for _, kept := range remarks {
		if err := resumed.restore(kept); err != nil {
			resumed.unrestored = append(resumed.unrestored, fmt.Sprintf("%s: %v.", kept.Dimension.Title(), err))
		}
	}
	return resumed, nil
}

// restore never drops a finding for its place: that could turn a FAIL into a PASS.
func (r *Review) restore(kept remark) error {
	span, found := r.locate(kept)
	switch {
	case kept.Category == "" && found:
		return r.Cite(kept.Dimension, Passage{span, kept.Text})
	case kept.Category == "":
		return fmt.Errorf("the passage at %s:%d has changed; cite it again", kept.Path, kept.First)
	case !found:
		span = scoring.Span{Path: r.Sprint.ContractPath(), First: 1, Last: 1}
	}
	err := r.AddFinding(kept.Dimension, Finding{span, kept.Category, kept.Severity, kept.Text})
	if err != nil || found {
		return err
	}
	return fmt.Errorf("%s:%d has changed, so its finding points at the contract; "+
		"select its lines and edit it, or drop it", kept.Path, kept.First)
}

// locate finds the quote nearest to where it was.
func (r *Review) locate(kept remark) (span scoring.Span, found bool) {
	lines, _ := r.Lines(kept.Path)
	quoted := strings.Split(kept.Quote, "\n")
	away := func(line int) int { return max(line-kept.First, kept.First-line) }
	for i := range len(lines) - len(quoted) + 1 {
		if slices.Equal(lines[i:i+len(quoted)], quoted) && (!found || away(i+1) < away(span.First)) {
			span, found = scoring.Span{Path: kept.Path, First: i + 1, Last: i + len(quoted)}, true
		}
	}
	return span, found
}
