package launch

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// Choices are what the user has set in Setup for an evaluation that has not started yet. They are
// one person's, so they are kept in the cache folder and not in the baseline.
type Choices struct {
	Base     string            `json:"base,omitempty"`
	Head     string            `json:"head,omitempty"`
	Worktree bool              `json:"worktree,omitempty"`
	Judge    string            `json:"judge,omitempty"`
	Author   string            `json:"author,omitempty"`
	Stories  []scoring.StoryID `json:"stories,omitempty"`
	// Derived is nil unless the user chose the derived spec, and empty if they chose none.
	Derived []string `json:"derived"`
}

func choicesFile(baselinePath string) (string, error) {
	dir, err := fsutil.CacheDir("setup")
	sum := sha256.Sum256([]byte(fsutil.RealPath(baselinePath)))
	return filepath.Join(dir, fmt.Sprintf("%x.json", sum[:8])), err
}

// Keep stores the choices for the next time that the baseline is set up.
func (c Choices) Keep(baselinePath string) error {
	path, err := choicesFile(baselinePath)
	if err != nil {
		return err
	}
	return jsonfile.Write(path, c)
}

// ForgetChoices removes the stored choices, once an evaluation holds them.
func ForgetChoices(baselinePath string) error {
	path, _ := choicesFile(baselinePath)
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// resumeSetup finds the target of a draft with the choices that were kept for it. It reports false
// if there are none, if the request makes its own, or if they no longer fit the repository.
func resumeSetup(ctx context.Context, d *draft.Draft, r workspace.Request) (Target, bool) {
	if namesCode(r) || hasOtherFlags(r) {
		return Target{}, false
	}
	path, _ := choicesFile(d.Path)
	data, err := text.ReadBytes(path, text.MaxDocument)
	var kept Choices
	if err != nil || json.Unmarshal(data, &kept) != nil {
		return Target{}, false
	}
	r.Base, r.Head, r.Worktree = kept.Base, kept.Head, kept.Worktree
	r.Judge, r.Author, r.Derived = kept.Judge, kept.Author, kept.Derived
	resolved, err := workspace.ResolveRequest(ctx, d.Path, r)
	resolved.Stories = kept.Stories // Setup drops those that are gone.
	return Target{Draft: d, Request: resolved, Resumed: &kept}, err == nil
}
