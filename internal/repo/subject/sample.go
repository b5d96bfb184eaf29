package subject

import (
	"os"
	"path/filepath"
	"time"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"

	"github.com/specjudge/specjudge/scoring"
)

// A SampleCommit adds or replaces files, by their paths from the root.
type SampleCommit struct {
	Branch, Message string
	Author, Email   string
	When            time.Time
	Files           map[string][]byte
}

// WriteSample makes a new repository of one line of history, and leaves it on
// the last commit's branch. It needs neither git nor its configuration, so the
// same commits get the same hashes everywhere.
func WriteSample(dir string, commits []SampleCommit) (head scoring.Commit, err error) {
	repo, err := git.PlainInit(dir, false)
	if err != nil {
		return "", err
	}
	tree, err := repo.Worktree()
	if err != nil {
		return "", err
	}
	var last plumbing.Hash
	for _, commit := range commits {
		branch := plumbing.NewBranchReferenceName(commit.Branch)
		if err := repo.Storer.SetReference(plumbing.NewSymbolicReference(plumbing.HEAD, branch)); err != nil {
			return "", err
		}
		if err := stage(tree, dir, commit.Files); err != nil {
			return "", err
		}
		author := &object.Signature{Name: commit.Author, Email: commit.Email, When: commit.When}
		options := git.CommitOptions{Author: author}
		if !last.IsZero() {
			options.Parents = []plumbing.Hash{last}
		}
		last, err = tree.Commit(commit.Message, &options)
		if err != nil {
			return "", err
		}
	}
	return scoring.Commit(last.String()), nil
}

func stage(tree *git.Worktree, dir string, files map[string][]byte) error {
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
		if err := tree.AddWithOptions(&git.AddOptions{Path: filepath.FromSlash(name), SkipStatus: true}); err != nil {
			return err
		}
	}
	return nil
}
