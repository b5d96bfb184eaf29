package gates

import (
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
)

// An inspection is what `spec verify` says of the judged change.
type inspection struct {
	verify.Inspection
	// onDisk holds the files that diagnostics speak of and that the judged version
	// lacks or has otherwise. One that is on neither side has no lines.
	onDisk map[string][]string
}

// placeIn finds the diagnostics that the judged version cannot show, since specs
// are read from disk whichever commit is judged.
func placeIn(ctx context.Context, judged *subject.Subject, found verify.Inspection) inspection {
	placed := inspection{found, map[string][]string{}}
	if len(found.Diagnostics) == 0 {
		return placed
	}
	changed, compared := map[string]bool{}, map[string]bool{}
	changes, _ := judged.Changes(ctx) // Without them, more files are compared.
	for _, change := range changes {
		changed[change.Path] = true
	}
	for _, diagnostic := range found.Diagnostics {
		path, line := diagnostic.Where()
		if path == "" || compared[path] || line == 0 && changed[path] {
			continue
		}
		compared[path] = true
		var lines []string
		if content, err := text.ReadFile(fsutil.Resolve(judged.Root(), path), text.MaxDocument); err == nil {
			lines = strings.Split(strings.TrimSuffix(content, "\n"), "\n")
		}
		if file, err := judged.Read(ctx, path); err != nil || lines != nil && !slices.Equal(file.Lines, lines) {
			placed.onDisk[path] = lines
		}
	}
	return placed
}
