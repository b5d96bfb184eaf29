package baseline

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A SourceState says whether a spec has changed since a baseline was made from it.
type SourceState string

// The states. SourceUnknown means that the baseline records no spec.
const (
	SourceUnknown SourceState = "unknown"
	SourceSame    SourceState = "same"
	SourceChanged SourceState = "changed"
	SourceMissing SourceState = "missing"
)

// SourceDigest identifies a spec's decoded content, whatever its line endings.
func SourceDigest(content string) scoring.Digest {
	sum := sha256.Sum256([]byte(strings.TrimRight(strings.ReplaceAll(content, "\r\n", "\n"), "\n")))
	return scoring.Digest(hex.EncodeToString(sum[:]))
}

// CheckSource compares a recorded spec with the file now. dir is the baseline's
// folder. It also gives the spec's path, if it is there.
func CheckSource(dir string, source scoring.Source) (SourceState, string) {
	if source.Path == "" {
		return SourceUnknown, ""
	}
	path := findSource(dir, source.Path)
	content, err := text.ReadFile(path, text.MaxDocument)
	switch {
	case err != nil:
		return SourceMissing, ""
	case source.Digest == "":
		return SourceUnknown, path
	case source.Digest == SourceDigest(content):
		return SourceSame, path
	default:
		return SourceChanged, path
	}
}

// CheckSource is [CheckSource] for the file's own spec.
func (f *File) CheckSource() (SourceState, string) {
	return CheckSource(filepath.Dir(f.Path), f.Baseline.Source)
}

// findSource also looks from the folders above and from the current one: a draft
// that was printed did not know where it would be kept. It gives "" for none.
func findSource(dir, stored string) string {
	folder := fsutil.RealPath(dir)
	folders := []string{folder}
	for folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
		folders = append(folders, folder)
	}
	for _, folder := range append(folders, ".") {
		path := fsutil.Resolve(folder, stored)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}

// recordSource notes the spec as it is now. With no path given, it is the one
// that the content names, and one that is gone stays on record.
func (c *Content) recordSource(baselinePath, specPath string) error {
	dir := filepath.Dir(baselinePath)
	if specPath == "" && c.Baseline.Source.Path != "" {
		specPath = findSource(dir, c.Baseline.Source.Path)
	}
	if specPath == "" {
		return nil
	}
	content, err := text.ReadFile(specPath, text.MaxDocument)
	if err != nil {
		return err
	}
	c.Baseline.Source = scoring.Source{Path: fsutil.Relative(dir, specPath), Digest: SourceDigest(content)}
	return nil
}
