package spec

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/baseline"
	"github.com/specjudge/specjudge/internal/store"
	"github.com/specjudge/specjudge/internal/text"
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
// slashes. read gives a file's decoded content; a file that fails is passed over.
// The specs come by path, those in archives and test data last. If ctx ends, the
// result is what was found by then.
func Discover(ctx context.Context, files []string, read func(path string) (string, error)) []Found {
	candidates := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !mayBeSpec(file) })
	slices.SortFunc(candidates, func(a, b string) int { return cmp.Or(cmp.Compare(remoteness(a), remoteness(b)), cmp.Compare(a, b)) })
	var found []Found
	hasSpec := map[string]bool{}
	for _, file := range candidates {
		if ctx.Err() != nil {
			break
		}
		if isCompanion(file) && hasSpec[path.Dir(file)] {
			continue
		}
		if content, err := read(file); err == nil {
			if s := recognise(file, content); s != nil {
				hasSpec[path.Dir(file)] = true
				found = append(found, Found{file, s.Format, s.Title, len(s.Stories), s.ACCount()})
			}
		}
	}
	return found
}

func isSpecFileName(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".feature"}, strings.ToLower(path.Ext(name)))
}

func mayBeSpec(file string) bool {
	if !isSpecFileName(file) {
		return false
	}
	name := strings.ToLower(stem(file))
	return !hasAnyPrefix(name, "changelog", "template", "_ac-baseline", "pull_request_template") && !strings.HasSuffix(name, "template") && !strings.HasSuffix(name, "-tmpl") &&
		name != "skill" && !inFolder(file, "node_modules", "vendor", store.FolderName, "templates", "issue_template", ".bmad-core", "_bmad", ".specify", "site-packages")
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
var cues = []string{"acceptance", "requirement:", "r1", "aceit", "acepta", "akzeptanz", "受け入", "受入", "完了条件", "验收", "驗收", "인수", "수용", "수락", "критерии", "done when"}

// recognise gives nil for all but a spec with an AC.
func recognise(file, content string) *Spec {
	if !strings.EqualFold(path.Ext(file), ".feature") {
		lower := strings.ToLower(content)
		if !slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(lower, cue) }) {
			return nil
		}
	}
	s, err := Parse(file, content)
	if err != nil || s.Format == PRD && mayHoldChecks(content) && KindOf(file, content) != KindSpec {
		return nil
	}
	return s
}

func mayHoldChecks(content string) bool {
	return slices.ContainsFunc([]string{"MET", "Final", "-check", "I1"}, func(word string) bool { return strings.Contains(content, word) })
}

// derivedNames are what frameworks write from a PRD, in reading order.
var derivedNames = []string{"requirements", "spec", "proposal", "design", "plan", "tasks"}

// isCompanion reports a file that goes with a spec, even if it repeats its ACs.
func isCompanion(file string) bool {
	return slices.Contains([]string{"proposal", "design", "plan", "tasks", "research", "quickstart", "data-model", "checklist", "context", "validation"}, strings.ToLower(stem(file)))
}

// SuggestDerived proposes the derived spec of a spec, from a repository's files:
// the framework's files beside it (or above an OpenSpec delta), or else those in
// the one folder that is named most like it.
func SuggestDerived(specPath string, files []string) []string {
	byFolder := map[string][]string{}
	for _, file := range files {
		if file != specPath && strings.EqualFold(path.Ext(file), ".md") && slices.Contains(derivedNames, strings.ToLower(stem(file))) && mayBeSpec(file) {
			byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], file)
		}
	}
	folder := path.Dir(specPath)
	if change, _, isDelta := strings.Cut(specPath, "/specs/"); isDelta && strings.Contains(change, "changes/") {
		folder = change
	}
	if byFolder[folder] == nil && !slices.Contains(derivedNames, strings.ToLower(stem(specPath))) {
		folder = folderNamedLike(specPath, byFolder)
	}
	derived := byFolder[folder]
	slices.SortFunc(derived, func(a, b string) int {
		return slices.Index(derivedNames, strings.ToLower(stem(a))) - slices.Index(derivedNames, strings.ToLower(stem(b)))
	})
	return derived
}

func folderNamedLike(specPath string, byFolder map[string][]string) string {
	wanted := nameWords(Name(specPath))
	if len(wanted) == 0 {
		wanted = nameWords(path.Base(path.Dir(specPath)))
	}
	best, most := "", 0
	for folder := range byFolder {
		if len(wanted) == 0 && len(byFolder) == 1 {
			return folder
		}
		shared := len(slices.DeleteFunc(nameWords(path.Base(folder)), func(word string) bool { return !slices.Contains(wanted, word) }))
		if shared > most && 2*shared >= len(wanted) {
			best, most = folder, shared
		} else if shared == most {
			best = ""
		}
	}
	return best
}

func nameWords(name string) []string {
	return slices.DeleteFunc(strings.Split(text.Slug(name, ""), "-"), func(word string) bool {
		return strings.Trim(word, "0123456789") == "" || slices.Contains([]string{"prd", "spec", "specs", "docs", "doc", "feature", "product", "requirements", "add", "the"}, word)
	})
}

// EvaluationsFolder is where a spec's baseline, evaluations and reports go:
// evaluations/ beside it, or evaluations/<name>/ where its folder holds several
// specs. A folder that is in use already stays, whatever specs come later.
func EvaluationsFolder(specPath string) string {
	dir := filepath.Dir(specPath)
	shared := filepath.Join(dir, store.FolderName)
	own := filepath.Join(shared, stem(specPath))
	if info, err := os.Stat(own); err == nil && info.IsDir() {
		return own
	}
	if file, err := baseline.ReadLenient(filepath.Join(shared, store.BaselineName)); err == nil {
		if _, source := file.CheckSource(); source != "" && store.RealPath(source) == store.RealPath(specPath) {
			return shared
		} else if source != "" {
			return own
		}
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name != filepath.Base(specPath) && entry.Type().IsRegular() && mayBeSpec(name) && !isCompanion(name) {
			if content, err := text.ReadFile(filepath.Join(dir, name), text.MaxDocument); err == nil && recognise(name, content) != nil {
				return own
			}
		}
	}
	return shared
}

// BaselinePath is where a spec's baseline is, or is to be.
func BaselinePath(specPath string) string {
	return filepath.Join(EvaluationsFolder(specPath), store.BaselineName)
}
