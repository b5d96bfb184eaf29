package spec

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// evaluationsFolder is where a spec's baseline, evaluations and reports go:
// evaluations/ beside it, or evaluations/<name>/ where its folder holds several
// specs. A folder that is in use already stays, whatever specs come later.
func evaluationsFolder(specPath string) string {
	dir := filepath.Dir(specPath)
	shared := filepath.Join(dir, evalfile.FolderName)
	own := filepath.Join(shared, stem(specPath))
	if info, err := os.Stat(own); err == nil && info.IsDir() {
		return own
	}
	if file, err := baseline.ReadLenient(filepath.Join(shared, evalfile.BaselineName)); err == nil {
		_, source := file.CheckSource()
		if source != "" && fsutil.RealPath(source) == fsutil.RealPath(specPath) {
			return shared
		}
		if source != "" {
			return own
		}
	}
	isAnother := func(other string) bool { return filepath.Base(other) != filepath.Base(specPath) }
	if slices.ContainsFunc(specsIn(dir), isAnother) {
		return own
	}
	return shared
}

// BaselinePath is where a spec's baseline is, or is to be.
func BaselinePath(specPath string) string {
	return filepath.Join(evaluationsFolder(specPath), evalfile.BaselineName)
}

// OfBaseline finds the spec of a baseline that records none, by where the
// baseline lies. It gives "" if that is not clear.
func OfBaseline(baselinePath string) string {
	dir, _ := filepath.Abs(filepath.Dir(baselinePath))
	above := filepath.Dir(dir)
	if filepath.Base(dir) == evalfile.FolderName {
		if found := specsIn(above); len(found) == 1 {
			return found[0]
		}
	} else if filepath.Base(above) == evalfile.FolderName {
		for _, extension := range specExtensions() {
			path := filepath.Join(filepath.Dir(above), filepath.Base(dir)+extension)
			if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
				return path
			}
		}
	}
	return ""
}

// specsIn gives a folder's first two specs: enough to tell one from several.
func specsIn(dir string) []string {
	var found []string
	entries, _ := os.ReadDir(dir) // A folder that cannot be read has none.
	for _, entry := range entries {
		name := entry.Name()
		if !entry.Type().IsRegular() || !mayBeSpec(name) || isCompanion(name) {
			continue
		}
		path := filepath.Join(dir, name)
		content, err := text.ReadFile(path, text.MaxDocument)
		if err == nil && recognise(name, content) != nil {
			found = append(found, path)
		}
		if len(found) == 2 {
			break
		}
	}
	return found
}
