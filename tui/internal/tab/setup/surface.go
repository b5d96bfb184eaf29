package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

var kinds = []scoring.FileKind{scoring.CodeFile, scoring.TestFile, scoring.SpecFile, scoring.GeneratedFile}

// A comparison is a base and a head, ready to be drawn.
type comparison struct {
	base, head string
	// doubtful is set when it is unlikely to be what the judge means.
	doubtful bool
	// specIsOlder is set when the default base may leave out work on the spec.
	specIsOlder bool
	surface     pane
}

func pendingComparison() comparison {
	return comparison{base: "…", head: "…", surface: textPane("Diff surface", "Comparing…")}
}

func failedComparison(err error) comparison {
	return comparison{
		base: "unavailable", head: "unavailable", doubtful: true,
		surface: textPane("Diff surface", err.Error()),
	}
}

func newComparison(preview workspace.Preview) comparison {
	const maxListed = 500
	judged := preview.Subject
	c := comparison{
		base: judged.Base.Short() + " " + preview.BaseTitle,
		head: judged.Head.Short() + " " + preview.HeadTitle,
	}
	if judged.Base == "" {
		c.base = "the empty tree: every file counts as added"
	}
	if judged.Worktree {
		c.head = "the work tree: the files on disk"
	}
	files := slices.SortedStableFunc(slices.Values(judged.Surface), func(a, b scoring.ChangedFile) int {
		return cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind))
	})
	notices := preview.Notices
	if len(notices) == 0 && (len(files) == 0 || files[0].Kind != scoring.CodeFile) {
		notices = []string{"No code differs between the two. If the work lies elsewhere, pick another base or head."}
	}
	c.doubtful = len(notices) > 0
	c.surface = pane{"Diff surface " + judged.Range() + " · " + totals(files), func(width int) (rows []string) {
		for _, notice := range notices {
			rows = append(rows, ui.Wrap(notice, width, theme.Warn)...)
		}
		for _, file := range files[:min(len(files), maxListed)] {
			size := theme.Good.Render(fmt.Sprint("+", file.Added)) + " " + theme.Bad.Render(fmt.Sprint("−", file.Deleted))
			path := ui.TruncateLeft(ui.StripEmojiJoiners(text.Name(file.Path)), width-ui.Width(size)-11)
			rows = append(rows, theme.Dim.Render(ui.Fit(string(file.Kind), 10))+path+" "+size)
		}
		if more := len(files) - maxListed; more > 0 {
			rows = append(rows, theme.Dim.Render(fmt.Sprint("and ", more, " more")))
		}
		return rows
	}}
	return c
}

func totals(files []scoring.ChangedFile) string {
	counts := map[scoring.FileKind]int{}
	for _, file := range files {
		counts[file.Kind]++
	}
	var parts []string
	for _, kind := range kinds {
		if counts[kind] > 0 {
			parts = append(parts, fmt.Sprint(counts[kind], " ", kind))
		}
	}
	return strings.TrimSuffix(text.Count(len(files), "file")+": "+strings.Join(parts, ", "), ": ")
}
