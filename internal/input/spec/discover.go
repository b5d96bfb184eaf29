package spec

import (
	"cmp"
	"context"
	"iter"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// A Found is a spec in a repository.
type Found struct {
	// Path is as the file list gave it.
	Path         string
	Format       Format
	Title        string
	Stories, ACs int
}

// Discover finds the specs among a repository's files, whose paths have forward
// slashes. read gives a file's decoded content, on any goroutine; a file that fails
// is passed over. The specs come a batch at a time and by path, those in archives
// and test data last.
func Discover(ctx context.Context, files []string, read func(path string) (string, error)) iter.Seq[[]Found] {
	const batchSize = 128
	candidates := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !mayBeSpec(file) })
	slices.SortFunc(candidates, func(a, b string) int { return cmp.Or(cmp.Compare(remoteness(a), remoteness(b)), cmp.Compare(a, b)) })
	return func(yield func([]Found) bool) {
		hasSpec := map[string]bool{}
		goesWithSpec := func(file string) bool { return isCompanion(file) && hasSpec[path.Dir(file)] }
		for batch := range slices.Chunk(candidates, batchSize) {
			var found []Found
			for _, one := range recogniseAll(ctx, slices.DeleteFunc(slices.Clone(batch), goesWithSpec), read) {
				if !goesWithSpec(one.Path) {
					found, hasSpec[path.Dir(one.Path)] = append(found, one), true
				}
			}
			if len(found) > 0 && !yield(found) {
				return
			}
		}
	}
}

// recogniseAll reads files on all cores, and keeps their order.
func recogniseAll(ctx context.Context, files []string, read func(path string) (string, error)) []Found {
	found := make([]Found, len(files))
	var taken atomic.Int64
	var readers sync.WaitGroup
	for range min(len(files), runtime.GOMAXPROCS(0)) {
		readers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				if content, err := read(files[i]); err == nil {
					if s := recognise(files[i], content); s != nil {
						found[i] = Found{files[i], s.Format, s.Title, len(s.Stories), s.acCount()}
					}
				}
			}
		})
	}
	readers.Wait()
	return slices.DeleteFunc(found, func(f Found) bool { return f.Path == "" })
}

var specExtensions = []string{".md", ".markdown", ".mdx", ".feature"}

// agentFolder holds a coding agent's instructions, which quote specs as examples.
var agentFolder = text.Pattern(`(?:^|/)\.[^/]+/(?:skills?|commands?|agents?|rules|prompts|workflows|settings)/`)

func mayBeSpec(file string) bool {
	if !slices.Contains(specExtensions, strings.ToLower(path.Ext(file))) {
		return false
	}
	name := strings.ToLower(stem(file))
	return !hasAnyPrefix(name, "changelog", "template", "_ac-baseline", "pull_request_template") && !strings.HasSuffix(name, "template") && !strings.HasSuffix(name, "-tmpl") &&
		name != "skill" && !agentFolder().MatchString(file) && !inFolder(file, "node_modules", "vendor", evalfile.FolderName, "templates", "issue_template", ".bmad-core", "_bmad", ".specify", "site-packages")
}

func inFolder(file string, names ...string) bool {
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
		if slices.Contains(names, folder) {
			return true
		}
	}
	return false
}

func remoteness(file string) int {
	switch {
	case isCompanion(file):
		return 3
	case inFolder(file, "testdata", "fixtures", "__fixtures__", "examples", "samples", "skills", "commands", "agents"):
		return 2
	case inFolder(file, "archive", "archived", ".archive"):
		return 1
	default:
		return 0
	}
}

// cues are words without which no markdown file has an AC.
var cues = []string{"acceptance", "requirement:", "r1", "aceit", "acepta", "akzeptanz", "受け入", "受入", "完了条件", "验收", "驗收", "인수", "수용", "수락", "критерии", "done when", "# ac-", "# ac1", "cenário"}

// recognise gives nil for all but a spec with an AC.
func recognise(file, content string) *Spec {
	if !strings.EqualFold(path.Ext(file), ".feature") {
		lower := strings.ToLower(norm.NFC.String(content))
		if !slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(lower, cue) }) {
			return nil
		}
	}
	s, err := Parse(file, content)
	if err != nil || s.Format == PRD && mayHoldChecks(content) && detect.KindOf(file, content, nil) != detect.Spec {
		return nil
	}
	return s
}

func mayHoldChecks(content string) bool {
	return slices.ContainsFunc([]string{"MET", "Final", "I-check", "I1"}, func(word string) bool { return strings.Contains(content, word) })
}

// HasKnownLayout reports whether a document is a spec in a format with a layout
// of its own, rather than a free-form PRD. It is a [detect.SpecTest].
func HasKnownLayout(path, content string) bool {
	s, err := Parse(path, content)
	return err == nil && s.Format != PRD
}
