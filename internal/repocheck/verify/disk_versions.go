package verify

import (
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// DiskVersions gives the lines on disk of each file that a diagnostic points at and that the judged version
// lacks or has in another form. Specs are checked on disk whichever commit is judged, so the judged version
// cannot show those diagnostics. A file that exists in neither place has nil lines.
func (i Inspection) DiskVersions(ctx context.Context, judged *subject.Subject) map[string][]string {
	if len(i.Diagnostics) == 0 {
		return nil
	}
	changed := map[string]bool{}
	changes, _ := judged.Changes(ctx) // Without them, more files are compared.
	for _, change := range changes {
		changed[change.Path] = true
	}
	versions, compared := map[string][]string{}, map[string]bool{}
	for _, diagnostic := range i.Diagnostics {
		path, line := diagnostic.Where()
		aboutChangedFile := line == 0 && changed[path]
		if path == "" || compared[path] || aboutChangedFile {
			continue
		}
		compared[path] = true
		var lines []string
		if content, err := text.ReadFile(fsutil.Resolve(judged.Root(), path), text.MaxDocument); err == nil {
			lines = strings.Split(strings.TrimSuffix(content, "\n"), "\n")
		}
		file, err := judged.Read(ctx, path)
		if err != nil || lines != nil && !slices.Equal(file.Lines, lines) {
			versions[path] = lines
		}
	}
	return versions
}
