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
func (r *Review) draftFile() (string, error) {
	dir, err := fsutil.CacheDir("contract-reviews")
	place := sha256.Sum256([]byte(fsutil.RealPath(r.Sprint.ContractFile())))
	return filepath.Join(dir, fmt.Sprintf("%x-%.16s.json", place[:8], r.Contract.Digest)), err
}

// KeepDraft stores the review for [Review.Resume]. One that says nothing, or
// only what it has saved, leaves no draft.
func (r *Review) KeepDraft() error {
	path, err := r.draftFile()
	if err != nil {
		return err
	}
	if !r.Unsaved() {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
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
	return jsonfile.Write(path, remarks)
}

// Resume takes up the draft of an earlier run, if there is one. The notices
// say what could not be taken up as it was.
func (r *Review) Resume() (notices []string) {
	path, _ := r.draftFile()
	data, err := text.ReadBytes(path, text.MaxDocument)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var remarks []remark
	if err == nil {
		err = json.Unmarshal(data, &remarks)
	}
	if err != nil {
		_ = os.Rename(path, path+".damaged")
		const notice = "The draft of this review cannot be read, so it starts afresh; see %s.damaged."
		return []string{fmt.Sprintf(notice, path)}
	}
	for _, kept := range remarks {
		if err := r.restore(kept); err != nil {
			notices = append(notices, fmt.Sprintf("%s: %v.", kept.Dimension.Title(), err))
		}
	}
	return notices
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
