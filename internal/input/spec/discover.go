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

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// A Summary is a spec in a repository.
type Summary struct {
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
func Discover(ctx context.Context, files []string, read func(path string) (string, error)) iter.Seq[[]Summary] {
	const batchSize = 128
	candidates := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !mayBeSpec(file) })
	slices.SortFunc(candidates, func(a, b string) int {
		return cmp.Or(cmp.Compare(remoteness(a), remoteness(b)), cmp.Compare(a, b))
	})
	return func(yield func([]Summary) bool) {
		hasSpec := map[string]bool{}
		goesWithSpec := func(file string) bool { return isCompanion(file) && hasSpec[path.Dir(file)] }
		for batch := range slices.Chunk(candidates, batchSize) {
			var found []Summary
			for _, one := range recogniseAll(ctx, slices.DeleteFunc(slices.Clone(batch), goesWithSpec), read) {
				if !goesWithSpec(one.Path) {
					found = append(found, one)
					hasSpec[path.Dir(one.Path)] = true
				}
			}
			if len(found) > 0 && !yield(found) {
				return
			}
		}
	}
}

// recogniseAll reads files on all cores, and keeps their order.
func recogniseAll(ctx context.Context, files []string, read func(path string) (string, error)) []Summary {
	found := make([]Summary, len(files))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		if ctx.Err() != nil {
			break
		}
		readers.Go(func() error {
			found[i] = summarise(file, read)
			return nil
		})
	}
	_ = readers.Wait() // A file that cannot be read is passed over, so none fails.
	return slices.DeleteFunc(found, func(f Summary) bool { return f.Path == "" })
}

// summarise gives the zero value for a file that is no spec, or cannot be read.
func summarise(file string, read func(path string) (string, error)) Summary {
	content, err := read(file)
	if err != nil {
		return Summary{}
	}
	s := recognise(file, content)
	if s == nil {
		return Summary{}
	}
	return Summary{Path: file, Format: s.Format, Title: s.Title, Stories: len(s.Stories), ACs: s.acCount()}
}

// markdownExtensions are those of the files that are read as markdown, after any rewriting.
var markdownExtensions = []string{".md", ".markdown", ".mdx", ".rst", ".adoc"}

// specExtensions are markdown's, and those of the formats that have their own.
var specExtensions = sync.OnceValue(func() []string {
	extensions := slices.Clone(markdownExtensions)
	for _, rules := range formats {
		if rules.extension != "" {
			extensions = append(extensions, rules.extension)
		}
	}
	return extensions
})

// agentFolder holds a coding agent's instructions, which quote specs as examples.
var agentFolder = text.Pattern(`(?:^|/)\.[^/]+/(?:skills?|commands?|agents?|rules|prompts|workflows|settings)/`)

// skippedFolders hold other people's code, templates, or specjudge's own files.
var skippedFolders = []string{
	"node_modules", "vendor", "site-packages", evalfile.FolderName,
	"templates", "issue_template", ".bmad-core", "_bmad", ".specify",
}

// mayBeSpec judges by a file's path alone.
func mayBeSpec(file string) bool {
	if !slices.Contains(specExtensions(), strings.ToLower(path.Ext(file))) {
		return false
	}
	name := strings.ToLower(stem(file))
	if name == "skill" || isTemplate(name) || hasAnyPrefix(name, "changelog", "_ac-baseline") {
		return false
	}
	return !agentFolder().MatchString(file) && !inFolder(file, skippedFolders...)
}

func isTemplate(name string) bool {
	return hasAnyPrefix(name, "template", "pull_request_template") ||
		strings.HasSuffix(name, "template") || strings.HasSuffix(name, "-tmpl")
}

func inFolder(file string, names ...string) bool {
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
		if slices.Contains(names, folder) {
			return true
		}
	}
	return false
}

// remoteness sorts the files that are least likely to be the wanted spec last.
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

// markerCues are parts of the markers and headings under which ACs are found.
var markerCues = []string{
	"acceptance", "done when", "# ac-", "# ac1", "aceit", "cenário", "acepta", "akzeptanz", "критерии",
	"受け入", "受入", "完了条件", "验收", "驗收", "인수", "수용", "수락",
}

// hasCue is a quick test that spares most markdown files a parse.
func hasCue(content string) bool {
	lower := strings.ToLower(norm.NFC.String(content))
	return containsAny(lower, markerCues...) ||
		slices.ContainsFunc(formats, func(rules *formatRules) bool { return containsAny(lower, rules.cues...) })
}

func containsAny(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}

// recognise gives nil for all but a spec with an AC.
func recognise(file, content string) *Spec {
	if slices.Contains(markdownExtensions, strings.ToLower(path.Ext(file))) && !hasCue(content) {
		return nil
	}
	s, err := Parse(file, content)
	if err != nil || s.Guessed {
		return nil
	}
	// A baseline or a report quotes ACs too, and would pass for a PRD.
	if s.Format == PRD && mayHoldChecks(content) && detect.KindOf(file, content, nil) != detect.Spec {
		return nil
	}
	return s
}

// mayHoldChecks is a quick test that spares most PRDs the detection of their kind.
func mayHoldChecks(content string) bool {
	return containsAny(content, "MET", "Final", "I-check", "I1")
}

// HasKnownLayout reports whether a document is a spec in a format with a layout
// of its own, rather than a free-form PRD. It is a [detect.SpecTest].
func HasKnownLayout(path, content string) bool {
	s, err := Parse(path, content)
	return err == nil && s.Format != PRD && !s.Guessed
}
